import {
  boolYaml11Tag,
  CORE_SCHEMA,
  defineScalarTag,
  dump,
  loadAll,
  mergeTag,
  NOT_RESOLVED,
  YAMLException,
} from 'js-yaml';
import type { InputProblem } from './errors.ts';
import type { SourceDocument } from './provenance.ts';

export const MAX_ALIASES = 1_000;
export const MAX_DEPTH = 100;
export const MAX_FILE_BYTES = 128 * 2 ** 20;

export function tooLarge(): string {
  return `This is larger than the limit of ${MAX_FILE_BYTES / 2 ** 20} MiB for one file. Split it.`;
}

/** Go's integer syntax: underscores are dropped, and a leading zero means octal where the digits allow. */
const goIntegerTag = defineScalarTag('tag:yaml.org,2002:int', {
  implicit: true,
  implicitFirstChars: [...'+-0123456789'],
  identify: Number.isInteger,
  resolve: (source) => {
    const match = /^([+-]?)(0[xX][\da-fA-F]+|0[oO][0-7]+|0[bB][01]+|\d+)$/.exec(source.replaceAll('_', ''));
    if (!match?.[2]) return NOT_RESOLVED;
    const magnitude = /^0[0-7]+$/.test(match[2]) ? Number.parseInt(match[2], 8) : Number(match[2]);
    return match[1] === '-' ? 0 - magnitude : magnitude;
  },
});

// kubectl reads neither YAML 1.1 nor 1.2: `on` is true, but `1:30` and dates stay strings.
const KUBECTL_SCHEMA = CORE_SCHEMA.withTags(boolYaml11Tag, mergeTag, goIntegerTag);

export type ParsedDocument = { readonly value: unknown } | { readonly problem: InputProblem };

export function parseYaml(document: SourceDocument): ParsedDocument {
  try {
    // `json` keeps the last of two equal keys, as kubectl does.
    const options = { schema: KUBECTL_SCHEMA, json: true, maxAliases: MAX_ALIASES, maxDepth: MAX_DEPTH };
    return { value: loadAll(document.text, options)[0] };
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const { line = 0, column = 0 } = error.mark ?? {};
    const location = { file: document.file, line: document.line + line, column: column + 1 };
    return { problem: { message: `Not valid YAML: ${error.reason}.`, location } };
  }
}

/** Parses YAML held in a field, such as a ConfigMap's value. */
export function parseEmbeddedYaml(text: string): ParsedDocument {
  return parseYaml({ file: '', text, offset: 0, line: 1 });
}

/** Splits at `---` and `...` lines before parsing, so that one broken document does not hide the others. */
export function splitDocuments(file: string, text: string): SourceDocument[] {
  const documents: SourceDocument[] = [];
  let offset = 0;
  let line = 1;
  const cutAt = (end: number): void => {
    const document = { file, text: text.slice(offset, end), offset, line };
    if (document.text) documents.push(document);
    line += document.text.split('\n').length - 1;
    offset = end;
  };
  for (const marker of text.matchAll(/(?<=^|\n)(?:---(?=\s|$)|\.\.\.(?=\s|$)[^\n]*\n?)/g)) {
    cutAt(marker[0] === '---' ? marker.index : marker.index + marker[0].length);
  }
  cutAt(text.length);
  return documents;
}

export function toYaml(value: unknown, layout: { hasFlushLists?: boolean; isQuoted?: boolean } = {}): string {
  const { hasFlushLists: seqNoIndent = false, isQuoted: forceQuotes = false } = layout;
  return dump(value, {
    noRefs: true,
    lineWidth: -1,
    skipInvalid: true,
    quoteStyle: 'double',
    seqNoIndent,
    forceQuotes,
  });
}

export function toYamlDocuments(values: readonly unknown[]): string {
  return values.map((value) => toYaml(value)).join('---\n');
}
