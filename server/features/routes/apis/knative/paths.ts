import { perObject } from '../../../../../common/collections.ts';
import type { KubeObject, Labels } from '../../../../../common/object.ts';
import { namespaceOf } from '../../../../../common/object.ts';
import { type IngressPath, ingressClassOf, portNumberOf, readIngressSpec } from '../../../knative/ingress.ts';
import { pathCondition } from '../../table/conditions.ts';
import type { Condition, Destination, Match, RequestEdit, Rule } from '../../table/types.ts';

export interface KnativePath {
  readonly hosts: readonly string[];
  readonly internal: boolean;
  readonly rule: Rule;
  readonly match: Match;
}

/** `istio`, `kourier` and so on; empty if no controller takes the Ingress. */
export function knativeClassOf(ingress: KubeObject): string {
  return ingressClassOf(ingress)?.replace(/\.ingress\.networking\.knative\.dev$/, '') ?? '';
}

export const readKnativeIngress = perObject((ingress: KubeObject): readonly KnativePath[] =>
  readIngressSpec(ingress).rules.flatMap(({ hosts, visibility, paths }) =>
    paths.map((path) => ({
      hosts: hosts.map((host) => host.toLowerCase()),
      internal: visibility === 'ClusterLocal',
      rule: lowerRule(path),
      match: lowerMatch(path),
    })),
  ),
);

function lowerMatch({ field, path, headers }: IngressPath): Match {
  const prefix = pathCondition({ type: 'prefix', value: path || '/' });
  const exact = Object.entries(headers).map(
    ([name, value]): Condition => ({ part: 'header', name: name.toLowerCase(), test: { type: 'exact', value } }),
  );
  return { origin: field, conditions: [prefix, ...exact] };
}

function lowerRule({ field, splits, rewriteHost, appendHeaders }: IngressPath): Rule {
  const rewrite: RequestEdit[] = rewriteHost ? [{ type: 'host', value: rewriteHost }] : [];
  const destinations = splits.map(
    (split): Destination => ({
      origin: split.field,
      target: {
        type: 'service',
        namespace: split.serviceNamespace || namespaceOf(field.object),
        name: split.serviceName,
      },
      nameField: 'serviceName',
      port: portNumberOf(split) ?? split.servicePort,
      weight: Math.max(0, split.percent),
      edits: [...setting(appendHeaders), ...setting(split.appendHeaders), ...rewrite],
      traits: [],
    }),
  );
  return {
    api: 'KNATIVE',
    origin: field,
    action: { type: 'forward', destinations },
    backendRefs: destinations,
    traits: [],
  };
}

function setting(headers: Labels): RequestEdit[] {
  return Object.entries(headers).map(([name, value]) => ({ type: 'set', name: name.toLowerCase(), value }));
}
