import { groupBy, uniqueBy } from '../../../../common/collections.ts';
import { formatPath } from '../../../../common/field.ts';
import { keyOf, keyOfRef, type ObjectRef } from '../../../../common/object.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { labelValue } from '../../../model/kube/selector.ts';
import { derive } from '../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import {
  type Application,
  applicationsIn,
  appliedResourcesOf,
  type Component,
  type Member,
  type TraitReference,
  traitReferenceOf,
  traitReferences,
} from '../oam/applications.ts';
import { isKubeVela } from '../oam/components.ts';
import { OamLabel } from '../oam/labels.ts';
import { absentVertex, type Link, type Vertex, vertexFor, vertexOf } from './vertices.ts';

/** Application → component → revision → workloads and traits, and trait → workload. */
export const oamLinks = derive((snapshot: Snapshot): Link[] => {
  const applications = applicationsIn(snapshot);
  const users = groupBy(
    applications.flatMap((application) => application.components.map(({ name }) => componentRef(application, name))),
    keyOfRef,
  );
  const links = applications.flatMap((application) => [
    ...application.components.flatMap((component) => {
      const isShared = (users.get(keyOfRef(componentRef(application, component.name)))?.length ?? 0) > 1;
      return componentLinks(snapshot, application, component, isShared);
    }),
    ...appliedLinks(snapshot, application),
  ]);
  const references = traitReferences(snapshot).map((reference) => referenceLink(snapshot, reference));
  return uniqueBy([...links, ...references], ({ from, to }) => `${from.id} ${to.id}`);
});

function componentRef({ ref: { apiVersion, namespace } }: Application, name: string): ObjectRef {
  return { apiVersion, kind: 'Component', namespace, name };
}

function componentLinks(snapshot: Snapshot, application: Application, component: Component, isShared: boolean): Link[] {
  const from = vertexFor(snapshot, application.ref);
  const ref = componentRef(application, component.name);
  const definition = isKubeVela(application.ref)
    ? absentVertex(ref, 'IMPLIED', 'It is written inside its Application.')
    : vertexFor(snapshot, ref);
  // Each application gets its own vertex of a shared Component, so that a walk stays within the application.
  const to = isShared ? { ...definition, id: `${definition.id}#${from.id}` } : definition;
  const reason = component.entry
    ? `It is listed in ${formatPath(component.entry.field.path)}.`
    : `Objects have the labels ${OamLabel.application}=${from.ref.name},${OamLabel.component}=${component.name}.`;
  const problem = application.object && !component.entry ? 'Not listed' : undefined;
  const shared: Link[] =
    isShared && definition.object
      ? [{ from: definition, to, type: 'INCLUDES', reason: `It is used by ${from.ref.name}, among others.` }]
      : [];
  return [
    { from, to, type: 'INCLUDES', reason, problem },
    ...shared,
    ...component.members.flatMap((member) => memberLinks(snapshot, application, to, member)),
    ...component.members.flatMap((member) => (member.isTrait ? traitLinks(snapshot, component, member) : [])),
  ];
}

function memberLinks(snapshot: Snapshot, { ref }: Application, component: Vertex, member: Member): Link[] {
  const to = vertexOf(member.object);
  const reason = {
    LABELS: `It has the labels ${OamLabel.application}=${ref.name},${OamLabel.component}=${component.ref.name}.`,
    NAME: 'It has no OAM labels, but the component makes an object of this kind and name.',
    PREDICTED: 'The OAM runtime would make it. It is not among the objects.',
  }[member.foundBy];
  const name = labelValue(member.object.metadata.labels, OamLabel.revision);
  if (!name) return [{ from: component, to, type: 'INCLUDES', reason }];
  const revisionRef = { apiVersion: 'apps/v1', kind: 'ControllerRevision', namespace: ref.namespace, name };
  const stored = snapshot.get(Kind.ControllerRevision, ref.namespace, name);
  const known = stored ? vertexOf(stored) : absentVertex(revisionRef, 'IMPLIED', 'Known from labels alone.');
  const revision = { ...known, id: `${known.id}#${keyOfRef(ref)}` };
  return [
    {
      from: component,
      to: revision,
      type: 'INCLUDES',
      reason: `Its objects have the label ${OamLabel.revision}=${name}.`,
    },
    { from: revision, to, type: 'INCLUDES', reason },
  ];
}

function traitLinks(snapshot: Snapshot, { members }: Component, { object: trait }: Member): Link[] {
  const reference = traitReferenceOf(snapshot, trait);
  if (reference) return [referenceLink(snapshot, reference)];
  const from = vertexOf(trait);
  // A Service, a route or an autoscaler says for itself what it applies to.
  if (from.role !== 'TRAIT') return [];
  const reason = `The trait has no workloadRefPath, so this goes by the labels ${OamLabel.application} and ${OamLabel.component}.`;
  return members
    .filter(({ isTrait }) => !isTrait)
    .map(({ object }) => ({ from, to: vertexOf(object), type: 'APPLIES_TO', reason }));
}

function referenceLink(snapshot: Snapshot, { field, target }: TraitReference): Link {
  const reason = `${formatPath(field.path)}, the workloadRefPath of its definition, names ${target.kind} ${target.name}.`;
  return { from: vertexOf(field.object), to: vertexFor(snapshot, target), type: 'APPLIES_TO', reason };
}

function appliedLinks(snapshot: Snapshot, { object, components }: Application): Link[] {
  if (!object) return [];
  const linked = new Set(components.flatMap(({ members }) => members.map((member) => keyOf(member.object))));
  return appliedResourcesOf(object)
    .filter((ref) => !linked.has(keyOfRef(ref)))
    .map((ref) => ({
      from: vertexOf(object),
      to: vertexFor(snapshot, ref),
      type: 'INCLUDES',
      reason: 'It is listed in status.appliedResources.',
    }));
}
