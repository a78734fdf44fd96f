import { type Condition, conditionsOf, isObserved, readConditions } from '../model/conditions.ts';
import { Field } from '../model/field.ts';
import { Kind } from '../model/kinds.ts';
import { groupOf, type KubeObject, kindIdOf } from '../model/object.ts';

export interface Readiness {
  /** STORED is for kinds that report nothing, such as a VirtualService: there is nothing to wait for. */
  readonly state: 'READY' | 'STORED' | 'WAITING' | 'FAILING';
  /** The condition that holds it. */
  readonly message?: string | undefined;
}

const READY: Readiness = { state: 'READY' };
const UNSEEN = waiting('Its controller has not reported on this version yet.');

const RULES: Readonly<Record<string, (object: KubeObject) => Readiness>> = {
  [Kind.Deployment]: (object) => rollout(object, ['updatedReplicas', 'availableReplicas', 'replicas']),
  [Kind.StatefulSet]: (object) => rollout(object, ['updatedReplicas', 'readyReplicas']),
  [Kind.DaemonSet]: (object) => rollout(object, ['updatedNumberScheduled', 'numberAvailable']),
  [Kind.Service]: (object) =>
    Field.of(object, 'spec', 'type').text() === 'LoadBalancer' ? addressed(object) : { state: 'STORED' },
  [Kind.CustomResourceDefinition]: (object) => byConditions(conditionsOf(object), ['Established']),
  [Kind.Gateway]: (object) => byConditions(fresh(object, Field.of(object, 'status')), ['Accepted', 'Programmed']),
  [Kind.HttpRoute]: attached,
  [Kind.GrpcRoute]: attached,
  [Kind.TlsRoute]: attached,
};

export function readinessOf(object: KubeObject): Readiness {
  const rule = RULES[kindIdOf(object)];
  if (rule) return rule(object);
  const conditions = conditionsOf(object);
  const isKnative = groupOf(object.apiVersion).endsWith('.knative.dev') && kindIdOf(object) !== Kind.ClusterDomainClaim;
  if (!isKnative && !conditions.some(({ type }) => type === 'Ready')) return { state: 'STORED' };
  const tracksGenerations = isKnative || Field.of(object, 'status', 'observedGeneration').exists;
  return tracksGenerations && !isObserved(object) ? UNSEEN : byConditions(conditions, ['Ready']);
}

function waiting(message: string): Readiness {
  return { state: 'WAITING', message };
}

function byConditions(conditions: readonly Condition[], types: readonly string[]): Readiness {
  const relevant = conditions.filter(({ type }) => types.includes(type));
  const failed = relevant.find(({ status }) => status === 'False');
  if (failed) return { state: 'FAILING', message: describeCondition(failed) };
  const open = relevant.find(({ status }) => status === 'Unknown');
  if (open) return waiting(describeCondition(open));
  return types.every((type) => relevant.some((condition) => condition.type === type)) ? READY : UNSEEN;
}

function describeCondition({ type, status, reason, message }: Condition): string {
  return `${type} is ${status}${reason ? ` (${reason})` : ''}${message ? `: ${message}` : '.'}`;
}

/** Gateway API's conditions each name the generation that they speak of. */
function fresh(object: KubeObject, holder: Field): Condition[] {
  const list = holder.at('conditions');
  const { generation } = object.metadata;
  return readConditions(list).filter(
    (_, index) => (list.at(index, 'observedGeneration').number() ?? generation) === generation,
  );
}

function attached(route: KubeObject): Readiness {
  const parents = Field.of(route, 'status', 'parents').items();
  const states = parents.map((parent) => byConditions(fresh(route, parent), ['Accepted', 'ResolvedRefs']));
  const held = states.find(({ state }) => state === 'FAILING') ?? states.find(({ state }) => state === 'WAITING');
  return held ?? (parents.length < Field.of(route, 'spec', 'parentRefs').items().length ? UNSEEN : READY);
}

function addressed(service: KubeObject): Readiness {
  const hasAddress = Field.of(service, 'status', 'loadBalancer', 'ingress').items().length > 0;
  return hasAddress ? READY : waiting('It has no load balancer address yet.');
}

/** Done when each of these counts in the status equals the number of pods wanted. */
function rollout(workload: KubeObject, counts: readonly string[]): Readiness {
  if (!isObserved(workload)) return UNSEEN;
  const failed = conditionsOf(workload).find(
    ({ type, status }) =>
      (type === 'Progressing' && status === 'False') || (type === 'ReplicaFailure' && status === 'True'),
  );
  if (failed) return { state: 'FAILING', message: describeCondition(failed) };
  const status = Field.of(workload, 'status');
  const wanted = status.at('desiredNumberScheduled').number() ?? Field.of(workload, 'spec', 'replicas').number() ?? 1;
  const numbers = counts.map((count) => status.at(count).number() ?? 0);
  if (numbers.every((number) => number === wanted)) return READY;
  const [updated = 0, ready = 0] = numbers;
  if (updated >= wanted && ready >= wanted) return waiting('Old pods are still running.');
  return waiting(`Of ${wanted} pods, ${updated} are up to date and ${ready} ready.`);
}
