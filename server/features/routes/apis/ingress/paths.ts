import { perObject } from '../../../../../common/collections.ts';
import { Field } from '../../../../../common/field.ts';
import type { KubeObject } from '../../../../../common/object.ts';
import { namespaceOf } from '../../../../../common/object.ts';
import { isHarmlessAnnotation } from '../../../../model/kube/harmless-metadata.ts';
import { kindIn } from '../../../../model/kube/kinds.ts';
import { hasTopLevelChoice } from '../../regex.ts';
import { pathCondition, segmentsCondition, unknownCondition, withoutTrailingSlashes } from '../../table/conditions.ts';
import type { Condition, Destination, Match, Rule } from '../../table/types.ts';
import { readAction } from './alb/actions.ts';
import { USE_ANNOTATION } from './alb/annotations.ts';

/** One path of an Ingress, or its default backend. */
export interface IngressPath {
  readonly host: string;
  readonly rule: Rule;
  readonly match: Match;
  /** Of the path as written, less a prefix's trailing slash. */
  readonly length: number;
}

export const INGRESS_CLASS_ANNOTATION = 'kubernetes.io/ingress.class';

export const PATH_DOUBT = 'how the controller reads the path';

/** The class chooses the table, and DNS records are no part of one. */
const READ_ELSEWHERE = /^kubernetes\.io\/ingress\.class$|^external-dns\./;
const MAKES_REGEX = /\/(use-regex|path-regex|rewrite-target|router\.pathmatcher)$/;

export const readIngress = perObject((ingress: KubeObject): readonly IngressPath[] => {
  const paths = Field.of(ingress, 'spec', 'rules')
    .items()
    .flatMap((rule) =>
      rule
        .at('http', 'paths')
        .items()
        .map((path) => readPath(rule.at('host').text()?.toLowerCase() || defaultHostOf(ingress), path)),
    );
  const fallback = Field.of(ingress, 'spec', 'defaultBackend');
  if (!fallback.exists) return paths;
  const rule = { ...readRule(fallback, fallback), name: 'default backend', implicit: true };
  return [...paths, { host: defaultHostOf(ingress), rule, match: { origin: fallback, conditions: [] }, length: 0 }];
});

/**
 * What a rule with no host serves. Tailscale gives each Ingress a proxy of its own, under the name in its `tls`.
 * Any other controller has one for its whole class, where such a rule takes every host.
 */
export function defaultHostOf(ingress: KubeObject): string {
  if (Field.of(ingress, 'spec', 'ingressClassName').text() !== 'tailscale') return '*';
  const named = Field.of(ingress, 'spec', 'tls', 0, 'hosts', 0).text()?.toLowerCase().split('.')[0];
  return `${named || `${namespaceOf(ingress)}-${ingress.metadata.name}-ingress`}.\${tailnet}.ts.net`;
}

export function isCanary(ingress: KubeObject): boolean {
  return annotationsOf(ingress).some(([name, value]) => name.endsWith('/canary') && value !== 'false');
}

function readPath(host: string, field: Field): IngressPath {
  const [path, type] = [field.at('path').text() || '/', field.at('pathType').text()];
  return {
    host,
    rule: readRule(field, field.at('backend')),
    match: { origin: field, conditions: [...readConditions(field.object, path, type), ...furtherConditions(field)] },
    length: type === 'Exact' ? path.length : withoutTrailingSlashes(path).length,
  };
}

function readConditions(ingress: KubeObject, path: string, type: string | undefined): Condition[] {
  const regex = annotationsOf(ingress).find(([name, value]) => MAKES_REGEX.test(name) && value !== 'false')?.[0];
  if (!regex && type === 'Exact') return [pathCondition({ type: 'exact', value: path })];
  if (!regex && type === 'Prefix') return [segmentsCondition(path)];
  const plain = plainStartOf(path);
  const cause = regex ? `under the annotation ${regex}` : 'of type ImplementationSpecific';
  return [
    pathCondition({ type: 'prefix', value: withoutTrailingSlashes(plain), ignoreCase: regex !== undefined }),
    unknownCondition(`${PATH_DOUBT} ${path}, ${cause}`),
  ];
}

/** What every path starts with that this one takes, even if it is read as a regex. */
export function plainStartOf(path: string): string {
  return hasTopLevelChoice(path) ? '' : (/^[\w/%~-]*(?![*?{])/.exec(path)?.[0] ?? '');
}

function furtherConditions(path: Field): Condition[] {
  const suffix = `/conditions.${path.at('backend', 'service', 'name').text()}`;
  return annotationsOf(path.object)
    .filter(([name]) => name.endsWith(suffix))
    .map(([name]) => unknownCondition(`the conditions in the annotation ${name}`));
}

function readRule(origin: Field, backend: Field): Rule {
  const destination = readDestination(backend);
  const { target, port } = destination;
  return {
    api: 'INGRESS',
    origin,
    ...(port === USE_ANNOTATION && target.type === 'service'
      ? readAction(origin.object, target.name)
      : { action: { type: 'forward', destinations: [destination] }, backendRefs: [destination] }),
    traits: annotationsOf(origin.object).map(([name, value]) => `annotation ${name}: ${value}`),
  };
}

export function readDestination(backend: Field): Destination {
  const namespace = namespaceOf(backend.object);
  const [service, resource] = [backend.at('service'), backend.at('resource')];
  const plain = { weight: 1, edits: [], traits: [] };
  if (!resource.exists) {
    const port = service.at('port', 'number').number() ?? service.at('port', 'name').text();
    const target = { type: 'service', namespace, name: service.at('name').text() ?? '' } as const;
    return { ...plain, origin: service, target, port };
  }
  const kind = kindIn(resource, '', resource.at('apiGroup').text() ?? '');
  const name = resource.at('name').text() ?? '';
  const instead = { type: 'unknown', reason: `The backend is a ${kind}, ${name}, which is not modelled.` } as const;
  return { ...plain, origin: resource, target: { type: 'other', kind, namespace, name }, instead };
}

/** Those that a controller may read. */
export function annotationsOf(ingress: KubeObject): [string, string][] {
  return Object.entries(Field.of(ingress, 'metadata', 'annotations').textMap()).filter(
    ([name]) => !isHarmlessAnnotation(name) && !READ_ELSEWHERE.test(name),
  );
}
