import { describeCondition } from '../../routes/table/conditions.ts';
import { notSupported, Refusal } from '../problems.ts';
import { type Branch, narrowed } from './branches.ts';
import { limitMatches, type Work } from './limits.ts';
import { conjoin, covers, type Term } from './terms.ts';

/**
 * Expresses `not` by order. "P and not N goes to A" becomes "P and N goes wherever the later rules send it", followed
 * by "P goes to A". That needs a later rule for all of P and N, since no target has a rule that answers 404.
 */
export function withoutNegations(
  branches: readonly Branch[],
  canNegate: (term: Term) => boolean,
  work: Work,
): readonly Branch[] {
  const mustGo = (term: Term): boolean => term.negated && !canNegate(term);
  let later: Branch[] = [];
  for (const branch of branches.toReversed()) {
    const negations = branch.terms.filter(mustGo);
    const rest = branch.terms.filter((term) => !mustGo(term));
    const exceptions = negations.flatMap((negation) => handedOn(rest, negation, later, work));
    limitMatches(exceptions.length + later.length);
    if (negations.length === 0) later.unshift(branch);
    else later = withoutDeadBranches([...exceptions, { ...branch, terms: rest, derived: true }, ...later], work);
  }
  return later;
}

/** What the later branches do with the requests that a negation turns away. */
function handedOn(rest: readonly Term[], negation: Term, later: readonly Branch[], work: Work): Branch[] {
  for (const { terms } of later) work.compare(terms, rest);
  const wanted = { ...negation, negated: false };
  const turnedAway = conjoin(rest, [wanted]);
  if (!turnedAway) return [];
  const last = later.findIndex(({ terms }) => covers(terms, turnedAway));
  if (last >= 0) return later.slice(0, last + 1).flatMap((branch) => narrowed(branch, turnedAway) ?? []);
  throw new Refusal(
    notSupported(
      negation.at,
      `Here "not" can be expressed only by order, which needs a later rule that takes every request where ${describeCondition(wanted)}. Add a last rule with no conditions.`,
    ),
  );
}

/** Drops what the compiler's own additions have made unreachable. A rule that the author hid stays, and is reported. */
function withoutDeadBranches(branches: readonly Branch[], work: Work): Branch[] {
  const kept: Branch[] = [];
  for (const branch of branches) {
    const isDead = kept.some((earlier) => {
      work.compare(earlier.terms, branch.terms);
      return (earlier.derived || branch.derived) && covers(earlier.terms, branch.terms);
    });
    if (!isDead) kept.push(branch);
  }
  return kept;
}
