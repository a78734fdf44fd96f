import { isRecord } from '../object.ts';
import { parseEmbeddedYaml, toYaml } from './read.ts';

/** The habits of a document, for text that is added to it. */
export interface Style {
  readonly eol: '\n' | '\r\n';
  readonly isJson: boolean;
  /** One level of a JSON document's indentation. */
  readonly indent: string;
  /** Whether a list's dashes stand directly under its key, as kubectl prints them. */
  readonly hasFlushLists: boolean;
}

export function styleOf(text: string): Style {
  return {
    eol: text.includes('\r\n') ? '\r\n' : '\n',
    isJson: /^(?:---)?\s*\{\s*"/.test(text),
    indent: /^([ \t]*)\{\r?\n\1([ \t]+)/m.exec(text)?.[2] ?? '  ',
    hasFlushLists: /^( *)[\w"'][^\n]*:\r?\n\1- /m.test(text),
  };
}

/** Block YAML whose first line continues the current one, and whose others start with `margin`. */
export function blockText(value: unknown, { eol, hasFlushLists }: Style, margin: string): string {
  const text = toYaml(value, { hasFlushLists });
  // Trailing blank lines in a block scalar would run into whatever follows.
  const lines = (/[|>]\d?\+/.test(text) ? toYaml(value, { hasFlushLists, isQuoted: true }) : text)
    .trimEnd()
    .split('\n');
  return lines.map((line, index) => (index > 0 && line ? margin + line : line)).join(eol);
}

/** On one line: `{host: web, ports: [80, 443]}`. */
export function flowText(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(flowText).join(', ')}]`;
  if (!isRecord(value)) return scalarText(value, '', true) ?? '';
  const pairs = Object.entries(value).map(([key, member]) => `${flowText(key)}: ${flowText(member)}`);
  return `{${pairs.join(', ')}}`;
}

/** A scalar on one line, in the quotes that `opening` shows the old one had. Nothing for text better set as a block. */
export function scalarText(value: unknown, opening: string, isInFlow: boolean): string | undefined {
  if (typeof value !== 'string') return JSON.stringify(value);
  if (value.includes('\n') && !isInFlow && opening !== '"') return undefined;
  const isPrintable = /^[ -~\p{L}]*$/u.test(value);
  if (opening === "'" && isPrintable) return `'${value.replaceAll("'", "''")}'`;
  const isPlain = opening !== '"' && isPrintable && !(isInFlow && /[,[\]{}:?]/.test(value)) && readsAsItself(value);
  return isPlain ? value : toYaml(value, { isQuoted: true }).trimEnd();
}

/** Whether text needs no quotes. */
export function readsAsItself(text: string): boolean {
  const parsed = parseEmbeddedYaml(text);
  return 'value' in parsed && parsed.value === text && toYaml(text) === `${text}\n`;
}
