import { type KindId, kindIdOf, type ObjectRef, refOf } from '../../common/object.ts';
import { Kind } from '../model/kube/kinds.ts';
import { kindDefinedBy } from '../model/kube/scope.ts';
import type { Snapshot } from '../model/snapshot/snapshot.ts';
import type { ObjectChange } from './change.ts';

/** A cluster tries each write alone. This corrects its verdicts for what the rest of the draft creates. */
export function withDependencies(base: Snapshot, changes: readonly ObjectChange[]): ObjectChange[] {
  const created = (kind: KindId): ObjectChange[] =>
    changes.filter(({ action, object }) => action === 'CREATE' && kindIdOf(object) === kind);
  const namespaces = new Set(created(Kind.Namespace).map(({ object }) => object.name));
  const kinds = new Set(created(Kind.CustomResourceDefinition).map(({ wanted }) => wanted && kindDefinedBy(wanted)));
  return changes.map((change) => {
    const { action, object, verdict } = change;
    if (action !== 'CREATE' || verdict === 'ACCEPTED') return change;
    const { namespace } = object;
    if (namespace && !namespaces.has(namespace) && base.lacks(Kind.Namespace, undefined, namespace)) {
      return {
        ...change,
        verdict: 'REJECTED',
        reason: `The namespace ${namespace} does not exist, and the draft does not create it.`,
      };
    }
    if (!kinds.has(kindIdOf(object))) return change;
    return { ...change, verdict: 'UNVERIFIED', reason: `The CRD of ${object.kind} is only created by this draft.` };
  });
}

/** What a cluster deletes together with a namespace or a CRD. */
export function deletedAlong(base: Snapshot, changes: readonly ObjectChange[]): ObjectRef[] {
  return changes
    .flatMap(({ action, current }) => {
      if (action !== 'DELETE' || !current) return [];
      if (kindIdOf(current) === Kind.CustomResourceDefinition) return base.list(kindDefinedBy(current));
      return kindIdOf(current) === Kind.Namespace
        ? base.kinds().flatMap((kind) => base.list(kind, current.metadata.name))
        : [];
    })
    .map(refOf);
}
