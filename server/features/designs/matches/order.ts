import { Budget } from '../../../model/budget.ts';
import { describeRequest, type TraceRequest } from '../../routes/request.ts';
import { RequestSpace } from '../../routes/request-space/request-space.ts';
import { type Problem, rulePath } from '../problems.ts';
import type { DesignSpec } from '../schema.ts';
import { type Branch, narrowed } from './branches.ts';
import { limitMatches, type Work } from './limits.ts';
import { conjoin, covers, literalOf, pathTermOf, type Term } from './terms.ts';

/** How long the search for an example request may take. */
const EXAMPLE_STEPS = 20_000;

/** How a target that ignores the written order picks among the matches that fit. */
export interface Ranking {
  /** Completes "The target …". */
  readonly description: string;
  /** Whether the first of two equally specific matches wins. */
  readonly firstWinsTies: boolean;
  /** Other conditions make a match no more specific. */
  readonly byPathAlone?: boolean;
}

/** Positive if `a` is the more specific; undefined where the implementation decides, as it does for a regex path. */
export function compareSpecificity(a: readonly Term[], b: readonly Term[], ranking?: Ranking): number | undefined {
  const [first, second] = [a, b].map((terms) =>
    rankOf(ranking?.byPathAlone ? terms.filter(({ part }) => part === 'path') : terms),
  );
  if (!first || !second) return undefined;
  return first.map((value, index) => value - (second[index] ?? 0)).find((difference) => difference !== 0) ?? 0;
}

export function mayOverlap(a: readonly Term[], b: readonly Term[]): boolean {
  return conjoin(a, b) !== undefined;
}

/**
 * Makes specificity agree with the written order. Where a later match would win some of an earlier one's requests, the
 * earlier rule gains a match for just that overlap: it is at least as specific as the later one, and comes first.
 */
export function keepOrder(
  branches: readonly Branch[],
  ranking: Ranking,
  spec: DesignSpec,
  host: string,
  work: Work,
): { branches: readonly Branch[]; problems: Problem[] } {
  const problems = new Map<number, Problem>();
  const later: Branch[] = [];
  for (const branch of branches.toReversed()) {
    const overlaps: Branch[] = [];
    for (const rival of later) {
      work.compare(branch.terms, rival.terms);
      const overlap = isSameAction(branch, rival, spec) ? undefined : narrowed(branch, rival.terms);
      const lead = overlap && compareSpecificity(branch.terms, rival.terms, ranking);
      if (!overlap || (lead !== undefined && (lead > 0 || (lead === 0 && ranking.firstWinsTies)))) continue;
      const isHidden = !rival.derived && covers(branch.terms, rival.terms);
      if (lead === undefined || isHidden || !ranking.firstWinsTies) {
        const search = problems.has(rival.rule) ? undefined : findRequest(host, overlap.terms);
        if (!search || search.state === 'none') continue;
        const request = search.state === 'found' ? search.request : undefined;
        problems.set(rival.rule, orderProblem(branch, rival, ranking, request, lead === undefined));
      } else if (!overlaps.some(({ terms }) => covers(terms, overlap.terms) && covers(overlap.terms, terms))) {
        overlaps.push(overlap);
      }
    }
    limitMatches(overlaps.length + later.length);
    later.unshift(branch, ...overlaps);
  }
  return { branches: later, problems: [...problems.values()] };
}

function rankOf(terms: readonly Term[]): number[] | undefined {
  const path = pathTermOf(terms)?.test;
  if (path?.type === 'regex') return undefined;
  const count = (part: Term['part']): number => terms.filter((term) => term.part === part).length;
  const length = path ? literalOf(path).length : 0;
  return [path?.type === 'exact' ? 1 : 0, length, count('method'), count('header'), count('query')];
}

function isSameAction(a: Branch, b: Branch, { rules }: DesignSpec): boolean {
  const { rewrite, redirect } = rules[a.rule] ?? {};
  return a.rule === b.rule && (a.matched === b.matched || (rewrite ?? redirect)?.prefix === undefined);
}

function orderProblem(
  earlier: Branch,
  later: Branch,
  ranking: Ranking,
  request: TraceRequest | undefined,
  isOpen: boolean,
): Problem {
  const example = request ? describeRequest(request) : 'a request that fits both';
  const message = isOpen
    ? `How a regex path ranks is left to the implementation, so ${example} might come here although an earlier rule takes it. Use a prefix or an exact path.`
    : `The target ${ranking.description}, so ${example} would come here although an earlier rule takes it. Move this rule above that one, or remove it.`;
  return { code: 'design/order-not-kept', path: rulePath(later.rule), message, request, otherRule: earlier.rule };
}

/** Looks for a request to the host that meets all of the terms, none of which is negated. */
function findRequest(host: string, terms: readonly Term[]): ReturnType<RequestSpace['find']> {
  const conditions = terms.map(({ part, name, test }) => ({
    part,
    name: part === 'header' ? name.toLowerCase() : name,
    test,
  }));
  const place = { scheme: 'http', port: 80, host: host.replace('*', 'any') } as const;
  return new RequestSpace(place, new Budget(EXAMPLE_STEPS)).find([{ conditions }], []);
}
