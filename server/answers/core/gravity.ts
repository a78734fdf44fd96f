import { groupBy, perObject } from '../../../common/collections.ts';
import { type KubeObject, keyOf } from '../../../common/object.ts';
import { findingsOf, prepareFindings } from '../../changes/findings.ts';
import type { Finding } from '../../model/findings.ts';
import { authoredOrigin } from '../../model/provenance.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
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
  { snapshot, problemsFirst, signal }: Ordering,
  items: readonly Item[],
  severitiesOf: (item: Item) => readonly string[],
): Promise<readonly Item[]> {
  if (!problemsFirst) return items;
  await prepareFindings(snapshot, signal);
  const byGravest = groupBy(items, (item) => {
    const severities = severitiesOf(item);
    return GRAVE.find((severity) => severities.includes(severity));
  });
  return [...GRAVE, undefined].flatMap((severity) => byGravest.get(severity) ?? []);
}
