// What is kept of an object in memory. Editors and fixes build replacements from Snapshot objects, so the spec and
// metadata of anything that people edit stay whole.

import { Field, type FieldPath, valueAt, withValueAt } from '../../../common/field.ts';
import {
  controllerOf,
  isRecord,
  type JsonRecord,
  type KindId,
  type KubeObject,
  kindIdOf,
  LAST_APPLIED_ANNOTATION,
} from '../../../common/object.ts';
import { isNginxConfigMap } from '../../features/routes/apis/ingress/nginx/settings.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { markTrimmed } from '../../model/snapshot/trimmed.ts';
import { withoutCredentials } from './inline-credentials.ts';
import { definesKindOfInterest } from './interests.ts';

const TRIMMERS: Readonly<Record<KindId, (object: KubeObject) => KubeObject>> = {
  [Kind.Pod]: trimPod,
  [Kind.ReplicaSet]: (set) => (controllerOf(set) ? trimPodSpec(set, ['spec', 'template', 'spec']) : set),
  [Kind.ControllerRevision]: (revision) => (isOwnedByOam(revision) ? revision : omit(revision, 'data')),
  [Kind.Node]: (node) =>
    update(node, ['status'], (status) => omit(status, 'images', 'volumesAttached', 'volumesInUse')),
  [Kind.ConfigMap]: (map) => (isConfiguration(map) || isNginxConfigMap(map) ? map : omit(map, 'data', 'binaryData')),
  [Kind.Secret]: trimSecret,
  [Kind.CustomResourceDefinition]: (crd) =>
    definesKindOfInterest(crd) ? crd : updateEach(crd, ['spec', 'versions'], (version) => omit(version, 'schema')),
};

export function trim(object: KubeObject): KubeObject {
  const lean = updateEach(withoutLastApplied(object), ['metadata', 'managedFields'], (entry) =>
    pick(entry, 'manager', 'operation', 'subresource', 'time'),
  );
  const trimmed = TRIMMERS[kindIdOf(object)]?.(lean) ?? withoutCredentials(lean);
  // A Node loses only parts of its status, so it can still be edited.
  return trimmed === lean || kindIdOf(object) === Kind.Node ? trimmed : markTrimmed(trimmed);
}

/** For a Secret that is read by its metadata alone. Annotations go too, as tools keep copies of the data in them. */
export function trimToMetadata({ apiVersion, kind, metadata }: KubeObject): KubeObject {
  return markTrimmed({ apiVersion, kind, metadata: omit(metadata, 'annotations', 'managedFields') });
}

function withoutLastApplied(object: KubeObject): KubeObject {
  const { [LAST_APPLIED_ANNOTATION]: lastApplied, ...others } = object.metadata.annotations ?? {};
  if (lastApplied === undefined) return object;
  return withValueAt(object, ['metadata', 'annotations'], Object.keys(others).length > 0 ? others : undefined);
}

function trimPod(pod: KubeObject): KubeObject {
  const lean = trimPodSpec({ ...pod, metadata: omit(pod.metadata, 'managedFields') }, ['spec']);
  return update(lean, ['status'], (status) =>
    ['containerStatuses', 'initContainerStatuses'].reduce(
      (trimmed, list) =>
        updateEach(trimmed, [list], (container) =>
          pick(container, 'name', 'ready', 'started', 'restartCount', 'state', 'lastState', 'image'),
        ),
      status,
    ),
  );
}

function trimPodSpec(object: KubeObject, path: FieldPath): KubeObject {
  return update(object, path, (spec) =>
    ['containers', 'initContainers'].reduce(
      (trimmed, list) => updateEach(trimmed, [list], trimContainer),
      omit(spec, 'volumes', 'affinity', 'tolerations', 'topologySpreadConstraints', 'ephemeralContainers'),
    ),
  );
}

/**
 * Of the environment, which may hold anything, only what Knative's SinkBinding sets. Of the arguments, only the one
 * that tells Istio's gateways from its sidecars.
 */
function trimContainer(container: JsonRecord): JsonRecord {
  const variables: unknown[] = Array.isArray(container.env) ? container.env : [];
  const env = variables.filter((variable) => `${valueAt(variable, ['name'])}`.startsWith('K_'));
  const isGateway =
    container.name === 'istio-proxy' && Array.isArray(container.args) && container.args.includes('router');
  return {
    ...pick(container, 'name', 'image', 'ports', 'restartPolicy'),
    ...(env.length > 0 && { env }),
    ...(isGateway && { args: ['router'] }),
  };
}

function trimSecret(secret: KubeObject): KubeObject {
  return Field.of(secret, 'type').text() === 'kubernetes.io/basic-auth' ? secret : omit(secret, 'data');
}

/** Knative's maps, in whichever namespace it was installed, those that tell how DNS is set up, and Istio's mesh. */
function isConfiguration({ metadata: { namespace, name } }: KubeObject): boolean {
  if (namespace === 'istio-system' && name === 'istio') return true;
  return name.startsWith('config-') || (namespace === 'kube-system' && /^(kubelet-config|coredns)/.test(name));
}

function isOwnedByOam({ metadata }: KubeObject): boolean {
  return metadata.ownerReferences?.some(({ apiVersion }) => apiVersion.startsWith('core.oam.dev/')) ?? false;
}

function update<Root>(root: Root, path: FieldPath, change: (record: JsonRecord) => JsonRecord): Root {
  const value = valueAt(root, path);
  return isRecord(value) ? withValueAt(root, path, change(value)) : root;
}

function updateEach<Root>(root: Root, path: FieldPath, change: (record: JsonRecord) => JsonRecord): Root {
  const items = valueAt(root, path);
  return Array.isArray(items) ? withValueAt(root, path, items.filter(isRecord).map(change)) : root;
}

function pick(record: JsonRecord, ...keys: string[]): JsonRecord {
  const picked: Record<string, unknown> = {};
  for (const key of keys) if (key in record) picked[key] = record[key];
  return picked;
}

function omit<Shape extends JsonRecord>(record: Shape, ...keys: string[]): Shape {
  return pick(record, ...Object.keys(record).filter((key) => !keys.includes(key))) as Shape;
}
