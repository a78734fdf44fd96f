import type { KubeObject } from '../../../common/object.ts';

const trimmed = new WeakSet<KubeObject>();

/** Says that authored fields were dropped to save memory. Writing such an object back would delete them. */
export function markTrimmed(object: KubeObject): KubeObject {
  trimmed.add(object);
  return object;
}

export function isTrimmed(object: KubeObject): boolean {
  return trimmed.has(object);
}
