import { groupBy, perObject } from '../../../common/collections.ts';
import { type KubeObject, keyOf } from '../../../common/object.ts';
import { findingsOf, prepareFindings } from '../../changes/findings.ts';
import type { Finding } from '../../model/findings.ts';
import { Pacer } from '../../model/pacer.ts';
import { authoredOrigin } from '../../model/provenance.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { inTurn } from '../../model/work.ts';
import { filterFindings } from './findings.ts';

export const GRAVE = ['ERROR', 'WARNING'];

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

export interface Ordering {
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

/** A list with no filter is the same array for all who ask, so it is ordered once. */
const ordersOn = perObject((_: Snapshot) => new WeakMap<readonly unknown[], readonly unknown[]>());

/** `gravestFirst`, for severities that do not come from findings. */
export async function orderedBy<Item>(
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
