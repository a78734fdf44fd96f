import { perObject } from '../../../../../common/collections.ts';
import { Field } from '../../../../../common/field.ts';
import type { KubeObject } from '../../../../../common/object.ts';
import { listed } from '../../../../../common/text.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import { selectorOfLabels, selects } from '../../../../model/kube/selector.ts';
import { derive } from '../../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { keepsOneHeader } from '../../../knative/installation.ts';
import { isControllerGenerated } from '../../../knative/ownership.ts';
import type { Viewpoint } from '../../../mesh/visibility.ts';
import { isTrivial, unknownCondition } from '../../table/conditions.ts';
import type { WrittenRule } from '../../table/extension-points.ts';
import type { LeftOut, Match, Rule } from '../../table/types.ts';
import { readRule } from './actions.ts';
import { delegateNamedBy, findDelegate, mergeMatches } from './delegates.ts';
import { type IstioMatch, lowerMatch, readMatch, readMatches } from './matches.ts';

/** One match of a VirtualService, and where it applies. */
export interface IstioRoute extends Pick<IstioMatch, 'port' | 'gateways' | 'sourceLabels' | 'sourceNamespace'> {
  readonly rule: Rule;
  readonly match: Match;
}

export interface LoweredVirtualService {
  /** In order, with delegates in place. */
  readonly routes: readonly IstioRoute[];
  readonly leftOut: readonly LeftOut[];
}

export function lowerVirtualService(snapshot: Snapshot, { metadata }: KubeObject): LoweredVirtualService {
  return lowered(snapshot, metadata.namespace, metadata.name);
}

/** As Istio sees it: the regex `/.*` takes every request too, but is not one. */
export function isCatchAll({ conditions }: Match): boolean {
  return conditions.every(isTrivial);
}

export function routesAt<Route extends IstioRoute>(
  routes: readonly Route[],
  gateway: string,
  port: number | undefined,
): Route[] {
  return routes.filter(
    (route) =>
      (!route.port || route.port === port) && (route.gateways.length === 0 || route.gateways.includes(gateway)),
  );
}

/** An `http` match that names gateways is tested on that alone, and its conditions on the source are ignored. */
export function httpRoutesAt(
  routes: readonly IstioRoute[],
  gateway: string,
  port: number | undefined,
  viewpoint: Viewpoint | undefined,
): IstioRoute[] {
  return routesAt(routes, gateway, port).flatMap((route) =>
    route.gateways.length > 0 ? route : fromSource([route], viewpoint),
  );
}

/** Those that apply to a proxy's own pod. Where that is not known, the conditions on it stay open. */
export function fromSource<Route extends IstioRoute>(
  routes: readonly Route[],
  viewpoint: Viewpoint | undefined,
): Route[] {
  if (!viewpoint) return routes.map(withOpenSource) as Route[];
  return routes
    .filter(
      ({ sourceLabels, sourceNamespace = viewpoint.namespace }) =>
        sourceNamespace === viewpoint.namespace && selects(selectorOfLabels(sourceLabels), viewpoint.labels),
    )
    .map(withMetSource) as Route[];
}

/** What a match asks of the caller. Each completes "the caller …". */
function demandsOf({ sourceLabels, sourceNamespace }: IstioRoute): { met: string; unmet: string }[] {
  return [
    ...Object.entries(sourceLabels).map(([key, value]) => ({
      met: `has the label ${key}=${value}`,
      unmet: `lacks the label ${key}=${value}`,
    })),
    ...(sourceNamespace
      ? [{ met: `is in the namespace ${sourceNamespace}`, unmet: `is outside the namespace ${sourceNamespace}` }]
      : []),
  ];
}

const withMetSource = perObject((route: IstioRoute): IstioRoute => {
  const met = demandsOf(route).map(({ met }) => met);
  return met.length > 0 ? { ...route, match: { ...route.match, metByCaller: `the caller ${listed(met)}` } } : route;
});

const withOpenSource = perObject((route: IstioRoute): IstioRoute => {
  const demands = demandsOf(route);
  if (demands.length === 0) return route;
  const open = demands.map(({ met }) => unknownCondition(`whether the caller ${met}`));
  const unless = `the caller ${listed(
    demands.map(({ unmet }) => unmet),
    'or',
  )}`;
  return { ...route, match: { ...route.match, conditions: [...route.match.conditions, ...open], unless } };
});

