import { type KindId, type KubeObject, kindIdOf, type Labels } from '../../../common/object.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { type Selector, selects } from '../../model/kube/selector.ts';

export const POD_TEMPLATE_HASH = 'pod-template-hash';
export const CONTROLLER_REVISION_HASH = 'controller-revision-hash';
export const ROLLOUT_HASH = 'rollouts-pod-template-hash';

const STATEFUL_KEYS = [CONTROLLER_REVISION_HASH, 'statefulset.kubernetes.io/pod-name', 'apps.kubernetes.io/pod-index'];
const DAEMON_KEYS = [CONTROLLER_REVISION_HASH, 'pod-template-generation'];
const JOB_KEYS = [
  'batch.kubernetes.io/job-name',
  'job-name',
  'batch.kubernetes.io/controller-uid',
  'controller-uid',
  'batch.kubernetes.io/job-completion-index',
];

/** The labels that each kind's controller adds to pods. The first tells one revision, or one run, from another. */
const GENERATED_KEYS: ReadonlyMap<KindId, readonly string[]> = new Map([
  [Kind.Deployment, [POD_TEMPLATE_HASH]],
  [Kind.StatefulSet, STATEFUL_KEYS],
  [Kind.DaemonSet, DAEMON_KEYS],
  [Kind.Job, JOB_KEYS],
  [Kind.CronJob, JOB_KEYS],
  [Kind.ArgoRollout, [ROLLOUT_HASH]],
  [Kind.CloneSet, [CONTROLLER_REVISION_HASH, POD_TEMPLATE_HASH]],
  [Kind.KruiseStatefulSet, STATEFUL_KEYS],
  [Kind.KruiseDaemonSet, DAEMON_KEYS],
]);

const ALL_GENERATED_KEYS: ReadonlySet<string> = new Set([...GENERATED_KEYS.values()].flat());

/** Labels whose value changes with every change of the template. */
export const HASH_KEYS: readonly string[] = [ROLLOUT_HASH, CONTROLLER_REVISION_HASH, POD_TEMPLATE_HASH];

export function generatedKeysOf(workload: KubeObject): readonly string[] {
  return GENERATED_KEYS.get(kindIdOf(workload)) ?? [];
}

export function isGeneratedKey(key: string): boolean {
  return ALL_GENERATED_KEYS.has(key);
}

/** Whether pods made from a template with these labels could be selected: no template holds the generated keys. */
export function matchesTemplate(selector: Selector, labels: Labels): boolean {
  const written = selector.filter(({ key }) => !isGeneratedKey(key));
  return written.length > 0 && selects(written, labels);
}
