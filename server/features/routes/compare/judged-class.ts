// One class of the routes, ready to have Istio's policies judge each of its cases.
import type { Budget } from '../../../model/budget.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import type { TraceRequest } from '../request.ts';
import { follow, type JudgedWay } from '../trace/authorization.ts';
import { type Way, waysThrough } from '../trace/checkpoints.ts';
import type { TraceStep } from '../trace/types.ts';
import type { Address, Sides } from './addresses.ts';
import { type Case, forEachCase } from './cases.ts';
import type { RequestClass } from './examples.ts';
import { tellingCallers } from './telling-callers.ts';
import { narrowedAround, tellingParts } from './telling-parts.ts';
import { Variants } from './variants.ts';

export interface JudgedClass {
  /** Those of both sides. */
  readonly ways: readonly Way[];
  readonly variants: Variants;
  readonly isInside: boolean;
  /** False where some values of a path or header could not be tried. */
  readonly isComplete: boolean;
  forEach(look: (one: Case, judged: (side: 0 | 1) => JudgedWay[]) => void): void;
}

/** `example` is any request of the class, and `roots` are the first steps of its traces. */
export function judgedClass(
  sides: Sides<Snapshot>,
  address: Address,
  whole: RequestClass,
  example: TraceRequest,
  roots: Sides<TraceStep>,
  budget: Budget,
): JudgedClass {
  const bySide = [waysThrough(sides[0], roots[0]), waysThrough(sides[1], roots[1])] as const;
  const ways = bySide.flat();
  const requests = narrowedAround(example, whole, ways);
  const telling = tellingParts(ways, requests, address.place, budget);
  const isInside = roots[0].table.entry.type === 'MESH';
  const callers = isInside ? tellingCallers(sides, address.callers?.() ?? [], ways) : undefined;
  const variants = new Variants(address.place, telling, callers);
  return {
    ways,
    variants,
    isInside,
    isComplete: telling.isComplete,
    forEach: (look) =>
      forEachCase(budget, (one) => {
        if (!variants.isIn(one, requests)) return;
        look(one, (side) =>
          bySide[side].map((way) => follow(way, variants.sendingOf(one, side), variants.guessFor(one))),
        );
      }),
  };
}
