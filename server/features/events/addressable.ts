import { Field } from '../../../common/field.ts';
import { controllerOf, groupOf, type KindId, type KubeObject, kindIdOf } from '../../../common/object.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { derive } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { subscribableKinds } from './inventory.ts';
import { kindsLabelled } from './source-kinds.ts';

/** They pass events on, in ways that are not modelled. */
export const UNFOLLOWED_KINDS: readonly KindId[] = [
  'Sequence.flows.knative.dev',
  'Parallel.flows.knative.dev',
  'IntegrationSink.sinks.knative.dev',
  'EventTransform.eventing.knative.dev',
];

const KNOWN_ADDRESSABLE: readonly KindId[] = [
  Kind.Broker,
  Kind.Channel,
  Kind.InMemoryChannel,
  Kind.KnativeService,
  Kind.Service,
  Kind.KnativeRoute,
  'JobSink.sinks.knative.dev',
  ...UNFOLLOWED_KINDS,
];

export const addressableKinds = derive((snapshot: Snapshot): readonly KindId[] => [
  ...new Set([
    ...KNOWN_ADDRESSABLE,
    ...kindsLabelled(snapshot, 'duck.knative.dev/addressable'),
    ...subscribableKinds(snapshot),
  ]),
]);

/** By its kind or by the address in its status. The kind counts because an object in a draft has no status. */
export function isAddressable(snapshot: Snapshot, object: KubeObject): boolean {
  return addressableKinds(snapshot).includes(kindIdOf(object)) || reportedAddress(object) !== undefined;
}

/** What a sink picker offers in a namespace, without the Services and Routes that Knative makes for other objects. */
export function sinkCandidates(snapshot: Snapshot, namespace: string): KubeObject[] {
  const known = addressableKinds(snapshot);
  const others = snapshot.kinds().filter((kind) => kind.includes('.') && !known.includes(kind));
  return [...known, ...others]
    .flatMap((kind) => snapshot.list(kind, namespace))
    .filter((object) => isAddressable(snapshot, object) && !isMadeByKnative(object));
}

/** `name` picks one of `status.addresses`. */
export function reportedAddress(object: KubeObject, name?: string): string | undefined {
  const addresses = Field.of(object, 'status', 'addresses').items();
  const chosen = addresses.find((address) => name && address.at('name').text() === name) ?? addresses[0];
  return (chosen ?? Field.of(object, 'status', 'address')).at('url').text() || undefined;
}

function isMadeByKnative(object: KubeObject): boolean {
  return groupOf(controllerOf(object)?.apiVersion ?? '').endsWith('.knative.dev');
}
