import { perObject } from '../../../../common/collections.ts';
import { describeObject, type KubeObject, refOf } from '../../../../common/object.ts';
import type { Comparison } from '../../../model/effect.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { canonicalAddress } from '../../bgp/address.ts';
import { type Allocation, allocationsOf } from '../allocation.ts';
import { type Announcement, announcementOf } from '../announcement.ts';
import { isLoadBalancer } from '../request.ts';

/** A LoadBalancer Service whose address, or whose announcement, a change alters. */
export interface ServiceMove {
  readonly service: KubeObject;
  /** Undefined on a side where the Service is not MetalLB's. */
  readonly before: Announcement | undefined;
  readonly after: Announcement | undefined;
}

/** What MetalLB announced for a Service, and no longer does. */
export interface Loss {
  readonly service: KubeObject;
  /** Undefined where it was "an address from pool X". */
  readonly address: string | undefined;
  /** Sentences. */
  readonly reason: string;
  readonly certain: boolean;
}

const movesFrom = perObject((before: Snapshot) =>
  perObject((after: Snapshot): readonly ServiceMove[] => {
    const allocations = new Map([...allocationsOf(before), ...allocationsOf(after)]);
    return [...allocations.values()].flatMap(({ request: { service } }) => {
      const [was, is] = [announcementOf(before, service), announcementOf(after, service)];
      return was === is || (was && is && gistOf(was) === gistOf(is)) ? [] : { service, before: was, after: is };
    });
  }),
);

export function serviceMoves({ before, after }: Comparison): readonly ServiceMove[] {
  return movesFrom(before)(after);
}

const gistOf = perObject(({ allocation, answer, summary, groups }: Announcement): string => {
  if (answer !== 'YES')
    return `${answer} ${allocation.addresses.map(canonicalAddress)} ${allocation.source === 'NONE'}`;
  const announcing = groups.filter((group) => group.answer === 'YES');
  return `${summary} ${announcing.map(({ explanation, nodes }) => `${explanation} ${nodes}`).sort()}`;
});

export function describeServiceMove({ service, before, after }: ServiceMove): string {
  const now = after?.summary ?? 'MetalLB has no part in it any more.';
  if (after && after.summary === before?.summary)
    return `${describeObject(service)}: ${now} The nodes are others than now.`;
  return `${describeObject(service)}: ${now}${before ? ` Until now: ${before.summary}` : ''}`;
}

export function lossesOf(comparison: Comparison): Loss[] {
  return serviceMoves(comparison).flatMap(({ service, before, after }): Loss[] => {
    const staying = comparison.after.find(refOf(service));
    if (before?.answer !== 'YES') return [];
    const isGivenUp = !staying || !isLoadBalancer(staying);
    const had = before.allocation.addresses.map(canonicalAddress);
    if (after?.answer !== 'YES') {
      const reason = isGivenUp
        ? `The Service ${staying ? 'is no LoadBalancer any more' : 'is deleted'}.`
        : (after?.summary ?? 'MetalLB has no part in it any more, and what takes its place is not known.');
      return (had.length > 0 ? had : [undefined]).map((address) => ({
        service,
        address,
        reason,
        certain: isGivenUp || after?.answer === 'NO',
      }));
    }
    const reason = `The Service gets another address. ${after.summary}`;
    if (had.length === 0 && leavesItsPool(before.allocation, after.allocation)) {
      // One that named no pool may have had an address from the new one all along.
      return [{ service, address: undefined, reason, certain: !!before.allocation.request.pool.text() }];
    }
    const has = after.allocation.addresses.map(canonicalAddress);
    const lost = had.filter((address) => !has.includes(address));
    return lost.map((address) => ({ service, address, reason, certain: true }));
  });
}

/** Whether it now asks for something that its old pool cannot give. By address, as a pool may only be renamed. */
function leavesItsPool(was: Allocation, is: Allocation): boolean {
  const asks = is.source === 'REQUESTED' || !!is.request.pool.text();
  if (!asks || [...was.pools, ...is.pools].some(({ isOpen }) => isOpen)) return false;
  const offered = is.pools.flatMap(({ entries }) => entries);
  return !was.pools
    .flatMap(({ entries }) => entries)
    .some((old) =>
      offered.some(({ family, first, last }) => family === old.family && first <= old.last && old.first <= last),
    );
}
