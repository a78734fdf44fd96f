// One rule may take all from some callers and little from others, so each sort gets a line of its own.
import { groupBy } from '../../../../common/collections.ts';
import { type Block, type OperationSet, type Operations, remainderOf, unionOf } from './operations.ts';
import type { TellingCaller } from './telling-callers.ts';

/** Some requests of some callers. There are no callers for requests from outside. */
export interface Cases {
  readonly block: Block;
  readonly callers: readonly TellingCaller[];
}

export interface CallerPart<Lead> {
  /** Each with only the callers of this part. */
  readonly leads: readonly Lead[];
  readonly moved: OperationSet;
  /** What they are admitted for, whatever else the requests hold. */
  readonly kept: OperationSet;
}

/** Callers that are not in view get a part only if they show a method or path that those in view do not. */
export function partsOf<Lead extends Cases>(
  leads: readonly Lead[],
  admissions: readonly Cases[],
  operations: Operations,
): CallerPart<Lead>[] {
  const callers = [...new Set(leads.flatMap((it) => it.callers))];
  if (callers.length === 0) return [{ leads, moved: unionOf(blocksOf(leads)), kept: new Map() }];
  const setOf = (cases: readonly Cases[], caller: TellingCaller): OperationSet =>
    unionOf(blocksOf(cases.filter((it) => it.callers.includes(caller))));
  const each = callers.map((caller) => {
    const moved = setOf(leads, caller);
    return { caller, moved, kept: remainderOf(setOf(admissions, caller), moved) };
  });
  const inView = unionOf(blocksOf(leads.filter((it) => it.callers.some(({ object }) => object))));
  const alike = groupBy(each, ({ moved, kept }) => JSON.stringify([moved, kept].map((it) => operations.describe(it))));
  return [...alike.values()].flatMap((group) => {
    const { moved, kept } = group[0] as (typeof each)[number];
    const members = new Set(group.map(({ caller }) => caller));
    if (!group.some(({ caller }) => caller.object) && remainderOf(moved, inView).size === 0) return [];
    const own = leads.map((lead) => ({ ...lead, callers: lead.callers.filter((it) => members.has(it)) }));
    return { leads: own.filter((it) => it.callers.length > 0), moved, kept };
  });
}

function blocksOf(cases: readonly Cases[]): Block[] {
  return cases.map(({ block }) => block);
}
