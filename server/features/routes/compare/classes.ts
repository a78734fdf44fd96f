import { uniqueBy } from '../../../../common/collections.ts';
import { keyOf } from '../../../../common/object.ts';
import { Budget } from '../../../model/budget.ts';
import type { Gap } from '../../../model/gap.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import type { Work } from '../../../model/work.ts';
import { isControllerGenerated } from '../../knative/ownership.ts';
import { changesOnlyRoutes, impactOf } from '../lookup/impact.ts';
import type { TraceRequest } from '../request.ts';
import { keyOfCondition } from '../request-space/dimensions.ts';
import { RequestSpace } from '../request-space/request-space.ts';
import { rowChanges } from '../request-space/table-changes.ts';
import { describeMatch } from '../table/conditions.ts';
import type { Row } from '../table/types.ts';
import type { Address, Sides } from './addresses.ts';
import { compareAuthorization } from './authorization.ts';
import { describeStandIn, tracesOf } from './both-traces.ts';
import { classOf, visitUnlikeBranches } from './branch-pairs.ts';
import { type Branch, waysOf } from './branches.ts';
import { differenceOf, type MovedClass } from './difference.ts';
import { callersChange } from './direct-calls.ts';
import { doubtAbout, doubtAboutSameness } from './doubts.ts';
import { furtherExamples, hasRegexRewrite, type RequestClass } from './examples.ts';
import { pastPolicies } from './refused-anyway.ts';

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
export function* comparingAt(sides: Sides<Snapshot>, address: Address): Work<Comparison> {
  const { place, gateway, from, tables } = address;
  const budget = new Budget(STEPS_PER_ADDRESS);
  const ways = [waysOf(sides[0], tables[0], place, budget), waysOf(sides[1], tables[1], place, budget)] as const;
  // The same policies may judge differently where a caller is no longer who it was.
  const hasNewCallers =
    tables[0]?.entry.type === 'MESH' &&
    callersChange(sides) &&
    ways[0].some(({ uncontested }) => uncontested().some(({ guards }) => guards));
  const areAlike = (old: Branch, now: Branch): boolean =>
    old.effect === now.effect && (old.guards ?? '') === (now.guards ?? '') && !hasNewCallers;
  const untouched =
    tables[0] && tables[1] && changesOnlyRoutes(impactOf(...sides)) ? rowChanges(tables[0], tables[1]).kept : undefined;
  const space = new RequestSpace(place, budget);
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
      const [before, after] = tracesOf(sides, request) ?? [];
      if (!before || !after) {
        doubt = doubtAbout(request);
        continue;
      }
      const difference = differenceOf(sides, [before, after]);
      const unsure = doubtAboutSameness([before, after]);
      if (difference) {
        const details = [...difference.details, ...describeStandIn(sides, request)];
        const move = { ...difference, details, request, before, after, matching: describeClass(requests, rows) };
        const felt = old.guards || now.guards ? pastPolicies(sides, address, requests, move, budget) : move;
        if (felt) moved.push(felt);
        // A rule further up, which may or may not fit, took the example: it says nothing of this class.
        const isOfClass = before.steps[0]?.winner === old.rows[0] && after.steps[0]?.winner === now.rows[0];
        if (unsure && !isOfClass) undecided.add(unsure);
        return;
      }
      doubt = unsure ?? doubt;
    }
    if (doubt) undecided.add(doubt);
  }

  yield* visitUnlikeBranches(ways, { areAlike, untouched }, space, budget, lookInto);
  if (budget.exhausted) undecided.add(TOO_MANY);
  return {
    moved: uniqueBy(moved, ({ request }) => JSON.stringify(request)),
    rejudged: uniqueBy(rejudged, ({ from, to, details, callers }) =>
      JSON.stringify([from, to, details, callers?.map(keyOf)]),
    ),
    undecided: [...undecided],
    unjudged: budget.exhausted ? [TOO_MANY] : unjudged,
  };
}

export function describeClass({ within }: RequestClass, rows: readonly Row[]): string {
  const isKnative = rows.some(({ rule }) => isControllerGenerated(rule.origin.object));
  const conditions = within.flatMap((set) => set.conditions).filter(({ part }) => !isKnative || part !== 'authority');
  return describeMatch({ conditions: uniqueBy(conditions, keyOfCondition) });
}
