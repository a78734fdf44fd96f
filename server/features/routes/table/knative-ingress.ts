import { perObject } from '../../../model/collections.ts';
import { Field } from '../../../model/field.ts';
import type { KubeObject } from '../../../model/object.ts';
import { pathCondition, segmentsCondition } from './conditions.ts';
import { namespaceOf } from './istio/names.ts';
import type { Condition, Destination, Match, RequestEdit, Rule } from './types.ts';

export interface KnativePath {
  readonly hosts: readonly string[];
  readonly internal: boolean;
  readonly rule: Rule;
  readonly match: Match;
}

const CLASS_SUFFIX = '.ingress.networking.knative.dev';

/** `istio`, `kourier` and so on; empty if no controller takes the Ingress. */
export function knativeClassOf({ metadata }: KubeObject): string {
  const name = metadata.annotations?.['networking.knative.dev/ingress.class'] ?? '';
  return name.endsWith(CLASS_SUFFIX) ? name.slice(0, -CLASS_SUFFIX.length) : name;
}

export const readKnativeIngress = perObject((ingress: KubeObject): readonly KnativePath[] =>
  Field.of(ingress, 'spec', 'rules')
    .items()
    .flatMap((rule) => {
      const hosts = rule.at('hosts').texts();
      return rule
        .at('http', 'paths')
        .items()
        .map((path) => ({
          hosts: hosts.map((host) => host.toLowerCase()),
          internal: rule.at('visibility').text() === 'ClusterLocal',
          rule: readRule(path),
          match: readMatch(path),
        }));
    }),
);

function readMatch(path: Field): Match {
  const prefix = path.at('path').text() || '/';
  const bySegments = knativeClassOf(path.object) === 'gateway-api';
  const headers = path
    .at('headers')
    .entries()
    .map(([name, header]): Condition => {
      return { part: 'header', name: name.toLowerCase(), test: { type: 'exact', value: header.at('exact').text() ?? '' } };
    });
  return {
    origin: path,
    conditions: [bySegments ? segmentsCondition(prefix) : pathCondition({ type: 'prefix', value: prefix }), ...headers],
  };
}

function readRule(path: Field): Rule {
  const splits = path.at('splits').items();
  const host = path.at('rewriteHost').text();
  const destinations = splits.map((split): Destination => {
    const port = split.at('servicePort').number() ?? split.at('servicePort').text();
    const namespace = split.at('serviceNamespace').text() || namespaceOf(path.object);
    return {
      origin: split,
      target: { type: 'service', namespace, name: split.at('serviceName').text() ?? '' },
      port: typeof port === 'string' && /^\d+$/.test(port) ? Number(port) : port,
      weight: Math.max(0, split.at('percent').number() || (splits.length === 1 ? 100 : 0)),
      edits: [...appended(path), ...appended(split), ...(host ? [{ type: 'host', value: host } as const] : [])],
      traits: [],
    };
  });
  return { api: 'KNATIVE', origin: path, action: { type: 'forward', destinations }, backendRefs: destinations, traits: [] };
}

function appended(field: Field): RequestEdit[] {
  const headers = Object.entries(field.at('appendHeaders').textMap());
  return headers.map(([name, value]) => ({ type: 'set', name: name.toLowerCase(), value }));
}
