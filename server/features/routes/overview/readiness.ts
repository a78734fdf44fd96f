import { type Condition, conditionOf, isObserved, readConditions } from '../../../model/conditions.ts';
import { isChangedByDraft } from '../../../model/draft.ts';
import { Field } from '../../../model/field.ts';
import { Kind } from '../../../model/kinds.ts';
import { type KubeObject, kindIdOf } from '../../../model/object.ts';
import type { Snapshot } from '../../../model/snapshot.ts';

export interface Readiness {
  readonly state: 'READY' | 'NOT_READY' | 'PENDING' | 'IN_DRAFT' | 'NO_STATUS';
  /** The controller's own words. */
  readonly message?: string | undefined;
}

/** What a route's controller has said of it. Istio says nothing of a VirtualService, and a folder has no controller. */
export function readinessOf(snapshot: Snapshot, object: KubeObject): Readiness {
  if (isChangedByDraft(snapshot, object)) return { state: 'IN_DRAFT' };
  if (kindIdOf(object) === Kind.HttpRoute) return httpRouteReadiness(object);
  if (kindIdOf(object) === Kind.Ingress) return ingressReadiness(object);
  const ready = conditionOf(object, 'Ready');
  return fromConditions(ready ? [ready] : [], isObserved(object));
}

function httpRouteReadiness(route: KubeObject): Readiness {
  const lists = Field.of(route, 'status', 'parents')
    .items()
    .map((parent) => parent.at('conditions'));
  const generation = route.metadata.generation;
  const isCurrent = lists
    .flatMap((list) => list.items())
    .every((condition) => (condition.at('observedGeneration').number() ?? generation) === generation);
  const conditions = lists.flatMap(readConditions).filter(({ type }) => type === 'Accepted' || type === 'ResolvedRefs');
  return fromConditions(conditions, isCurrent);
}

function ingressReadiness(ingress: KubeObject): Readiness {
  const balancer = Field.of(ingress, 'status', 'loadBalancer');
  const address = balancer.at('ingress', 0, 'ip').text() ?? balancer.at('ingress', 0, 'hostname').text();
  if (address) return { state: 'READY', message: `At ${address}` };
  return balancer.exists
    ? { state: 'PENDING', message: 'No controller has given it an address.' }
    : { state: 'NO_STATUS' };
}

function fromConditions(conditions: readonly Condition[], isCurrent: boolean): Readiness {
  if (conditions.length === 0) return { state: 'NO_STATUS' };
  if (!isCurrent) return { state: 'PENDING', message: 'Its controller has not yet seen the latest change.' };
  const unmet =
    conditions.find(({ status }) => status === 'False') ?? conditions.find(({ status }) => status !== 'True');
  if (!unmet) return { state: 'READY' };
  const message = [unmet.reason, unmet.message].filter(Boolean).join(': ') || undefined;
  return { state: unmet.status === 'False' ? 'NOT_READY' : 'PENDING', message };
}
