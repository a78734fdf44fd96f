import { groupBy } from '../../../common/collections.ts';
import { Field } from '../../../common/field.ts';
import { type KubeObject, keyOf, kindIdOf, namespaceOf, type ObjectRef } from '../../../common/object.ts';
import { counted } from '../../../common/text.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { derive } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { type Destination, resolveDestination } from './destination.ts';
import { describeFilter, type Filters, filtersOf } from './filters/filter.ts';
import { channelBackedBy, subscriptionObjectsIn } from './inventory.ts';

/** A Trigger or a Subscription: it takes events from a Broker or a channel, its `subscribable`, to a subscriber. */
export interface EventSubscription {
  readonly object: KubeObject;
  readonly subscribableField: Field;
  /** Nothing if the spec does not name one in full. */
  readonly subscribableRef: ObjectRef | undefined;
  readonly subscribable: KubeObject | undefined;
  /** A Subscription has none. */
  readonly filters: Filters | undefined;
  readonly subscriber: Destination;
  /** A Subscription's `reply`. The replies to a Trigger go back into its Broker. */
  readonly reply: Destination | undefined;
  /** Its own, or else that of its Broker or channel. */
  readonly deadLetter: Destination | undefined;
}

export const subscriptionsIn = derive((snapshot: Snapshot, namespace: string): readonly EventSubscription[] =>
  subscriptionObjectsIn(snapshot, namespace).map((object) => resolveSubscription(snapshot, object)),
);

export function subscriptionsTo(snapshot: Snapshot, subscribable: KubeObject): readonly EventSubscription[] {
  return bySubscribableIn(snapshot, namespaceOf(subscribable)).get(keyOf(subscribable)) ?? [];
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
export function describeSubscriptionFilter({ filters }: EventSubscription): string | undefined {
  return filters?.effective && describeFilter(filters.effective);
}

/** Its own `delivery` replaces all the retry settings of its Broker or channel; the two are not merged. */
export function describeRetries({ object, subscribable }: EventSubscription): string {
  const own = Field.of(object, 'spec', 'delivery');
  const delivery = own.exists || !subscribable ? own : Field.of(subscribable, 'spec', 'delivery');
  if (!delivery.exists) return 'The cluster’s default retries';
  const { backoffPolicy, backoffDelay } = delivery.textMap();
  const retry = delivery.at('retry').number() ?? 0;
  const count = retry === 0 ? 'No retries' : counted(retry, 'retry', 'retries');
  return (
    [count, backoffPolicy, backoffDelay].filter(Boolean).join(', ') +
    (own.exists ? '' : ` (the ${subscribable?.kind}’s)`)
  );
}

export function resolveSubscription(snapshot: Snapshot, object: KubeObject): EventSubscription {
  const spec = Field.of(object, 'spec');
  const subscribableField = spec.at(isTrigger(object) ? 'broker' : 'channel');
  const subscribableRef = subscribableRefOf(subscribableField);
  const found = subscribableRef && snapshot.find(subscribableRef);
  const subscribable = found && channelBackedBy(snapshot, found);
  const hasReply = !isTrigger(object) && spec.at('reply').entries().length > 0;
  return {
    object,
    subscribableField,
    subscribableRef,
    subscribable,
    filters: isTrigger(object) ? filtersOf(object) : undefined,
    subscriber: resolveDestination(snapshot, spec.at('subscriber')),
    reply: hasReply ? resolveDestination(snapshot, spec.at('reply')) : undefined,
    deadLetter: ownDeadLetterOf(snapshot, object) ?? (subscribable && ownDeadLetterOf(snapshot, subscribable)),
  };
}

const bySubscribableIn = derive((snapshot: Snapshot, namespace: string) =>
  groupBy(subscriptionsIn(snapshot, namespace), ({ subscribable }) => subscribable && keyOf(subscribable)),
);

/** A Trigger or Subscription can only name a Broker or channel in its own namespace. */
function subscribableRefOf(field: Field): ObjectRef | undefined {
  const { namespace } = field.object.metadata;
  const written = isTrigger(field.object)
    ? { apiVersion: 'eventing.knative.dev/v1', kind: 'Broker', name: field.text(), namespace }
    : field.textMap();
  const { apiVersion, kind, name } = written;
  const isLocal = !written.namespace || written.namespace === namespace;
  return apiVersion && kind && name && isLocal ? { apiVersion, kind, name, namespace } : undefined;
}
