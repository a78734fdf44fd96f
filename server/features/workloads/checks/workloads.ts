import { Field } from '../../../../common/field.ts';
import { sameJson } from '../../../../common/json.ts';
import { controllerOf, describeObject, type KubeObject, namespaceOf, refOf } from '../../../../common/object.ts';
import { didYouMean, listed } from '../../../../common/text.ts';
import type { Finding } from '../../../model/findings.ts';
import { fixBySetting } from '../../../model/fixes.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import {
  formatLabels,
  formatSelector,
  labelsOfSelector,
  type Selector,
  satisfies,
} from '../../../model/kube/selector.ts';
import { isAbsent } from '../../../model/snapshot/presence.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { report } from '../catalogue.ts';
import { CONTROLLER_REVISION_HASH, POD_TEMPLATE_HASH } from '../generated-keys.ts';
import { controllersAbove, templateOfWorkload, topLevelWorkloadOf } from '../ownership.ts';
import { templateIndexIn } from '../services.ts';
import { podTemplateOf } from '../templates.ts';
import { selectorFieldOf, workloadSelectorOf } from '../workload-kinds.ts';

function validSelectorOf(workload: KubeObject): Selector | undefined {
  const read = workloadSelectorOf(workload);
  return read && 'selector' in read ? read.selector : undefined;
}

export function checkWorkloadSelector(_: Snapshot, workload: KubeObject): Finding[] {
  const read = workloadSelectorOf(workload);
  // What a custom kind accepts is its own affair.
  if (!read || 'selector' in read || workload.apiVersion.includes('.')) return [];
  const message = `The selector of ${describeObject(workload)} is not valid: ${read.fault}.`;
  return [report('workload/selector-invalid', read.field, { message })];
}

export function checkTemplateLabels(_: Snapshot, workload: KubeObject): Finding[] {
  const template = podTemplateOf(workload);
  const unmet = validSelectorOf(workload)?.filter((term) => !satisfies(template?.labels, term)) ?? [];
  if (!template || unmet.length === 0) return [];
  const labelsField = template.field.at('metadata', 'labels');
  const wanted = labelsOfSelector(unmet);
  const labels = { ...labelsField.record(), ...wanted };
  const title = `Label the pods ${formatSelector(unmet)}`;
  return [
    report('workload/selector-mismatch', selectorFieldOf(workload), {
      message: `${describeObject(workload)} selects ${formatSelector(unmet)}, but its pod template has ${formatLabels(template.labels) || 'no labels'}. The API server will refuse it.`,
      related: [labelsField],
      fixes: wanted ? fixBySetting(title, 'Sets the selected labels in the pod template.', [labelsField, labels]) : [],
    }),
  ];
}

export function checkSelectorUnchanged(snapshot: Snapshot, workload: KubeObject): Finding[] {
  const before = workload.apiVersion === 'apps/v1' ? snapshot.findBeforeDraft(refOf(workload)) : undefined;
  const stored = before && validSelectorOf(before);
  if (!stored || before === workload || sameJson(comparableSelector(before), comparableSelector(workload))) return [];
  const field = selectorFieldOf(workload);
  const now = formatSelector(validSelectorOf(workload) ?? []) || 'nothing';
  const description = `Puts ${formatSelector(stored)} back.`;
  return [
    report('workload/selector-changed', field, {
      message: `The selector of ${describeObject(workload)} would change from ${formatSelector(stored)} to ${now}, but it is immutable. Keep it, or make a workload with another name.`,
      fixes: fixBySetting('Keep the selector', description, [field, selectorFieldOf(before).value]),
    }),
  ];
}

/** The API server compares the fields, not their meaning, but takes an empty list or map for an absent one. */
function comparableSelector(workload: KubeObject): unknown {
  const field = selectorFieldOf(workload);
  const expressions = field.at('matchExpressions').items();
  return [
    field.at('matchLabels').textMap(),
    expressions.map((term) => [term.at('key').value, term.at('operator').value, term.at('values').texts()]),
  ];
}

