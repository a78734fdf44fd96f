import {
  boolYaml11Tag,
  CORE_SCHEMA,
  DUMP_SCHEMA,
  defineScalarTag,
  dump,
  floatCoreTag,
  loadAll,
  mergeTag,
  NOT_RESOLVED,
  parseEvents,
  YAMLException,
} from 'js-yaml';
import type { InputProblem } from '../errors.ts';
import { type SourceDocument, splitDocuments } from './documents.ts';
import { explainSyntaxError, problemAt, silentMistake } from './problems.ts';
import { parseLeniently } from './strict.ts';

export { splitDocuments } from './documents.ts';

export const MAX_ALIASES = 1_000;
export const MAX_DEPTH = 100;
/** Aliases of aliases multiply: a few lines can stand for billions of values. */
export const MAX_VALUES_FROM_ALIASES = 200_000;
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

const goFloatTag = defineScalarTag('tag:yaml.org,2002:float', {
  ...floatCoreTag,
  resolve: (source, ...rest) =>
    floatCoreTag.resolve(source.startsWith('_') ? source : source.replaceAll('_', ''), ...rest),
});

const binaryAsTextTag = defineScalarTag('tag:yaml.org,2002:binary', {
  identify: () => false,
  resolve: (source) => {
    try {
      return new TextDecoder().decode(Uint8Array.from(atob(source), (byte) => byte.charCodeAt(0)));
    } catch {
      return NOT_RESOLVED;
    }
  },
});

// kubectl reads neither YAML 1.1 nor 1.2: `on` is true, but `1:30` and dates stay strings.
const KUBECTL_SCHEMA = CORE_SCHEMA.withTags(boolYaml11Tag, mergeTag, goIntegerTag, goFloatTag, binaryAsTextTag);

// A string is quoted if kubectl, or any reader of YAML 1.1 or 1.2, would take it for something else.
const QUOTING_SCHEMA = DUMP_SCHEMA.withTags({
  ...goIntegerTag,
  tagName: 'tag:signalbox.dev,2026:int',
  identify: () => false,
});

export type ParsedDocument = { readonly value: unknown } | { readonly problem: InputProblem };

export function parseYaml(document: SourceDocument): ParsedDocument {
  try {
    const value = parseJson(document.text) ?? parseLeniently(document.text, loadDocument).value;
    const excess = excessIn(value, document.text.length + MAX_VALUES_FROM_ALIASES);
    return excess ? { problem: problemAt(document, 0, excess) } : { value };
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    return { problem: explainSyntaxError(document, error) };
  }
}

/** The same document as YAML 1.2 wants it, line for line, for the `yaml` package. One that is broken stays as it is. */
export function strictYaml(text: string): string {
  try {
    return parseLeniently(text, (attempt) => parseEvents(attempt, { maxDepth: MAX_DEPTH })).text;
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    return text;
  }
}

function loadDocument(text: string): unknown {
  // `json` keeps the last of two equal keys, as kubectl does.
  return loadAll(text, { schema: KUBECTL_SCHEMA, json: true, maxAliases: MAX_ALIASES, maxDepth: MAX_DEPTH })[0];
}

/** Many times faster on a dump. What it refuses goes to the YAML parser, whose errors have a place. */
function parseJson(text: string): unknown {
  try {
    return /^\s*\{\s*"/.test(text) ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

/** Why a value is not JSON of a size that everything after the parser can walk. */
function excessIn(root: unknown, maxValues: number): string | undefined {
  let count = 0;
  function visit(value: unknown, depth: number): string | undefined {
    count += 1;
    if (count > maxValues) return `Aliases expand this to over ${MAX_VALUES_FROM_ALIASES.toLocaleString('en')} values.`;
    if (depth > MAX_DEPTH) return `This is nested more than ${MAX_DEPTH} levels deep.`;
    if (typeof value === 'number' && !Number.isFinite(value))
      return 'Kubernetes has no .inf or .nan. Put it in quotes.';
    if (typeof value !== 'object' || value === null) return undefined;
    for (const member of Object.values(value)) {
      const excess = visit(member, depth + 1);
      if (excess) return excess;
    }
    return undefined;
  }
  return visit(root, 0);
}

/** Parses YAML held in a field, such as a ConfigMap's value. */
export function parseEmbeddedYaml(text: string): ParsedDocument {
  return parseYaml({ file: '', text, offset: 0, line: 1 });
}

/** Parses the text of an editor that holds one object or value. */
export function parseSingleYaml(text: string): ParsedDocument {
  const whole = { file: '', text, offset: 0, line: 1 };
  const documents = splitDocuments('', text);
  const isEmpty = (parsed: ParsedDocument): boolean => 'value' in parsed && (parsed.value ?? null) === null;
  const second = documents.length > 1 && documents.filter((document) => !isEmpty(parseYaml(document)))[1];
  const problem = second ? problemAt(second, 0, 'This editor holds one object.') : silentMistake(whole);
  return problem ? { problem } : parseYaml(whole);
}

/** What an editor's text means, or `undefined` while it cannot be read. */
export function yamlValueOf(text: string): unknown {
  const parsed = parseSingleYaml(text);
  return 'value' in parsed ? parsed.value : undefined;
}

export function toYaml(value: unknown, layout: { hasFlushLists?: boolean; isQuoted?: boolean } = {}): string {
  const { hasFlushLists: seqNoIndent = false, isQuoted: forceQuotes = false } = layout;
  return dump(value, {
    schema: QUOTING_SCHEMA,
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
