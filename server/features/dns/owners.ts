import { groupBy, perObject } from '../../../common/collections.ts';
import { UserError } from '../../../common/errors.ts';
import { describeObject, type KindId, type KubeObject, kindIdOf } from '../../../common/object.ts';
import { byBytes, sortedUnique } from '../../../common/text.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { labelValue } from '../../model/kube/selector.ts';
import { provenanceOf } from '../../model/provenance.ts';
import { derive, deriveSummary } from '../../model/snapshot/derive.ts';
import { findNamed, type Named } from '../../model/snapshot/find-named.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { controllersAbove } from '../workloads/ownership.ts';
import { podTemplateOf } from '../workloads/templates.ts';
import { WORKLOAD_KINDS } from '../workloads/workload-kinds.ts';
import { type DnsSpec, readDnsSpec } from './dns-spec.ts';

/** Nothing for an object that is no pod and has no pod template. */
export const dnsSpecOf = perObject((object: KubeObject): DnsSpec | undefined => {
  const template = podTemplateOf(object);
  return template && readDnsSpec(template.spec);
});

/**
 * The object in which a person writes these DNS settings: the highest with a pod template at or above `object`. So a
 * fault is reported once, on the Deployment or the Knative Service, and not on every copy below it.
 */
export function rootOwnerOf(snapshot: Snapshot, object: KubeObject): KubeObject {
  const top = controllersAbove(snapshot, object).findLast(podTemplateOf) ?? object;
  // In manifests, what Knative made for a Service may bear its label and no ownerReference.
  const service = labelValue(top.metadata.labels, 'serving.knative.dev/service');
  return (service && snapshot.get(Kind.KnativeService, top.metadata.namespace, service)) || top;
}

/** The specs of a namespace's root owners, by name. A pod with no owner in the Snapshot is its own root owner. */
export const ownerSpecsIn = derive((snapshot: Snapshot, namespace: string): readonly DnsSpec[] => {
  const specs = [...templateSpecsIn(snapshot, namespace), ...barePodSpecsIn(snapshot, namespace)];
  return specs.sort((a, b) => byBytes(a.field.object.metadata.name, b.field.object.metadata.name));
});

const allOwnerSpecs = derive((snapshot: Snapshot): readonly DnsSpec[] =>
  namespacesWithPods(snapshot).flatMap((namespace) => ownerSpecsIn(snapshot, namespace)),
);

export const templateSpecsIn = derive((snapshot: Snapshot, namespace: string): readonly DnsSpec[] =>
  templateKinds(snapshot).flatMap((kind) => ownSpecs(snapshot, kind, namespace)),
);

export const barePodSpecsIn = derive((snapshot: Snapshot, namespace: string): readonly DnsSpec[] =>
  ownSpecs(snapshot, Kind.Pod, namespace),
);

export const namespacesWithPods = derive((snapshot: Snapshot): readonly string[] =>
  sortedUnique([Kind.Pod, ...templateKinds(snapshot)].flatMap((kind) => snapshot.namespacesWith(kind))),
);

/** The pods below each root owner of a namespace. */
export const podsByOwnerIn = derive(
  (snapshot: Snapshot, namespace: string): ReadonlyMap<KubeObject, readonly KubeObject[]> =>
    groupBy(snapshot.list(Kind.Pod, namespace), (pod) => rootOwnerOf(snapshot, pod)),
);

/** The pod, or the object with a pod template, that a person names. */
export function findDnsSpec(snapshot: Snapshot, named: Named): DnsSpec {
  const object = findNamed(snapshot, [Kind.Pod, ...WORKLOAD_KINDS, ...templateKinds(snapshot)], named);
  const spec = dnsSpecOf(object);
  if (!spec) throw new UserError('BAD_INPUT', `${describeObject(object)} has no pod template.`);
  return spec;
}

/** All root owners, or those of one namespace whose name or kind contains `search`. */
export function listOwnerSpecs(snapshot: Snapshot, namespace?: string, search = ''): readonly DnsSpec[] {
  const specs = namespace ? ownerSpecsIn(snapshot, namespace) : allOwnerSpecs(snapshot);
  const wanted = search.toLowerCase();
  return wanted ? specs.filter(({ field }) => describeObject(field.object).toLowerCase().includes(wanted)) : specs;
}

export function isPod(object: KubeObject): boolean {
  return kindIdOf(object) === Kind.Pod;
}

function ownSpecs(snapshot: Snapshot, kind: KindId, namespace: string): DnsSpec[] {
  return snapshot
    .list(kind, namespace)
    .filter((object) => provenanceOf(object)?.type !== 'generated' && rootOwnerOf(snapshot, object) === object)
    .flatMap((object) => dnsSpecOf(object) ?? []);
}

const templateKinds = deriveSummary((snapshot: Snapshot): readonly KindId[] =>
  snapshot.kinds().filter((kind) => kind !== Kind.Pod && hasTemplates(snapshot, kind)),
);

const hasTemplates = derive((snapshot: Snapshot, kind: KindId): boolean => snapshot.list(kind).some(podTemplateOf));
