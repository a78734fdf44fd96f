import { explainCoverage, isComplete } from '../../model/coverage.ts';
import { UserError } from '../../model/errors.ts';
import { describeObject, type KindId, type KubeObject } from '../../model/object.ts';
import type { Snapshot } from '../../model/snapshot.ts';
import { didYouMean, listed } from '../../model/text.ts';
import { type Emission, emissionsOf, withOverrides } from './emissions.ts';
import type { AttributeValue, CloudEvent } from './filters/event.ts';
import { frontOf, hubKinds, isHub } from './inventory.ts';
import { sourceKindIds, splitKindId } from './source-kinds.ts';
import { type EventTrace, traceFrom } from './trace.ts';

export interface Start {
  /** `PingSource`, or with its group where two kinds share a name. Case does not matter. */
  readonly kind: string;
  readonly namespace: string;
  readonly name: string;
}

export interface LabelledTrace extends EventTrace {
  readonly label: string;
}

/**
 * From a Broker or channel, the event has the given attributes and no other optional ones. From a source there is one
 * trace for each sort of event that it sends, with the given attributes filled in; a `type` narrows them down.
 */
export function traceEvents(
  snapshot: Snapshot,
  start: Start,
  given: Readonly<Record<string, unknown>>,
): LabelledTrace[] {
  const object = findAmong(snapshot, [...sourceKindIds(snapshot), ...hubKinds(snapshot)], start);
  const attributes = checkedAttributes(given);
  const label = String(attributes.type ?? 'an event of any type');
  const plain: CloudEvent = { attributes: { specversion: '1.0', ...attributes }, unknown: ['time'] };
  if (isHub(snapshot, object)) return [{ label, ...traceFrom(snapshot, frontOf(snapshot, object), plain) }];

  const all = emissionsOf(snapshot, object);
  const fitting = all.filter(({ event }) => !attributes.type || event.attributes.type === attributes.type);
  const emissions: Emission[] =
    fitting.length > 0 ? fitting : [{ label, event: { ...plain, unknown: all[0]?.event.unknown ?? 'ANY' } }];
  return emissions.map(({ label, event }) => {
    const filled = withOverrides(object, { ...event, attributes: { ...event.attributes, ...attributes } });
    return { label, ...traceFrom(snapshot, object, filled) };
  });
}

/** Throws an error for the user unless exactly one object of these kinds fits. */
export function findAmong(
  snapshot: Snapshot,
  candidates: readonly KindId[],
  { kind, namespace, name }: Start,
): KubeObject {
  const wanted = kind.toLowerCase();
  const kinds = candidates.filter((id) => [id, splitKindId(id).kind].some((each) => each.toLowerCase() === wanted));
  if (kinds.length === 0) {
    const names = candidates.map((id) => splitKindId(id).kind);
    throw new UserError('BAD_INPUT', `The kind must be ${listed(names, 'or', 12)}, not "${kind}".`);
  }
  const [object, rival] = kinds.flatMap((id) => snapshot.get(id, namespace, name) ?? []);
  if (object && rival) {
    throw new UserError('BAD_INPUT', `There is more than one ${describeObject(object)}. Say ${listed(kinds, 'or')}.`);
  }
  if (object) return object;
  const unread = kinds.find((id) => !isComplete(snapshot.coverage(id, namespace)));
  if (unread) {
    const why = explainCoverage(snapshot.coverage(unread, namespace), unread, namespace);
    throw new UserError('UNAVAILABLE', `It is not known whether ${kind} ${namespace}/${name} exists: ${why}.`);
  }
  const others = kinds.flatMap((id) => snapshot.list(id, namespace)).map(({ metadata }) => metadata.name);
  throw new UserError('NOT_FOUND', `There is no ${kind} ${namespace}/${name}.${didYouMean(name, others)}`);
}

function checkedAttributes(given: Readonly<Record<string, unknown>>): Record<string, AttributeValue> {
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
