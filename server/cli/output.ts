import { stripVTControlCharacters, styleText } from 'node:util';
import { toYaml } from '../../common/yaml/read.ts';
import type { Line, Span } from '../answers/lines.ts';
import type { OutputOptions } from './options.ts';
import { clearProgress } from './progress.ts';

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

/** Prints text unchanged, for a format that programs read. */
export function printText(text: string): void {
  clearProgress();
  process.stdout.write(text);
}

/** Prints to stderr, so that a pipe gets only the answer. */
export function printNote(text: string): void {
  clearProgress();
  process.stderr.write(`${printable(text)}\n`);
}

function printable(text: string): string {
  return stripVTControlCharacters(text).replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, '\ufffd');
}
