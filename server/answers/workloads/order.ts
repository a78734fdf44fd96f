import { type KubeObject, keyOf, namespaceOf } from '../../../common/object.ts';
import { workloadGraphOf } from '../../features/routes/workload-graph.ts';
import { type Health, podHealthOf, statusOf } from '../../features/workloads/graph/status.ts';
import { vertexOf } from '../../features/workloads/graph/vertices.ts';
import { type Category, listObjects } from '../../features/workloads/listing.ts';
import { derive } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { GRAVE, type Ordering, orderedBy } from '../core/gravity.ts';

/** With `problemsFirst`, rows go by their health, so the list need not wait for findings. */
export function unhealthyFirst(
  ordering: Ordering,
  category: Category,
  rows: readonly KubeObject[],
): Promise<readonly KubeObject[]> {
  const { snapshot } = ordering;
  // A pod's health is in the pod itself, and quicker read than looked up.
  const healthOf = (row: KubeObject): Health | undefined =>
    category === 'PODS' ? podHealthOf(row) : troubledIn(snapshot, category, namespaceOf(row)).get(keyOf(row));
  return orderedBy(ordering, rows, (row) => [healthOf(row)]);
}

/** The health of a namespace's rows that have an ERROR or a WARNING, by their keys. */
const troubledIn = derive((snapshot: Snapshot, category: Category, namespace: string): ReadonlyMap<string, Health> => {
  const healths = listObjects(snapshot, category, { namespace }).map(
    (row) => [keyOf(row), statusOf(workloadGraphOf(snapshot), vertexOf(row)).health] as const,
  );
  return new Map(healths.filter(([, health]) => GRAVE.includes(health)));
});
