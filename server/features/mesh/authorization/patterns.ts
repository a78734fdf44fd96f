import { covers, parseAddress, parseRange } from '../../bgp/address.ts';

/** Only a first or a last star is special, and the first comes first. */
export interface TextPattern {
  readonly type: 'any' | 'suffix' | 'prefix' | 'exact';
  readonly text: string;
}

export function textPatternOf(value: string): TextPattern {
  if (value === '*') return { type: 'any', text: '' };
  if (value.startsWith('*')) return { type: 'suffix', text: value.slice(1) };
  return value.endsWith('*') ? { type: 'prefix', text: value.slice(0, -1) } : { type: 'exact', text: value };
}

export function fitsText(pattern: string, value: string): boolean {
  return fitsPattern(textPatternOf(pattern), value);
}

export function fitsPattern({ type, text }: TextPattern, value: string): boolean {
  if (type === 'any') return value !== '';
  if (type === 'exact') return value === text;
  return type === 'prefix' ? value.startsWith(text) : value.endsWith(text);
}

/** For namespaces, where a star works anywhere. */
export function fitsGlob(pattern: string, value: string): boolean {
  const [first = '', ...middle] = pattern.split('*');
  const last = middle.pop();
  if (last === undefined) return pattern === value;
  let end = first.length;
  for (const part of middle) {
    const at = value.indexOf(part, end);
    if (at < 0) return false;
    end = at + part.length;
  }
  return value.startsWith(first) && value.endsWith(last) && end <= value.length - last.length;
}

export function isTemplate(path: string): boolean {
  return path.includes('{*}') || path.includes('{**}');
}

/** A regular expression that JavaScript and RE2 read alike. A valid template has one `{**}` at most, so it is quick. */
export function sourceOfTemplate(template: string): string {
  const operators: Readonly<Record<string, string>> = { '{*}': '[^/\\[\\]]+', '{**}': '.*' };
  return template.replace(/\{\*\*?\}|[\\^$.*+?()[\]{}|]/g, (found) => operators[found] ?? `\\${found}`);
}

export function fitsPath(pattern: string, path: string): boolean {
  return isTemplate(pattern) ? new RegExp(`^${sourceOfTemplate(pattern)}$`).test(path) : fitsText(pattern, path);
}

export function fitsRange(value: string, address: string): boolean {
  const [range, one] = [parseRange(value), parseAddress(address)];
  return !!range && !!one && covers(range, one);
}

/** A request principal is split at its last slash, and its halves are matched apart. */
export function issuerAndSubjectOf(pattern: string): readonly [issuer: TextPattern, subject: TextPattern] {
  const any: TextPattern = { type: 'any', text: '' };
  const { type, text } = textPatternOf(pattern);
  const slash = text.lastIndexOf('/');
  if (type === 'any') return [any, any];
  if (slash < 0 && type === 'suffix') return [any, { type, text }];
  if (slash < 0) return [{ type, text }, type === 'prefix' ? any : { type, text: '' }];
  return [
    { type: type === 'suffix' ? type : 'exact', text: text.slice(0, slash) },
    { type: type === 'prefix' ? type : 'exact', text: text.slice(slash + 1) },
  ];
}
