import { perObject } from '../../../common/collections.ts';
import { Field } from '../../../common/field.ts';
import { type KubeObject, namespaceOf, refOf } from '../../../common/object.ts';
import type { Gap } from '../../model/gap.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { readLabelMap, type Selector, selects } from '../../model/kube/selector.ts';
import { coverageGaps } from '../../model/snapshot/coverage.ts';
import { derive } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { isGeneratedKey } from './generated-keys.ts';
import { LabelIndex, selectPods } from './label-index.ts';
import { templateOfWorkload, topLevelWorkloads, workloadByPodIn } from './ownership.ts';
import type { PodTemplate } from './templates.ts';

export interface TemplateOwner {
  readonly workload: KubeObject;
  readonly template: PodTemplate;
}

/** A top-level workload that a Service reaches: it selects some of its pods, matches its template, or both. */
export interface Reach {
  readonly workload: KubeObject;
  readonly pods: readonly KubeObject[];
  readonly matchesTemplate: boolean;
}

/** Nothing for a Service that selects no pods: it has no selector or an invalid one, or is an ExternalName. */
export const serviceSelectorOf = perObject((service: KubeObject): Selector | undefined => {
  if (Field.of(service, 'spec', 'type').text() === 'ExternalName') return undefined;
  const read = readLabelMap(Field.of(service, 'spec', 'selector'));
  return 'selector' in read && read.selector.length > 0 ? read.selector : undefined;
});

/** Every pod that a Service selects, in any phase. `endpointsOf` says which of them receive traffic. */
export function podsOfService(snapshot: Snapshot, service: KubeObject): KubeObject[] {
  const selector = serviceSelectorOf(service);
  return selector ? selectPods(snapshot, namespaceOf(service), selector) : [];
}

/** The templates of a namespace's top-level workloads. */
export const templateIndexIn = derive((snapshot: Snapshot, namespace: string): LabelIndex<TemplateOwner> => {
  const owners = topLevelWorkloads(snapshot, namespace).flatMap((workload) => {
    const template = templateOfWorkload(snapshot, workload);
    return template ? [{ workload, template }] : [];
  });
  return new LabelIndex(owners, ({ template }) => template.labels);
});

export function selectTemplates(snapshot: Snapshot, namespace: string, selector: Selector): TemplateOwner[] {
  const written = selector.filter(({ key }) => !isGeneratedKey(key));
  return written.length > 0 ? templateIndexIn(snapshot, namespace).select(written) : [];
}

export function reachOf(snapshot: Snapshot, service: KubeObject): Reach[] {
  const selector = serviceSelectorOf(service);
  if (!selector) return [];
  const namespace = namespaceOf(service);
  const workloadByPod = workloadByPodIn(snapshot, namespace);
  const reaches = new Map<KubeObject, Reach & { pods: KubeObject[] }>();
  for (const { workload } of selectTemplates(snapshot, namespace, selector)) {
    reaches.set(workload, { workload, pods: [], matchesTemplate: true });
  }
  for (const pod of selectPods(snapshot, namespace, selector)) {
    const workload = workloadByPod.get(pod);
    if (!workload) continue;
    const reach = reaches.get(workload) ?? { workload, pods: [], matchesTemplate: false };
    reach.pods.push(pod);
    reaches.set(workload, reach);
  }
  return [...reaches.values()];
}

const servicesByWorkloadIn = derive((snapshot: Snapshot, namespace: string) => {
  const services = new Map<KubeObject, KubeObject[]>();
  for (const service of snapshot.list(Kind.Service, namespace)) {
    for (const { workload } of reachOf(snapshot, service)) {
      services.set(workload, [...(services.get(workload) ?? []), service]);
    }
  }
  return services;
});

/** The Services that reach a top-level workload. */
export function servicesOfWorkload(snapshot: Snapshot, workload: KubeObject): readonly KubeObject[] {
  return servicesByWorkloadIn(snapshot, namespaceOf(workload)).get(workload) ?? [];
}

/** The same, also for a workload that is only predicted. */
export function servicesInFrontOf(snapshot: Snapshot, workload: KubeObject): readonly KubeObject[] {
  if (snapshot.find(refOf(workload))) return servicesOfWorkload(snapshot, workload);
  const labels = templateOfWorkload(snapshot, workload)?.labels;
  return snapshot.list(Kind.Service, namespaceOf(workload)).filter((service) => {
    const selector = serviceSelectorOf(service);
    return selector && selects(selector, labels);
  });
}

/** Whether we would hold the pods and templates that a Service of this namespace could select. */
export function seesAllPods(snapshot: Snapshot, namespace: string): boolean {
  return podGaps(snapshot, namespace).length === 0;
}

export function podGaps(snapshot: Snapshot, namespace: string): Gap[] {
  return coverageGaps(snapshot, [Kind.Pod, Kind.Deployment, Kind.StatefulSet, Kind.DaemonSet], namespace);
}

/** Where a namespace has neither, its workloads may be kept in another folder, and its Services cannot be judged. */
export function holdsPodsOrTemplates(snapshot: Snapshot, namespace: string): boolean {
  return snapshot.list(Kind.Pod, namespace).length > 0 || templateIndexIn(snapshot, namespace).items.length > 0;
}

/** The names that a Service's pods probably bear: the Service's own, and the values in its selector. */
export function namesOfPods(service: KubeObject): string[] {
  return [service.metadata.name, ...(serviceSelectorOf(service) ?? []).flatMap(({ values }) => values)];
}
