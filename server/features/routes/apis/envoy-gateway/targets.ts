// From a policy to what it is attached to. The tables ask the other way round.
import { Field } from '../../../../../common/field.ts';
import { type KindId, type KubeObject, kindIdOf, namespaceOf } from '../../../../../common/object.ts';
import { kindIn } from '../../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { GATEWAY_API_GROUP, GATEWAY_ROUTE_KINDS } from '../gateway-api/attachment.ts';
import { type GatewayListener, gatewayOf, gatewaysOf, LISTENING_KINDS, listenersAt } from '../gateway-api/gateways.ts';
import { names, type PolicyTarget } from '../gateway-api/policies.ts';
import { isAttachedTo } from './freezes.ts';

/** A rule at one listener. */
export interface Way {
  readonly route: KubeObject;
  readonly ruleName: string | undefined;
  readonly listener: GatewayListener;
}

/** Undefined for a kind that no policy here can be attached to. */
export function targetKindOf(reference: Field): KindId | undefined {
  const kind = kindIn(reference, '', GATEWAY_API_GROUP);
  return [...LISTENING_KINDS, ...GATEWAY_ROUTE_KINDS].includes(kind) ? kind : undefined;
}

/** What one of a policy's references names or selects, whether or not it has such a section. */
export function targetsOf(snapshot: Snapshot, reference: Field): PolicyTarget[] {
  const kind = targetKindOf(reference);
  const namespace = reference.at('namespaces').exists ? undefined : namespaceOf(reference.object);
  return (kind ? snapshot.list(kind, namespace) : [])
    .map((object) => ({ object, section: reference.at('sectionName').text() }))
    .filter((target) => names(snapshot, reference, target));
}

/** The names of an object's listeners or rules. */
export function sectionsOf(object: KubeObject): (string | undefined)[] {
  const list = Field.of(object, 'spec', isListening(object) ? 'listeners' : 'rules');
  return list.items().map((item) => item.at('name').text());
}

export function isListening(object: KubeObject): boolean {
  return LISTENING_KINDS.includes(kindIdOf(object));
}

function gatewaysUnder(snapshot: Snapshot, { object }: PolicyTarget): string[] {
  return isListening(object) ? [gatewayOf(object)] : gatewaysOf(snapshot, object);
}

export function listenersUnder(snapshot: Snapshot, target: PolicyTarget): GatewayListener[] {
  const { object, section } = target;
  const all = gatewaysUnder(snapshot, target).flatMap((gateway) => listenersAt(snapshot, gateway));
  if (!isListening(object)) return all.filter((listener) => isAttachedTo(snapshot, object, listener));
  return all.filter(({ origin, name, gateway }) =>
    section ? origin.object === object && name === section : origin.object === object || gateway === object,
  );
}

/** Every rule whose requests pass a target. */
export function waysThrough(snapshot: Snapshot, target: PolicyTarget): Way[] {
  const isRoute = !isListening(target.object);
  const routes = isRoute ? [target.object] : GATEWAY_ROUTE_KINDS.flatMap((kind) => snapshot.list(kind));
  return listenersUnder(snapshot, target).flatMap((listener) =>
    routes
      .filter((route) => isAttachedTo(snapshot, route, listener))
      .flatMap((route) => [...new Set(sectionsOf(route))].map((ruleName) => ({ route, ruleName, listener })))
      .filter(({ ruleName }) => !isRoute || (target.section ?? ruleName) === ruleName),
  );
}
