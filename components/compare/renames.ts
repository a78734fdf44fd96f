export interface Rename {
  readonly from: string;
  readonly to: string;
}

/** Reads `a=b, c=d`. Undefined if any entry has another form. */
export function readRenames(text: string): Rename[] | undefined {
  const entries = text
    .replace(/\s*=\s*/g, '=')
    .split(/[\s,]+/)
    .filter(Boolean)
    .map((entry) => entry.split('='));
  const isValid = entries.every((parts) => parts.length === 2 && parts.every(Boolean));
  return isValid ? entries.map(([from = '', to = '']) => ({ from, to })) : undefined;
}
