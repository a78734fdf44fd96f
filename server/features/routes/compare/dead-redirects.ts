import type { Gap } from '../../../model/gap.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { networkConfig } from '../../knative/config.ts';
import { isObstacle } from '../../knative/generation.ts';
import { isControllerGenerated } from '../../knative/ownership.ts';
import { knativeClassOf } from '../apis/knative/paths.ts';
import { expectedOutcome } from '../trace/provisos.ts';
import { tryTrace } from '../trace/trace.ts';
import type { MovedClass } from './difference.ts';
import { otherServers } from './doubts.ts';
import { redirectsToHttps } from './exposure.ts';

/** Knative redirects to HTTPS whether or not the host has a certificate, so a served request may be sent nowhere. */
export function withRedirectFollowed(after: Snapshot, move: MovedClass): MovedClass {
  const url = move.after.endings[0]?.location;
  const layer = knativeLayerOf(move);
  if (!url || !layer || move.before.backends.length === 0 || !redirectsToHttps(move.after)) return move;
  const there = tryTrace(after, { ...move.request, url, gateway: undefined });
  if (!there || there.steps.length > 0 || expectedOutcome(there) !== 'NO_ROUTE') return move;
  if (otherServers(there).length === 0 && isFinal(after, layer)) {
    return { ...move, kind: 'STOPS', details: [...move.details, 'nothing serves the host over HTTPS'] };
  }
  const gap: Gap = {
    cause: 'NOT_READ',
    reason: 'Its requests are redirected to HTTPS, and nothing in view serves the host there.',
    remedy: 'Check that it gets a certificate.',
  };
  return { ...move, doubts: [...move.doubts, gap] };
}

function knativeLayerOf({ after: { steps } }: MovedClass): string | undefined {
  const [step] = steps;
  if (!step?.winner) return undefined;
  const { owner } = step.winner;
  if (step.table.entry.type === 'KNATIVE_CLASS') return knativeClassOf(owner);
  return step.table.entry.type === 'ISTIO_GATEWAY' && isControllerGenerated(owner) ? 'istio' : undefined;
}

/** Kourier and net-istio serve HTTPS only with a certificate that is named, or that Knative has issued. */
function isFinal(snapshot: Snapshot, layer: string): boolean {
  if (layer !== 'kourier' && layer !== 'istio') return false;
  const config = networkConfig(snapshot);
  return !isObstacle(config) && !config.issuesCertificates;
}
