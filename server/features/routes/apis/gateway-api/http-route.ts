// Follows the specification:
// https://github.com/kubernetes-sigs/gateway-api/blob/4564255ac2c3/apis/v1/httproute_types.go

import { perObject, uniqueBy, without } from '../../../../../common/collections.ts';
import { Field } from '../../../../../common/field.ts';
import type { KubeObject } from '../../../../../common/object.ts';
import { namespaceOf } from '../../../../../common/object.ts';
import { Kind, kindIn } from '../../../../model/kube/kinds.ts';
import { Header } from '../../../knative/names.ts';
import { isControllerGenerated } from '../../../knative/ownership.ts';
import { IS_PREFLIGHT, orUnknownIfInvalid, pathCondition, segmentsCondition } from '../../table/conditions.ts';
import type { WrittenRule } from '../../table/extension-points.ts';
import { otherTraits, responseHeaderTrait, traitOf } from '../../table/traits.ts';
import type {
  BackendRef,
  Condition,
  Destination,
  EarlyAnswer,
  FinalAction,
  Match,
  PathRewrite,
  RequestEdit,
  Rule,
} from '../../table/types.ts';
import { parentRefsOf, usesDefaultGateways } from './attachment.ts';
import { filtersAt } from './rows.ts';

/** What a list of filters comes to. */
interface Filters {
  readonly edits: readonly RequestEdit[];
  readonly traits: readonly string[];
  /** Mirrors, and the service that decides on logins. */
  readonly consulted: readonly BackendRef[];
  readonly instead: FinalAction | undefined;
}

const MODELLED = ['RequestHeaderModifier', 'ResponseHeaderModifier', 'URLRewrite', 'RequestRedirect'];

/** With these, a request is known to go where the table says. Any other filter is an interceptor. */
export const TRACED_FILTERS: readonly string[] = [...MODELLED, 'RequestMirror', 'CORS'];

/** What CORS settings make a proxy do. Other requests are forwarded, whatever their origin. */
export const PREFLIGHT: EarlyAnswer = {
  edits: [],
  conditions: IS_PREFLIGHT,
  action: {
    type: 'respond',
    status: 200,
    reason: 'The proxy answers a CORS preflight itself. Some give 204, or 403 for an origin that is not allowed.',
  },
  unmet: [],
  skipsGuards: true,
};

export const readHttpRoute = perObject((route: KubeObject): readonly WrittenRule[] => {
  const rules = Field.of(route, 'spec', 'rules');
  // The API server's default is one rule with no backend.
  return (rules.exists ? rules.items() : [rules]).map((rule) => {
    const matches = rule.at('matches').items();
    const everything = { origin: rule, conditions: [segmentsCondition('/')] };
    const read = matches.length > 0 ? matches.map(readMatch) : [everything];
    const probe =
      isControllerGenerated(route) &&
      read.every(({ conditions }) => conditions.some(({ name }) => name === Header.hash.toLowerCase()));
    return { rule: { ...readRule(rule), ...(probe && { probe }) }, matches: read };
  });
});

function readMatch(match: Field): Match {
  const method = match.at('method').text();
  const conditions: Condition[] = [
    readPath(match.at('path')),
    ...(method ? [{ part: 'method', name: '', test: { type: 'exact', value: method } } as const] : []),
    ...readNamed(match.at('headers'), 'header'),
    ...readNamed(match.at('queryParams'), 'query'),
  ];
  return { origin: match, conditions: conditions.map(orUnknownIfInvalid) };
}

export function readPath(path: Field): Condition {
  const [type, value] = [path.at('type').text(), path.at('value').text() ?? '/'];
  if (type === 'Exact') return pathCondition({ type: 'exact', value });
  return type === 'RegularExpression' ? pathCondition({ type: 'regex', value }) : segmentsCondition(value);
}

/** Of several entries for one name, only the first counts. */
export function readNamed(list: Field, part: 'header' | 'query'): Condition[] {
  const conditions = list.items().map((entry): Condition => {
    const written = entry.at('name').text() ?? '';
    const name = part === 'header' ? written.toLowerCase() : written;
    const type = entry.at('type').text() === 'RegularExpression' ? 'regex' : 'exact';
    const test = { type, value: entry.at('value').text() ?? JSON.stringify(entry.at('value').value ?? null) } as const;
    return part === 'header' && name === 'host' ? { part: 'authority', name: '', test } : { part, name, test };
  });
  return uniqueBy(conditions, ({ name }) => name);
}

