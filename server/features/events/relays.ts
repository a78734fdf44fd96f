import { groupBy } from '../../../common/collections.ts';
import { Field } from '../../../common/field.ts';
import { type KubeObject, keyOf, kindIdOf, namespaceOf, type ObjectRef } from '../../../common/object.ts';
import { counted } from '../../../common/text.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { derive } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { type Destination, resolveDestination } from './destination.ts';
import { describeFilter, type Filters, filtersOf } from './filters/filter.ts';
import { frontOf, relaysIn } from './inventory.ts';

/** A Trigger or a Subscription: it takes events from a hub, which is a Broker or a channel, to a subscriber. */
export interface Relay {
  readonly object: KubeObject;
  readonly hubField: Field;
  /** Nothing if the spec does not name one in full. */
  readonly hubRef: ObjectRef | undefined;
  readonly hub: KubeObject | undefined;
  /** A Subscription has none. */
  readonly filters: Filters | undefined;
  readonly subscriber: Destination;
  /** A Subscription's `reply`. The replies to a Trigger go back into its Broker. */
  readonly reply: Destination | undefined;
  /** Its own, or else its hub's. */
  readonly deadLetter: Destination | undefined;
}

export const resolvedRelaysIn = derive((snapshot: Snapshot, namespace: string): readonly Relay[] =>
  relaysIn(snapshot, namespace).map((object) => resolveRelay(snapshot, object)),
);

export function relaysOfHub(snapshot: Snapshot, hub: KubeObject): readonly Relay[] {
  return relaysByHubIn(snapshot, namespaceOf(hub)).get(keyOf(hub)) ?? [];
}

export function isTrigger(object: KubeObject): boolean {
  return kindIdOf(object) === Kind.Trigger;
}

export function sinkOf(snapshot: Snapshot, source: KubeObject): Destination {
  return resolveDestination(snapshot, Field.of(source, 'spec', 'sink'));
}

export function ownDeadLetterOf(snapshot: Snapshot, object: KubeObject): Destination | undefined {
  const field = Field.of(object, 'spec', 'delivery', 'deadLetterSink');
  return field.exists ? resolveDestination(snapshot, field) : undefined;
}

/** Nothing if every event passes. */
export function describeRelayFilter({ filters }: Relay): string | undefined {
  return filters?.effective && describeFilter(filters.effective);
}

/** A relay's own `delivery` replaces its hub's retry settings whole. */
export function describeRetries({ object, hub }: Relay): string {
  const own = Field.of(object, 'spec', 'delivery');
  const delivery = own.exists || !hub ? own : Field.of(hub, 'spec', 'delivery');
  if (!delivery.exists) return 'The cluster’s default retries';
  const { backoffPolicy, backoffDelay } = delivery.textMap();
  const retry = delivery.at('retry').number() ?? 0;
  const count = retry === 0 ? 'No retries' : counted(retry, 'retry', 'retries');
  return [count, backoffPolicy, backoffDelay].filter(Boolean).join(', ') + (own.exists ? '' : ` (the ${hub?.kind}’s)`);
}

export function resolveRelay(snapshot: Snapshot, object: KubeObject): Relay {
  const spec = Field.of(object, 'spec');
  const hubField = spec.at(isTrigger(object) ? 'broker' : 'channel');
  const hubRef = hubRefOf(hubField);
  const found = hubRef && snapshot.find(hubRef);
  const hub = found && frontOf(snapshot, found);
  const hasReply = !isTrigger(object) && spec.at('reply').entries().length > 0;
  return {
    object,
    hubField,
    hubRef,
    hub,
    filters: isTrigger(object) ? filtersOf(object) : undefined,
    subscriber: resolveDestination(snapshot, spec.at('subscriber')),
    reply: hasReply ? resolveDestination(snapshot, spec.at('reply')) : undefined,
    deadLetter: ownDeadLetterOf(snapshot, object) ?? (hub && ownDeadLetterOf(snapshot, hub)),
  };
}

const relaysByHubIn = derive((snapshot: Snapshot, namespace: string) =>
  groupBy(resolvedRelaysIn(snapshot, namespace), ({ hub }) => hub && keyOf(hub)),
);

/** Always in the relay's own namespace. */
function hubRefOf(field: Field): ObjectRef | undefined {
  const { namespace } = field.object.metadata;
  const written = isTrigger(field.object)
    ? { apiVersion: 'eventing.knative.dev/v1', kind: 'Broker', name: field.text(), namespace }
    : field.textMap();
  const { apiVersion, kind, name } = written;
  const isLocal = !written.namespace || written.namespace === namespace;
  return apiVersion && kind && name && isLocal ? { apiVersion, kind, name, namespace } : undefined;
}
