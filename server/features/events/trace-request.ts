import { UserError } from '../../../common/errors.ts';
import { isRecord } from '../../../common/object.ts';
import { findNamed, type Named } from '../../model/snapshot/find-named.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { type Emission, emissionsOf, withOverrides } from './emissions.ts';
import type { AttributeValue, CloudEvent } from './filters/event.ts';
import { channelBackedBy, isSubscribable, subscribableKinds } from './inventory.ts';
import { sourceKindIds } from './source-kinds.ts';
import { type EventTrace, traceFrom } from './trace.ts';

export interface LabelledTrace extends EventTrace {
  readonly label: string;
}

/**
 * From a Broker or channel, the event has the given attributes and no other optional ones. From a source there is one
 * trace for each sort of event that it sends, with the given attributes filled in; a `type` narrows them down.
 */
export function traceEvents(snapshot: Snapshot, start: Named, given: unknown): LabelledTrace[] {
  const object = findNamed(snapshot, [...sourceKindIds(snapshot), ...subscribableKinds(snapshot)], start);
  const attributes = checkedAttributes(given ?? {});
  const label = String(attributes.type ?? 'an event of any type');
  const plain: CloudEvent = { attributes: { specversion: '1.0', ...attributes }, unknown: ['time'] };
  if (isSubscribable(snapshot, object))
    return [{ label, ...traceFrom(snapshot, channelBackedBy(snapshot, object), plain) }];

  const all = emissionsOf(snapshot, object);
  const fitting = all.filter(({ event }) => !attributes.type || event.attributes.type === attributes.type);
  const emissions: Emission[] =
    fitting.length > 0 ? fitting : [{ label, event: { ...plain, unknown: all[0]?.event.unknown ?? 'ANY' } }];
  return emissions.map(({ label, event }) => {
    const filled = withOverrides(object, { ...event, attributes: { ...event.attributes, ...attributes } });
    return { label, ...traceFrom(snapshot, object, filled) };
  });
}

function checkedAttributes(given: unknown): Record<string, AttributeValue> {
  if (!isRecord(given)) throw new UserError('BAD_INPUT', 'The attributes must be a map of names to values.');
  const entries = Object.entries(given).map(([name, value]): [string, AttributeValue] => {
    if (!/^[a-z0-9]+$/.test(name)) {
      throw new UserError(
        'BAD_INPUT',
        `"${name}" is not a CloudEvent attribute name: use lower-case letters and digits.`,
      );
    }
    if (
      typeof value === 'string' ||
      typeof value === 'boolean' ||
      (typeof value === 'number' && (value | 0) === value)
    ) {
      return [name, value];
    }
    throw new UserError('BAD_INPUT', `The attribute ${name} must be a string, a boolean or a 32-bit integer.`);
  });
  return Object.fromEntries(entries);
}
