import { perObject } from '../../../common/collections.ts';
import { Field } from '../../../common/field.ts';
import type { KubeObject } from '../../../common/object.ts';
import { conditionOf } from '../../model/kube/conditions.ts';

/** `UNKNOWN` is a pod with no status, as in a manifest. */
export type PodState = 'READY' | 'NOT_READY' | 'PENDING' | 'TERMINATING' | 'FINISHED' | 'UNKNOWN';

export const podStateOf = perObject((pod: KubeObject): PodState => {
  const phase = Field.of(pod, 'status', 'phase').text();
  const ready = conditionOf(pod, 'Ready');
  if (phase === 'Succeeded' || phase === 'Failed') return 'FINISHED';
  if (pod.metadata.deletionTimestamp) return 'TERMINATING';
  if (ready?.status === 'True') return 'READY';
  if (phase === 'Pending') return 'PENDING';
  return phase === undefined && !ready ? 'UNKNOWN' : 'NOT_READY';
});

export function isPodReady(pod: KubeObject): boolean {
  return podStateOf(pod) === 'READY';
}

export function nodeNameOf(pod: KubeObject): string | undefined {
  return Field.of(pod, 'spec', 'nodeName').text() || undefined;
}

export function podAddressOf(pod: KubeObject): string | undefined {
  const status = Field.of(pod, 'status');
  return status.at('podIP').text() || status.at('podIPs', 0, 'ip').text() || undefined;
}

const STATE_WORDS: Readonly<Record<PodState, string>> = {
  READY: 'Ready',
  NOT_READY: 'Not ready',
  PENDING: 'Pending',
  TERMINATING: 'Terminating',
  FINISHED: 'Finished',
  UNKNOWN: 'No status',
};

/** A word or two for a table: `Ready`, `CrashLoopBackOff`, `Failed`. */
export function describePodState(pod: KubeObject): string {
  const state = podStateOf(pod);
  const status = Field.of(pod, 'status');
  if (state === 'FINISHED') return status.at('reason').text() ?? status.at('phase').text() ?? STATE_WORDS[state];
  if (state !== 'NOT_READY' && state !== 'PENDING') return STATE_WORDS[state];
  const waiting = [...status.at('initContainerStatuses').items(), ...status.at('containerStatuses').items()]
    .map((container) => container.at('state', 'waiting', 'reason').text())
    .find(Boolean);
  return waiting ?? STATE_WORDS[state];
}
