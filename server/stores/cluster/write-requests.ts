import { Field } from '../../../common/field.ts';
import { authoredPart, type KubeObject, LAST_APPLIED_ANNOTATION } from '../../../common/object.ts';
import { BOOKKEEPING } from '../../model/kube/bookkeeping.ts';
import type { Write } from '../store.ts';
import type { ApiRequest } from './api-client.ts';
import { FIELD_MANAGER } from './conflicts.ts';
import { pathOf, type Resource } from './discovery.ts';

/**
 * Server-side apply has no "only if absent". But it ignores a resourceVersion when it creates, and checks it when it
 * would update, and no stored object has this one.
 */
const ONLY_IF_ABSENT = '1';

export function subjectOf(write: Write): KubeObject {
  return write.action === 'DELETE' ? write.current : write.object;
}

/** Each request carries preconditions, so that it fails if the stored object is not the one that was read. */
export function requestFor(write: Write, resource: Resource, { dryRun }: { dryRun: boolean }): ApiRequest {
  const { namespace, name } = subjectOf(write).metadata;
  const path = pathOf(resource, namespace, name);
  const query = { fieldManager: FIELD_MANAGER, fieldValidation: 'Strict', dryRun: dryRun ? 'All' : undefined };
  const { apiVersion } = resource;
  if (write.action === 'CREATE') {
    const object = authoredPart(write.object);
    const body = { ...object, apiVersion, metadata: { ...object.metadata, resourceVersion: ONLY_IF_ABSENT } };
    return { method: 'PATCH', path, query, body, contentType: 'application/apply-patch+yaml' };
  }
  // Server-side apply could not remove a field that another manager owns.
  if (write.action === 'UPDATE') {
    return { method: 'PUT', path, query, body: { ...replacementFor(write.current, write.object), apiVersion } };
  }
  const { uid, resourceVersion } = write.current.metadata;
  const options = { preconditions: { uid, resourceVersion }, propagationPolicy: 'Background' };
  return { method: 'DELETE', path, body: { ...options, ...(dryRun && { dryRun: ['All'] }) } };
}

function replacementFor(current: KubeObject, edited: KubeObject): KubeObject {
  const object = authoredPart(edited);
  const { uid, resourceVersion, finalizers } = current.metadata;
  const kept = Object.entries(Field.of(current, 'metadata', 'annotations').textMap()).filter(
    ([key]) => key === LAST_APPLIED_ANNOTATION || BOOKKEEPING.test(key),
  );
  const annotations = { ...Object.fromEntries(kept), ...object.metadata.annotations };
  return {
    ...object,
    metadata: { finalizers, ...object.metadata, annotations, uid, resourceVersion },
    // Where a CRD has no status subresource, an update without the status would wipe it.
    status: current.status,
  };
}
