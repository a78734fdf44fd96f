// What undoing needs of a file besides the object: its encoding, the comments of a List's item, and later edits.
import { applyPatch, structuredPatch } from 'diff';
import { isSeq, parseDocument } from 'yaml';
import { valueAt, withValueAt } from '../../../common/field.ts';
import { sameJson } from '../../../common/json.ts';
import { type KubeObject, keyOf } from '../../../common/object.ts';
import type { SourceDocument } from '../../../common/yaml/documents.ts';
import { type Entry, entriesOf } from '../../../common/yaml/entries.ts';
import { patchYaml } from '../../../common/yaml/patch.ts';
import { parseEmbeddedYaml, splitDocuments } from '../../../common/yaml/read.ts';
import { type Provenance, provenanceOf } from '../../model/provenance.ts';
import type { FileLayout } from '../file-layout.ts';
import type { SourceFile } from './source-file.ts';

type ListItem = NonNullable<FileLayout['listItem']>;

type Place = Extract<Provenance, { type: 'text' }>;

/** Keeps the record of a large deletion from growing with the square of its size. */
const MAX_FOLLOWERS = 50;

export function layoutAround(stored: KubeObject, { name, encoding, objects }: SourceFile, mode: number): FileLayout {
  const provenance = provenanceOf(stored);
  const position = objects.findIndex((object) => provenanceOf(object) === provenance);
  const layout = {
    file: name,
    encoding,
    mode: mode & 0o777,
    followers: objects.slice(position + 1, position + 1 + MAX_FOLLOWERS).map(keyOf),
    omitsNamespace: objects[position]?.metadata.namespace === undefined,
  };
  if (provenance?.type !== 'text') return layout;
  const {
    document,
    path: [, index],
  } = provenance;
  if (typeof index !== 'number') return layout;
  const entry = blockItemsOf(document.text)[index];
  const text = entry && (entry.gap ?? '') + document.text.slice(entry.start, entry.end);
  return { ...layout, listItem: { listOffset: document.offset, index, text } };
}

/** Where a deleted document goes back: at its old offset if that is still between the same objects. */
export function offsetFor({ offset }: SourceDocument, file: SourceFile, layout: FileLayout | undefined): number {
  const documents = splitDocuments('', file.text);
  const starts = documents.map((document) => document.offset);
  if (!layout?.followers) return starts.includes(offset) ? offset : file.text.length;
  const next = followerIn(file, layout)?.document.offset ?? file.text.length;
  const passesObject = file.objects.some((object) => {
    const start = placeOf(object)?.document.offset ?? next;
    return offset <= start && start < next;
  });
  if (starts.includes(offset) && offset <= next && !passesObject) return offset;
  // A marker with nothing after it, as many files end with, stays behind the document.
  const previous = documents.findLast((document) => document.offset < next);
  return previous?.text.trim() === '---' ? previous.offset : next;
}

/** The place of the nearest object that came after a deleted one, and is in the file now. */
function followerIn({ objects }: SourceFile, { followers = [] }: FileLayout): Place | undefined {
  const byKey = new Map(objects.map((object) => [keyOf(object), object]));
  const [follower] = followers.flatMap((key) => byKey.get(key) ?? []);
  return follower && placeOf(follower);
}

function placeOf(object: KubeObject): Place | undefined {
  const provenance = provenanceOf(object);
  return provenance?.type === 'text' ? provenance : undefined;
}

/** The file's text with the item back in its List: as it was written if possible, else printed anew. */
export function textsWithItem(file: SourceFile, layout: FileLayout, object: KubeObject): (() => string)[] {
  const { text } = file;
  const list = layout.listItem && listNear(text, layout.listItem.listOffset);
  if (!list || !layout.listItem) return [];
  const withList = (edited: string): string =>
    text.slice(0, list.offset) + edited + text.slice(list.offset + list.text.length);
  const value = valueOfText(list.text);
  const others = valueAt(value, ['items']) as unknown[];
  const follower = followerIn(file, layout);
  const next = follower?.document.offset === list.offset ? Number(follower.path[1]) : others.length;
  const item = { ...layout.listItem, ...(layout.followers && { index: next }) };
  const items = others.toSpliced(item.index, 0, object);
  return [
    () => withList(withItemText(list.text, item)),
    () => withList(patchYaml(list.text, withValueAt(value, ['items'], items))),
  ];
}

/**
 * Takes an edit of one document back. `original` is the text before that edit, and `current` may have been worked on
 * since. The edit's own lines go back to what they were, comments included, and all other lines stay.
 */
export function withEditUndone(current: string, original: string, wanted: unknown): string {
  const restored = patchYaml(original, wanted);
  const edited = patchYaml(original, valueOfText(current));
  if (edited === current) return restored;
  const attempts = [2, 1, 0].map((context) =>
    applyPatch(current, structuredPatch('', '', edited, restored, '', '', { context })),
  );
  return (
    attempts.find((text): text is string => text !== false && sameJson(valueOfText(text), wanted)) ??
    patchYaml(current, wanted)
  );
}

function valueOfText(text: string): unknown {
  return valueAt(parseEmbeddedYaml(text), ['value']);
}

function listNear(text: string, offset: number): SourceDocument | undefined {
  return splitDocuments('', text)
    .sort((a, b) => Math.abs(a.offset - offset) - Math.abs(b.offset - offset))
    .find(
      (document) =>
        /List$/.test(`${valueAt(valueOfText(document.text), ['kind'])}`) &&
        Array.isArray(valueAt(valueOfText(document.text), ['items'])),
    );
}

function withItemText(list: string, { index, text = '' }: ListItem): string {
  const entries = blockItemsOf(list);
  const [first] = entries;
  if (!first) return list.replace(/(?<=^items:)[ \t]*\[\]/m, () => text);
  const offset = entries.slice(0, index).at(-1)?.end ?? first.start - (first.gap ?? '').length;
  return list.slice(0, offset) + text + list.slice(offset);
}

function blockItemsOf(list: string): Entry[] {
  const items = parseDocument(list, { keepSourceTokens: true, uniqueKeys: false }).get('items', true);
  return isSeq(items) && !items.flow ? entriesOf(list, items) : [];
}
