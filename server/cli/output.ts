import { stripVTControlCharacters, styleText } from 'node:util';
import { toYaml } from '../model/yaml.ts';
import type { OutputOptions } from './options.ts';
import { clearProgress } from './progress.ts';

type Style = Parameters<typeof styleText>[0];

/** Plain text, or text in a style. Colour is added last, so that text from a cluster can never carry its own. */
export type Span = string | { readonly text: string; readonly style: Style };
export type Line = Span | readonly Span[];

/** Prints `json` for `-o json|yaml`, and otherwise the lines. */
export function printAnswer({ output }: OutputOptions, json: () => object, text: () => readonly Line[]): void {
  if (output === 'json') printText(`${JSON.stringify(json(), null, 2)}\n`);
  else if (output === 'yaml') printText(toYaml(json()));
  else printLines(text());
}

export function printLines(lines: readonly Line[]): void {
  const coloured = process.stdout.isTTY && process.stdout.hasColors();
  const render = (span: Span): string => {
    if (typeof span === 'string') return printable(span);
    return coloured ? styleText(span.style, printable(span.text)) : printable(span.text);
  };
  printText(lines.map((line) => `${[line].flat().map(render).join('')}\n`).join(''));
}

/** As it is, for a format that programs read. */
export function printText(text: string): void {
  clearProgress();
  process.stdout.write(text);
}

/** For what is not the answer, so that pipes stay clean. */
export function printNote(text: string): void {
  clearProgress();
  process.stderr.write(`${printable(text)}\n`);
}

export function styled(style: Style, text: string): Span {
  return { style, text };
}

/** Aligned columns, as kubectl prints them. */
export function table(headings: readonly string[], rows: readonly (readonly string[])[]): Line[] {
  const widths = headings.map((heading, column) =>
    rows.reduce((width, row) => Math.max(width, row[column]?.length ?? 0), heading.length),
  );
  const align = (cells: readonly string[]): string =>
    cells
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join('   ')
      .trimEnd();
  return [styled('bold', align(headings.map((heading) => heading.toUpperCase()))), ...rows.map(align)];
}

export function diffLines(diff: string): Line[] {
  const styles: Readonly<Record<string, Style>> = { '+': 'green', '-': 'red', '@': 'cyan' };
  return diff
    .trimEnd()
    .split(/\r?\n/)
    .map((line) => {
      const style = styles[line.charAt(0)];
      return style ? styled(style, line) : line;
    });
}

function printable(text: string): string {
  return stripVTControlCharacters(text).replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, '\ufffd');
}
