// A Gateway with all of its listeners, its ListenerSets' included, and the Gateways that a route asks for.
import { groupBy } from '../../../../../common/collections.ts';
import { Field } from '../../../../../common/field.ts';
import {
  describeObject,
  type KindId,
  type KubeObject,
  kindIdOf,
  namespacedName,
  namespaceOf,
} from '../../../../../common/object.ts';
import { byBytes } from '../../../../../common/text.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import { deriveSummary } from '../../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { ageRank } from '../../../mesh/visibility.ts';
import {
  type Admission,
  admissionFrom,
  type Listener,
  listenersOf,
  namesListener,
  type ParentRef,
  parentRefsOf,
  usesDefaultGateways,
} from './attachment.ts';

const LISTENER_SET_KINDS: readonly KindId[] = [Kind.ListenerSet, 'XListenerSet.gateway.networking.x-k8s.io'];

/** The kinds that have listeners, and so can be a route's parent. */
export const LISTENING_KINDS: readonly KindId[] = [Kind.Gateway, ...LISTENER_SET_KINDS];

/** Envoy Gateway's controllers (each installation may have its own name), and the names that its class usually has. */
export const ENVOY_GATEWAY = /^(gateway\.envoyproxy\.io\/.+|eg|envoy(-gateway)?)$/;

export interface GatewayListener extends Listener {
  readonly gateway: KubeObject;
  /** A listener with which it cannot share its port, so that it serves nothing. */
  readonly conflict: Listener | undefined;
  /** Why the Gateway may not take its ListenerSet, as a sentence. */
  readonly doubt: string | undefined;
}

export interface Parent extends ParentRef {
  /** As `namespace/name`. A ListenerSet that is not in view stands for its Gateway. */
  readonly gateway: string;
}

export function gatewayNamed(snapshot: Snapshot, gateway: string): KubeObject | undefined {
  const [namespace, name = ''] = gateway.split('/');
  return snapshot.get(Kind.Gateway, namespace, name);
}

/** The Gateway that a ListenerSet names. A Gateway is its own. */
export function gatewayOf(holder: KubeObject): string {
  if (kindIdOf(holder) === Kind.Gateway) return namespacedName(holder);
  const parent = Field.of(holder, 'spec', 'parentRef');
  return `${parent.at('namespace').text() || namespaceOf(holder)}/${parent.at('name').text() ?? ''}`;
}

/** The Gateways and ListenerSets that a route names, and the default Gateways if it asks for them. */
export function parentsOf(snapshot: Snapshot, route: KubeObject): Parent[] {
  const named = parentRefsOf(route)
    .filter(({ kind }) => LISTENING_KINDS.includes(kind))
    .map((ref) => {
      const set = ref.kind === Kind.Gateway ? undefined : snapshot.get(ref.kind, ref.namespace, ref.name);
      return { ...ref, gateway: set ? gatewayOf(set) : `${ref.namespace}/${ref.name}` };
    });
  const origin = Field.of(route, 'spec', 'useDefaultGateways');
  const defaults = (usesDefaultGateways(route) ? defaultGatewaysIn(snapshot) : []).map((gateway) => ({
    origin,
    kind: Kind.Gateway,
    namespace: namespaceOf(gateway),
    name: gateway.metadata.name,
    sectionName: undefined,
    port: undefined,
    gateway: namespacedName(gateway),
  }));
  return [...named, ...defaults];
}

export function gatewaysOf(snapshot: Snapshot, route: KubeObject): string[] {
  return [...new Set(parentsOf(snapshot, route).map(({ gateway }) => gateway))];
}

/** A parentRef reaches only the listeners of the very object that it names. */
export function reaches(parent: ParentRef, listener: Listener): boolean {
  const { object } = listener.origin;
  return (
    parent.name === object.metadata.name &&
    parent.namespace === namespaceOf(object) &&
    parent.kind === kindIdOf(object) &&
    namesListener(parent, listener)
  );
}

export function admissionOfSet(snapshot: Snapshot, gateway: KubeObject, set: KubeObject): Admission {
  const namespaces = Field.of(gateway, 'spec', 'allowedListeners', 'namespaces');
  return (namespaces.at('from').text() ?? 'None') === 'None'
    ? { state: 'refused', reason: 'takes no ListenerSet, as its allowedListeners names no namespace' }
    : admissionFrom(snapshot, namespaces, namespaceOf(set), 'ListenerSets');
}

/** In order of precedence: the Gateway's own, then those of the ListenerSets that it takes, the oldest first. */
export const listenersAt = deriveSummary((snapshot, name: string): readonly GatewayListener[] => {
  const gateway = gatewayNamed(snapshot, name);
  if (!gateway) return [];
  const own = listenersOf(gateway);
  const all = own.map(
    (listener): GatewayListener => ({
      ...listener,
      gateway,
      conflict: own.find((other) => other !== listener && conflicts(listener, other)),
      doubt: undefined,
    }),
  );
  const holding = [...own];
  for (const set of setsByGateway(snapshot).get(name) ?? []) {
    const admission = admissionOfSet(snapshot, gateway, set);
    if (admission.state === 'refused') continue;
    const doubt =
      admission.state === 'unknown'
        ? `Whether Gateway ${name} takes ${describeObject(set)} is not known: ${admission.reason}.`
        : undefined;
    for (const listener of listenersOf(set)) {
      const conflict = holding.find((other) => conflicts(listener, other));
      if (!conflict) holding.push(listener);
      all.push({ ...listener, gateway, conflict, doubt });
    }
  }
  return all;
});

/** The controller of a Gateway's class or, where the class is not in view, the class's name. */
export function controllerNameOf(snapshot: Snapshot, gateway: string): string {
  const gatewayClass = classOf(snapshot, gateway);
  return (gatewayClass && Field.of(gatewayClass, 'spec', 'controllerName').text()) ?? classNameOf(snapshot, gateway);
}

export function classOf(snapshot: Snapshot, gateway: string): KubeObject | undefined {
  return snapshot.get(Kind.GatewayClass, undefined, classNameOf(snapshot, gateway));
}

function classNameOf(snapshot: Snapshot, gateway: string): string {
  const object = gatewayNamed(snapshot, gateway);
  return (object && Field.of(object, 'spec', 'gatewayClassName').text()) ?? '';
}

function conflicts(a: Listener, b: Listener): boolean {
  if (a.port !== b.port || (a.protocol === 'UDP') !== (b.protocol === 'UDP')) return false;
  return a.protocol === 'TCP' || b.protocol === 'TCP' || (a.protocol === b.protocol && a.hostname === b.hostname);
}

const setsByGateway = deriveSummary((snapshot: Snapshot): ReadonlyMap<string, readonly KubeObject[]> => {
  const sets = LISTENER_SET_KINDS.flatMap((kind) => snapshot.list(kind));
  return groupBy(inOrderOfAge(sets), gatewayOf);
});

const defaultGatewaysIn = deriveSummary((snapshot: Snapshot): readonly KubeObject[] =>
  snapshot.list(Kind.Gateway).filter((gateway) => Field.of(gateway, 'spec', 'defaultScope').text() === 'All'),
);

/** The Gateway API's way to settle a contest. */
export function inOrderOfAge(objects: readonly KubeObject[]): KubeObject[] {
  return objects.toSorted((a, b) => ageRank(a) - ageRank(b) || byBytes(namespacedName(a), namespacedName(b)));
}
