import { isMap, isNode, isScalar, isSeq, type Node, parseDocument } from 'yaml';
import { perObject } from '../collections.ts';
import type { Location } from '../errors.ts';
import type { FieldPath } from '../field.ts';
import type { SourceDocument } from './documents.ts';
import { narrowed } from './list-items.ts';
import { strictYaml } from './read.ts';

// Parsed again on demand: few documents are ever asked for a line, and this parser is several times slower.
const syntaxTreeOf = perObject((document: SourceDocument) => {
  // kubectl takes a lone CR for a line's end, and this parser does not.
  const text = strictYaml(document.text).replace(/\r(?!\n)/g, '\n');
  return { text, contents: parseDocument(text, { uniqueKeys: false }).contents };
});

/** Where a field is written, or else its nearest parent that is. */
export function locateIn(whole: SourceDocument, fullPath: FieldPath): Location {
  const { document, path } = narrowed({ document: whole, path: fullPath });
  const { text, contents } = syntaxTreeOf(document);
  let node: unknown = contents;
  let offset = startOf(node) ?? 0;
  for (const step of path) {
    const pair = isMap(node) ? node.items.findLast(({ key }) => isScalar(key) && key.source === `${step}`) : undefined;
    node = isSeq(node) && typeof step === 'number' ? node.items[step] : pair?.value;
    offset = startOf(pair?.key) ?? startOf(node) ?? offset;
  }
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  const [index, before] = [lines.length - 1, lines.at(-1) ?? ''];
  const written = text === document.text ? before : (document.text.split(/\r\n?|\n/)[index] ?? '');
  const column = before.length - indentOf(before) + indentOf(written) + 1;
  return { file: document.file, line: document.line + index, column };
}

function indentOf(line: string): number {
  return line.search(/[^ \t]|$/);
}

function startOf(node: unknown): number | undefined {
  return isNode(node) ? (node as Node).range?.[0] : undefined;
}
