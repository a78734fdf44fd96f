// What the guards on a request's way mean for its delivery.
import { capitalised } from '../../../../common/text.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { lacksEndpoints } from '../table/backing.ts';
import { ANY_CALLER, GUARD_WORDS } from '../table/interceptor.ts';
import { reasonAt } from '../table/reasons.ts';
import type { DeliveryReason, Row } from '../table/types.ts';
import { resolveBackend } from './backends.ts';
import type { Ending } from './types.ts';

export function guardsOf({ interceptors }: Ending): DeliveryReason[] {
  return interceptors.flatMap(({ name, guard, opaque, origin, refuses, isUndecided }) => {
    if (refuses) {
      const subject = refuses === ANY_CALLER ? 'From any address, the request' : `The address ${refuses}`;
      return reasonAt('BLOCKED', 'GUARD', origin, `${subject} is refused, by ${name}.`, 403);
    }
    if (isUndecided)
      return reasonAt('UNKNOWN', 'GUARD', origin, `${capitalised(name)} decides by something that is not modelled.`);
    return guard && !opaque
      ? reasonAt('CONDITIONAL', 'GUARD', origin, `${capitalised(GUARD_WORDS[guard])} is required, by ${name}.`)
      : [];
  });
}

/** The guards that let nobody through, since the Service that they ask cannot answer. */
export function silentGuardsAt(snapshot: Snapshot, { interceptors = [] }: Row): DeliveryReason[] {
  return interceptors.flatMap(({ name, asks = [] }) =>
    asks.flatMap((ref) => {
      const fact = `${capitalised(name)} gets no answer, so it lets no request through.`;
      const resolution = resolveBackend(snapshot, ref, { port: undefined });
      if (resolution.state === 'unusable')
        return reasonAt('BLOCKED', 'GUARD', ref.origin, `${fact} ${resolution.reason}`);
      if (resolution.state !== 'backend') return [];
      const { namespace, service } = resolution.backend;
      return lacksEndpoints(snapshot, namespace, service)
        ? reasonAt('BLOCKED', 'PODS', ref.origin, `${fact} Service ${namespace}/${service} has no ready endpoint.`)
        : [];
    }),
  );
}
