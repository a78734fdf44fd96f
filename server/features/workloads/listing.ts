import { groupBy, perObject } from '../../../common/collections.ts';
import { type KindId, type KubeObject, kindIdOf, kindLabel, type ObjectRef } from '../../../common/object.ts';
import { byBytes, sortedUnique } from '../../../common/text.ts';
import type { Gap } from '../../model/gap.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { type Selector, selects } from '../../model/kube/selector.ts';
import { coverageGaps } from '../../model/snapshot/coverage.ts';
import { derive } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { selectPods } from './label-index.ts';
import { predictedWorkloads } from './oam/applications.ts';
import { APPLICATION_KINDS } from './oam/components.ts';
import { namespacesWithWorkloads, podsOfWorkload, templateOfWorkload, topLevelWorkloads } from './ownership.ts';
import { WORKLOAD_KINDS } from './workload-kinds.ts';

export type Category = 'WORKLOADS' | 'SERVICES' | 'APPLICATIONS' | 'PODS';

export interface ListFilter {
  readonly namespace?: string | undefined;
  readonly kind?: KindId | undefined;
  /** Words that must each occur in the namespace or name. */
  readonly text?: string | undefined;
  /** Matches an object's own labels and, for a workload, those of its template or of any of its pods. */
  readonly selector?: Selector | undefined;
}

export interface KindCount {
  readonly kind: KindId;
  readonly label: string;
  readonly count: number;
}

const KINDS: Readonly<Record<Category, readonly KindId[]>> = {
  WORKLOADS: [...WORKLOAD_KINDS, Kind.KnativeService],
  SERVICES: [Kind.Service],
  APPLICATIONS: APPLICATION_KINDS,
  PODS: [Kind.Pod],
};

/** The namespaces that hold anything of the four categories. */
export const listedNamespaces = derive((snapshot: Snapshot): string[] =>
  sortedUnique([
    ...namespacesWithWorkloads(snapshot),
    ...Object.values(KINDS).flatMap((kinds) => kinds.flatMap((kind) => snapshot.namespacesWith(kind))),
  ]),
);

const workloadRowsIn = derive((snapshot: Snapshot, namespace: string): KubeObject[] =>
  [
    ...topLevelWorkloads(snapshot, namespace),
    ...snapshot.list(Kind.KnativeService, namespace),
    ...predictedWorkloads(snapshot, namespace),
  ].sort((a, b) => byBytes(a.metadata.name, b.metadata.name)),
);

function rowsIn(snapshot: Snapshot, category: Category, namespace: string): readonly KubeObject[] {
  if (category === 'WORKLOADS') return workloadRowsIn(snapshot, namespace);
  return KINDS[category].flatMap((kind) => snapshot.list(kind, namespace));
}

const allRows = derive((snapshot: Snapshot, category: Category): readonly KubeObject[] =>
  category === 'PODS'
    ? snapshot.list(Kind.Pod)
    : listedNamespaces(snapshot).flatMap((namespace) => rowsIn(snapshot, category, namespace)),
);

/** Sorted by namespace, then name. */
export function listObjects(snapshot: Snapshot, category: Category, filter: ListFilter = {}): readonly KubeObject[] {
  const rows = selectRows(snapshot, category, filter);
  const words = filter.text?.toLowerCase().split(/\s+/).filter(Boolean) ?? [];
  if (!filter.kind && words.length === 0) return rows;
  return rows.filter((object) => {
    if (filter.kind && kindIdOf(object) !== filter.kind) return false;
    const { namespace, name } = object.metadata;
    return words.every((word) => `${namespace}/${name}`.toLowerCase().includes(word));
  });
}

function selectRows(
  snapshot: Snapshot,
  category: Category,
  { namespace, selector = [] }: ListFilter,
): readonly KubeObject[] {
  if (category === 'PODS' && selector.length > 0) return selectPods(snapshot, namespace, selector);
  const rows = namespace === undefined ? allRows(snapshot, category) : rowsIn(snapshot, category, namespace);
  if (selector.length === 0) return rows;
  return rows.filter((row) =>
    category === 'WORKLOADS' ? isSelected(snapshot, row, selector) : selects(selector, row.metadata.labels),
  );
}

function isSelected(snapshot: Snapshot, workload: KubeObject, selector: Selector): boolean {
  // The labels are merged: tested apart, whichever set lacks the key would satisfy `tier!=web`.
  const own = workload.metadata.labels;
  const template = templateOfWorkload(snapshot, workload)?.labels;
  return (
    selects(selector, { ...own, ...template }) ||
    selects(selector, { ...template, ...own }) ||
    podsOfWorkload(snapshot, workload).some((pod) => selects(selector, { ...own, ...pod.metadata.labels }))
  );
}

export type OfKind = Pick<ObjectRef, 'apiVersion' | 'kind'>;

export const countKinds = perObject((objects: readonly OfKind[]): readonly KindCount[] =>
  [...groupBy(objects, kindIdOf)]
    .map(([kind, members]) => ({ kind, label: kindLabel(members[0] as OfKind), count: members.length }))
    .sort((a, b) => byBytes(a.label, b.label)),
);

/** The kinds of a category that were not read, so that a short list is not taken for the whole. */
export function gapsIn(snapshot: Snapshot, category: Category, namespace: string | undefined): Gap[] {
  return coverageGaps(snapshot, KINDS[category], namespace);
}
