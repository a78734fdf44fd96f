// What a cluster fills in after an object is made, and then does not let go of. No manifest has these fields.
import { Field, type FieldPath, valueAt, withValueAt } from '../../../common/field.ts';
import { type KindId, type KubeObject, kindIdOf } from '../../../common/object.ts';

const JOB_LABELS = ['controller-uid', 'job-name'].flatMap((name) => [name, `batch.kubernetes.io/${name}`]);

const ASSIGNED: Readonly<Record<KindId, (object: KubeObject) => FieldPath[]>> = {
  PersistentVolumeClaim: (claim) => [...inSpec('volumeName', 'storageClassName'), ...volumeAnnotations(claim)],
  PersistentVolume: (volume) => [...inSpec('claimRef'), ...volumeAnnotations(volume)],
  Node: () => inSpec('podCIDR', 'podCIDRs', 'providerID'),
  'Job.batch': generatedSelector,
};

/** `object`, with what the cluster assigned to `current` wherever `object` is silent. */
export function withAssigned(object: KubeObject, current: KubeObject): KubeObject {
  return (ASSIGNED[kindIdOf(current)]?.(current) ?? [])
    .filter((path) => valueAt(object, path) === undefined)
    .reduce((result, path) => withValueAt(result, path, valueAt(current, path)), object);
}

/** A Job's selector holds its uid, and `kubectl debug` adds containers that no new Pod may have. */
const REFUSED_WHEN_NEW: typeof ASSIGNED = {
  'Job.batch': generatedSelector,
  Pod: () => inSpec('ephemeralContainers'),
};

/** A deleted object, as it can be created again. */
export function recreatable(object: KubeObject): KubeObject {
  const paths = REFUSED_WHEN_NEW[kindIdOf(object)]?.(object) ?? [];
  return paths.reduce((result, path) => withValueAt(result, path, undefined), object);
}

function inSpec(...names: string[]): FieldPath[] {
  return names.map((name) => ['spec', name]);
}

function volumeAnnotations({ metadata }: KubeObject): FieldPath[] {
  return Object.keys(metadata.annotations ?? {})
    .filter((key) => /^(pv|volume(\.beta)?)\.kubernetes\.io\//.test(key))
    .map((key) => ['metadata', 'annotations', key]);
}

function generatedSelector(job: KubeObject): FieldPath[] {
  if (Field.of(job, 'spec', 'manualSelector').value === true) return [];
  const labelsUnder = (...path: string[]): FieldPath[] => JOB_LABELS.map((key) => [...path, 'metadata', 'labels', key]);
  return [...inSpec('selector'), ...labelsUnder(), ...labelsUnder('spec', 'template')];
}
