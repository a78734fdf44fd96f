import { describeObject, type KubeObject, type Labels, namespaceOf } from '../../../../common/object.ts';
import { byBytes, listed } from '../../../../common/text.ts';
import { labelValue, selectorOfLabels, selects } from '../../../model/kube/selector.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { isGeneratedKey } from '../generated-keys.ts';
import { selectPods } from '../label-index.ts';
import { predictedWorkloads } from '../oam/applications.ts';
import { OamLabel } from '../oam/labels.ts';
import { podsOfWorkload, templateOfWorkload, workloadByPodIn } from '../ownership.ts';
import { revisionHintOf } from '../revisions.ts';
import { templateIndexIn } from '../services.ts';
import { podTemplateOf } from '../templates.ts';
import { workloadSelectorOf } from '../workload-kinds.ts';

export type LabelChoice = { readonly labels: Labels } | { readonly obstacle: string };

/** Keys whose values follow a release, so that a rollout may well change them. */
const RELEASE_KEY = /(^|[./_-])(version|chart|revision|hash|checksum|commit|sha|build|timestamp|date)($|[._-])/i;

type Label = [key: string, value: string];

/** Labels that all of a workload's pods have and will keep through a rollout, and that no other pod has together. */
export function chooseLabels(snapshot: Snapshot, workload: KubeObject): LabelChoice {
  const { fixed, spare } = lastingLabels(snapshot, workload);
  const chosen = fixed.length > 0 ? fixed : spare.splice(0, 1);
  if (chosen.length === 0) return { obstacle: 'Its pod template has no label that would outlast a rollout. Add one.' };
  const strangersWith = (...more: Label[]): KubeObject[] =>
    strangersMatching(snapshot, workload, Object.fromEntries([...chosen, ...more]));
  for (let strangers = strangersWith(); strangers.length > 0; strangers = strangersWith()) {
    const [best] = spare
      .map((label) => ({ label, left: strangersWith(label).length }))
      .filter(({ left }) => left < strangers.length)
      .sort((a, b) => a.left - b.left);
    if (!best) {
      const others = listed(strangers.map(describeObject), 'and', 3);
      return { obstacle: `No lasting label tells its pods from ${others}. Add one to its pod template first.` };
    }
    chosen.push(best.label);
  }
  return { labels: Object.fromEntries(chosen) };
}

/** `fixed` are those that the workload's own selector demands, and so cannot change. */
function lastingLabels(snapshot: Snapshot, workload: KubeObject): { fixed: Label[]; spare: Label[] } {
  const read = workloadSelectorOf(workload);
  const demanded = (read && 'selector' in read ? read.selector : [])
    .filter(({ operator, values }) => operator === 'In' && values.length === 1)
    .map(({ key }) => key);
  const pods = podsOfWorkload(snapshot, workload);
  const releaseKeys = [revisionHintOf(snapshot, workload), OamLabel.applicationRevision];
  const common = Object.entries(templateOfWorkload(snapshot, workload)?.labels ?? {})
    .filter(([key]) => !isGeneratedKey(key))
    .filter(([key, value]) => pods.every((pod) => labelValue(pod.metadata.labels, key) === value))
    .sort(([a], [b]) => byBytes(a, b));
  return {
    fixed: common.filter(([key]) => demanded.includes(key)),
    spare: common.filter(([key]) => !demanded.includes(key) && !RELEASE_KEY.test(key) && !releaseKeys.includes(key)),
  };
}

/** The other workloads, and the pods of none, that these labels would select now or when they next make a pod. */
function strangersMatching(snapshot: Snapshot, workload: KubeObject, labels: Labels): KubeObject[] {
  const namespace = namespaceOf(workload);
  const selector = selectorOfLabels(labels);
  const workloadByPod = workloadByPodIn(snapshot, namespace);
  const own = templateOfWorkload(snapshot, workload);
  const matched = new Set([
    ...selectPods(snapshot, namespace, selector).map((pod) => workloadByPod.get(pod) ?? pod),
    ...templateIndexIn(snapshot, namespace)
      .select(selector)
      .flatMap((owner) => (owner.template === own ? [] : owner.workload)),
    ...predictedWorkloads(snapshot, namespace).filter((each) => selects(selector, podTemplateOf(each)?.labels)),
  ]);
  matched.delete(workload);
  return [...matched];
}
