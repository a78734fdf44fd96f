import { perObject, uniqueBy, without } from '../../../../common/collections.ts';
import { Field } from '../../../../common/field.ts';
import { sameJson } from '../../../../common/json.ts';
import { describeObject, type KubeObject, keyOf, kindIdOf, namespacedName, refOf } from '../../../../common/object.ts';
import { listed } from '../../../../common/text.ts';
import type { Gap } from '../../../model/gap.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { changedObjects } from '../../../model/snapshot/changed-objects.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { parsePrefix } from '../../bgp/address.ts';
import type { Doubt, Prediction } from '../../bgp/prediction.ts';
import { type Allocation, describeAddress } from '../allocation.ts';
import { prefixesOf } from '../ranges.ts';
import { isLoadBalancer, requestOf } from '../request.ts';
import { METALLB_KINDS } from '../setup.ts';
import { type Output, routesIn } from './outputs.ts';

export type Caveats = Pick<Prediction, 'gaps' | 'doubts'>;

/** What a predicted configuration leaves open. */
export const caveatsOf = perObject((output: Output): Caveats => {
  const { setup, peers } = output.profile;
  const announced = new Set(routesIn(output).map(({ allocation }) => allocation));
  const assumed = output.assumed.filter((allocation) => announced.has(allocation));
  const unplaced = assumed.filter(({ request, addresses }) => request.isLocal && addresses.length > 0);
  const unassigned = [...announced].filter(({ addresses }) => addresses.length === 0);
  const details = [...unplaced.map(onlyBesidePods), ...unassigned.map(notAssigned)];
  const uses = unassigned.map((it) => `${describeAddress(it)} for ${namespacedName(it.request.service)}`);
  const services = assumed.map(({ request }) => namespacedName(request.service));
  const reasons = [
    uses.length > 0 &&
      `MetalLB also announces ${listed(uses, 'and', 3)}. frr.conf leaves out what is not assigned yet.`,
    services.length > 0 &&
      `The endpoints of ${listed(services)} are not known, and are taken to be ready on every node.`,
  ].filter((reason) => typeof reason === 'string');
  return {
    gaps: [
      ...setup.assumptions,
      ...setup.gaps,
      ...peers.flatMap(({ secret }) => (secret && 'gap' in secret ? secret.gap : [])),
      ...reasons.map((reason): Gap => ({ cause: 'NOT_READ', reason })),
    ],
    doubts: [...setup.gaps.map(({ reason }): Doubt => ({ reason, answer: 'NO' })), ...details],
  };
});

function onlyBesidePods({ request, addresses }: Allocation): Doubt {
  const reason = `${describeObject(request.service)} is announced only by the nodes that run its pods, which are not known.`;
  return { reason, answer: 'YES', within: addresses, isDetail: true };
}

function notAssigned(allocation: Allocation): Doubt {
  const reason = `${describeObject(allocation.request.service)} gets ${describeAddress(allocation)}, which may be this one.`;
  const within = allocation.pools.flatMap(({ entries }) => entries.flatMap(prefixesOf));
  return { reason, answer: 'NO', within: within.length > 0 ? within : undefined, isDetail: true };
}

export function prefixesIn(bgp: Field): string[] {
  return bgp
    .at('routers')
    .items()
    .flatMap((router) => router.at('prefixes').texts());
}

/** For a prediction that takes the place of a live configuration, which had prefixes that nothing in view explains. */
export function unexplained(live: KubeObject, earlier: Output | undefined): Caveats {
  const explained = new Set(earlier && routesIn(earlier).map(({ prefix }) => prefix?.text));
  const prefixes = prefixesIn(Field.of(live, 'spec', 'bgp')).filter((text) => !explained.has(text));
  if (prefixes.length === 0) return { gaps: [], doubts: [] };
  const reason = `MetalLB announces ${listed(prefixes)} for no reason that is in view, and may go on doing so.`;
  const within = prefixes.flatMap((text) => parsePrefix(text) ?? []);
  return { gaps: [{ cause: 'NOT_READ', reason }], doubts: [{ reason, answer: 'NO', within }] };
}

/**
 * For live configurations that cannot be predicted, as not all of their inputs are in view. Once a draft changes an
 * input, they are no evidence of what follows. Undefined if it changes none.
 */
export function outdatedBy(before: Snapshot, after: Snapshot): Caveats | undefined {
  const { gone, come } = changedObjects(before, after, [...METALLB_KINDS, Kind.Service]);
  const changed = uniqueBy([...gone, ...come], keyOf).filter(
    (object) => !sameJson(inputOf(before.find(refOf(object))), inputOf(after.find(refOf(object)))),
  );
  if (changed.length === 0) return undefined;
  const reason = `The draft changes ${listed(changed.map(describeObject))}, and too little of MetalLB is in view to predict what it then writes.`;
  // What is only added takes no address away.
  const edited = without(changed, come).filter((object) => inputOf(object) !== null);
  const assigned = edited.map((object) => (kindIdOf(object) === Kind.Service ? requestOf(object).assigned : []));
  const within = assigned.some(({ length }) => length === 0) ? undefined : assigned.flat();
  return {
    gaps: [{ cause: 'NOT_READ', reason }],
    doubts: [
      { reason, answer: 'NO' },
      { reason, answer: 'YES', within },
    ],
  };
}

/** What MetalLB reads of an object. Its advertisements select pools and Services by their labels. */
function inputOf(object: KubeObject | undefined): unknown {
  if (!object) return null;
  const { labels = {} } = object.metadata;
  if (kindIdOf(object) !== Kind.Service) return [object.spec, labels];
  if (!isLoadBalancer(object)) return null;
  const { field, pool, sharingKey, isLocal } = requestOf(object);
  return [field.value, pool.value, sharingKey, isLocal, Field.of(object, 'spec', 'loadBalancerClass').value];
}
