import {
  isAlias,
  isCollection,
  isNode,
  isPair,
  isScalar,
  type Node,
  type Pair,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml';
import { isRecord } from '../object.ts';
import { parseEmbeddedYaml } from './read.ts';

export type Collection = YAMLMap | YAMLSeq;

/** One pair or item as it is written. In a block it runs from its key or dash to the end of its last line. */
export interface Entry {
  readonly start: number;
  readonly end: number;
  readonly key: string | undefined;
  readonly node: unknown;
  /** What lies between the entry before and this one: a comma or line break, comments, indentation. */
  readonly gap: string | undefined;
}

export function entriesOf(text: string, collection: Collection): Entry[] {
  const dashes =
    collection.srcToken?.type === 'block-seq'
      ? collection.srcToken.items.flatMap(({ start }) => start.filter(({ type }) => type === 'seq-item-ind'))
      : [];
  let previousEnd: number | undefined;
  return collection.items.map((item, index) => {
    const start = dashes[index]?.offset ?? startWithProperties(text, isPair(item) ? item.key : item);
    const end = collection.flow ? endOf(item) : endOfLine(text, contentEnd(text, item));
    const gapStart = previousEnd ?? (dashes.length > 0 ? startOfComments(text, start) : undefined);
    previousEnd = end;
    const gap = gapStart === undefined ? undefined : text.slice(gapStart, start);
    return { start, end, gap, key: isPair(item) ? keyOf(item) : undefined, node: isPair(item) ? item.value : item };
  });
}

/** Block scalars end after their line break and any blank lines, which belong to what follows. */
export function contentEnd(text: string, node: unknown): number {
  if (isCollection(node) && !node.flow) return contentEnd(text, node.items.at(-1));
  if (isPair(node)) return contentEnd(text, node.value ?? node.key);
  let end = endOf(node);
  const keepsBlankLines = isScalar(node) && node.type?.startsWith('BLOCK') && `${node.value}`.endsWith('\n\n');
  if (keepsBlankLines) return end - (text[end - 2] === '\r' ? 2 : 1);
  while (/\s/.test(text[end - 1] ?? '')) end -= 1;
  return end;
}

function startWithProperties(text: string, node: unknown): number {
  const start = startOf(node);
  if (!isNode(node) || isAlias(node) || !(node.anchor || node.tag)) return start;
  return start - (/(?:[&!][^\s[{,]*[ \t]+)+$/.exec(lineBefore(text, start))?.[0].length ?? 0);
}

/** The line break before the comments that stand directly above `offset`, if that begins its line. */
function startOfComments(text: string, offset: number): number | undefined {
  if (lineBefore(text, offset).trim() !== '') return undefined;
  let lineBreak = text.lastIndexOf('\n', offset);
  while (lineBreak > 0 && /^\s*#/.test(lineBefore(text, lineBreak))) {
    lineBreak = text.lastIndexOf('\n', lineBreak - 1);
  }
  if (lineBreak < 0) return undefined;
  return text[lineBreak - 1] === '\r' ? lineBreak - 1 : lineBreak;
}

function endOfLine(text: string, offset: number): number {
  const lineBreak = text.indexOf('\n', offset);
  if (lineBreak < 0) return text.length;
  return text[lineBreak - 1] === '\r' ? lineBreak - 1 : lineBreak;
}

function lineBefore(text: string, offset: number): string {
  return offset === 0 ? '' : text.slice(text.lastIndexOf('\n', offset - 1) + 1, offset);
}

export function indentAt(text: string, offset: number): string {
  return lineBefore(text, offset).replace(/[^\t]/g, ' ');
}

/** The key as kubectl reads it: `on` is "true". */
function keyOf({ key }: Pair): string | undefined {
  if (!isScalar(key)) return undefined;
  const source = key.source ?? `${key.value}`;
  if (key.type !== 'PLAIN' || source === '<<' || /^[a-z][\w./-]{5,}$/i.test(source)) return source;
  const parsed = parseEmbeddedYaml(`${source}: 0`);
  return 'value' in parsed && isRecord(parsed.value) ? Object.keys(parsed.value)[0] : source;
}

export function startOf(node: unknown): number {
  return (node as Node | null)?.range?.[0] ?? 0;
}

export function endOf(node: unknown): number {
  return isPair(node) ? endOf(node.value ?? node.key) : ((node as Node | null)?.range?.[1] ?? 0);
}