export function checkSelectorOverlap(snapshot: Snapshot, workload: KubeObject): Finding[] {
  const selector = validSelectorOf(workload);
  if (!selector || topLevelWorkloadOf(snapshot, workload) !== workload) return [];
  // A Rollout that borrows a Deployment's template is meant to match it.
  const own = templateOfWorkload(snapshot, workload);
  const others = templateIndexIn(snapshot, namespaceOf(workload))
    .select(selector)
    .filter(({ template }) => template !== own);
  if (others.length === 0) return [];
  const names = listed(others.map((other) => describeObject(other.workload)));
  return [
    report('workload/selector-overlap', selectorFieldOf(workload), {
      message: `The selector ${formatSelector(selector)} of ${describeObject(workload)} also matches the pods of ${names}. Whatever goes by that selector sees both sets.`,
      related: others.slice(0, 5).map(({ template }) => template.field.at('metadata', 'labels')),
    }),
  ];
}

export function checkGoverningService(snapshot: Snapshot, workload: KubeObject): Finding[] {
  const field = Field.of(workload, 'spec', 'serviceName');
  const name = field.text();
  if (!name || workload.kind !== 'StatefulSet') return [];
  const { namespace = '' } = workload.metadata;
  const service = snapshot.get(Kind.Service, namespace, name);
  const consequence = `so the pods of ${describeObject(workload)} get no DNS names.`;
  if (service) {
    const clusterIp = Field.of(service, 'spec', 'clusterIP');
    if ((clusterIp.text() ?? Field.of(service, 'spec', 'clusterIPs', 0).text()) === 'None') return [];
    const message = `${describeObject(service)} is not headless (clusterIP: None), ${consequence}`;
    return [report('workload/governing-service-missing', field, { message, related: [clusterIp] })];
  }
  if (!isAbsent(snapshot, Kind.Service, namespace, name)) return [];
  const hint = didYouMean(
    name,
    snapshot.list(Kind.Service, namespace).map(({ metadata }) => metadata.name),
  );
  const selector = labelsOfSelector(validSelectorOf(workload) ?? []) ?? {};
  const headless = {
    apiVersion: 'v1',
    kind: 'Service',
    metadata: { name, namespace },
    spec: { clusterIP: 'None', selector },
  };
  const fix = {
    title: `Add headless Service ${name}`,
    description: `It selects ${formatLabels(selector)}.`,
    objects: [headless as KubeObject],
    deletions: [],
  };
  return [
    report('workload/governing-service-missing', field, {
      message: `There is no Service ${namespace}/${name}, ${consequence}${hint}`,
      fixes: Object.keys(selector).length > 0 ? [fix] : [],
    }),
  ];
}

export function checkOwnerCycle(snapshot: Snapshot, workload: KubeObject): Finding[] {
  // Every cycle of owners has a member that counts as top-level, so only top-level workloads need be walked.
  if (!controllerOf(workload) || topLevelWorkloadOf(snapshot, workload) !== workload) return [];
  const owners = controllersAbove(snapshot, workload);
  if (!owners.includes(workload)) return [];
  const message = `${describeObject(workload)} is its own controller, by way of ${listed(owners.map(describeObject))}.`;
  return [report('workload/owner-cycle', Field.of(workload, 'metadata', 'ownerReferences'), { message })];
}

export function checkPodController(_: Snapshot, pod: KubeObject): Finding[] {
  const labels = pod.metadata.labels ?? {};
  const key = controllerOf(pod)
    ? undefined
    : [POD_TEMPLATE_HASH, CONTROLLER_REVISION_HASH].find((each) => each in labels);
  if (!key) return [];
  const message = `${describeObject(pod)} has the label ${key} but no controller: it was released, and no rollout will replace it. Delete it when you are done with it.`;
  return [report('workload/orphan-pod', Field.of(pod, 'metadata', 'labels', key), { message })];
}
