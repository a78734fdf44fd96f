import { concatenated } from '../../../../common/collections.ts';
import type { Budget } from '../../../model/budget.ts';
import type { Work } from '../../../model/work.ts';
import { keptPositions, keyOfSet } from '../request-space/alignment.ts';
import type { RequestSet, RequestSpace } from '../request-space/request-space.ts';
import { indexOf } from '../request-space/set-index.ts';
import type { Row } from '../table/types.ts';
import type { Sides } from './addresses.ts';
import type { Branch, Choice, Way } from './branches.ts';
import type { RequestClass } from './examples.ts';
import { meetingsOf } from './meetings.ts';

export interface Likeness {
  /** Whether two branches treat a request that is in both alike. */
  readonly areAlike: (old: Branch, now: Branch) => boolean;
  /** Rows whose own branches are known to be alike without a look at them, from the old to the new. */
  readonly untouched: ReadonlyMap<Row, Row> | undefined;
}

/** Visits each pair of unlike branches that one request may take before and after, while the budget lasts. */
export function* visitUnlikeBranches(
  [olds, news]: Sides<readonly Way[]>,
  { areAlike, untouched }: Likeness,
  space: RequestSpace,
  budget: Budget,
  visit: (old: Branch, now: Branch) => void,
): Work {
  const sets = [olds.map(({ set }) => set), news.map(({ set }) => set)] as const;
  const unchanged = new Set<Way>();
  for (const [from, to] of keptPositions(...sets)) {
    const [old, now] = [olds[from], news[to]] as [Way, Way];
    const isUntouched = old.row && now.row && untouched?.get(old.row) === now.row && !old.hops();
    if (isUntouched || areSame(old, now, areAlike)) unchanged.add(old).add(now);
    yield;
  }
  const changed = [...olds, ...news].filter((way) => !unchanged.has(way)).map(({ set }) => set);
  if (changed.length === 0) return;
  const mayHaveNewRival = ({ row, set }: Way): boolean =>
    !!row?.unranked &&
    indexOf(changed)
      .near([set])
      .some((at) => space.mayOverlap(set, changed[at] as RequestSet));

  for (const meeting of meetingsOf(...sets)) {
    if (!budget.spend()) return;
    const [old, now] = [olds[meeting.old], news[meeting.now]] as [Way, Way];
    if (meeting.isKept ? unchanged.has(old) && !mayHaveNewRival(old) : areApart(old, now, space)) continue;
    const [was, is] = [old.branches(), now.branches()];
    for (const inner of meetingsOf(was.map(setWithinWay), is.map(setWithinWay))) {
      if (!budget.spend()) return;
      const pair = [was[inner.old], is[inner.now]] as [Branch, Branch];
      if (!areAlike(...pair)) visit(...pair);
      yield;
    }
  }
}

/** The requests that take both. */
export function classOf(old: Pick<Branch, 'choices'>, now: Pick<Branch, 'choices'>): RequestClass {
  const choices = [...old.choices, ...now.choices];
  const within = chosenSets(choices);
  const passedOver = ({ among, index }: Choice): RequestSet[] =>
    indexOf(among)
      .near(within)
      .filter((at) => at < index)
      .map((at) => among[at] as RequestSet);
  return { within, outside: [...new Set(concatenated(choices.map(passedOver)))] };
}

function areSame(old: Way, now: Way, areAlike: Likeness['areAlike']): boolean {
  if (!!old.row?.unranked !== !!now.row?.unranked || old.row?.rank[0] !== now.row?.rank[0]) return false;
  const [was, is] = [old.uncontested(), now.uncontested()];
  const isSameAt = (branch: Branch, at: number): boolean =>
    areAlike(branch, is[at] as Branch) && keyOfSet(setWithinWay(branch)) === keyOfSet(setWithinWay(is[at] as Branch));
  return was.length === is.length && was.every(isSameAt);
}

/** Asked only where it may save the search for a row's rivals. */
function areApart(old: Way, now: Way, space: RequestSpace): boolean {
  return !!(old.row?.unranked || now.row?.unranked) && !space.mayOverlap(old.set, now.set);
}

/** Of the branches of one way, a request takes the first whose set it is in. */
function setWithinWay({ choices }: Branch): RequestSet {
  return { conditions: chosenSets(choices.slice(1)).flatMap(({ conditions }) => conditions) };
}

function chosenSets(choices: readonly Choice[]): RequestSet[] {
  return choices.flatMap(({ among, index }) => among[index] ?? []);
}
