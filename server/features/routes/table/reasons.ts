import type { Origin } from '../../../../common/field.ts';
import { describeObject, refOf } from '../../../../common/object.ts';
import { secretPresence } from '../../../model/snapshot/secret-presence.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import type { DeliveryReason } from './types.ts';

export function reasonAt(
  status: DeliveryReason['status'],
  cause: DeliveryReason['cause'],
  origin: Origin,
  message: string,
  httpStatus?: number,
): DeliveryReason {
  return { status, cause, message, object: refOf(origin.object), origin, httpStatus };
}

/** Whether a proxy can load the Secret that a field names. Only names are looked at, never a Secret's data. */
export function certificateReasons(
  snapshot: Snapshot,
  origin: Origin,
  namespace: string,
  name: string,
): DeliveryReason[] {
  const presence = secretPresence(snapshot, namespace, name);
  const subject = `Secret ${namespace}/${name}, the certificate of ${describeObject(origin.object)},`;
  switch (presence.state) {
    case 'PRESENT':
      return [];
    case 'MISSING': {
      const hint = presence.elsewhere ? ` There is one in ${presence.elsewhere}, where the proxy does not look.` : '';
      return [reasonAt('BLOCKED', 'CERTIFICATE', origin, `${subject} does not exist, so TLS cannot start.${hint}`)];
    }
    case 'FORBIDDEN':
      return [reasonAt('UNKNOWN', 'CERTIFICATE', origin, `${subject} could not be looked for: ${presence.why}.`)];
    case 'UNSEEN':
      return [reasonAt('REACHES', 'CERTIFICATE', origin, `${subject} exists.`)];
  }
}
