import { authoredPart, kindIdOf, type ObjectRef } from '../../../common/object.ts';
import { digestOf } from '../../model/digest.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { maskSecrets } from '../../model/secrets/secrets.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';

/** A design is stored as the route objects that it compiles to, under the same name. */
const KINDS_BEHIND_A_DESIGN = [
  Kind.RouteDesign,
  Kind.KnativeIngress,
  Kind.VirtualService,
  Kind.HttpRoute,
  Kind.Ingress,
];

/** Changes when the object is edited, created or deleted. It omits secrets, as a digest lets guesses be tested. */
export function versionOf(snapshot: Snapshot, ref: ObjectRef): string {
  const kinds = kindIdOf(ref) === Kind.RouteDesign ? KINDS_BEHIND_A_DESIGN : [kindIdOf(ref)];
  const stored = kinds.flatMap((kind) => snapshot.get(kind, ref.namespace, ref.name) ?? []);
  return digestOf(stored.map((object) => maskSecrets(authoredPart(object))));
}
