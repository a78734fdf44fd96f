import type { FieldPath } from '../../common/field.ts';
import type { KubeObject, Labels } from '../../common/object.ts';
import { withProvenance } from './provenance.ts';

interface Child {
  readonly apiVersion: string;
  readonly kind: string;
  readonly name: string;
  readonly labels?: Labels;
  readonly annotations?: Labels;
  readonly spec: unknown;
  readonly originOf: (path: FieldPath) => FieldPath;
}

/** An object as `owner`'s controller would create it: in its namespace, owned by it, and as old as it is. */
export function childOf(owner: KubeObject, { apiVersion, kind, name, spec, originOf, ...child }: Child): KubeObject {
  const { namespace, uid, creationTimestamp } = owner.metadata;
  const reference = { apiVersion: owner.apiVersion, kind: owner.kind, name: owner.metadata.name, ...(uid && { uid }) };
  const metadata = {
    name,
    namespace,
    ...(creationTimestamp && { creationTimestamp }),
    ...(child.labels && Object.keys(child.labels).length > 0 && { labels: child.labels }),
    ...(child.annotations && Object.keys(child.annotations).length > 0 && { annotations: child.annotations }),
    ownerReferences: [{ ...reference, controller: true }],
  };
  return withProvenance(
    { apiVersion, kind, metadata, spec },
    { type: 'generated', from: owner, originOf: (path) => ({ object: owner, path: originOf(path) }) },
  );
}
