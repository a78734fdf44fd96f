// The eventing objects that people write. Those that Knative makes to carry them out are left out everywhere.

import { controllerOf, type KindId, type KubeObject, kindIdOf } from '../../../common/object.ts';
import { sortedUnique } from '../../../common/text.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { derive } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { findController } from '../workloads/ownership.ts';
import { kindsLabelled, sourceKindIds, splitKindId } from './source-kinds.ts';

export const SUBSCRIPTION_KINDS: readonly KindId[] = [Kind.Trigger, Kind.Subscription];

/** A Broker owns a channel, each Trigger a Subscription to it, and a Channel the channel that backs it. */
const OWNERS_OF_INTERNAL_OBJECTS: readonly KindId[] = [Kind.Broker, Kind.Trigger, Kind.Channel];

/** Brokers and channels: what takes events in, and hands them to Triggers or Subscriptions. */
export const subscribableKinds = derive((snapshot: Snapshot): readonly KindId[] =>
  sortedUnique([
    Kind.Broker,
    Kind.Channel,
    Kind.InMemoryChannel,
    ...kindsLabelled(snapshot, 'messaging.knative.dev/subscribable'),
    ...snapshot.kinds().filter((id) => splitKindId(id).group === 'messaging.knative.dev' && /Channel\./.test(id)),
  ]),
);

export const sourcesIn = derive((snapshot: Snapshot, namespace: string): readonly KubeObject[] =>
  sourceKindIds(snapshot)
    .flatMap((kind) => snapshot.list(kind, namespace))
    .filter((source) => {
      const owner = findController(snapshot, source);
      return !owner || owner === source || !isSource(snapshot, owner);
    }),
);

export function subscribablesIn(snapshot: Snapshot, namespace: string): KubeObject[] {
  return writtenObjects(snapshot, subscribableKinds(snapshot), namespace);
}

/** Triggers and Subscriptions. */
export function subscriptionObjectsIn(snapshot: Snapshot, namespace: string): KubeObject[] {
  return writtenObjects(snapshot, SUBSCRIPTION_KINDS, namespace);
}

export function eventingKinds(snapshot: Snapshot): KindId[] {
  return [...sourceKindIds(snapshot), ...subscribableKinds(snapshot), ...SUBSCRIPTION_KINDS];
}

export const eventingNamespaces = derive((snapshot: Snapshot): readonly string[] =>
  sortedUnique(eventingKinds(snapshot).flatMap((kind) => snapshot.namespacesWith(kind))),
);

/** The items of one namespace or, if none is given, of every namespace that has eventing objects. */
export function listInNamespaceOrAll<Item>(
  snapshot: Snapshot,
  namespace: string | undefined,
  itemsIn: (snapshot: Snapshot, namespace: string) => readonly Item[],
): Item[] {
  return (namespace ? [namespace] : eventingNamespaces(snapshot)).flatMap((each) => itemsIn(snapshot, each));
}

export function isSource(snapshot: Snapshot, object: KubeObject): boolean {
  return sourceKindIds(snapshot).includes(kindIdOf(object));
}

export function isSubscribable(snapshot: Snapshot, object: KubeObject): boolean {
  return subscribableKinds(snapshot).includes(kindIdOf(object));
}

/** For a channel that implements a generic Channel, that Channel. Otherwise the object itself. */
export function channelBackedBy(snapshot: Snapshot, subscribable: KubeObject): KubeObject {
  const owner = findController(snapshot, subscribable);
  return owner && kindIdOf(owner) === Kind.Channel ? owner : subscribable;
}

function writtenObjects(snapshot: Snapshot, kinds: readonly KindId[], namespace: string): KubeObject[] {
  return kinds
    .flatMap((kind) => snapshot.list(kind, namespace))
    .filter((object) => {
      const owner = controllerOf(object);
      return !owner || !OWNERS_OF_INTERNAL_OBJECTS.includes(kindIdOf(owner));
    });
}
