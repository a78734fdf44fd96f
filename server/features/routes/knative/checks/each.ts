import { derive } from '../../../../model/derive.ts';
import type { Check, Finding } from '../../../../model/findings.ts';
import type { KindId, KubeObject } from '../../../../model/object.ts';
import type { Snapshot } from '../../../../model/snapshot.ts';
import { isControllerGenerated } from '../ownership.ts';

export type ObjectCheck = (snapshot: Snapshot, object: KubeObject) => Iterable<Finding>;

/** Runs checks on each object of some kinds that no controller made, remembering the result by namespace. */
export function onEachAuthored(kinds: readonly KindId[], checks: readonly ObjectCheck[]): Check {
  const inNamespace = derive((snapshot: Snapshot, kind: KindId, namespace: string) =>
    snapshot
      .list(kind, namespace)
      .filter((object) => !isControllerGenerated(object))
      .flatMap((object) => checks.flatMap((check) => [...check(snapshot, object)])),
  );
  return (snapshot) =>
    kinds.flatMap((kind) =>
      snapshot.namespacesWith(kind).flatMap((namespace) => inNamespace(snapshot, kind, namespace)),
    );
}
