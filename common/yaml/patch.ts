import { diffArrays } from 'diff';
import type { YAMLMap, YAMLSeq } from 'yaml';
import { isAlias, isCollection, isMap, isNode, isScalar, isSeq, parseDocument, visit } from 'yaml';
import { alignItems } from '../align.ts';
import { UserError, unreadableInput } from '../errors.ts';
import { valueAt } from '../field.ts';
import { sameJson } from '../json.ts';
import { isRecord, type JsonRecord } from '../object.ts';
import { type Collection, contentEnd, type Entry, endOf, entriesOf, indentAt, startOf } from './entries.ts';
import { parseEmbeddedYaml, strictYaml, toYaml } from './read.ts';
import { blockText, flowText, readsAsItself, type Style, scalarText, styleOf } from './style.ts';

/** Changing an anchored value changes its aliases too, which the next pass puts right. */
const MAX_PASSES = 5;

/**
 * Edits the text of one YAML or JSON document so that it means `wanted`. Only what differs is rewritten: comments,
 * order, quoting and line ends stay. (The `yaml` package keeps comments, but lays the whole document out anew.)
 * The result has been read back and compared; where that fails, this throws a `UserError`.
 */
export function patchYaml(text: string, wanted: unknown): string {
  const original = parseEmbeddedYaml(text);
  if ('problem' in original) throw unreadableInput([original.problem]);
  const plain: unknown = JSON.parse(JSON.stringify(wanted));
  const strict = strictYaml(text);
  const patched = converge(strict, plain) ?? converge(withoutAliases(strict), plain);
  if (patched !== undefined) return strict === text ? patched : asWritten(text, strict, patched, plain);
  throw new UserError('REJECTED', 'This YAML is laid out in a way that cannot be edited safely. Edit it by hand.');
}

/** Gives the lines that the edit left alone their own white space back, if the meaning allows. */
function asWritten(written: string, strict: string, patched: string, wanted: unknown): string {
  const linesOf = (text: string): string[] => text.split(/(?<=\n)/);
  const unused = linesOf(written);
  const lines = diffArrays(linesOf(strict), linesOf(patched)).flatMap(({ added, removed, value }) => {
    const own = added ? value : unused.splice(0, value.length);
    return removed ? [] : own;
  });
  const text = lines.join('');
  return sameJson(parseEmbeddedYaml(text), { value: wanted }) ? text : patched;
}

function converge(original: string, wanted: unknown): string | undefined {
  let text = original;
  for (let pass = 0; pass <= MAX_PASSES; pass += 1) {
    const parsed = parseEmbeddedYaml(text);
    if ('problem' in parsed) return undefined;
    if (sameJson(parsed.value, wanted)) return text;
    text = new Patcher(text).document(parsed.value, wanted);
  }
  return undefined;
}

/** For edits that remove an anchor: each alias becomes a copy of what it stood for. */
function withoutAliases(text: string): string {
  const document = parseDocument(text, { uniqueKeys: false, merge: true, version: '1.1' });
  const copies: { start: number; end: number; copy: string }[] = [];
  visit(document, {
    Alias: (_, alias) => {
      copies.push({ start: startOf(alias), end: endOf(alias), copy: flowText(alias.toJS(document)) });
    },
  });
  return copies.reduceRight((result, { start, end, copy }) => result.slice(0, start) + copy + result.slice(end), text);
}

interface Piece {
  readonly text: string;
  readonly gap?: string | undefined;
}

class Patcher {
  readonly #text: string;
  readonly #style: Style;

  constructor(text: string) {
    this.#text = text;
    this.#style = styleOf(text);
  }

