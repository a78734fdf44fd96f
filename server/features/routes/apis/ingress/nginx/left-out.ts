// What names a host and has no row in its table, with the reason.
import { Field } from '../../../../../../common/field.ts';
import { describeObject } from '../../../../../../common/object.ts';
import type { Snapshot } from '../../../../../model/snapshot/snapshot.ts';
import type { LeftOut } from '../../../table/types.ts';
import { whyUnjoined } from './canaries.ts';
import { canaryOwning, ingressesNaming } from './census.ts';
import { assignmentOf } from './controllers.ts';
import { type NginxIngress, type NginxPath, whyDropped } from './ingresses.ts';

export function leftOutAt(snapshot: Snapshot, id: string, host: string): LeftOut[] {
  return ingressesNaming(snapshot, id, host).flatMap((ingress) => {
    const whole = whyUnserved(snapshot, ingress);
    if (whole) return [whole];
    return ingress.paths
      .filter((path) => path.host === host)
      .flatMap((path) => {
        const reason = ingress.isCanary ? whyUnjoined(snapshot, id, path) : whyLostToCanary(snapshot, id, path);
        return reason ? { origin: path.field, reason } : [];
      });
  });
}

export function whyLostToCanary(snapshot: Snapshot, id: string, { upstream, ingress }: NginxPath): string | undefined {
  const canary = canaryOwning(snapshot, id, upstream);
  if (!canary) return undefined;
  const reason = `The older canary ${describeObject(canary.object)} names the same Service and port, and the controller makes no path for a canary’s backend.`;
  return canary.age === ingress.age && !canary.object.metadata.creationTimestamp
    ? `${reason} Files give no ages: the canary counts as older if both are created in the same second. If it was created later, the path is served.`
    : reason;
}

function whyUnserved(snapshot: Snapshot, ingress: NginxIngress): LeftOut | undefined {
  const ignored = assignmentOf(snapshot, ingress.object)?.ignored;
  if (ignored) return { origin: Field.of(ingress.object, 'spec'), reason: ignored };
  const refusal = whyDropped(ingress);
  return refusal && { origin: refusal.field, reason: `ingress-nginx drops the whole Ingress. ${refusal.reason}` };
}
