// A row's conditions, as a match of an HTTPRoute.
import { RE2JS } from 're2js';
import { compact } from '../../../../common/json.ts';
import { hasPlaceholder } from '../../../model/kube/placeholders.ts';
import { hasTopLevelChoice } from '../../routes/regex.ts';
import { withoutTrailingSlashes } from '../../routes/table/conditions.ts';
import type { Condition, ValueTest } from '../../routes/table/types.ts';
import type { Dialect } from '../dialect.ts';
import { simplePattern, splitFlag, toTheEnd } from '../patterns.ts';

/** `exact` keeps every request where it goes, however that reads. `plain` is what one would write by hand. */
export type Style = 'exact' | 'plain';

export interface Writing {
  readonly dialect: Dialect;
  readonly style: Style;
}

export interface PathMatch {
  readonly type: 'Exact' | 'PathPrefix' | 'RegularExpression';
  readonly value: string;
}

interface NamedMatch {
  readonly name: string;
  readonly type?: 'RegularExpression';
  readonly value: string;
}

export interface RouteMatch {
  readonly path: PathMatch;
  readonly method?: string | undefined;
  readonly headers?: readonly NamedMatch[];
  readonly queryParams?: readonly NamedMatch[];
}

export const ROOT: PathMatch = { type: 'PathPrefix', value: '/' };

/** What the API server takes in a path that is no regex. */
const VALID_PATH = /^(?!.*(\/\/|\/\.\.?(\/|$)|%2f))\/([\w/.~!$&'()*+,;=:@-]|%[\da-f]{2})*$/i;
const OPEN_END = '(?s:.*)';

/** `exactPaths` are those that the table's rows take by themselves. */
export function pathMatchOf(test: ValueTest | undefined, exactPaths: ReadonlySet<string>, writing: Writing): PathMatch {
  if (!test || test.type === 'present') return ROOT;
  const { dialect, style } = writing;
  if (test.type === 'regex') {
    const isOpenEnded = test.value.endsWith(OPEN_END);
    const start = isOpenEnded ? test.value.slice(0, -OPEN_END.length) : test.value;
    const simple = simplePattern(splitFlag(start)[1]);
    const isRoot = simple && !simple.tail.isEnd && /^\(\?i\)\^?\/\??(\.\*|\(\.\*\))\$?$/.test(start);
    if (!simple || (style === 'exact' && !isRoot)) return regexPath(isOpenEnded ? toTheEnd(start) : start, dialect);
    const isExact = simple.tail.isEnd || (!isOpenEnded && !simple.tail.takesAll);
    return literalPath(isExact ? 'Exact' : 'PathPrefix', simple.text, dialect);
  }
  const flag = test.type !== 'segments' && test.ignoreCase ? '(?i)' : '';
  // `PathPrefix` takes /a as well as /a/, which is the same only if another rule has /a.
  const isWholeSegments =
    test.type !== 'prefix' || (test.value.endsWith('/') && exactPaths.has(test.value.slice(0, -1)));
  const isRoot = test.type !== 'exact' && withoutTrailingSlashes(test.value) === '';
  if (style === 'plain' || isRoot || (isWholeSegments && !flag))
    return literalPath(test.type === 'exact' ? 'Exact' : 'PathPrefix', test.value, dialect);
  return regexPath(`${flag}${quoted(test.value)}${test.type === 'prefix' ? '.*' : ''}`, dialect);
}

/** Undefined if a condition is of a sort that no HTTPRoute can test. */
export function furtherMatchOf(
  conditions: readonly Condition[],
  dialect: Dialect,
): Omit<RouteMatch, 'path'> | undefined {
  const isWritable = ({ part, test, negated }: Condition): boolean =>
    !negated && (part === 'header' || part === 'query' || (part === 'method' && test.type === 'exact'));
  if (!conditions.every(isWritable)) return undefined;
  const named = (part: Condition['part']): NamedMatch[] =>
    conditions.filter((it) => it.part === part).map((it) => namedMatchOf(it, dialect));
  const [method] = named('method');
  return { ...compact({ method: method?.value, headers: named('header'), queryParams: named('query') }) };
}

/** For a test that one cookie has one value, which tables hold as a regex on the whole header. */
export function cookieIn({ part, name, test }: Condition): NamedMatch | undefined {
  const written = part === 'header' && name === 'cookie' && test.type === 'regex' ? test.written : undefined;
  const [, cookie, value] = /^([^=]+)=(\w+)$/.exec(written ?? '') ?? [];
  return cookie && value ? { name: cookie, value } : undefined;
}

export function regexPath(pattern: string, dialect: Dialect): PathMatch {
  return { type: 'RegularExpression', value: matchingWhole(pattern, dialect) };
}

function literalPath(type: 'Exact' | 'PathPrefix', text: string, dialect: Dialect): PathMatch {
  const path = type === 'Exact' ? text : withoutTrailingSlashes(text);
  const value = path.replace(/[^!-~]/gu, encodeURIComponent) || '/';
  if (VALID_PATH.test(value) || hasPlaceholder(value)) return { type, value };
  return asRegexPath({ type, value }, dialect);
}

/** For an exact path or a prefix. */
export function asRegexPath({ type, value }: PathMatch, dialect: Dialect): PathMatch {
  if (type === 'Exact') return regexPath(quoted(value), dialect);
  return regexPath(value === '/' ? '/.*' : `${quoted(value)}(/.*)?`, dialect);
}

function namedMatchOf({ name, test }: Condition, dialect: Dialect): NamedMatch {
  if (test.type === 'exact' && !test.ignoreCase) return { name, value: test.value };
  const pattern =
    test.type === 'regex' || test.type === 'present'
      ? ('value' in test && test.value) || '.*'
      : `${'ignoreCase' in test && test.ignoreCase ? '(?i)' : ''}${quoted(test.value)}${test.type === 'exact' ? '' : '.*'}`;
  return { name, type: 'RegularExpression', value: matchingWhole(pattern, dialect) };
}

/** Traefik is content to find a regex anywhere in a value. */
function matchingWhole(pattern: string, { id }: Dialect): string {
  if (id !== 'TRAEFIK') return pattern;
  const [flag, rest] = splitFlag(pattern);
  if (hasTopLevelChoice(rest)) return `${flag}^(?:${rest})$`;
  return `${flag}^${rest.replace(/^\^/, '')}${toTheEnd(rest) === rest ? '' : '$'}`;
}

function quoted(text: string): string {
  return RE2JS.quote(text).replace(/\\([/-])/g, '$1');
}
