import { Field, valueAt, withValueAt } from '../../../common/field.ts';
import { sameJson } from '../../../common/json.ts';
import {
  authoredPart,
  type KindId,
  type KubeObject,
  kindIdOf,
  LAST_APPLIED_ANNOTATION,
  type ObjectRef,
} from '../../../common/object.ts';
import { listed } from '../../../common/text.ts';
import { intentOf } from '../../model/kube/bookkeeping.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { readinessOf } from '../../model/kube/readiness.ts';
import { kindDefinedBy } from '../../model/kube/scope.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { coverageGaps } from '../coverage-gaps.ts';
import type { Backup, Cascade, Refusal, Rollout, StoreRules, Write } from '../store.ts';
import { recreatable } from './assigned.ts';
import { droppedFields } from './dropped-fields.ts';
import { sameLastApplied } from './merge.ts';

export const CLUSTER_RULES: StoreRules = {
  hasAccessControl: true,
  gaps: coverageGaps,
  dryRunWith,
  deletedWith,
  rolloutOf,
  droppedFields,
  sameLastApplied,
  backupOf: (object) => withBookkeepingOf(object, authoredPart(object)),
  restored,
};

function dryRunWith(created: readonly KubeObject[], object: ObjectRef, base: Snapshot): Refusal | undefined {
  const createdOf = (kind: KindId): KubeObject[] => created.filter((other) => kindIdOf(other) === kind);
  const { namespace } = object;
  const isMissing = namespace && base.lacks(Kind.Namespace, undefined, namespace);
  if (isMissing && !createdOf(Kind.Namespace).some(({ metadata }) => metadata.name === namespace)) {
    const reason = `The namespace ${namespace} does not exist, and the draft does not create it.`;
    return { outcome: 'REJECTED', reason };
  }
  if (!createdOf(Kind.CustomResourceDefinition).some((crd) => kindDefinedBy(crd) === kindIdOf(object)))
    return undefined;
  return { outcome: 'UNVERIFIED', reason: `The CRD of ${object.kind} is only created by this draft.` };
}

function deletedWith(object: KubeObject, base: Snapshot): Cascade | undefined {
  if (kindIdOf(object) === Kind.CustomResourceDefinition) {
    return { description: 'every object of its kind', objects: base.list(kindDefinedBy(object)) };
  }
  if (kindIdOf(object) !== Kind.Namespace) return undefined;
  const objects = base.kinds().flatMap((kind) => base.list(kind, object.metadata.name));
  return { description: 'everything in it', objects };
}

const ROLLOUT_STATES = {
  READY: 'READY',
  NOT_READY: 'FAILING',
  PENDING: 'WAITING',
  UNREPORTED: 'WAITING',
  NEVER_REPORTS: 'STORED',
} as const;

function rolloutOf(object: KubeObject, action: Write['action']): Rollout {
  if (action === 'DELETE') {
    const finalizers = ['metadata', 'spec'].flatMap((part) => Field.of(object, part, 'finalizers').texts());
    const waiting = finalizers.length > 0 ? `, and waits for the finalizer ${listed(finalizers)}` : '';
    return { state: 'WAITING', message: `It is being deleted${waiting}.` };
  }
  // Many controllers serve an Ingress without ever writing its address.
  if (kindIdOf(object) === Kind.Ingress) return { state: 'STORED' };
  const { state, message } = readinessOf(object);
  return { state: ROLLOUT_STATES[state], message: state === 'READY' ? undefined : message };
}

/** Finalizers belong to controllers, so they are put back only if the write itself changed them. */
function restored({ before, after }: Backup): KubeObject {
  const changedFinalizers = after && !sameJson(before.metadata.finalizers, after.metadata.finalizers);
  const finalizers = changedFinalizers ? (before.metadata.finalizers ?? []) : undefined;
  const object = withValueAt(intentOf(before), ['metadata', 'finalizers'], finalizers);
  return withBookkeepingOf(before, after ? object : recreatable(object));
}

/** Who owns each field, and what was last applied: the next `helm upgrade` or `kubectl apply` goes by these. */
function withBookkeepingOf(source: KubeObject, object: KubeObject): KubeObject {
  const paths = [
    ['metadata', 'managedFields'],
    ['metadata', 'annotations', LAST_APPLIED_ANNOTATION],
  ];
  return paths.reduce((result, path) => withValueAt(result, path, valueAt(source, path)), object);
}
