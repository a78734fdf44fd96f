import { indexingRoutes } from '../../features/routes/lookup/route-index.ts';
import type { TraceRequest } from '../../features/routes/request.ts';
import { type Trace, traceRequest } from '../../features/routes/trace/trace.ts';
import { Pacer } from '../../model/pacer.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';

/** The first trace after a start has every route read for the index. Other requests are served meanwhile. */
export async function pacedTrace(snapshot: Snapshot, request: TraceRequest, signal?: AbortSignal): Promise<Trace> {
  await new Pacer(signal).run(indexingRoutes(snapshot));
  return traceRequest(snapshot, request);
}
