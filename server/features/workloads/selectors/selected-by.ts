import { Field, type FieldPath } from '../../../../common/field.ts';
import type { KindId, KubeObject } from '../../../../common/object.ts';
import { namespaceOf } from '../../../../common/object.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import {
  type ReadSelector,
  readLabelMap,
  readLabelSelector,
  type Selector,
  selects,
} from '../../../model/kube/selector.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { allWorkloads, controllersAbove } from '../ownership.ts';
import { serviceSelectorOf } from '../services.ts';
import { selectorFieldOf, workloadSelectorOf } from '../workload-kinds.ts';

export interface Selection {
  /** The selector's place, in the object that selects. */
  readonly field: Field;
  readonly selector: Selector;
  /** What being selected means for the pod. */
  readonly effect: string;
}

interface SelectingKind {
  readonly kind: KindId;
  readonly path: FieldPath;
  readonly read: (field: Field) => ReadSelector;
  readonly effect: string;
  /** It selects pods of every namespace, not only of its own. */
  readonly everywhere?: boolean;
}

const OTHER_SELECTING_KINDS: readonly SelectingKind[] = [
  { kind: Kind.NetworkPolicy, path: ['spec', 'podSelector'], read: readLabelSelector, effect: 'Filters its traffic' },
  {
    kind: Kind.PodDisruptionBudget,
    path: ['spec', 'selector'],
    read: readLabelSelector,
    effect: 'Limits its eviction',
  },
  {
    kind: Kind.IstioGateway,
    path: ['spec', 'selector'],
    read: readLabelMap,
    effect: 'Makes it a gateway',
    everywhere: true,
  },
  ...[Kind.Sidecar, Kind.EnvoyFilter].map((kind) => ({
    kind,
    path: ['spec', 'workloadSelector', 'labels'],
    read: readLabelMap,
    effect: 'Configures its proxy',
  })),
];

/** Everything whose selector matches a pod. */
export function selectionsOf(snapshot: Snapshot, pod: KubeObject): Selection[] {
  const namespace = namespaceOf(pod);
  const owners = controllersAbove(snapshot, pod);
  const services = snapshot.list(Kind.Service, namespace).flatMap((service) => {
    const selector = serviceSelectorOf(service);
    return selector
      ? { field: Field.of(service, 'spec', 'selector'), selector, effect: 'Lists it as an endpoint' }
      : [];
  });
  const workloads = allWorkloads(snapshot, namespace).flatMap((workload) => {
    const effect = owners.includes(workload) ? 'Owns it' : 'Matches it, but does not own it';
    return selection(selectorFieldOf(workload), workloadSelectorOf(workload), effect);
  });
  const others = OTHER_SELECTING_KINDS.flatMap(({ kind, path, read, effect, everywhere }) =>
    snapshot
      .list(kind, everywhere ? undefined : namespace)
      .map((object) => Field.of(object, ...path))
      .flatMap((field) => (field.exists ? selection(field, read(field), effect) : [])),
  );
  return [...services, ...workloads, ...others].filter(({ selector }) => selects(selector, pod.metadata.labels));
}

function selection(field: Field, read: ReadSelector | undefined, effect: string): Selection[] {
  return read && 'selector' in read ? [{ field, selector: read.selector, effect }] : [];
}
