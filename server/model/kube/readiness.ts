import { Field } from '../../../common/field.ts';
import { groupOf, type KindId, type KubeObject, kindIdOf } from '../../../common/object.ts';
import { type Condition, conditionsOf, isObserved, readConditions } from './conditions.ts';
import { Kind } from './kinds.ts';

/** What an object's controller has said of it. */
export interface Readiness {
  /**
   * `UNREPORTED` should have a status and has none, as in a folder or just after it is created. `NEVER_REPORTS` is for
   * kinds such as a VirtualService.
   */
  readonly state: 'READY' | 'NOT_READY' | 'PENDING' | 'UNREPORTED' | 'NEVER_REPORTS';
  readonly message?: string | undefined;
}

const READY: Readiness = { state: 'READY' };
const NEVER_REPORTS: Readiness = { state: 'NEVER_REPORTS' };
const BEHIND = pending('Its controller has not reported on this version yet.');
const UNREPORTED: Readiness = { ...BEHIND, state: 'UNREPORTED' };

const RULES: Readonly<Record<KindId, (object: KubeObject) => Readiness>> = {
  [Kind.Deployment]: (object) => rollout(object, ['updatedReplicas', 'availableReplicas', 'replicas']),
  [Kind.StatefulSet]: (object) => rollout(object, ['updatedReplicas', 'readyReplicas']),
  [Kind.DaemonSet]: (object) => rollout(object, ['updatedNumberScheduled', 'numberAvailable']),
  [Kind.Service]: (object) =>
    Field.of(object, 'spec', 'type').text() === 'LoadBalancer' ? addressed(object) : NEVER_REPORTS,
  [Kind.Ingress]: addressed,
  [Kind.CustomResourceDefinition]: (object) => byConditions(conditionsOf(object), ['Established']),
  [Kind.Gateway]: (object) => ofGeneration(object, Field.of(object, 'status'), ['Accepted', 'Programmed']),
  [Kind.ClusterDomainClaim]: () => NEVER_REPORTS,
};

export function readinessOf(object: KubeObject): Readiness {
  const rule = RULES[kindIdOf(object)];
  if (rule) return rule(object);
  const group = groupOf(object.apiVersion);
  if (group === 'gateway.networking.k8s.io' && object.kind.endsWith('Route')) return attached(object);
  const conditions = conditionsOf(object);
  const isKnative = group.endsWith('.knative.dev');
  // Knative's kinds that run once, to an end, have Succeeded in the place of Ready.
  const summary = ['Ready', ...(isKnative ? ['Succeeded'] : [])].find((it) =>
    conditions.some(({ type }) => type === it),
  );
  if (!summary && !isKnative) return NEVER_REPORTS;
  if (conditions.length === 0) return UNREPORTED;
  const tracksGenerations = isKnative || Field.of(object, 'status', 'observedGeneration').exists;
  return tracksGenerations && !isObserved(object) ? BEHIND : byConditions(conditions, [summary ?? 'Ready']);
}

/** Undefined where the object has no verdict on its present spec. */
export function isReady(object: KubeObject): boolean | undefined {
  const { state } = readinessOf(object);
  return state === 'READY' || state === 'NOT_READY' ? state === 'READY' : undefined;
}

export function describeCondition({ type, status, reason, message }: Condition): string {
  return `${type} is ${status}${reason ? ` (${reason})` : ''}${message ? `: ${message}` : '.'}`;
}

function pending(message: string): Readiness {
  return { state: 'PENDING', message };
}

function byConditions(conditions: readonly Condition[], types: readonly string[]): Readiness {
  if (conditions.length === 0) return UNREPORTED;
  const relevant = conditions.filter(({ type }) => types.includes(type));
  const failed = relevant.find(({ status }) => status === 'False');
  if (failed) return { state: 'NOT_READY', message: describeCondition(failed) };
  const open = relevant.find(({ status }) => status === 'Unknown');
  if (open) return pending(describeCondition(open));
  return types.every((type) => relevant.some((condition) => condition.type === type)) ? READY : BEHIND;
}

/** The Gateway API's conditions each name the generation that they speak of. */
function ofGeneration(object: KubeObject, holder: Field, types: readonly string[]): Readiness {
  const list = holder.at('conditions');
  const { generation } = object.metadata;
  const all = readConditions(list);
  const fresh = all.filter((_, index) => (list.at(index, 'observedGeneration').number() ?? generation) === generation);
  return fresh.length === 0 && all.length > 0 ? BEHIND : byConditions(fresh, types);
}

/** A route is ready once every one of its parents has accepted it. */
function attached(route: KubeObject): Readiness {
  const parents = Field.of(route, 'status', 'parents').items();
  if (parents.length === 0) return UNREPORTED;
  const states = parents.map((parent) => ofGeneration(route, parent, ['Accepted', 'ResolvedRefs']));
  const held = states.find(({ state }) => state === 'NOT_READY') ?? states.find(({ state }) => state !== 'READY');
  const isComplete = parents.length >= Field.of(route, 'spec', 'parentRefs').items().length;
  return held ?? (isComplete ? READY : pending('Not all of its parents have reported on it yet.'));
}

function addressed(object: KubeObject): Readiness {
  const balancer = Field.of(object, 'status', 'loadBalancer');
  const [first] = balancer.at('ingress').items();
  if (first) return { state: 'READY', message: `At ${first.at('ip').text() ?? first.at('hostname').text()}` };
  return { state: balancer.exists ? 'PENDING' : 'UNREPORTED', message: 'It has no load balancer address yet.' };
}

/** Done when each of these counts in the status equals the number of pods wanted. */
function rollout(workload: KubeObject, counts: readonly string[]): Readiness {
  const status = Field.of(workload, 'status');
  if (status.entries().length === 0) return UNREPORTED;
  if (!isObserved(workload)) return BEHIND;
  const failed = conditionsOf(workload).find(
    ({ type, status }) =>
      (type === 'Progressing' && status === 'False') || (type === 'ReplicaFailure' && status === 'True'),
  );
  if (failed) return { state: 'NOT_READY', message: describeCondition(failed) };
  const wanted = status.at('desiredNumberScheduled').number() ?? Field.of(workload, 'spec', 'replicas').number() ?? 1;
  const numbers = counts.map((count) => status.at(count).number() ?? 0);
  if (numbers.every((number) => number === wanted)) return READY;
  const [updated = 0, ready = 0] = numbers;
  if (updated >= wanted && ready >= wanted) return pending('Old pods are still running.');
  return pending(`Of ${wanted} pods, ${updated} are up to date and ${ready} ready.`);
}
