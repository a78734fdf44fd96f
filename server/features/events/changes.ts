import { groupBy, uniqueBy } from '../../../common/collections.ts';
import { describeObject, type KubeObject, keyOf } from '../../../common/object.ts';
import { listed, sortedUnique } from '../../../common/text.ts';
import { describeGap, type Gap } from '../../model/gap.ts';
import { derive } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { type Destination, describeDestination, destinationKey } from './destination.ts';
import { emissionsOf } from './emissions.ts';
import { eventingNamespaces, sourcesIn } from './inventory.ts';
import { type Arrival, traceFrom } from './trace.ts';

/** The `MAY` forms turn on something that is not known, such as an attribute that only the source decides. */
export const DELIVERY_SHIFTS = ['GAINS', 'LOSES', 'MAY_GAIN', 'MAY_LOSE', 'MAY_CHANGE'] as const;
export type DeliveryShift = (typeof DELIVERY_SHIFTS)[number];

export interface DeliveryChange {
  readonly source: KubeObject;
  readonly subscriber: Destination;
  readonly shift: DeliveryShift;
  /** The labels of the source's emissions. */
  readonly events: readonly string[];
  readonly gaps: readonly Gap[];
}

/** Which subscribers gain or lose which source's events. */
export function deliveryChanges(before: Snapshot, after: Snapshot): DeliveryChange[] {
  const shifts = sortedUnique([...eventingNamespaces(before), ...eventingNamespaces(after)]).flatMap((namespace) => {
    const [old, current] = [deliveriesFrom(before, namespace), deliveriesFrom(after, namespace)];
    if (old === current) return [];
    return [...new Map([...old, ...current])].flatMap(([key, delivery]) => {
      const shift = shiftBetween(old.get(key), current.get(key));
      const gaps = delivery.gaps.length > 0 ? delivery.gaps : (old.get(key)?.gaps ?? []);
      return shift ? [{ ...delivery, shift, gaps }] : [];
    });
  });
  const groups = groupBy(shifts, ({ source, destination, shift }) =>
    [keyOf(source), destinationKey(destination), shift].join(),
  );
  return [...groups.values()].flatMap((group) =>
    group.slice(0, 1).map(({ source, destination, shift }) => ({
      source,
      subscriber: destination,
      shift,
      events: group.map(({ label }) => label),
      gaps: uniqueBy(
        group.flatMap(({ gaps }) => gaps),
        describeGap,
      ),
    })),
  );
}

const VERBS: Readonly<Record<DeliveryShift, string>> = {
  GAINS: 'gains',
  LOSES: 'loses',
  MAY_GAIN: 'may gain',
  MAY_LOSE: 'may lose',
  MAY_CHANGE: 'may gain or lose',
};

export function describeDeliveryChange({ source, subscriber, shift, events, gaps }: DeliveryChange): string {
  const change = `${describeDestination(subscriber)} ${VERBS[shift]} ${listed(events)} from ${describeObject(source)}.`;
  return [change, ...gaps.map(describeGap)].join(' ');
}

interface Delivery extends Arrival {
  readonly source: KubeObject;
  readonly label: string;
}

const deliveriesFrom = derive((snapshot: Snapshot, namespace: string): ReadonlyMap<string, Delivery> => {
  const deliveries = sourcesIn(snapshot, namespace).flatMap((source) =>
    emissionsOf(snapshot, source).flatMap(({ label, event }) =>
      traceFrom(snapshot, source, event).arrivals.map((arrival) => ({ ...arrival, source, label })),
    ),
  );
  const keyFor = ({ source, label, destination }: Delivery): string =>
    JSON.stringify([keyOf(source), label, destinationKey(destination)]);
  return new Map(deliveries.map((delivery) => [keyFor(delivery), delivery]));
});

function shiftBetween(before: Arrival | undefined, after: Arrival | undefined): DeliveryShift | undefined {
  const isCertain = (arrival: Arrival | undefined): boolean => arrival?.gaps.length === 0;
  if (!before) return isCertain(after) ? 'GAINS' : 'MAY_GAIN';
  if (!after) return isCertain(before) ? 'LOSES' : 'MAY_LOSE';
  if (isCertain(before) !== isCertain(after)) return isCertain(after) ? 'MAY_GAIN' : 'MAY_LOSE';
  // A gap quotes the undecided part of a filter, so different gaps mean that the filter has changed.
  return before.gaps.map(describeGap).join() === after.gaps.map(describeGap).join() ? undefined : 'MAY_CHANGE';
}
