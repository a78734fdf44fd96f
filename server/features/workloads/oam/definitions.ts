import { Field, type FieldPath } from '../../../../common/field.ts';
import { type KindId, type KubeObject, kindIdOf, type ObjectRef } from '../../../../common/object.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { pluralOf } from '../../../model/kube/plural.ts';
import { kindDefinedBy } from '../../../model/kube/scope.ts';
import { labelValue } from '../../../model/kube/selector.ts';
import { derive } from '../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { OamLabel } from './labels.ts';

const KUBEVELA_NAMESPACE = 'vela-system';

/** `PLURAL.GROUP`, from the kind's CRD where there is one, and otherwise by the usual English endings. */
export const resourceNameOf = derive((snapshot: Snapshot, kind: KindId): string => {
  const crd = snapshot.list(Kind.CustomResourceDefinition).find((each) => kindDefinedBy(each) === kind);
  const [singular = '', ...group] = kind.toLowerCase().split('.');
  const plural = pluralOf(singular);
  return crd?.metadata.name ?? [plural, ...group].join('.');
});

function definitionOf(snapshot: Snapshot, object: KubeObject, kind: KindId, typeLabel: string): KubeObject | undefined {
  if (snapshot.namespacesWith(kind).length === 0) return undefined;
  const name = labelValue(object.metadata.labels, typeLabel) ?? resourceNameOf(snapshot, kindIdOf(object));
  return [object.metadata.namespace, KUBEVELA_NAMESPACE, undefined]
    .map((namespace) => snapshot.get(kind, namespace, name))
    .find(Boolean);
}

export function traitDefinitionOf(snapshot: Snapshot, trait: KubeObject): KubeObject | undefined {
  return definitionOf(snapshot, trait, Kind.OamTraitDefinition, OamLabel.traitType);
}

export function workloadDefinitionOf(snapshot: Snapshot, workload: KubeObject): KubeObject | undefined {
  return (
    definitionOf(snapshot, workload, Kind.OamComponentDefinition, OamLabel.workloadType) ??
    definitionOf(snapshot, workload, Kind.OamWorkloadDefinition, OamLabel.workloadType)
  );
}

/** The kinds that definitions say their workloads own. */
export const childResourceKinds = derive((snapshot: Snapshot): KindId[] =>
  [...snapshot.list(Kind.OamWorkloadDefinition), ...snapshot.list(Kind.OamComponentDefinition)]
    .flatMap((definition) => Field.of(definition, 'spec', 'childResourceKinds').items())
    .map((child) => kindIdOf({ apiVersion: '', kind: '', ...child.textMap() })),
);

/** Where the runtime writes the workload's identity into this trait. */
export function workloadRefPathOf(snapshot: Snapshot, trait: KubeObject): FieldPath | undefined {
  const definition = traitDefinitionOf(snapshot, trait);
  const path = definition && Field.of(definition, 'spec', 'workloadRefPath').text();
  return path ? parseFieldPath(path) : undefined;
}

/** Reads an `{apiVersion, kind, name}` that names an object beside the one that holds it. */
export function readTypedReference(field: Field): ObjectRef | undefined {
  const { apiVersion = '', kind, name } = field.textMap();
  return kind && name ? { apiVersion, kind, name, namespace: field.object.metadata.namespace } : undefined;
}

/** OAM's paths: `spec.containers[0].image`, `metadata.labels[example.com/tier]`. */
export function parseFieldPath(text: string): FieldPath {
  return [...text.matchAll(/\[(\d+)\]|\[['"]?([^[\]'"]*)['"]?\]|([^.[\]]+)/g)].map(([, index, quoted, plain]) =>
    index === undefined ? (quoted ?? plain ?? '') : Number(index),
  );
}
