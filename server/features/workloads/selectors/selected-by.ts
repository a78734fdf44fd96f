import { Field, type FieldPath } from '../../../../common/field.ts';
import type { KindId, KubeObject } from '../../../../common/object.ts';
import { namespaceOf } from '../../../../common/object.ts';
import type { Gap } from '../../../model/gap.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import {
  type ReadSelector,
  readLabelMap,
  readLabelSelector,
  type Selector,
  selects,
} from '../../../model/kube/selector.ts';
import { coverageGaps } from '../../../model/snapshot/coverage.ts';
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
  /** Whether an object selects pods in a namespace. By default it does in its own. */
  readonly reaches?: (object: KubeObject, namespace: string) => boolean;
  /** Whether an object that has no selector applies to every pod. */
  readonly takesAll?: (object: KubeObject) => boolean;
}

const ISTIO_ROOT_NAMESPACE = 'istio-system';

const ISTIO_POLICIES: Readonly<Record<KindId, string>> = {
  'AuthorizationPolicy.security.istio.io': 'Decides who may call it',
  'PeerAuthentication.security.istio.io': 'Sets its mutual TLS',
  'RequestAuthentication.security.istio.io': 'Checks its callers’ tokens',
  'Telemetry.telemetry.istio.io': 'Configures its proxy',
  'WasmPlugin.extensions.istio.io': 'Configures its proxy',
};

const POD_MONITOR = 'PodMonitor.monitoring.coreos.com';

/** Not worth a watch for this alone. On a cluster, `selectionGaps` says which of them were not read. */
export const UNWATCHED_SELECTING_KINDS: readonly KindId[] = [...Object.keys(ISTIO_POLICIES), POD_MONITOR];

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
    reaches: () => true,
  },
  ...[Kind.Sidecar, Kind.EnvoyFilter].map((kind) => ({
    kind,
    path: ['spec', 'workloadSelector', 'labels'],
    read: readLabelMap,
    effect: 'Configures its proxy',
  })),
  ...Object.entries(ISTIO_POLICIES).map(
    ([kind, effect]): SelectingKind => ({
      kind,
      path: ['spec', 'selector'],
      read: readLabelSelector,
      effect,
      reaches: (policy, namespace) => [namespace, ISTIO_ROOT_NAMESPACE].includes(namespaceOf(policy)),
      takesAll: (policy) => !['targetRef', 'targetRefs'].some((key) => Field.of(policy, 'spec', key).exists),
    }),
  ),
  { kind: POD_MONITOR, path: ['spec', 'selector'], read: readLabelSelector, effect: 'Scrapes it', reaches: monitors },
];

function monitors(monitor: KubeObject, namespace: string): boolean {
  const selector = Field.of(monitor, 'spec', 'namespaceSelector');
  const names = selector.at('matchNames').texts();
  return selector.at('any').boolean() || (names.length > 0 ? names : [namespaceOf(monitor)]).includes(namespace);
}

/** Why `selectionsOf` may lack something of a kind that it knows. */
export function selectionGaps(snapshot: Snapshot, pod: KubeObject): Gap[] {
  return coverageGaps(snapshot, [Kind.Service, ...OTHER_SELECTING_KINDS.map(({ kind }) => kind)], namespaceOf(pod));
}

/** The Services, workloads and objects of the kinds above whose selectors match a pod. */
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
  const others = OTHER_SELECTING_KINDS.flatMap(({ kind, path, read, effect, reaches, takesAll }) =>
    snapshot
      .list(kind, reaches ? undefined : namespace)
      .filter((object) => reaches?.(object, namespace) ?? true)
      .map((object) => Field.of(object, ...path))
      .flatMap((field) => (field.exists || takesAll?.(field.object) ? selection(field, read(field), effect) : [])),
  );
  return [...services, ...workloads, ...others].filter(({ selector }) => selects(selector, pod.metadata.labels));
}

function selection(field: Field, read: ReadSelector | undefined, effect: string): Selection[] {
  return read && 'selector' in read ? [{ field, selector: read.selector, effect }] : [];
}
