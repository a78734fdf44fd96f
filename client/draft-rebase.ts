import { formatPath, valueAt, withValueAt } from '../common/field';
import { sameJson } from '../common/json';
import { mergeValues, type Overlap, type Side, withinFieldsOf } from '../common/merge';
import { isRecord, type KubeObject } from '../common/object';
import { textMeaning } from '../common/yaml/merge';
import { yamlValueOf } from '../common/yaml/read';
import type { DraftEntry } from './draft-format';

export interface StoredContent {
  readonly version: string;
  readonly isKnown: boolean;
  readonly manifests: readonly string[];
}

export interface Rebased {
  /** The same entry if it was up to date. Where there are overlaps, it holds the chosen sides. */
  readonly entry: DraftEntry | undefined;
  readonly overlaps: readonly Overlap[];
}

/** An entry as an edit of what is stored now. It is undefined if the user gave it up for the other side. */
export function rebase(
  entry: DraftEntry,
  stored: StoredContent,
  choose: (overlap: Overlap) => Side = () => 'mine',
): Rebased {
  if (!stored.isKnown) return { entry, overlaps: [] };
  const { base, baseVersion, manifest } = entry;
  const now = counterpartOf(entry, stored.manifests);
  const moved = { ...entry, base: now, baseVersion: undefined };
  if (base === undefined && (baseVersion ?? stored.version) === stored.version) return { entry: moved, overlaps: [] };

  const mine = contentOf(manifest);
  // A manifest that is merged says nothing of the fields that it leaves out.
  const [was, theirs] = [base, now].map((text) => withinFieldsOf(entry.merge && mine, contentOf(text)));
  if (base !== undefined && sameJson(was, theirs)) return { entry, overlaps: [] };
  if (sameJson(mine, theirs)) return { entry: moved, overlaps: [] };
  if (base === undefined || manifest === null || now === null) {
    const whole = { path: [], mine, theirs };
    return { entry: choose(whole) === 'mine' ? moved : undefined, overlaps: [whole] };
  }

  const written = yamlValueOf(manifest);
  const { value, overlaps } = mergeValues(was, written, theirs, choose);
  const merged = [...new Set([...(entry.merged ?? []), ...changedPaths(written, value, [])])];
  return { entry: { ...moved, manifest: textMeaning(manifest, value), merged }, overlaps };
}

/** Route objects of several APIs can share a design's name. The target tells which one the entry is an edit of. */
function counterpartOf({ base, manifest }: DraftEntry, manifests: readonly string[]): string | null {
  if (manifests.length < 2) return manifests[0] ?? null;
  const targetOf = (text: string): unknown => valueAt(yamlValueOf(text), ['spec', 'target']);
  const target = targetOf(base ?? manifest ?? '');
  return manifests.find((text) => targetOf(text) === target) ?? manifests[0] ?? null;
}

/** Without the namespace, which a file may leave out, and which no edit can change. */
function contentOf(text: string | null | undefined): unknown {
  const value = text ? yamlValueOf(text) : undefined;
  return isRecord(value) ? withValueAt(value as KubeObject, ['metadata', 'namespace'], undefined) : value;
}

function changedPaths(before: unknown, after: unknown, path: readonly string[]): string[] {
  if (sameJson(before, after)) return [];
  if (!isRecord(before) || !isRecord(after)) return [formatPath(path)];
  return Object.keys({ ...before, ...after }).flatMap((key) => changedPaths(before[key], after[key], [...path, key]));
}
