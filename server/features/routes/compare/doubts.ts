import { describeObject, refOf } from '../../../../common/object.ts';
import type { Gap } from '../../../model/gap.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { isNetworkComponent } from '../../workloads/network-components.ts';
import { reachOf } from '../../workloads/services.ts';
import { describeRequest, type TraceRequest } from '../request.ts';
import type { Interceptor } from '../table/interceptor.ts';
import type { Delivery } from '../trace/delivery.ts';
import { expectedOutcome, gapOf } from '../trace/provisos.ts';
import type { Trace } from '../trace/types.ts';
import type { Sides } from './addresses.ts';
import type { MoveKind } from './difference.ts';
import { describeInterception, type Interception, isUnderstood } from './interception.ts';

/** Two traces of one request, with what has been worked out about them. */
export interface TracePair {
  readonly traces: Sides<Trace>;
  readonly deliveries: Sides<Delivery | undefined>;
  readonly interception: Interception;
}

/** Why a request that moves may fare otherwise than its traces say. What is unknown alike on both sides is no reason. */
export function doubtsAboutMove(stored: Snapshot, kind: MoveKind, pair: TracePair): Gap[] {
  const [before, after] = pair.traces;
  const open = pair.traces.flatMap(({ endings }) => endings).find((ending) => expectedOutcome(ending) === 'UNKNOWN');
  if (open) return [doubtAbout(after.request, open.reason)];
  if (kind === 'STARTS' || kind === 'STOPS') return [];
  const [was, is] = pair.traces.map(({ unless }) => unless.filter(({ onChoice }) => onChoice));
  const unsettled = [...(is ?? []), ...(was ?? [])].find(
    ({ reason }) => ![was, is].every((side) => side?.some((it) => it.reason === reason)),
  );
  return [
    ...(unsettled ? [doubtFrom(after.request, unsettled)] : []),
    ...[before, after].flatMap(otherServers).map(gapOf),
    ...interceptionGaps(pair.interception),
    ...deliveryGaps(pair),
    ...skippedProxies(stored, pair.traces),
  ];
}

/** Why two traces that end alike do not show that their whole class of request does. */
export function doubtAboutSameness(traces: Sides<Trace>): Gap | undefined {
  const open = traces.flatMap(({ endings }) => endings).find((ending) => expectedOutcome(ending) === 'UNKNOWN');
  const cause = open ?? traces.flatMap(({ unless }) => unless).findLast(({ onChoice }) => onChoice);
  return cause?.reason ? doubtFrom(traces[1].request, cause) : undefined;
}

function doubtFrom(request: TraceRequest, { reason, onHost }: { reason?: string | undefined; onHost?: boolean }): Gap {
  return onHost
    ? { cause: 'NOT_MODELLED', reason: `What the change does to its requests is not known. ${reason}` }
    : doubtAbout(request, reason);
}

export function doubtAbout(
  request: TraceRequest,
  reason = 'They depend on a rewrite or a condition that cannot be compared.',
): Gap {
  return {
    cause: 'NOT_MODELLED',
    reason: `The rules for requests like ${describeRequest(request)} change, to an effect that is not known. ${reason}`,
  };
}

/** What may well serve a request that no rule in view takes. */
export function otherServers({ endings }: Trace): Trace['unless'] {
  return endings
    .filter((ending) => expectedOutcome(ending) === 'NO_ROUTE')
    .flatMap(({ unless }) => unless.filter(({ mayServe }) => mayServe));
}

/** A redirect to HTTPS that comes is understood too. Any other change is not. */
function interceptionGaps(interception: Interception): Gap[] {
  const isOpen = (it: Interceptor): boolean => !isUnderstood(interception, it) && it.guard !== 'HTTPS_REDIRECT';
  const changed = { gained: interception.gained.filter(isOpen), lost: interception.lost.filter(isOpen) };
  const [first] = [...changed.gained, ...changed.lost];
  if (!first) return [];
  const reason = `What its requests meet on their way changes, and is not modelled: ${describeInterception(changed).join('; ')}.`;
  return [{ cause: 'NOT_MODELLED', reason, object: refOf(first.origin.object), path: first.origin.path }];
}

/** Only for a request that was forwarded before too: one that is newly served can lose nothing. */
function deliveryGaps({ traces: [was], deliveries: [before, after] }: TracePair): Gap[] {
  const known = new Set(before?.reasons.map(({ message }) => message));
  return (was.backends.length > 0 ? (after?.reasons ?? []) : [])
    .filter(({ status, message }) => status === 'UNKNOWN' && !known.has(message))
    .map(({ message, object }) => ({
      cause: 'NOT_MODELLED',
      reason: `Its requests may not arrive. ${message}`,
      object,
    }));
}

/** A backend such as oauth2-proxy guards whatever it passes requests on to. */
function skippedProxies(stored: Snapshot, [was, is]: Sides<Trace>): Gap[] {
  return was.backends
    .filter(
      (old) => !is.backends.some(({ namespace, service }) => namespace === old.namespace && service === old.service),
    )
    .flatMap(({ namespace, service }) => stored.get(Kind.Service, namespace, service) ?? [])
    .filter((service) =>
      [service, ...reachOf(stored, service).map(({ workload }) => workload)].some(isNetworkComponent),
    )
    .map((service) => ({
      cause: 'NOT_MODELLED',
      reason: `Its requests no longer pass ${describeObject(service)}, a proxy whose rules are not modelled.`,
      remedy: 'Check that it was no login or other guard.',
      object: refOf(service),
    }));
}
