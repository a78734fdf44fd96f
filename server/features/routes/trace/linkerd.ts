import { Field } from '../../../../common/field.ts';
import { describeObject, type KubeObject } from '../../../../common/object.ts';
import { readLabelSelector } from '../../../model/kube/selector.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { selectorFits } from '../../network-policy/matching.ts';
import { partiesBehind, unseenBehind } from '../../network-policy/targets.ts';
import { reasonAt } from '../table/reasons.ts';
import type { DeliveryReason } from '../table/types.ts';

export const LINKERD_SERVER = 'Server.policy.linkerd.io';

/** A Linkerd Server closes its pods' port to all that no further object authorizes, and those are not modelled. */
export function linkerdReasons(
  snapshot: Snapshot,
  namespace: string,
  service: KubeObject | undefined,
): DeliveryReason[] {
  return snapshot.list(LINKERD_SERVER, namespace).flatMap((server) => {
    const read = readLabelSelector(Field.of(server, 'spec', 'podSelector'));
    const inView = service ? partiesBehind(snapshot, service) : [];
    const pods = service && inView.length === 0 ? [unseenBehind(snapshot, service)] : inView;
    const maySelect =
      !service || !('selector' in read) || pods.some(({ labels }) => selectorFits(read.selector, labels));
    const message = `${describeObject(server)} may refuse it at the backend’s pods. Whom it lets in is not modelled.`;
    return maySelect ? reasonAt('UNKNOWN', 'AUTHORIZATION', Field.of(server), message) : [];
  });
}
