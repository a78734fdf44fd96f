import { groupBy, perObject } from '../../../common/collections.ts';
import { type KubeObject, keyOf, namespaceOf } from '../../../common/object.ts';
import { findingsOf, prepareFindings } from '../../changes/findings.ts';
import { workloadGraphOf } from '../../features/routes/workload-graph.ts';
import { type Health, podHealthOf, statusOf } from '../../features/workloads/graph/status.ts';
import { vertexOf } from '../../features/workloads/graph/vertices.ts';
import { type Category, listObjects } from '../../features/workloads/listing.ts';
import type { Finding } from '../../model/findings.ts';
import { Pacer } from '../../model/pacer.ts';
import { authoredOrigin } from '../../model/provenance.ts';
import { derive } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { inTurn } from '../../model/work.ts';
import { filterFindings } from './findings.ts';

const GRAVE = ['ERROR', 'WARNING'];

const byObject = perObject((findings: readonly Finding[]) =>
  groupBy(filterFindings(findings, { folded: true }), ({ origin }) => keyOf(authoredOrigin(origin).object)),
);

/** The findings of some areas on the object with this key. */
export function findingsOn(snapshot: Snapshot, key: string, areas: readonly string[]): Finding[] {
  return filterFindings(byObject(findingsOf(snapshot)).get(key) ?? [], { areas });
}

export function severitiesOn(snapshot: Snapshot, object: KubeObject, areas: readonly string[]): string[] {
  return findingsOn(snapshot, keyOf(object), areas).map(({ severity }) => severity);
}

interface Ordering {
  readonly snapshot: Snapshot;
  readonly problemsFirst: boolean | null | undefined;
  readonly signal: AbortSignal | undefined;
}

/** With `problemsFirst`: those with an ERROR, then those with a WARNING, then the rest, each in the order given. */
export async function gravestFirst<Item>(
  ordering: Ordering,
  items: readonly Item[],
  severitiesOf: (item: Item) => readonly string[],
): Promise<readonly Item[]> {
  if (ordering.problemsFirst) await prepareFindings(ordering.snapshot, ordering.signal);
  return orderedBy(ordering, items, severitiesOf);
}

/** The same for the rows of the workloads' lists, which go by their health and need no findings. */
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

/** A list with no filter is the same array for all who ask, so it is ordered once. */
const ordersOn = perObject((_: Snapshot) => new WeakMap<readonly unknown[], readonly unknown[]>());

async function orderedBy<Item>(
  { snapshot, problemsFirst, signal }: Ordering,
  items: readonly Item[],
  severitiesOf: (item: Item) => readonly (string | undefined)[],
): Promise<readonly Item[]> {
  if (!problemsFirst) return items;
  const known = ordersOn(snapshot).get(items);
  if (known) return known as readonly Item[];
  const severities = await new Pacer(signal).run(inTurn(items, severitiesOf));
  const gravest = severities.map((own) => GRAVE.find((severity) => own.includes(severity)));
  const ordered = [...GRAVE, undefined].flatMap((severity) => items.filter((_, at) => gravest[at] === severity));
  ordersOn(snapshot).set(items, ordered);
  return ordered;
}