export function routeOf(rule: Rule, match: IstioMatch): IstioRoute {
  const { port, gateways, sourceLabels, sourceNamespace } = match;
  return { rule, match: lowerMatch(match), port, gateways, sourceLabels, sourceNamespace };
}

const lowered = derive((snapshot, namespace: string | undefined, name: string): LoweredVirtualService => {
  const object = snapshot.get(Kind.VirtualService, namespace, name);
  const parts = (object ? httpRulesOf(object) : []).map((rule) => lowerRule(snapshot, rule));
  return { routes: parts.flatMap(({ routes }) => routes), leftOut: parts.flatMap(({ leftOut }) => leftOut) };
});

interface HttpRule extends WrittenRule {
  readonly field: Field;
  readonly matches: readonly IstioMatch[];
}

const httpRulesOf = perObject((route: KubeObject): readonly HttpRule[] =>
  Field.of(route, 'spec', 'http')
    .items()
    .map((field) => ({ field, rule: readRule(field), matches: readMatches(field) })),
);

function lowerRule(snapshot: Snapshot, { field, rule, matches }: HttpRule): LoweredVirtualService {
  const named = delegateNamedBy(field);
  if (isControllerGenerated(field.object)) return { routes: netIstioRoutes(snapshot, rule, matches), leftOut: [] };
  if (!named) return { routes: routesOf(rule, matches), leftOut: [] };

  const delegate = findDelegate(snapshot, field.object, named);
  const name = `${named.namespace}/${named.name}`;
  if (delegate.state === 'usable') return lowerDelegate(field, matches, delegate.object);
  if (delegate.state === 'unusable') {
    return { routes: [], leftOut: [{ origin: field, reason: `Its delegate ${name} ${delegate.reason}.` }] };
  }
  const unseen = unknownCondition(`the rules of the delegate ${name}: ${delegate.reason}`);
  const action = { type: 'unknown', reason: `The delegate ${name} could not be read.` } as const;
  const routes = routesOf({ ...rule, action }, matches);
  return {
    routes: routes.map((it) => ({ ...it, match: { ...it.match, conditions: [...it.match.conditions, unseen] } })),
    leftOut: [],
  };
}

function lowerDelegate(root: Field, rootMatches: readonly IstioMatch[], delegate: KubeObject): LoweredVirtualService {
  const routes: IstioRoute[] = [];
  const leftOut: LeftOut[] = [];
  for (const leaf of Field.of(delegate, 'spec', 'http').items()) {
    const matches = mergeMatches(rootMatches, readMatches(leaf));
    if (delegateNamedBy(leaf)) leftOut.push({ origin: leaf, reason: 'A delegate may not delegate again.' });
    else if (matches) routes.push(...routesOf(readRule(leaf, root), matches));
    else leftOut.push({ origin: leaf, reason: 'It does not fit inside the match of the rule that delegates to it.' });
  }
  return { routes, leftOut };
}

function routesOf(rule: Rule, matches: readonly IstioMatch[]): IstioRoute[] {
  if (matches.length > 0) return matches.map((match) => routeOf(rule, match));
  const { origin } = rule;
  return [routeOf(rule, { ...readMatch(Field.of(origin.object, ...origin.path, 'match')), origin })];
}

function netIstioRoutes(snapshot: Snapshot, rule: Rule, matches: readonly IstioMatch[]): IstioRoute[] {
  const probe = matches.some(({ conditions }) => conditions.some(({ name }) => name === 'k-network-hash'));
  const routes = routesOf({ ...rule, probe }, matches);
  return !probe && keepsOneHeader(snapshot) ? routes.flatMap((route) => [route, ...withOneHeader(route)]) : routes;
}

/** An old net-istio keeps one of several header conditions, at random, so a request that meets just one may match. */
function withOneHeader(route: IstioRoute): IstioRoute[] {
  const headers = route.match.conditions.filter(({ part }) => part === 'header');
  const others = route.match.conditions.filter(({ part }) => part !== 'header');
  return (headers.length > 1 ? headers : []).map((header) => {
    const kept = unknownCondition(`whether ${header.name} is the one header that this version of net-istio keeps`);
    return { ...route, match: { ...route.match, conditions: [...others, header, kept] } };
  });
}

/** Its rules for every protocol, as written, and before any delegate is looked up. */
export const readVirtualService = perObject((route: KubeObject): readonly WrittenRule[] => [
  ...httpRulesOf(route),
  ...['tls', 'tcp']
    .flatMap((protocol) => Field.of(route, 'spec', protocol).items())
    .map((rule) => ({ rule: readRule(rule), matches: [] })),
]);
