// A pool serves Services that are not in view, and those still to come, so it is compared by itself too.

import { groupBy } from '../../../../common/collections.ts';
import { withValueAt } from '../../../../common/field.ts';
import { canonicalJson, sameJson } from '../../../../common/json.ts';
import { listed } from '../../../../common/text.ts';
import type { Comparison } from '../../../model/effect.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { FAMILY_NAMES, type IpFamily } from '../../bgp/address.ts';
import { cohortsOf } from '../cohorts.ts';
import { goesTo } from '../objects/advertisement.ts';
import { describePeer } from '../objects/peer.ts';
import type { Pool } from '../objects/pool.ts';
import type { Selectors } from '../objects/reading.ts';
import type { Profile } from '../profile.ts';
import { prefixesOf, rangesOnlyIn } from '../ranges.ts';
import { setupOf } from '../setup.ts';

export interface PoolMove {
  readonly pool: Pool;
  /** Completes "Pool public …". */
  readonly predicate: string;
  /** Whether a Service that has an address from it may suffer. */
  readonly takesAway: boolean;
}

/** For each way in which a pool is announced, the nodes that do so. */
type Ways = ReadonlyMap<string, string>;

export function poolMoves({ before, after }: Comparison): PoolMove[] {
  if (cohortsOf(before) === cohortsOf(after)) return [];
  const byName = (side: Snapshot): Map<string, Pool> => new Map(setupOf(side).pools.map((pool) => [pool.name, pool]));
  const [was, is] = [byName(before), byName(after)];
  const isRefused = [before, after].some((side) => cohortsOf(side).some(({ profile }) => profile.faults.length > 0));
  return [...new Map([...was, ...is])].flatMap(([name, pool]) => {
    const [old, current] = [was.get(name), is.get(name)];
    const move = (predicate: string, takesAway = false): PoolMove => ({ pool, predicate, takesAway });
    if (!old) return move('is new');
    if (!current) return move('goes', true);
    if (current.faults.length > 0) return [];
    const [lost, gained] = [addressesOnlyIn(old, current), addressesOnlyIn(current, old)];
    const moves = [
      lost && move(`loses ${lost}`, true),
      gained && move(`gains ${gained}`),
      !sameJson(rulesOf(old), rulesOf(current)) &&
        move('hands out its addresses by other rules', isStricter(old, current)),
    ].filter((it) => typeof it === 'object');
    if (isRefused) return moves;
    const [oldWays, ways] = [waysOf(before, old), waysOf(after, current)];
    if (sameJson(Object.fromEntries(oldWays), Object.fromEntries(ways))) return moves;
    if (ways.size === 0) return [...moves, move('is no longer announced', true)];
    if (staysAtPeers(after, current) && !staysAtPeers(before, old))
      return [
        ...moves,
        move('is announced only with the community NO_ADVERTISE, so no peer passes its routes on', true),
      ];
    const narrowed = narrowing(audiencesOf(before, old), audiencesOf(after, current), current);
    if (narrowed) return [...moves, move(narrowed, true)];
    return [
      ...moves,
      move(oldWays.size === 0 ? 'comes to be announced' : 'is announced by other nodes, or in another way'),
    ];
  });
}

function addressesOnlyIn(pool: Pool, other: Pool): string {
  return listed(
    rangesOnlyIn(pool.entries, other.entries)
      .flatMap(prefixesOf)
      .map(({ text }) => text),
  );
}

function rulesOf({ autoAssign, avoidsBuggy, spec }: Pool): unknown {
  return [autoAssign, avoidsBuggy, spec.at('serviceAllocation').value];
}

/** A Service loses an address that its pool would no longer give it on request. */
function isStricter(old: Pool, current: Pool): boolean {
  const admitted = ({ spec }: Pool): unknown =>
    withValueAt(spec.at('serviceAllocation').value ?? {}, ['priority'], undefined);
  return (
    (current.avoidsBuggy && !old.avoidsBuggy) || (!!current.allocation && !sameJson(admitted(old), admitted(current)))
  );
}

const NO_ADVERTISE = '65535:65282';

function staysAtPeers(snapshot: Snapshot, { name }: Pool): boolean {
  const own = setupOf(snapshot).bgpAdvertisements.filter(({ pools }) => pools.some((it) => it.name === name));
  return own.length > 0 && own.every(({ communities }) => communities.some(({ value }) => value === NO_ADVERTISE));
}

/** The Services that some node announces in one family. */
interface Audience {
  readonly family: IpFamily;
  readonly serviceSelectors: Selectors;
}

function audiencesOf(snapshot: Snapshot, pool: Pool): Audience[] {
  return cohortsOf(snapshot).flatMap(({ profile: { exclusion, peers, bgpAdvertisements, l2Advertisements } }) => {
    if (exclusion) return [];
    return pool.families.flatMap((family) => {
      const carriers = peers.filter(({ families }) => families.includes(family));
      const overBgp = bgpAdvertisements.filter((it) => carriers.some(({ name }) => goesTo(it, name)));
      return [...overBgp, ...l2Advertisements]
        .filter(({ pools }) => pools.includes(pool))
        .map(({ serviceSelectors }) => ({ family, serviceSelectors }));
    });
  });
}

/** How a pool that is still announced leaves some of its Services out. Completes "Pool public …". */
function narrowing(had: readonly Audience[], has: readonly Audience[], pool: Pool): string | undefined {
  for (const family of pool.families) {
    const [old, current] = [had.filter((it) => it.family === family), has.filter((it) => it.family === family)];
    if (old.length === 0 || current.some(({ serviceSelectors }) => serviceSelectors.length === 0)) continue;
    if (current.length === 0) return `is no longer announced for ${FAMILY_NAMES[family]}`;
    const kept = new Set(current.flatMap(({ serviceSelectors }) => serviceSelectors.map(canonicalJson)));
    const isKept = ({ serviceSelectors }: Audience): boolean =>
      serviceSelectors.length > 0 && serviceSelectors.every((selector) => kept.has(canonicalJson(selector)));
    if (!old.every(isKept)) return 'is announced only for the Services that the new serviceSelectors match';
  }
  return undefined;
}

function waysOf(snapshot: Snapshot, pool: Pool): Ways {
  const uses = cohortsOf(snapshot).flatMap(({ profile, nodes }) =>
    waysOn(profile, pool).map((way) => ({ way, nodes })),
  );
  const grouped = [...groupBy(uses, ({ way }) => way)];
  return new Map(grouped.map(([way, same]) => [way, `${same.flatMap(({ nodes }) => nodes).sort()}`]));
}

function waysOn({ exclusion, peers, bgpAdvertisements, l2Advertisements }: Profile, pool: Pool): string[] {
  if (exclusion) return [];
  const overBgp = bgpAdvertisements
    .filter(({ pools }) => pools.includes(pool))
    .flatMap((advertisement) => {
      const { lengths, communities, localPref, serviceSelectors } = advertisement;
      const attributes = [communities.map(({ value }) => value).sort(), localPref, serviceSelectors];
      return peers
        .filter(({ name }) => goesTo(advertisement, name))
        .flatMap((peer) =>
          peer.families
            .filter((family) => pool.isOpen || pool.families.includes(family))
            .map((family) => [describePeer(peer), family, lengths[family], ...attributes]),
        );
    });
  const inLayer2 = l2Advertisements
    .filter(({ pools }) => pools.includes(pool))
    .map((it) => ['layer 2', it.serviceSelectors]);
  return [...new Set([...overBgp, ...inLayer2].map(canonicalJson))];
}
