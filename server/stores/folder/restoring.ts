// What undoing needs of a file besides the object: its encoding, the comments of a List's item, and later edits.
import { applyPatch, structuredPatch } from 'diff';
import { isSeq, parseDocument } from 'yaml';
import { valueAt, withValueAt } from '../../../common/field.ts';
import { sameJson } from '../../../common/json.ts';
import type { KubeObject } from '../../../common/object.ts';
import type { SourceDocument } from '../../../common/yaml/documents.ts';
import { type Entry, entriesOf } from '../../../common/yaml/entries.ts';
import { patchYaml } from '../../../common/yaml/patch.ts';
import { parseEmbeddedYaml, splitDocuments } from '../../../common/yaml/read.ts';
import { provenanceOf } from '../../model/provenance.ts';
import type { FileLayout } from '../file-layout.ts';
import type { SourceFile } from './source-file.ts';

type ListItem = NonNullable<FileLayout['listItem']>;

export function layoutAround(stored: KubeObject, { name, encoding }: SourceFile, mode: number): FileLayout {
  const layout = { file: name, encoding, mode: mode & 0o777 };
  const provenance = provenanceOf(stored);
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

/** The file's text with the item back in its List: as it was written if possible, else printed anew. */
export function textsWithItem(text: string, item: ListItem, object: KubeObject): (() => string)[] {
  const list = listNear(text, item.listOffset);
  if (!list) return [];
  const withList = (edited: string): string =>
    text.slice(0, list.offset) + edited + text.slice(list.offset + list.text.length);
  const value = valueOfText(list.text);
  const items = (valueAt(value, ['items']) as unknown[]).toSpliced(item.index, 0, object);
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
