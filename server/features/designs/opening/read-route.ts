import type { Field } from '../../../../common/field.ts';
import type { KubeObject } from '../../../../common/object.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import type { TargetName } from '../schema.ts';
import { openHttpRoute } from './gateway-api.ts';
import { openIngress } from './ingress.ts';
import { openVirtualService } from './istio.ts';
import { openKnativeIngress } from './knative.ts';
import { type Opening, Reader } from './reader.ts';

const OPENERS: Readonly<Record<TargetName, (reader: Reader) => Opening>> = {
  knative: openKnativeIngress,
  istio: openVirtualService,
  'gateway-api': openHttpRoute,
  ingress: openIngress,
};

/** The design that a route object's own fields amount to, and the fields that the design leaves out. */
export function readRoute(snapshot: Snapshot, object: KubeObject, target: TargetName): Opening & { kept: Field[] } {
  const reader = new Reader(snapshot, object);
  return { ...OPENERS[target](reader), kept: reader.kept() };
}
