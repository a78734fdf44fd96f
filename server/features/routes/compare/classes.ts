import { concatenated, uniqueBy } from '../../../../common/collections.ts';
import { Budget } from '../../../model/budget.ts';
import type { Gap } from '../../../model/gap.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { isControllerGenerated } from '../../knative/ownership.ts';
import type { TraceRequest } from '../request.ts';
import { keyOfCondition } from '../request-space/dimensions.ts';
import { type RequestSet, RequestSpace } from '../request-space/request-space.ts';
import { describeMatch } from '../table/conditions.ts';
import type { Row } from '../table/types.ts';
import { tryTrace } from '../trace/trace.ts';
import type { Address, Sides } from './addresses.ts';
import { compareAuthorization } from './authorization.ts';
import { type Branch, branchesOf } from './branches.ts';
import { differenceOf, type MovedClass } from './difference.ts';
import { callersChange } from './direct-calls.ts';
import { doubtAbout, doubtAboutSameness } from './doubts.ts';
import { furtherExamples, hasRegexRewrite, type RequestClass } from './examples.ts';

export interface Comparison {
  readonly moved: readonly MovedClass[];
  /** Those that Istio's policies newly refuse or let through. */
  readonly rejudged: readonly MovedClass[];
  /** Why there may be more of each. */
  readonly undecided: readonly Gap[];
  readonly unjudged: readonly Gap[];
}

const STEPS_PER_ADDRESS = 3_000_000;
const COST_OF_EXAMPLE = 1_000;
const TOO_MANY: Gap = {
  cause: 'NOT_FINISHED',
  reason: 'Its rules tell apart too many kinds of request to compare them all.',
};

/** Requests are grouped by the branch that they take before and the one after. Where the two differ, an example is traced. */
export function compareAt(sides: Sides<Snapshot>, address: Address): Comparison {
  const { place, gateway, from, tables } = address;
  const budget = new Budget(STEPS_PER_ADDRESS);
  const [olds, news] = [branchesOf(sides[0], tables[0], place, budget), branchesOf(sides[1], tables[1], place, budget)];
  // The same policies may judge differently where a caller is no longer who it was.
  const hasNewCallers = tables[0]?.entry.type === 'MESH' && olds.some(({ guards }) => guards) && callersChange(sides);
  if (!budget.exhausted && !hasNewCallers && areAlike(olds, news))
    return { moved: [], rejudged: [], undecided: [], unjudged: [] };

  const lists = new Set([...olds, ...news].flatMap(({ choices }) => choices.map(({ among }) => among)));
  const space = new RequestSpace([...lists].flat(), place, budget);
  const moved: MovedClass[] = [];
  const rejudged: MovedClass[] = [];
  const unjudged: Gap[] = [];
  const undecided = new Set<Gap>();
  const aimed = (request: TraceRequest): TraceRequest => ({
    ...request,
    ...(gateway && { gateway }),
    ...(from && { from }),
  });

  function lookInto(old: Branch, now: Branch): void {
    const requests = classOf(old, now);
    const search = space.find(requests.within, requests.outside);
    if (search.state === 'undecided') undecided.add(TOO_MANY);
    if (search.state !== 'found') return;
    if (old.guards || now.guards) {
      const found = compareAuthorization(sides, address, requests, aimed(search.request), budget);
      rejudged.push(...found.moved);
      unjudged.push(...found.undecided);
    }
    if (old.effect === now.effect) return;
    const rows = [...old.rows, ...now.rows];
    const isOpen = requests.within.some(({ conditions }) => conditions.some(({ part }) => part === 'unknown'));
    let doubt = isOpen || hasRegexRewrite(rows) ? doubtAbout(aimed(search.request)) : undefined;
    for (const example of furtherExamples(search.request, requests, rows, place, budget)) {
      budget.spend(COST_OF_EXAMPLE);
      const request = aimed(example);
      const [before, after] = sides.map((side) => tryTrace(side, request));
      if (!before || !after) {
        doubt = doubtAbout(request);
        continue;
      }
      const difference = differenceOf(sides, [before, after]);
      const unsure = doubtAboutSameness([before, after]);
      if (difference) {
        moved.push({ ...difference, request, before, after, matching: describeClass(requests, rows) });
        // A rule further up, which may or may not fit, took the example: it says nothing of this class.
        const isOfClass = before.steps[0]?.winner === old.rows[0] && after.steps[0]?.winner === now.rows[0];
        if (unsure && !isOfClass) undecided.add(unsure);
        return;
      }
      doubt = unsure ?? doubt;
    }
    if (doubt) undecided.add(doubt);
  }

  const [oldSets, newSets] = [olds.map(chosenSets), news.map(chosenSets)];
  for (const [row, old] of olds.entries()) {
    for (const [column, now] of news.entries()) {
      if (budget.exhausted) break;
      if (old.effect === now.effect && old.guards === now.guards && !hasNewCallers) continue;
      if (oldSets[row]?.every((a) => newSets[column]?.every((b) => space.mayOverlap(a, b)))) lookInto(old, now);
    }
  }
  if (budget.exhausted) undecided.add(TOO_MANY);
  return {
    moved: uniqueBy(moved, ({ request }) => JSON.stringify(request)),
    rejudged: uniqueBy(rejudged, ({ from, to, details }) => JSON.stringify([from, to, details])),
    undecided: [...undecided],
    unjudged: budget.exhausted ? [TOO_MANY] : unjudged,
  };
}

/** The usual case by far, which needs no search: the same conditions in the same order, to the same effects. */
function areAlike(olds: readonly Branch[], news: readonly Branch[]): boolean {
  const textOf = (branch: Branch | undefined): string =>
    JSON.stringify(branch && [branch.effect, branch.guards, chosenSets(branch).map(({ conditions }) => conditions)]);
  return olds.length === news.length && olds.every((old, index) => textOf(old) === textOf(news[index]));
}

function chosenSets({ choices }: Branch): RequestSet[] {
  return choices.flatMap(({ among, index }) => among[index] ?? []);
}

function classOf(old: Branch, now: Branch): RequestClass {
  return {
    within: [...chosenSets(old), ...chosenSets(now)],
    outside: concatenated([...old.choices, ...now.choices].map(({ among, index }) => among.slice(0, index))),
  };
}

function describeClass({ within }: RequestClass, rows: readonly Row[]): string {
  const isKnative = rows.some(({ rule }) => isControllerGenerated(rule.origin.object));
  const conditions = within.flatMap((set) => set.conditions).filter(({ part }) => !isKnative || part !== 'authority');
  return describeMatch({ conditions: uniqueBy(conditions, keyOfCondition) });
}
