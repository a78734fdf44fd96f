import { without } from '../../../common/collections.ts';
import type { KindId, KubeObject } from '../../../common/object.ts';
import { regionOf } from './regions.ts';
import type { Snapshot } from './snapshot.ts';

export interface ChangedObjects {
  /** As they were: removed or replaced since. */
  readonly gone: readonly KubeObject[];
  /** As they are: added or replaced since. */
  readonly come: readonly KubeObject[];
}

/** By identity, which Snapshots share for all that an edit leaves alone. Only namespaces that differ are listed. */
export function changedObjects(before: Snapshot, after: Snapshot, kinds: readonly KindId[]): ChangedObjects {
  const regions = after.regionsChangedSince(before);
  const lists = kinds.flatMap((kind) => {
    if (!regions.has(regionOf(kind))) return [];
    const [was, is] = [before.namespacesWith(kind), after.namespacesWith(kind)];
    return (was === is ? is : [...new Set([...was, ...is])])
      .filter((namespace) => regions.has(regionOf(kind, namespace)))
      .map((namespace) => ({ old: before.list(kind, namespace), now: after.list(kind, namespace) }));
  });
  return {
    gone: lists.flatMap(({ old, now }) => without(old, now)),
    come: lists.flatMap(({ old, now }) => without(now, old)),
  };
}
