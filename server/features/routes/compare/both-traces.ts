import { type Endpoint, endpointOf } from '../../../../common/endpoint.ts';
import { describeObject, type KubeObject, refOf } from '../../../../common/object.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { topLevelWorkloads } from '../../workloads/ownership.ts';
import { formerCallerOf } from '../lookup/former-callers.ts';
import type { TraceRequest } from '../request.ts';
import { tryTrace } from '../trace/trace.ts';
import type { Trace } from '../trace/types.ts';
import type { Sides } from './addresses.ts';

/** Before the change, a new workload's request is sent by the one whose calls it takes on. */
export function tracesOf(sides: Sides<Snapshot>, request: TraceRequest): Sides<Trace> | undefined {
  const former = standInFor(sides, request.from);
  const before = tryTrace(sides[0], former ? { ...request, from: endpointOf(former) } : request);
  const after = tryTrace(sides[1], request);
  return before && after && [before, after];
}

/** A clause, where the two traces of a request have different callers. */
export function describeStandIn(sides: Sides<Snapshot>, { from }: TraceRequest): string[] {
  const former = standInFor(sides, from);
  return former ? [`the caller is new, and is taken to call as ${describeObject(former)} did`] : [];
}

function standInFor(sides: Sides<Snapshot>, from: Endpoint | undefined): KubeObject | undefined {
  const caller = topLevelWorkloads(sides[1], from?.namespace ?? '').find(
    ({ kind, metadata }) => kind === from?.kind && metadata.name === from.name,
  );
  return caller && !sides[0].find(refOf(caller)) ? formerCallerOf(sides, caller) : undefined;
}
