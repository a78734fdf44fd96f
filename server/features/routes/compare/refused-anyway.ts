// A way that is cut or mended, as by a TLS mode, matters only to the requests that Istio's policies let through.
import type { Budget } from '../../../model/budget.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import type { TraceRequest } from '../request.ts';
import { judgedWays, refusedAt } from '../trace/authorization.ts';
import type { Address, Sides } from './addresses.ts';
import { tracesOf } from './both-traces.ts';
import { differenceOf, type MovedClass } from './difference.ts';
import type { RequestClass } from './examples.ts';
import { judgedClass } from './judged-class.ts';

const MAX_TRIES = 5;

/** The move, with an example that passes the policies if one is found. Undefined if they refuse the whole class. */
export function pastPolicies(
  sides: Sides<Snapshot>,
  address: Address,
  requests: RequestClass,
  move: MovedClass,
  budget: Budget,
): MovedClass | undefined {
  const { kind, from, to, request, before, after } = move;
  const [oldRoot, newRoot] = [before.steps[0], after.steps[0]];
  if ((kind !== 'STOPS' && kind !== 'STARTS') || from !== to || !oldRoot || !newRoot) return move;
  const open = kind === 'STOPS' ? 0 : 1;
  if (!judgedWays(sides[open], open ? after : before).every(refusedAt)) return move;

  const { variants, isComplete, forEach } = judgedClass(sides, address, requests, request, [oldRoot, newRoot], budget);
  const passing: TraceRequest[] = [];
  forEach((one, judged) => {
    if (!judged(open).every(refusedAt)) passing.push(variants.exampleOf(one));
  });
  if (passing.length === 0) return isComplete && !budget.exhausted ? undefined : move;
  for (const sent of passing.slice(0, MAX_TRIES)) {
    const example = {
      ...(request.gateway && !sent.from?.name && { gateway: request.gateway }),
      ...(request.from && { from: request.from }),
      ...sent,
    };
    const traces = tracesOf(sides, example);
    const difference = traces && differenceOf(sides, traces);
    if (traces && difference?.kind === kind && !judgedWays(sides[open], traces[open]).every(refusedAt))
      return { ...move, ...difference, request: example, before: traces[0], after: traces[1] };
  }
  return move;
}
