// A parser cannot be stopped half way, so what it will need is estimated first, from the punctuation.
import type { SourceDocument } from '../../../common/yaml/documents.ts';
import { type ParsedDocument, parseYaml, splitDocuments } from '../../../common/yaml/read.ts';
import { requireHeap } from '../heap.ts';

/**
 * Bytes of heap, as measured on Node 20 and rounded up. A single object may later be parsed again with its positions,
 * printed and compared, whereas of a List only one item is.
 */
const BYTES_PER = { document: 300, jsonValue: 50, yamlValue: 270, valueOfOneObject: 1_000 };

const DOCUMENT_MARK = /[\r\n](?:---|\.\.\.)|\}\s*\{/g;
const JSON_VALUE_MARK = /[,[{]/g;
const YAML_VALUE_MARK = /[\n,[{]|- /g;

/** Shorter text fits in the room that is always kept free. */
const SHORT = 20_000;

export function splitWithinHeap(file: string, text: string): SourceDocument[] {
  requireHeap(countIn(text, DOCUMENT_MARK) * BYTES_PER.document);
  return splitDocuments(file, text);
}

export function parseWithinHeap(document: SourceDocument): ParsedDocument {
  requireHeap(document.text.length < SHORT ? 0 : heapToParse(document.text));
  return parseYaml(document);
}

export type Parser = typeof parseWithinHeap;

/** For several readings of much the same files, such as the sides of a diff. It parses each text once. */
export function sharedParser(): Parser {
  const values = new Map<string, ParsedDocument>();
  return (document) => {
    const parsed = values.get(document.text) ?? parseWithinHeap(document);
    // A problem names its file and line.
    if ('value' in parsed) values.set(document.text, parsed);
    return parsed;
  };
}

export function heapToParseJson(text: string): number {
  return text.length + countIn(text, JSON_VALUE_MARK) * BYTES_PER.jsonValue;
}

function heapToParse(text: string): number {
  const isList = /^items:|"items"\s*:/m.test(text);
  if (isList && /^\s*\{\s*"/.test(text) && text.trimEnd().endsWith('}')) return heapToParseJson(text);
  return text.length + countIn(text, YAML_VALUE_MARK) * (isList ? BYTES_PER.yamlValue : BYTES_PER.valueOfOneObject);
}

function countIn(text: string, mark: RegExp): number {
  let count = 0;
  while (text.length >= SHORT && mark.test(text)) count += 1;
  return count;
}
