import { derive } from '../../model/derive.ts';
import { bearingOf } from '../../model/known-kinds.ts';
import type { KubeObject } from '../../model/object.ts';
import type { Snapshot } from '../../model/snapshot.ts';

/** The objects in view whose kind is neither analysed nor known to be harmless. */
export const notAnalysedObjects: (snapshot: Snapshot) => readonly KubeObject[] = derive((snapshot) =>
  snapshot
    .kinds()
    .filter((kind) => ['NOT_MODELLED', 'UNKNOWN'].includes(bearingOf(kind)))
    .flatMap((kind) => snapshot.list(kind)),
);
