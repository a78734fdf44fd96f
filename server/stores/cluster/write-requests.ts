import { Field, valueAt, withValueAt } from '../../../common/field.ts';
import { authoredPart, type KubeObject, LAST_APPLIED_ANNOTATION } from '../../../common/object.ts';
import { BOOKKEEPING } from '../../model/kube/bookkeeping.ts';
import type { Write } from '../store.ts';
import type { ApiRequest } from './api-client.ts';
import { withAssigned } from './assigned.ts';
import { FIELD_MANAGER } from './conflicts.ts';
import { pathOf, type Resource } from './discovery.ts';

/**
 * Server-side apply has no "only if absent". But it ignores a resourceVersion when it creates, and checks it when it
 * would update, and no stored object has this one.
 */
const ONLY_IF_ABSENT = '1';

const LAST_APPLIED = ['metadata', 'annotations', LAST_APPLIED_ANNOTATION];

export function subjectOf(write: Write): KubeObject {
  return write.action === 'DELETE' ? write.current : write.object;
}

/** Each request carries preconditions, so that it fails if the stored object is not the one that was read. */
export function requestFor(write: Write, resource: Resource, { dryRun }: { dryRun: boolean }): ApiRequest {
  const { namespace, name } = subjectOf(write).metadata;
  const path = pathOf(resource, namespace, name);
  const query = { fieldManager: FIELD_MANAGER, fieldValidation: 'Strict', dryRun: dryRun ? 'All' : undefined };
  const { apiVersion } = resource;
  // As kubectl creates. Server-side apply would refuse what the API itself allows, such as a repeated variable.
  if (write.action === 'CREATE' && write.isVerbatim) {
    const body = withValueAt(authoredPart(write.object), LAST_APPLIED, valueAt(write.object, LAST_APPLIED));
    return { method: 'POST', path: pathOf(resource, namespace), query, body: { ...body, apiVersion } };
  }
  if (write.action === 'CREATE') {
    const object = authoredPart(write.object);
    const body = { ...object, apiVersion, metadata: { ...object.metadata, resourceVersion: ONLY_IF_ABSENT } };
    return { method: 'PATCH', path, query, body, contentType: 'application/apply-patch+yaml' };
  }
  // Server-side apply could not remove a field that another manager owns.
  if (write.action === 'UPDATE') {
    const body = withValueAt(replacementFor(write.current, write.object), LAST_APPLIED, lastAppliedAfter(write));
    return { method: 'PUT', path, query, body: { ...body, apiVersion } };
  }
  const { uid, resourceVersion } = write.current.metadata;
  const options = { preconditions: { uid, resourceVersion }, propagationPolicy: 'Background' };
  return { method: 'DELETE', path, body: { ...options, ...(dryRun && { dryRun: ['All'] }) } };
}

/**
 * Gives the fields of `stored` back to those who had them in `original`. It takes a request of its own, since the
 * server hands every field that a request changes to its sender.
 */
export function ownershipRequest(stored: KubeObject, original: KubeObject, resource: Resource): ApiRequest {
  const entriesOf = (object: KubeObject): Field[] => Field.of(object, 'metadata', 'managedFields').items();
  const isOfStatus = (entry: Field): boolean => entry.at('subresource').text() === 'status';
  const returned = entriesOf(original).filter((entry) => !isOfStatus(entry));
  const replaced = new Set([FIELD_MANAGER, ...returned.map((entry) => entry.at('manager').text())]);
  const kept = entriesOf(stored).filter((entry) => isOfStatus(entry) || !replaced.has(entry.at('manager').text()));
  const body = withValueAt(
    stored,
    ['metadata', 'managedFields'],
    [...returned, ...kept].map(({ value }) => value),
  );
  const path = pathOf(resource, stored.metadata.namespace, stored.metadata.name);
  return { method: 'PUT', path, query: { fieldManager: FIELD_MANAGER }, body };
}

/** A backup from an earlier release has neither the annotation nor managedFields, so its silence says nothing. */
function lastAppliedAfter({ object, current, isVerbatim }: Extract<Write, { action: 'UPDATE' }>): unknown {
  const own = valueAt(object, LAST_APPLIED);
  return isVerbatim && (own !== undefined || object.metadata.managedFields) ? own : valueAt(current, LAST_APPLIED);
}

function replacementFor(current: KubeObject, edited: KubeObject): KubeObject {
  const object = withAssigned(authoredPart(edited), current);
  const { uid, resourceVersion, finalizers } = current.metadata;
  const kept = Object.entries(Field.of(current, 'metadata', 'annotations').textMap()).filter(([key]) =>
    BOOKKEEPING.test(key),
  );
  const annotations = { ...Object.fromEntries(kept), ...object.metadata.annotations };
  return {
    ...object,
    metadata: { finalizers, ...object.metadata, annotations, uid, resourceVersion },
    // Where a CRD has no status subresource, an update without the status would wipe it.
    status: current.status,
  };
}
