import { authoredPart, type KubeObject } from '../../../common/object.ts';

/** Annotations written by the cluster, so a manifest that lacks them does not mean to remove them. */
export const BOOKKEEPING =
  /^(deployment\.kubernetes\.io\/|deprecated\.daemonset\.template\.generation$|\w+\.knative\.dev\/(creator|lastModifier)$)/;

/** Without what controllers write into the metadata of objects that are not theirs. */
export function intentOf(object: KubeObject): KubeObject {
  const authored = authoredPart(object);
  const { finalizers, deletionTimestamp, deletionGracePeriodSeconds, annotations, ...metadata } = authored.metadata;
  const kept = Object.entries(annotations ?? {}).filter(([key]) => !BOOKKEEPING.test(key));
  return { ...authored, metadata: kept.length > 0 ? { ...metadata, annotations: Object.fromEntries(kept) } : metadata };
}
