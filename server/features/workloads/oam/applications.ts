import { groupBy } from '../../../../common/collections.ts';
import { Field } from '../../../../common/field.ts';
import {
  controllerOf,
  type KindId,
  type KubeObject,
  keyOfRef,
  kindIdOf,
  type ObjectRef,
  refOf,
} from '../../../../common/object.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { labelValue } from '../../../model/kube/selector.ts';
import { derive } from '../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { findController } from '../ownership.ts';
import { isWorkload } from '../workload-kinds.ts';
import { APPLICATION_KINDS, type ComponentEntry, isKubeVela } from './components.ts';
import { readTypedReference, resourceNameOf, workloadRefPathOf } from './definitions.ts';
import { OamLabel } from './labels.ts';
import { previewApplication } from './preview.ts';

/** A workload or a trait of a component. */
export interface Member {
  readonly object: KubeObject;
  readonly isTrait: boolean;
  /** `PREDICTED` stands in where nothing has been made yet; `NAME` is an unlabelled object that bears its name. */
  readonly foundBy: 'LABELS' | 'NAME' | 'PREDICTED';
}

export interface Component {
  readonly name: string;
  /** Absent where objects carry the component's label but the application does not list it. */
  readonly entry: ComponentEntry | undefined;
  readonly members: readonly Member[];
}

export interface Application {
  readonly ref: ObjectRef;
  /** Absent where objects carry the application's label but we do not hold it. */
  readonly object: KubeObject | undefined;
  readonly components: readonly Component[];
}

/** These get OAM's labels only by inheritance, or are the application's own parts. */
const NEVER_MEMBERS: readonly KindId[] = [
  Kind.Pod,
  Kind.EndpointSlice,
  'Endpoints',
  Kind.ControllerRevision,
  Kind.OamComponent,
  ...APPLICATION_KINDS,
];

function label(object: KubeObject | undefined, key: string): string | undefined {
  return labelValue(object?.metadata.labels, key);
}

const labelledOfKind = derive((snapshot: Snapshot, kind: KindId): KubeObject[] =>
  snapshot.list(kind).filter((object) => label(object, OamLabel.application) && label(object, OamLabel.component)),
);

/** What applications made directly. Whatever those objects made in turn is found by ownership. */
const labelledObjects = derive((snapshot: Snapshot): KubeObject[] =>
  snapshot
    .kinds()
    .filter((kind) => !NEVER_MEMBERS.includes(kind))
    .flatMap((kind) => labelledOfKind(snapshot, kind))
    .filter(
      (object) => label(findController(snapshot, object), OamLabel.component) !== label(object, OamLabel.component),
    ),
);

function applicationRefOf(snapshot: Snapshot, member: KubeObject): ObjectRef {
  const name = label(member, OamLabel.application) ?? '';
  const namespace = label(member, OamLabel.applicationNamespace) ?? member.metadata.namespace;
  const owner = controllerOf(member);
  if (owner && kindIdOf(owner) === Kind.OamApplicationConfiguration) {
    return { apiVersion: owner.apiVersion, kind: owner.kind, namespace, name };
  }
  const found = APPLICATION_KINDS.map((kind) => snapshot.get(kind, namespace, name)).find(Boolean);
  if (found) return refOf(found);
  return label(member, OamLabel.applicationNamespace) || label(member, OamLabel.applicationRevision)
    ? { apiVersion: 'core.oam.dev/v1beta1', kind: 'Application', namespace, name }
    : { apiVersion: 'core.oam.dev/v1alpha2', kind: 'ApplicationConfiguration', namespace, name };
}

/** Every application, of both generations. KubeVela's may make objects in other namespaces than their own. */
export const applicationsIn = derive((snapshot: Snapshot): Application[] => {
  const present = APPLICATION_KINDS.flatMap((kind) => snapshot.list(kind));
  const claims = [
    ...present.map((object) => ({ ref: refOf(object), members: [] })),
    ...labelledObjects(snapshot).map((member) => ({ ref: applicationRefOf(snapshot, member), members: [member] })),
  ];
  return [...groupBy(claims, ({ ref }) => keyOfRef(ref)).values()].flatMap((group) => {
    const labelled = group.flatMap(({ members }) => members);
    return group.slice(0, 1).map(({ ref }) => {
      const object = snapshot.find(ref);
      return { ref, object, components: componentsOf(snapshot, object, labelled) };
    });
  });
});

