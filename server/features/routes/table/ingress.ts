import { perObject } from '../../../model/collections.ts';
import { Field } from '../../../model/field.ts';
import type { KubeObject } from '../../../model/object.ts';
import { pathCondition, segmentsCondition, unknownCondition, withoutTrailingSlashes } from './conditions.ts';
import { kindIn } from './gateway-api/attachment.ts';
import { namespaceOf } from './istio/names.ts';
import type { Condition, Destination, Match, Rule } from './types.ts';

/** One path of an Ingress, or its default backend. */
export interface IngressPath {
  readonly host: string;
  readonly rule: Rule;
  readonly match: Match;
  /** Of the path as written, less a prefix's trailing slash. */
  readonly length: number;
}

export const INGRESS_CLASS_ANNOTATION = 'kubernetes.io/ingress.class';

/** Annotations of tools that have no say in routing. */
const BOOKKEEPING =
  /^kubernetes\.io\/ingress\.class$|(^|\.)(kubectl\.kubernetes\.io|signalbox\.dev|helm\.sh|argoproj\.io|fluxcd\.io|cert-manager\.io|external-dns\.alpha\.kubernetes\.io)\//;
const CHANGES_ROUTING =
  /\/(use-regex|path-regex|rewrite-target|rewrites|path-rewrite|rewrite|app-root|canary|permanent-redirect|temporal-redirect|router\.middlewares|router\.pathmatcher|strip-path|(configuration|server|location)-snippets?|(actions|conditions)\..*)$/;
const MAKES_REGEX = /\/(use-regex|path-regex|rewrite-target|router\.pathmatcher)$/;

export const readIngress = perObject((ingress: KubeObject): readonly IngressPath[] => {
  const paths = Field.of(ingress, 'spec', 'rules')
    .items()
    .flatMap((rule) =>
      rule
        .at('http', 'paths')
        .items()
        .map((path) => readPath(rule.at('host').text()?.toLowerCase() || '*', path)),
    );
  const fallback = Field.of(ingress, 'spec', 'defaultBackend');
  if (!fallback.exists) return paths;
  const rule = { ...readRule(fallback, fallback), name: 'default backend', implicit: true };
  return [...paths, { host: '*', rule, match: { origin: fallback, conditions: [] }, length: 0 }];
});

/** The first of a controller's annotations that takes routing beyond what the Ingress API says. */
export function routingAnnotationOf(ingress: KubeObject): string | undefined {
  return annotationsOf(ingress).find(([name, value]) => CHANGES_ROUTING.test(name) && value !== 'false')?.[0];
}

function readPath(host: string, field: Field): IngressPath {
  const [path, type] = [field.at('path').text() || '/', field.at('pathType').text()];
  return {
    host,
    rule: readRule(field, field.at('backend')),
    match: { origin: field, conditions: readConditions(field.object, path, type) },
    length: type === 'Exact' ? path.length : withoutTrailingSlashes(path).length,
  };
}

function readConditions(ingress: KubeObject, path: string, type: string | undefined): Condition[] {
  const regex = annotationsOf(ingress).find(([name, value]) => MAKES_REGEX.test(name) && value !== 'false')?.[0];
  if (!regex && type === 'Exact') return [pathCondition({ type: 'exact', value: path })];
  if (!regex && type === 'Prefix') return [segmentsCondition(path)];
  // However the controller reads the path, a request that it takes starts with the path's plain beginning.
  const plain = /^[^(]*\|/.test(path) ? '' : (/^[\w/%~-]*(?![*?{])/.exec(path)?.[0] ?? '');
  const cause = regex ? `under the annotation ${regex}` : 'of type ImplementationSpecific';
  return [
    pathCondition({ type: 'prefix', value: withoutTrailingSlashes(plain), ignoreCase: regex !== undefined }),
    unknownCondition(`how the controller reads the path ${path}, ${cause}`),
  ];
}

function readRule(origin: Field, backend: Field): Rule {
  const destination = readDestination(backend);
  const annotation = routingAnnotationOf(origin.object);
  return {
    api: 'INGRESS',
    origin,
    action: annotation
      ? { type: 'unknown', reason: `The annotation ${annotation} changes routing, and is not modelled.` }
      : { type: 'forward', destinations: [destination] },
    backendRefs: [destination],
    traits: annotationsOf(origin.object).map(([name, value]) => `annotation ${name}: ${value}`),
  };
}

function readDestination(backend: Field): Destination {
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

function annotationsOf(ingress: KubeObject): [string, string][] {
  return Object.entries(Field.of(ingress, 'metadata', 'annotations').textMap()).filter(
    ([name]) => name.includes('/') && !BOOKKEEPING.test(name),
  );
}
