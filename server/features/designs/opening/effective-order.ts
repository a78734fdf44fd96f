import { groupBy } from '../../../../common/collections.ts';
import { canonicalJson } from '../../../../common/json.ts';
import { branchesOf, type PrefixMeaning } from '../matches/branches.ts';
import { limitMatches, Work } from '../matches/limits.ts';
import { compareSpecificity, mayOverlap, type Ranking } from '../matches/order.ts';
import type { Term } from '../matches/terms.ts';
import { Refusal } from '../problems.ts';
import type { DesignRule } from '../schema.ts';
import type { RouteEntry } from '../targets/target.ts';
import type { Opening } from './reader.ts';

/** One route of a hand-written object, and the design's rule for it. */
export interface ReadRoute extends Omit<RouteEntry, 'rule'> {
  readonly rule: DesignRule;
}

/**
 * Orders the routes of a target that ranks by specificity, so that the first to fit is the one that wins. A route moves
 * only as far as it must. Undefined if no order will do, because two routes each win some of the other's requests.
 */
export function inEffectiveOrder(
  routes: readonly ReadRoute[],
  prefix: PrefixMeaning,
  ranking?: Ranking,
): ReadRoute[] | undefined {
  const matches = matchesOf(routes, prefix);
  if (!matches) return [...routes];
  const beats = (winner: number, loser: number): boolean =>
    winner !== loser &&
    !!matches[winner]?.some((ours) =>
      matches[loser]?.some((theirs) => {
        const lead = compareSpecificity(ours, theirs, ranking);
        return lead !== undefined && (lead > 0 || (lead === 0 && winner < loser)) && mayOverlap(ours, theirs);
      }),
    );
  const indexes = [...routes.keys()];
  const waiting = new Map(indexes.map((index) => [index, indexes.filter((other) => beats(other, index))]));
  const ordered: ReadRoute[] = [];
  while (waiting.size > 0) {
    const [next] = [...waiting].find(([, winners]) => !winners.some((winner) => waiting.has(winner))) ?? [];
    if (next === undefined) return undefined;
    waiting.delete(next);
    ordered.push(routes[next] as ReadRoute);
  }
  return ordered;
}

/** Undefined for routes past the limits of a design, which can be opened but not edited. */
function matchesOf(routes: readonly ReadRoute[], prefix: PrefixMeaning): (readonly Term[])[][] | undefined {
  const work = new Work();
  try {
    const matches = routes.map(({ rule }, index) => branchesOf(rule, index, prefix, work).map(({ terms }) => terms));
    limitMatches(matches.flat().length);
    return matches;
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** The hosts and rules of an object that lists routes under each host. Hosts with equal routes share their rules. */
export function combineHosts(
  routes: readonly ReadRoute[],
  order: (routes: readonly ReadRoute[]) => readonly ReadRoute[],
): Pick<Opening, 'entries'> & { hosts: string[]; rules: DesignRule[] } {
  const byHost = [...groupBy(routes, ({ host }) => host ?? '*')].map(([host, own]) => ({ host, routes: order(own) }));
  const groups = [...groupBy(byHost, (one) => canonicalJson(one.routes.map(({ rule }) => rule))).values()];
  const rules: DesignRule[] = [];
  const entries: RouteEntry[] = [];
  for (const group of groups) {
    const limit = groups.length > 1 ? { hosts: group.map(({ host }) => host) } : {};
    entries.push(...group.flatMap((one) => one.routes.map((route, at) => ({ ...route, rule: rules.length + at }))));
    rules.push(...(group[0]?.routes ?? []).map(({ rule }) => ({ ...limit, ...rule })));
  }
  return { hosts: byHost.map(({ host }) => host), rules, entries };
}
