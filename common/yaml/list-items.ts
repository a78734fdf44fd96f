import { perObject } from '../collections.ts';
import type { FieldPath } from '../field.ts';
import { documentsBetween, endOfString, type SourceDocument } from './documents.ts';

/** Past this length only one item is parsed, as the parser that knows positions reads about a megabyte a second. */
const LONG_DOCUMENT = 100_000;

export interface Place {
  readonly document: SourceDocument;
  readonly path: FieldPath;
}

/** For a path into a long List, such as a dump of a cluster: the same place within just that item's text. */
export function narrowed({ document, path }: Place): Place {
  const [key, index, ...rest] = path;
  if (document.text.length < LONG_DOCUMENT || key !== 'items' || typeof index !== 'number') return { document, path };
  const item = itemsOf(document)[index];
  if (!item) return { document, path };
  // In YAML an item keeps its dash, and so reads as a list of one.
  return { document: item, path: item.text.trimStart().startsWith('-') ? [0, ...rest] : rest };
}

const itemsOf = perObject((list: SourceDocument): SourceDocument[] => {
  const spans = /^\s*\{\s*"/.test(list.text) ? jsonItems(list.text) : yamlItems(list.text);
  return documentsBetween(list, spans);
});

type Span = [start: number, end: number];

function yamlItems(text: string): Span[] {
  const head = /^items:[ \t]*\r?\n( *)- /m.exec(text);
  // An alias would lose its anchor.
  if (!head || /[:-] &\w/.test(text)) return [];
  const boundary = new RegExp(`^(?:(${head[1]}-\\s)|[^\\s#-])`, 'gm');
  boundary.lastIndex = head.index + 1;
  const spans: Span[] = [];
  for (const { 1: dash, index } of text.matchAll(boundary)) {
    const last = spans.at(-1);
    if (last) last[1] = index;
    if (!dash) break;
    spans.push([index, text.length]);
  }
  return spans;
}

function jsonItems(text: string): Span[] {
  const spans: Span[] = [];
  let depth = 0;
  let start = 0;
  let isInItems = false;
  for (let index = 0; index < text.length; index += 1) {
    const character = text[index];
    if (character === '"') {
      if (depth === 1) isInItems = text.startsWith('"items"', index);
      index = endOfString(text, index);
    } else if (character === '{' || character === '[') {
      depth += 1;
      if (depth === 3) start = startOfIndentation(text, index);
    } else if (character === '}' || character === ']') {
      if (depth === 3 && isInItems) spans.push([start, index + 1]);
      depth -= 1;
    }
  }
  return spans;
}

function startOfIndentation(text: string, offset: number): number {
  let start = offset;
  while (text[start - 1] === ' ' || text[start - 1] === '\t') start -= 1;
  return start;
}
