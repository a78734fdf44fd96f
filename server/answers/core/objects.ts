import { Field } from '../../../common/field.ts';
import { authoredPart, kindIdOf, type ObjectRef } from '../../../common/object.ts';
import { sortedUnique } from '../../../common/text.ts';
import { digestOf } from '../../model/digest.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { kindDefinedBy } from '../../model/kube/scope.ts';
import { maskSecrets } from '../../model/secrets/secrets.ts';
import { derive } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';

/** A folder need not hold the Namespace objects, and a user may not be allowed to list them. */
export const namespacesOf: (snapshot: Snapshot) => readonly string[] = derive((snapshot) =>
  sortedUnique([
    ...snapshot.list(Kind.Namespace).map(({ metadata }) => metadata.name),
    ...snapshot.kinds().flatMap((kind) => snapshot.namespacesWith(kind)),
  ]).filter(Boolean),
);

export function crdSchemaOf(snapshot: Snapshot, type: Pick<ObjectRef, 'apiVersion' | 'kind'>): unknown {
  const crd = snapshot.list(Kind.CustomResourceDefinition).find((each) => kindDefinedBy(each) === kindIdOf(type));
  const versions = crd ? Field.of(crd, 'spec', 'versions').items() : [];
  const version = versions.find((each) => type.apiVersion.endsWith(`/${each.at('name').text()}`));
  return version?.at('schema', 'openAPIV3Schema').value;
}

const KINDS_BEHIND_A_DESIGN = [
  Kind.RouteDesign,
  Kind.KnativeIngress,
  Kind.VirtualService,
  Kind.HttpRoute,
  Kind.Ingress,
];

/** Changes when someone edits, creates or deletes the object. Secrets are left out, as a digest can be guessed at. */
export function versionOf(snapshot: Snapshot, ref: ObjectRef): string {
  const kinds = kindIdOf(ref) === Kind.RouteDesign ? KINDS_BEHIND_A_DESIGN : [kindIdOf(ref)];
  const stored = kinds.flatMap((kind) => snapshot.get(kind, ref.namespace, ref.name) ?? []);
  return digestOf(stored.map((object) => maskSecrets(authoredPart(object))));
}
