import { refOf } from '../../../common/object.ts';
import { counted } from '../../../common/text.ts';
import type { Effect } from '../../model/effect.ts';
import { type DeliveryChange, deliveryChanges, describeDeliveryChange } from './changes.ts';
import { type Destination, describeDestination, destinationKey } from './destination.ts';

export const eventsEffect: Effect<DeliveryChange> = {
  id: 'events',
  title: 'Events',
  compare: ({ before, after }) => deliveryChanges(before, after),
  headline: (changes) => {
    const sinks = new Set(changes.map(({ subscriber }) => destinationKey(subscriber)));
    return `${counted(sinks.size, 'sink gains or loses', 'sinks gain or lose')} events`;
  },
  describe: (changes) => changes.map(describeDeliveryChange),
  regressions: (changes) =>
    changes
      .filter(({ shift }) => shift === 'LOSES')
      .map((change) => ({
        concern: 'OUTAGE',
        subject: nameOf(change.subscriber),
        message: describeDeliveryChange(change),
      })),
  gaps: (changes) =>
    changes
      .filter(({ shift }) => shift === 'MAY_LOSE' || shift === 'MAY_CHANGE')
      .map((change) => ({
        cause: 'NOT_MODELLED',
        reason: describeDeliveryChange(change),
        object: refOf(change.source),
      })),
};

function nameOf(sink: Destination): string {
  return sink.ref ? `${sink.ref.namespace}/${sink.ref.name}` : describeDestination(sink);
}
