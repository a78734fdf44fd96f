import { Field } from '../../../../common/field.ts';
import { sameJson } from '../../../../common/json.ts';
import { describeObject, type KubeObject, type Labels, namespaceOf } from '../../../../common/object.ts';
import { listed } from '../../../../common/text.ts';
import type { Finding } from '../../../model/findings.ts';
import { fixBySetting } from '../../../model/fixes.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { formatLabels, labelsOfSelector, selectorOfLabels, selects } from '../../../model/kube/selector.ts';
import { whyPodsMayExist } from '../../../model/snapshot/presence.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { isUnrendered } from '../../mesh/admission-rules.ts';
import { isAmbient, type MeshPod, meshPodsIn } from '../../mesh/pods.ts';
import { oldestFirst } from '../../mesh/visibility.ts';
import { whyUnread } from '../../routes/table/unread.ts';
import { topLevelWorkloadOf } from '../../workloads/ownership.ts';
import { nearMisses } from '../../workloads/selectors/near-misses.ts';
import { seesAllPods, selectTemplates } from '../../workloads/services.ts';
import { podTemplateOf } from '../../workloads/templates.ts';
import { report } from '../catalogue.ts';
import { isSelected, lacksSidecar } from '../evidence.ts';
import { WORKLOAD_ENTRY } from '../kinds.ts';

export function checkSidecarSelector(snapshot: Snapshot, sidecar: KubeObject): Finding[] {
  const [namespace, field] = [namespaceOf(sidecar), selectorField(sidecar)];
  const labels = field.textMap();
  if (meshPodsIn(snapshot, namespace).length === 0 || podsUnder(snapshot, sidecar).length > 0) return [];
  if (maySelectOthers(snapshot, namespace, labels)) return [];
  const misses = nearMisses(snapshot, namespace, selectorOfLabels(labels));
  const meant = misses
    .map(({ likely, suggestion }) => (likely && suggestion ? labelsOfSelector(suggestion) : undefined))
    .filter((it) => it !== undefined);
  return [
    report('istio/sidecar-selects-nothing', field, {
      message:
        `${describeObject(sidecar)} selects \`${formatLabels(labels)}\`, which no pod in ${namespace} has, so it applies to no request. ${misses[0]?.message ?? ''}`.trim(),
      fixes: meant.flatMap((it) =>
        fixBySetting(`Select ${formatLabels(it)}`, 'Applies the Sidecar to those pods.', [field, it]),
      ),
    }),
  ];
}

/** One with a selector simply outranks one without. */
export function checkSidecarConflicts(snapshot: Snapshot, sidecar: KubeObject): Finding[] {
  const all = oldestFirst(snapshot.list(Kind.Sidecar, namespaceOf(sidecar)));
  const labels = selectorField(sidecar).textMap();
  const isGeneral = (it: KubeObject): boolean => selectorField(it).entries().length === 0;
  const own = podsUnder(snapshot, sidecar);
  for (const older of all.slice(0, all.indexOf(sidecar)).filter((it) => isGeneral(it) === isGeneral(sidecar))) {
    const theirs = selectorField(older).textMap();
    const shared = own.filter((pod) => isSelected(selectorOfLabels(theirs), pod));
    if (shared.length === 0 && !sameJson(labels, theirs)) continue;
    return [
      report('istio/sidecar-conflict', Field.of(sidecar, 'spec'), {
        subject: older.metadata.name,
        message: `${describeObject(sidecar)} does not apply to the requests of ${describePods(snapshot, shared) || 'its pods'}: ${describeObject(older)} fits them too, and comes first by age or name. Merge the two.`,
        related: [Field.of(older, 'spec')],
      }),
    ];
  }
  return [];
}

export function checkSidecarsUsed(snapshot: Snapshot, sidecar: KubeObject): Finding[] {
  const pods = isAmbient(snapshot, namespaceOf(sidecar)) ? podsUnder(snapshot, sidecar) : [];
  if (pods.length === 0 || !pods.every((pod) => pod.proxy === 'GATEWAY' || lacksSidecar(snapshot, pod))) return [];
  const message = `${describeObject(sidecar)} does not limit the requests of ${describePods(snapshot, pods)}: the namespace is in ambient mode, and they have no sidecar.`;
  return [report('istio/sidecar-in-ambient', Field.of(sidecar, 'spec'), { message })];
}

function selectorField(sidecar: KubeObject): Field {
  return Field.of(sidecar, 'spec', 'workloadSelector', 'labels');
}

function podsUnder(snapshot: Snapshot, sidecar: KubeObject): MeshPod[] {
  const selector = selectorOfLabels(selectorField(sidecar).textMap());
  return meshPodsIn(snapshot, namespaceOf(sidecar)).filter((pod) => isSelected(selector, pod));
}

/** Pods that are still to come or are not in view, and machines. */
function maySelectOthers(snapshot: Snapshot, namespace: string, labels: Labels): boolean {
  const selector = selectorOfLabels(labels);
  const isMachine = (entry: KubeObject): boolean =>
    selects(selector, { ...Field.of(entry, 'spec', 'labels').textMap(), ...entry.metadata.labels });
  const isKnatives = (service: KubeObject): boolean =>
    selects(
      selector.filter(({ key }) => key !== 'app' && !key.includes('knative.dev/')),
      podTemplateOf(service)?.labels,
    );
  return (
    Object.values(labels).some(isUnrendered) ||
    selectTemplates(snapshot, namespace, selector).length > 0 ||
    snapshot.list(WORKLOAD_ENTRY, namespace).some(isMachine) ||
    snapshot.list(Kind.KnativeService, namespace).some(isKnatives) ||
    !seesAllPods(snapshot, namespace) ||
    (whyUnread(snapshot, WORKLOAD_ENTRY, namespace) ?? whyPodsMayExist(snapshot, namespace, Object.values(labels))) !==
      undefined
  );
}

function describePods(snapshot: Snapshot, pods: readonly MeshPod[]): string {
  return listed(
    [...new Set(pods.map(({ object }) => describeObject(topLevelWorkloadOf(snapshot, object) ?? object)))],
    'and',
    3,
  );
}
