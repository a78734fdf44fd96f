// Whether two rewrites do the same to every path of a class. Examples cannot prove that. But nearly every rewrite
// puts fixed text before the rest of the path, and the paths on which two of those agree are a regex.
import { RE2JS } from 're2js';
import type { RequestClass } from '../../routes/compare/examples.ts';
import type { RequestSet } from '../../routes/request-space/request-space.ts';
import { pathCondition, pathTestOf, withoutTrailingSlashes } from '../../routes/table/conditions.ts';
import type { Match, PathRewrite } from '../../routes/table/types.ts';
import { asSubstitution, headBeforeRest, simplePattern, splitFlag, toTheEnd } from '../patterns.ts';

/** What a rule does to a path. With no rewrite, it is left alone. */
export interface PathChange {
  readonly rewrite: PathRewrite | undefined;
  readonly match: Match;
}

/** A path becomes `head`, and then its own characters from the index `from`. Of several, the first that fits holds. */
interface Piece {
  /** Regexes that a path must match, and must not. */
  readonly when?: string;
  readonly unless?: string;
  readonly head: string;
  readonly from: number;
}

const UNCHANGED: Piece = { head: '', from: 0 };
/** RE2 repeats nothing more often. */
const MAX_OFFSET = 1_000;

/** Together, just the requests whose paths the two change differently. Undefined where that cannot be told. */
export function wherePathsDiffer(old: PathChange, now: PathChange): RequestClass[] | undefined {
  if (isSameSubstitution(old.rewrite, now.rewrite)) return [];
  const [olds, news] = [piecesOf(old), piecesOf(now)];
  if (!olds || !news || [...olds, ...news].some(({ from }) => from > MAX_OFFSET && from < Infinity)) return undefined;
  return olds.flatMap((was, row) =>
    news.flatMap((is, column) => {
      const agreement = whereAlike(was, is);
      if (agreement === '.*') return [];
      const earlier = [...olds.slice(0, row), ...news.slice(0, column)];
      return {
        within: [was, is].map(pathsOf),
        outside: [...earlier.map(pathsOf), ...(agreement ? [pathsMatching(agreement)] : [])],
      };
    }),
  );
}

function pathsOf({ when = '.*', unless }: Piece): RequestSet {
  return unless
    ? { conditions: [{ ...pathCondition({ type: 'regex', value: unless }), negated: true }] }
    : pathsMatching(when);
}

export function pathsMatching(value: string): RequestSet {
  return { conditions: [pathCondition({ type: 'regex', value })] };
}

/** nginx fails a request whose path becomes empty, where Envoy leaves the path alone. So it must hold some fixed text. */
function isSameSubstitution(old: PathRewrite | undefined, now: PathRewrite | undefined): boolean {
  if (old?.type !== 'groups' || now?.type !== 'regex') return false;
  const { pattern, value } = asSubstitution(old.pattern, old.value);
  return !/^(\$[1-9])*$/.test(old.value) && pattern === now.pattern && value === now.value;
}

function piecesOf({ rewrite, match }: PathChange): Piece[] | undefined {
  if (!rewrite) return [UNCHANGED];
  const test = pathTestOf(match) ?? { type: 'prefix', value: '/' };
  const from = test.type === 'prefix' || test.type === 'segments' ? test.value.length : Infinity;
  switch (rewrite.type) {
    case 'full':
      return [{ head: rewrite.value || '/', from: Infinity }];
    case 'prefix':
      return [{ head: rewrite.value, from }];
    case 'segments':
      return orElseIfEmpty({ head: withoutTrailingSlashes(rewrite.value), from }, { head: '/', from: Infinity });
    case 'regex':
    case 'groups':
      return piecesOfRegex(rewrite);
    default:
      return undefined;
  }
}

function piecesOfRegex({ type, pattern, value }: Extract<PathRewrite, { pattern: string }>): Piece[] | undefined {
  const [flag, rest] = splitFlag(pattern.replace(/^\^\(\?i\)/, '(?i)^'));
  const simple = type === 'groups' || rest.startsWith('^') ? simplePattern(rest) : undefined;
  const head = simple && headBeforeRest(simple, value);
  if (!simple || head === undefined || value.includes(type === 'groups' ? '\\' : '$')) return undefined;
  const { length } = simple.text;
  const { skipsSlash } = simple.tail;
  const starts: Piece[] = [
    ...(skipsSlash === 'if there' ? [{ when: `.{${length}}/.*`, head, from: length + 1 }] : []),
    { head, from: length + Number(skipsSlash === 'always') },
  ];
  if (head === '' && skipsSlash === 'if there') return undefined;
  if (type === 'groups') return starts.flatMap((piece) => orElseIfEmpty(piece, { head: '', from: Infinity }));
  // A path that a substitution does not fit stays as it is.
  const unfitting = { ...UNCHANGED, unless: `${flag}${toTheEnd(rest)}` };
  return [unfitting, ...starts.flatMap((piece) => orElseIfEmpty(piece, UNCHANGED))];
}

function orElseIfEmpty(piece: Piece, instead: Piece): Piece[] {
  if (piece.head !== '') return [piece];
  return piece.from === Infinity ? [instead] : [{ ...instead, when: `.{0,${piece.from}}` }, piece];
}

/** A regex for the paths that two pieces change alike; undefined if there are none. */
function whereAlike(a: Piece, b: Piece): string | undefined {
  const [first, second] = a.from <= b.from ? [a, b] : [b, a];
  if (first.from === second.from) return first.head === second.head ? '.*' : undefined;
  // What one keeps of the path and the other does not, the other's head has to spell out.
  const between = second.head.startsWith(first.head) ? second.head.slice(first.head.length) : undefined;
  const width = second.from - first.from;
  if (between === undefined || between.length > width) return undefined;
  if (between === '') return `.{0,${first.from}}`;
  return `.{${first.from}}${RE2JS.quote(between)}${between.length === width ? '.*' : ''}`;
}