function componentsOf(snapshot: Snapshot, application: KubeObject | undefined, labelled: KubeObject[]): Component[] {
  const byComponent = groupBy(labelled, (object) => label(object, OamLabel.component) ?? '');
  const previews = groupBy(application ? previewApplication(snapshot, application) : [], ({ entry }) => entry.name);
  return [...new Set([...previews.keys(), ...byComponent.keys()])].map((name) => {
    const live = (byComponent.get(name) ?? []).map(
      (object): Member => ({ object, isTrait: isTrait(object), foundBy: 'LABELS' }),
    );
    const expected = (previews.get(name) ?? [])
      .flatMap(({ workload, traits }) => (workload ? [workload, ...traits] : []))
      .map((predicted): Member => {
        const namesake = snapshot.find(refOf(predicted));
        return { object: namesake ?? predicted, isTrait: isTrait(predicted), foundBy: namesake ? 'NAME' : 'PREDICTED' };
      })
      .filter(
        (member) => !live.some((each) => (member.isTrait ? each.object.kind === member.object.kind : !each.isTrait)),
      );
    return { name, entry: previews.get(name)?.[0]?.entry, members: [...live, ...expected] };
  });
}

function isTrait(object: KubeObject): boolean {
  const resourceType = label(object, OamLabel.resourceType);
  if (resourceType) return resourceType === 'TRAIT';
  return label(object, OamLabel.traitType) !== undefined || (!isWorkload(object) && !object.kind.endsWith('Workload'));
}

const predictedByNamespace = derive((snapshot: Snapshot) => {
  const predicted = applicationsIn(snapshot)
    .flatMap(({ components }) => components)
    .flatMap(({ members }) => members)
    .filter((member) => member.foundBy === 'PREDICTED' && !member.isTrait)
    .map(({ object }) => object);
  return groupBy(predicted, (object) => object.metadata.namespace);
});

/** The workloads that applications would make, and have not. */
export const predictedWorkloads = derive(
  (snapshot: Snapshot, namespace: string): readonly KubeObject[] => predictedByNamespace(snapshot).get(namespace) ?? [],
);

export interface TraitReference {
  readonly field: Field;
  readonly target: ObjectRef;
}

export function traitReferenceOf(snapshot: Snapshot, trait: KubeObject): TraitReference | undefined {
  const path = workloadRefPathOf(snapshot, trait);
  const field = path && Field.of(trait, ...path);
  const target = field && readTypedReference(field);
  return target && { field, target };
}

/** The references of every trait in the Snapshot, whether or not an application made it. */
export const traitReferences = derive((snapshot: Snapshot): TraitReference[] => {
  const defined = new Set(snapshot.list(Kind.OamTraitDefinition).map(({ metadata }) => metadata.name));
  if (defined.size === 0) return [];
  return snapshot
    .kinds()
    .filter((kind) => !NEVER_MEMBERS.includes(kind))
    .flatMap((kind) =>
      defined.has(resourceNameOf(snapshot, kind)) ? snapshot.list(kind) : typedTraits(snapshot, kind),
    )
    .flatMap((trait) => traitReferenceOf(snapshot, trait) ?? []);
});

const typedTraits = derive((snapshot: Snapshot, kind: KindId): KubeObject[] =>
  snapshot.list(kind).filter((object) => label(object, OamLabel.traitType) !== undefined),
);

/** What KubeVela's status says that it has applied to this cluster. */
export function appliedResourcesOf(application: KubeObject): ObjectRef[] {
  if (!isKubeVela(application)) return [];
  return Field.of(application, 'status', 'appliedResources')
    .items()
    .flatMap((field) => {
      const { cluster, namespace } = field.textMap();
      const ref = readTypedReference(field);
      return ref && (!cluster || cluster === 'local') ? { ...ref, namespace: namespace || undefined } : [];
    });
}
