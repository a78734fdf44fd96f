import { LRUCache } from 'lru-cache';
import { RE2JS, RE2JSException } from 're2js';

export type CompiledRegex = { readonly regex: RE2JS } | { readonly fault: string };

const MAX_PATTERN_LENGTH = 4096;
const compiled = new LRUCache<string, CompiledRegex>({ max: 2000 });

/** RE2, as Envoy has it: matching takes linear time, and there is no look-around and no back-reference. */
export function compileRegex(source: string): CompiledRegex {
  if (source.length > MAX_PATTERN_LENGTH) return { fault: `it is longer than ${MAX_PATTERN_LENGTH} characters` };
  const result = compiled.get(source) ?? compile(source);
  compiled.set(source, result);
  return result;
}

export function regexFault(source: string): string | undefined {
  const result = compileRegex(source);
  return 'fault' in result ? result.fault : undefined;
}

/** An invalid pattern matches nothing. */
export function matchesWhole(source: string, value: string): boolean {
  const result = compileRegex(source);
  return 'regex' in result && result.regex.matches(value);
}

/** Replaces every occurrence. The replacement names groups as RE2 does: `\1`. */
export function replaceEvery(source: string, value: string, replacement: string): string {
  const result = compileRegex(source);
  if ('fault' in result) return value;
  const matcher = result.regex.matcher(value);
  const expand = (_: string, escaped: string): string => {
    if (escaped === '\\') return escaped;
    return Number(escaped) <= matcher.groupCount() ? (matcher.group(Number(escaped)) ?? '') : '';
  };
  let output = '';
  let end: number | undefined;
  while (matcher.find()) {
    // RE2 takes no empty match right after another match.
    if (matcher.end() === end) continue;
    output += value.slice(end ?? 0, matcher.start()) + replacement.replace(/\\([\d\\])/g, expand);
    end = matcher.end();
  }
  return output + value.slice(end ?? 0);
}

function compile(source: string): CompiledRegex {
  try {
    return { regex: RE2JS.compile(source) };
  } catch (error) {
    if (!(error instanceof RE2JSException)) throw error;
    return { fault: error.message.replace(/^error parsing regexp: /, '') };
  }
}

/** The groups of a match at the start of a value, from the first. One that took no part is empty. */
export function groupsAtStart(source: string, value: string): string[] {
  const result = compileRegex(source);
  const matcher = 'regex' in result ? result.regex.matcher(value) : undefined;
  if (!matcher?.lookingAt()) return [];
  return Array.from({ length: matcher.groupCount() }, (_, index) => matcher.group(index + 1) ?? '');
}

/** Whether it has a `|` outside every group. */
export function hasTopLevelChoice(pattern: string): boolean {
  let depth = 0;
  for (const character of pattern.replace(/\\.|\[\^?\]?(?:\\.|[^\]\\])*\]/g, '')) {
    if (character === '|' && depth === 0) return true;
    depth += Number(character === '(') - Number(character === ')');
  }
  return false;
}

/** Undefined for a pattern that is not valid. */
export function groupCountOf(source: string): number | undefined {
  const result = compileRegex(source);
  return 'regex' in result ? result.regex.groupCount() : undefined;
}

/** For a pattern that must match a whole value, where it becomes a part of a longer one. */
export function withoutAnchors(pattern: string): string {
  return pattern.replace(/(?<=^(?:\(\?\w+\))?|(?<!\\)[|(]|\(\?:)\^|(?<!\\)\$(?=$|[|)])/g, '');
}
