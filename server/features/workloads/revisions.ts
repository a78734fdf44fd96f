import { groupBy } from '../../../common/collections.ts';
import { Field } from '../../../common/field.ts';
import type { KubeObject } from '../../../common/object.ts';
import { byBytes } from '../../../common/text.ts';
import { labelValue } from '../../model/kube/selector.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { generatedKeysOf, HASH_KEYS } from './generated-keys.ts';
import { workloadDefinitionOf } from './oam/definitions.ts';
import { OamLabel } from './oam/labels.ts';
import { findController, podsOfWorkload } from './ownership.ts';

/** The pods of a workload that were made from one version of its template. */
export interface PodRevision {
  /** The label that tells revisions apart, and its value here. Absent for pods that have none. */
  readonly label: { readonly key: string; readonly value: string } | undefined;
  readonly pods: readonly KubeObject[];
}

/** The pod label that OAM names for telling a workload's revisions apart. */
export function revisionHintOf(snapshot: Snapshot, workload: KubeObject): string | undefined {
  const hints = [workload, findController(snapshot, workload)].flatMap((object) => {
    const definition = object && workloadDefinitionOf(snapshot, object);
    return [
      labelValue(object?.metadata.labels, OamLabel.uniquePod),
      definition && Field.of(definition, 'spec', 'revisionLabel').text(),
      labelValue(definition?.metadata.labels, OamLabel.uniquePod),
    ];
  });
  return hints.find(Boolean);
}

/**
 * The newest first. Pods are grouped by OAM's unique-pod label if any has it, and else by their controller's hash
 * label.
 */
export function revisionsOf(snapshot: Snapshot, workload: KubeObject): PodRevision[] {
  const pods = podsOfWorkload(snapshot, workload);
  const key = [revisionHintOf(snapshot, workload), generatedKeysOf(workload)[0], ...HASH_KEYS].find(
    (each) => each && pods.some((pod) => labelValue(pod.metadata.labels, each) !== undefined),
  );
  return [...groupBy(pods, (pod) => key && labelValue(pod.metadata.labels, key))]
    .map(([value, members]) => ({ label: key && value !== undefined ? { key, value } : undefined, pods: members }))
    .sort((a, b) => byBytes(firstCreated(b.pods), firstCreated(a.pods)));
}

function firstCreated(pods: readonly KubeObject[]): string {
  return pods.map(({ metadata }) => `${metadata.creationTimestamp ?? ''}`).sort()[0] ?? '';
}
