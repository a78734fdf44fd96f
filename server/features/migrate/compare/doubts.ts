// Why two traces that end alike may not show what will happen.
import { kindIdOf } from '../../../../common/object.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { enforcesNothing } from '../../mesh/authorization/enforcer.ts';
import type { Sides } from '../../routes/compare/addresses.ts';
import type { Proviso } from '../../routes/proviso.ts';
import type { DeliveryReason } from '../../routes/table/types.ts';
import { judgedWays } from '../../routes/trace/authorization.ts';
import { deliveryBeforeAuthorization } from '../../routes/trace/delivery.ts';
import { expectedOutcome } from '../../routes/trace/provisos.ts';
import type { Trace } from '../../routes/trace/types.ts';
import type { Task } from '../task.ts';

export function doubtsAbout(sides: Sides<Snapshot>, traces: Sides<Trace>): Task[] {
  const unknown = traces.flatMap(({ endings }) => endings).filter((it) => expectedOutcome(it) === 'UNKNOWN');
  return [
    ...traces
      .flatMap(provisosOf)
      .map(({ reason, remedy, object, path }) => ({ reason, remedy, object, path, isGuard: false })),
    ...unknown.map(({ reason = 'How some requests end is not known.' }) => ({ reason, isGuard: false })),
    ...aboutDelivery(sides, traces),
  ];
}

/** An annotation has a task of its own. And what else may serve a request that no rule takes is no part of either proxy. */
function provisosOf({ unless, outcome, expected, steps: [step] }: Trace): Proviso[] {
  const isOfAnnotation = ({ object, path }: Proviso): boolean =>
    !!object && kindIdOf(object) === Kind.Ingress && path?.[0] === 'metadata';
  const isUnrouted = expectedOutcome({ outcome, expected }) === 'NO_ROUTE' && !step?.winner;
  return unless.filter((it) => !isOfAnnotation(it) && (!isUnrouted || it.onChoice));
}

function aboutDelivery(sides: Sides<Snapshot>, [before, after]: Sides<Trace>): Task[] {
  const entry = after.steps[0]?.table.entry;
  if (!entry || expectedOutcome(after) === 'NO_ROUTE') return [];
  const [was, is] = [deliveryBeforeAuthorization(sides[0], before), deliveryBeforeAuthorization(sides[1], after)];
  const isOld = ({ cause, status }: DeliveryReason): boolean =>
    cause !== 'NETWORK_POLICY' && !!was?.reasons.some((it) => it.cause === cause && it.status === status);
  const isNewlyServed = after.backends.length > 0 && before.backends.length === 0;
  const obstacles = (is?.reasons ?? []).filter(
    (it) => it.cause !== 'GUARD' && !isOld(it) && !(isNewlyServed && it.cause === 'PODS'),
  );
  // A rule that was written for nginx's pods looks as if it were meant for any proxy.
  const admitted = (is?.assumptions ?? []).filter((it) => it.startsWith(`The pods of ${entry.label} are among`));
  const isJudged = (snapshot: Snapshot, trace: Trace): boolean =>
    judgedWays(snapshot, trace).some(({ checks }) => checks.some(({ enforcer }) => !enforcesNothing(enforcer)));
  return [
    ...obstacles.map(({ message, object, origin }) => ({
      reason: message,
      object,
      path: origin?.path,
      isGuard: false,
    })),
    ...admitted.map((it) => ({
      reason: `Network policies admit only some pods to a backend, and this is not known to hold: ${it}`,
      remedy: 'Let the Gateway’s pods in, and compare again once they run.',
      isGuard: false,
    })),
    ...(isJudged(sides[0], before) || isJudged(sides[1], after)
      ? [
          {
            reason: `Istio’s authorization policies judge these requests, and may judge them differently from ${entry.label}.`,
            remedy: 'Trace the requests that matter through the Gateway.',
            isGuard: false,
          },
        ]
      : []),
  ];
}