  document(current: unknown, wanted: unknown): string {
    const { contents } = parseDocument(this.#text, { uniqueKeys: false, keepSourceTokens: true });
    if (current === undefined || current === null || !contents) return `${this.#text}\n${toYaml(wanted)}`.trimStart();
    const whole = { start: 0, end: this.#text.length };
    const replacement = blockText(wanted, this.#style, '');
    return (
      this.#edited(whole, contents, current, wanted) ??
      this.#spliced(whole, startOf(contents), contentEnd(this.#text, contents), replacement)
    );
  }

  /** The text of `span` with the collection inside it edited entry by entry, if it can be. */
  #edited(span: Pick<Entry, 'start' | 'end'>, node: unknown, current: unknown, wanted: unknown): string | undefined {
    if (!isCollection(node) || node.items.length === 0) return undefined;
    const entries = entriesOf(this.#text, node);
    let pieces: Piece[] | undefined;
    if (isMap(node) && isRecord(current) && isRecord(wanted)) pieces = this.#pairs(node, entries, current, wanted);
    if (isSeq(node) && Array.isArray(current) && Array.isArray(wanted))
      pieces = this.#items(node, entries, current, wanted);
    if (!pieces?.some(({ text }) => text)) return undefined;
    const [first, last] = [entries[0] as Entry, entries.at(-1) as Entry];
    const start = first.start - (first.gap?.length ?? 0);
    return this.#spliced(span, start, last.end, this.#joined(node, entries, pieces));
  }

  #pairs(map: YAMLMap, entries: readonly Entry[], current: JsonRecord, wanted: JsonRecord): Piece[] | undefined {
    const written = new Set(entries.map(({ key }) => key));
    // A key that comes from a merge can be overridden, but not removed.
    if (Object.keys(current).some((key) => !written.has(key) && !Object.hasOwn(wanted, key))) return undefined;
    const pieces = entries.map((entry): Piece & { key: string | undefined } => {
      const { key = '', gap } = entry;
      if (key === '<<') return { key, gap, text: this.#text.slice(entry.start, entry.end) };
      const text = Object.hasOwn(wanted, key) ? this.#entryText(map, entry, current[key], wanted[key]) : '';
      return { key, gap, text };
    });
    const keys = Object.keys(wanted);
    for (const [index, key] of keys.entries()) {
      if (written.has(key) || sameJson(valueAt(current, [key]), wanted[key])) continue;
      const after = pieces.findLastIndex((piece) => piece.key === keys[index - 1]);
      const text = this.#newEntry(map, entries[0] as Entry, key, wanted[key]);
      pieces.splice(after < 0 ? pieces.length : after + 1, 0, { key, text });
    }
    return pieces;
  }

  #items(list: YAMLSeq, entries: readonly Entry[], current: unknown[], wanted: unknown[]): Piece[] {
    return alignItems(current, wanted).map((from, index) => {
      const entry = entries[from ?? -1];
      if (from === undefined || !entry) {
        return { text: this.#newEntry(list, entries[0] as Entry, undefined, wanted[index]) };
      }
      return { gap: entry.gap, text: this.#entryText(list, entry, current[from], wanted[index]) };
    });
  }

  #entryText(parent: Collection, entry: Entry, current: unknown, wanted: unknown): string {
    if (sameJson(current, wanted)) return this.#text.slice(entry.start, entry.end);
    const { node } = entry;
    const edited = this.#edited(entry, node, current, wanted);
    if (edited !== undefined) return edited;
    const inline = this.#inlineText(parent, entry, wanted);
    if (inline !== undefined) return this.#spliced(entry, startOf(node), endOf(node), inline);
    const fresh = this.#newEntry(parent, entry, entry.key, wanted);
    // A comment on the entry's first line speaks of the entry, whatever its value.
    const comment = parent.flow
      ? undefined
      : /^[^\n"'#]*?([ \t]+#[^\r\n]*)/.exec(this.#text.slice(entry.start, entry.end));
    return comment ? fresh.replace(/(?=\r?\n)|$/, () => comment[1] ?? '') : fresh;
  }

  /** The new value, if it can stand just where the old one does. */
  #inlineText(parent: Collection, { node, start }: Entry, wanted: unknown): string | undefined {
    if (!isNode(node) || startOf(node) === endOf(node) || node.tag) return undefined;
    if (parent.flow && (this.#style.isJson || !isScalar(node))) return this.#flowValue(parent, start, wanted);
    if (isCollection(node) && !node.flow) return undefined;
    if (isScalar(node) && node.type?.startsWith('BLOCK')) return undefined;
    if (typeof wanted === 'object' && wanted !== null) {
      return parent.flow || (isCollection(node) && node.items.length > 0) ? flowText(wanted) : undefined;
    }
    const opening = isAlias(node) ? '' : (this.#text[startOf(node)] ?? '');
    // Quotes that the old value needed are not the author's style. A form passes through "10" on its way to 10.0.0.1.
    const wasForced =
      opening === '"' && isScalar(node) && !`${wanted}`.includes('\n') && !readsAsItself(`${node.value}`);
    return scalarText(wanted, wasForced ? '' : opening, parent.flow === true);
  }

  #newEntry(parent: Collection, sibling: Entry, key: string | undefined, value: unknown): string {
    if (!parent.flow) {
      return blockText(
        key === undefined ? [value] : { [key]: value },
        this.#style,
        indentAt(this.#text, sibling.start),
      );
    }
    const text = this.#flowValue(parent, sibling.start, value);
    if (key === undefined) return text;
    return `${this.#style.isJson ? JSON.stringify(key) : flowText(key)}: ${text}`;
  }

  #flowValue(parent: Collection, entryStart: number, value: unknown): string {
    const { isJson, indent, eol } = this.#style;
    if (!isJson) return flowText(value);
    if (!this.#text.slice(startOf(parent), entryStart).includes('\n')) return JSON.stringify(value);
    return JSON.stringify(value, null, indent).replaceAll('\n', eol + indentAt(this.#text, entryStart));
  }

  #joined(collection: Collection, entries: readonly Entry[], pieces: readonly Piece[]): string {
    const first = entries[0] as Entry;
    const lineBreak = this.#style.eol + indentAt(this.#text, first.start);
    if (collection.flow) {
      const usual = this.#text.slice(startOf(collection), first.start).includes('\n') ? `,${lineBreak}` : ', ';
      const kept = pieces.filter(({ text }) => text);
      return kept.map(({ gap, text }, index) => (index > 0 ? (gap ?? usual) : '') + text).join('');
    }
    // The comments above a list's item go with it. Those above a removed key stay: they are often keys commented out.
    const joined = pieces
      .map(({ gap = lineBreak, text }) => (text ? gap + text : gap.replace(/\r?\n[ \t]*$/, '')))
      .join('');
    return first.gap === undefined ? joined.trimStart() : joined.replace(/^(?:[ \t]*\r?\n)+/, this.#style.eol);
  }

  #spliced(span: Pick<Entry, 'start' | 'end'>, start: number, end: number, replacement: string): string {
    return this.#text.slice(span.start, start) + replacement + this.#text.slice(end, span.end);
  }
}