export function readRule(rule: Field): Rule {
  const filters = readFilters(rule.at('filters'));
  const backends = rule
    .at('backendRefs')
    .items()
    .map((backend) => ({ backend, own: readFilters(backend.at('filters')) }));
  const destinations = backends.map(
    ({ backend, own }): Destination => ({
      ...readBackendRef(backend),
      weight: Math.max(0, backend.at('weight').number() ?? 1),
      edits: [...filters.edits, ...own.edits],
      traits: own.traits,
      instead: own.instead,
    }),
  );
  const timeouts = rule.at('timeouts');
  return {
    api: 'GATEWAY_API',
    origin: rule,
    name: rule.at('name').text(),
    action: filters.instead ?? { type: 'forward', destinations },
    earlyAnswers: filtersAt(rule, 'CORS').length > 0 ? [PREFLIGHT] : undefined,
    backendRefs: [...destinations, ...filters.consulted, ...backends.flatMap(({ own }) => own.consulted)],
    traits: [
      ...filters.traits,
      ...timeouts.entries().map(([key, value]) => traitOf(key === 'request' ? 'timeout' : `${key} timeout`, value)),
      ...otherTraits(rule, ['name', 'matches', 'filters', 'backendRefs', 'timeouts']),
    ],
  };
}

export function readBackendRef(backend: Field): BackendRef {
  const kind = kindIn(backend, 'Service', '');
  const namespace = backend.at('namespace').text() || namespaceOf(backend.object);
  const name = backend.at('name').text() ?? '';
  return {
    origin: backend,
    needsGrant: !isOnlyInMesh(backend.object),
    target: kind === Kind.Service ? { type: 'service', namespace, name } : { type: 'other', kind, namespace, name },
    port: backend.at('port').number(),
  };
}

/** A pod could call any Service by itself, so a route that only steers pods' calls needs nobody's leave. */
function isOnlyInMesh(route: KubeObject): boolean {
  const parents = parentRefsOf(route);
  return parents.length > 0 && parents.every(({ kind }) => kind === Kind.Service) && !usesDefaultGateways(route);
}

function readFilters(list: Field): Filters {
  const filters = list.items();
  const ofType = (...types: string[]): Field[] => filters.filter((it) => types.includes(it.at('type').text() ?? ''));
  const others = without(filters, ofType(...MODELLED));
  const [redirect] = ofType('RequestRedirect');
  return {
    edits: ofType('RequestHeaderModifier', 'URLRewrite').flatMap(readEdits),
    traits: [
      ...ofType('ResponseHeaderModifier')
        .flatMap((filter) => readHeaderEdits(filter.at('responseHeaderModifier')))
        .map(responseHeaderTrait),
      ...others.flatMap((filter) => otherTraits(filter, ['type'])),
    ],
    consulted: [
      ...ofType('RequestMirror').map((filter) => filter.at('requestMirror', 'backendRef')),
      ...ofType('ExternalAuth').map((filter) => filter.at('externalAuth', 'backendRef')),
    ].map(readBackendRef),
    instead: redirect && readRedirect(redirect.at('requestRedirect')),
  };
}

function readRedirect(redirect: Field): FinalAction {
  const scheme = redirect.at('scheme').text();
  return {
    type: 'redirect',
    redirect: {
      status: redirect.at('statusCode').number() ?? 302,
      scheme,
      host: redirect.at('hostname').text(),
      port: redirect.at('port').number() ?? (scheme ? 'usual' : 'listener'),
      path: readPathRewrite(redirect.at('path')),
    },
  };
}

function readEdits(filter: Field): RequestEdit[] {
  const host = filter.at('urlRewrite', 'hostname').text();
  const rewrite = readPathRewrite(filter.at('urlRewrite', 'path'));
  return [
    ...readHeaderEdits(filter.at('requestHeaderModifier')),
    ...(host ? [{ type: 'host', value: host } as const] : []),
    ...(rewrite ? [{ type: 'path', rewrite } as const] : []),
  ];
}

function readHeaderEdits(modifier: Field): Extract<RequestEdit, { name: string }>[] {
  const written = (['set', 'add'] as const).flatMap((type) =>
    modifier
      .at(type)
      .items()
      .map((it) => ({ type, name: it.at('name').text()?.toLowerCase() ?? '', value: it.at('value').text() ?? '' })),
  );
  const removed = modifier.at('remove').texts();
  return [...written, ...removed.map((name) => ({ type: 'remove', name: name.toLowerCase() }) as const)];
}

function readPathRewrite(path: Field): PathRewrite | undefined {
  const type = path.at('type').text();
  if (type === 'ReplaceFullPath') return { type: 'full', value: path.at('replaceFullPath').text() ?? '' };
  if (type === 'ReplacePrefixMatch') return { type: 'segments', value: path.at('replacePrefixMatch').text() ?? '' };
  return undefined;
}
