import type { styleText } from 'node:util';

type Style = Parameters<typeof styleText>[0];

/** Plain text, or text in a style. Colour is added last, so that text from a cluster can never carry its own. */
export type Span = string | { readonly text: string; readonly style: Style };
export type Line = Span | readonly Span[];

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

/** `NO_SUCH_NAME` as `no such name`. */
export function inWords(constant: string): string {
  return constant.toLowerCase().replaceAll('_', ' ');
}
