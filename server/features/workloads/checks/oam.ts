import { groupBy } from '../../../../common/collections.ts';
import { Field } from '../../../../common/field.ts';
import { describeObject, describeRef, type KubeObject, keyOf, keyOfRef, kindIdOf } from '../../../../common/object.ts';
import { didYouMean, listed } from '../../../../common/text.ts';
import type { Finding } from '../../../model/findings.ts';
import { fixBySetting } from '../../../model/fixes.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { labelValue } from '../../../model/kube/selector.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { isTrimmed } from '../../../model/snapshot/trimmed.ts';
import { report } from '../catalogue.ts';
import { generatedKeysOf } from '../generated-keys.ts';
import { predictedWorkloads, traitReferences } from '../oam/applications.ts';
import { componentEntriesOf } from '../oam/components.ts';
import { OamLabel } from '../oam/labels.ts';
import { templateOfWorkload } from '../ownership.ts';

function namesOf(objects: readonly KubeObject[]): string[] {
  return objects.map(({ metadata }) => metadata.name);
}

export function checkComponentsExist(snapshot: Snapshot): Finding[] {
  return snapshot
    .list(Kind.OamApplicationConfiguration)
    .flatMap(componentEntriesOf)
    .flatMap(({ application, field, name, revision }) => {
      const { namespace } = application.metadata;
      if (revision || !snapshot.lacks(Kind.OamComponent, namespace, name)) return [];
      const hint = didYouMean(name, namesOf(snapshot.list(Kind.OamComponent, namespace)));
      return report('workload/oam-component-missing', field.at('componentName'), {
        message: `${describeObject(application)} uses Component ${name}, which is not in its namespace.${hint}`,
        subject: name,
      });
    });
}

export function checkTraitWorkloads(snapshot: Snapshot): Finding[] {
  return traitReferences(snapshot).flatMap(({ field, target }) => {
    const { namespace = '', name } = target;
    if (!snapshot.lacks(kindIdOf(target), namespace, name)) return [];
    if (predictedWorkloads(snapshot, namespace).some((workload) => keyOf(workload) === keyOfRef(target))) return [];
    const hint = didYouMean(name, namesOf(snapshot.list(kindIdOf(target), namespace)));
    const message = `${describeObject(field.object)} applies to ${describeRef(target)}, which does not exist.${hint}`;
    return report('workload/oam-workload-ref-missing', field, { message });
  });
}

export function checkUniquePodLabel(snapshot: Snapshot, workload: KubeObject): Finding[] {
  const key = labelValue(workload.metadata.labels, OamLabel.uniquePod);
  if (key === undefined) return [];
  const generated = generatedKeysOf(workload);
  if (generated.includes(key) || labelValue(templateOfWorkload(snapshot, workload)?.labels, key) !== undefined)
    return [];
  const field = Field.of(workload, 'metadata', 'labels', OamLabel.uniquePod);
  const own = generated.find((each) => !each.includes('/'));
  return [
    report('workload/oam-unique-pod-invalid', field, {
      message: `${describeObject(workload)} says that "${key}" tells its revisions apart, but its pods get no such label.${own ? ` A ${workload.kind} uses ${own}.` : ''}`,
      fixes:
        own && !isTrimmed(workload)
          ? fixBySetting(`Use ${own}`, 'Names the label that the controller sets.', [field, own])
          : [],
    }),
  ];
}

export function checkComponentNames(snapshot: Snapshot): Finding[] {
  const entries = snapshot.list(Kind.OamApplication).flatMap(componentEntriesOf);
  const sharing = groupBy(entries, ({ application, name }) => `${application.metadata.namespace}/${name}`);
  return [...sharing.values()].flatMap((group) =>
    group.flatMap(({ application, field, name }) => {
      const others = group.filter((other) => other.application !== application);
      if (others.length === 0) return [];
      const rivals = listed(others.map((other) => describeObject(other.application)));
      return report('workload/oam-component-collision', field.at('name'), {
        message: `${describeObject(application)} and ${rivals} each have a component "${name}". KubeVela selects pods by that name alone, so rename one.`,
        subject: name,
        related: others.slice(0, 5).map((other) => other.field.at('name')),
      });
    }),
  );
}
