import { groupBy, perObject } from '../../../../common/collections.ts';
import { Field } from '../../../../common/field.ts';
import {
  controllerOf,
  describeRef,
  type KubeObject,
  kindIdOf,
  type OwnerReference,
} from '../../../../common/object.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { formatSelector, labelValue } from '../../../model/kube/selector.ts';
import { derive } from '../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { endpointsOf } from '../endpoints.ts';
import { expectedOwnersOf } from '../expected.ts';
import { APPLICATION_KINDS } from '../oam/components.ts';
import { childResourceKinds, readTypedReference } from '../oam/definitions.ts';
import { OamLabel } from '../oam/labels.ts';
import { allWorkloads, controllersAbove, findController, namesakeOf, podsOfWorkload } from '../ownership.ts';
import { nodeNameOf } from '../pods.ts';
import { reachOf, serviceSelectorOf } from '../services.ts';
import { absentVertex, type Link, type Vertex, vertexFor, vertexOf } from './vertices.ts';

const KNATIVE_SERVICE_LABEL = 'serving.knative.dev/service';

/** All the links of one sort in a namespace. */
export type Relation = (snapshot: Snapshot, namespace: string) => readonly Link[];

export const NAMESPACED_RELATIONS: readonly Relation[] = [
  ownershipLinks,
  podOwnershipLinks,
  knativeLabelLinks,
  placementLinks,
  serviceLinks,
  autoscalerLinks,
].map((relation) => derive(relation));

/** From each workload up through whatever manages it. */
function ownershipLinks(snapshot: Snapshot, namespace: string): Link[] {
  const otherKinds = [Kind.KnativeRevision, Kind.KnativeConfiguration, ...childResourceKinds(snapshot)];
  const children = new Set([
    ...allWorkloads(snapshot, namespace),
    ...otherKinds.filter((kind) => kind !== Kind.Pod).flatMap((kind) => snapshot.list(kind, namespace)),
  ]);
  const links: Link[] = [];
  // A Set visits what is added while it is walked, and each member once, so a ring of owners ends.
  for (const child of children) {
    const link = ownerLink(snapshot, child);
    if (!link) continue;
    const { object: owner } = link.from;
    const isInRing = owner && controllerOf(owner) && controllersAbove(snapshot, child).includes(child);
    links.push(isInRing ? { ...link, problem: 'Owner cycle' } : link);
    if (owner) children.add(owner);
  }
  return links;
}

/** Pods with the same owner share one link but for its target, so each owner is looked up once. */
function podOwnershipLinks(snapshot: Snapshot, namespace: string): Link[] {
  return [...groupBy(snapshot.list(Kind.Pod, namespace), ownerKeyOf).values()].flatMap((siblings) => {
    const link = ownerLink(snapshot, siblings[0] as KubeObject);
    return link ? siblings.map((pod) => ({ ...link, to: vertexOf(pod) })) : [];
  });
}

const ownerKeyOf = perObject((pod: KubeObject) => JSON.stringify(controllerOf(pod)));

function ownerLink(snapshot: Snapshot, child: KubeObject): Link | undefined {
  const owner = controllerOf(child);
  if (!owner || isLinkedOtherwise(child, owner)) return undefined;
  const from = ownerVertex(snapshot, child, owner);
  const reason = `Its controller, in metadata.ownerReferences, is ${owner.kind} ${owner.name}.`;
  return { from, to: vertexOf(child), type: 'OWNS', reason };
}

/** A static pod is owned by the node that it runs on, and an application reaches its workloads through components. */
function isLinkedOtherwise({ metadata: { labels } }: KubeObject, owner: OwnerReference): boolean {
  const kind = kindIdOf(owner);
  const isInComponent =
    labelValue(labels, OamLabel.component) && labelValue(labels, OamLabel.application) === owner.name;
  return kind === Kind.Node || (!!isInComponent && APPLICATION_KINDS.some((each) => each === kind));
}

function ownerVertex(snapshot: Snapshot, child: KubeObject, owner: OwnerReference): Vertex {
  const controller = findController(snapshot, child);
  if (controller) return vertexOf(controller);
  const ref = { apiVersion: owner.apiVersion, kind: owner.kind, namespace: child.metadata.namespace, name: owner.name };
  if (!namesakeOf(snapshot, child, owner)) return vertexFor(snapshot, ref);
  const gone = absentVertex(ref, 'MISSING', `It was deleted. The present ${describeRef(ref)} has another uid.`);
  return { ...gone, id: `${gone.id}#${owner.uid}` };
}

/** Manifests often leave out owner references, and Knative's labels say the same. */
function knativeLabelLinks(snapshot: Snapshot, namespace: string): Link[] {
  const parts = [Kind.KnativeConfiguration, Kind.KnativeRevision].flatMap((kind) => snapshot.list(kind, namespace));
  return parts.flatMap((part): Link[] => {
    const name = controllerOf(part) ? undefined : labelValue(part.metadata.labels, KNATIVE_SERVICE_LABEL);
    const service = name && snapshot.get(Kind.KnativeService, namespace, name);
    const reason = `It has no controller, but has the label ${KNATIVE_SERVICE_LABEL}=${name}.`;
    return service ? [{ from: vertexOf(service), to: vertexOf(part), type: 'INCLUDES', reason }] : [];
  });
}

function placementLinks(snapshot: Snapshot, namespace: string): Link[] {
  return snapshot.list(Kind.Pod, namespace).flatMap((pod) => placementOf(pod) ?? []);
}

const placementOf = perObject((pod: KubeObject): Link | undefined => {
  const name = nodeNameOf(pod);
  if (!name) return undefined;
  // Nodes are not read here: every heartbeat would redo the links of all namespaces. The graph looks them up.
  const to = absentVertex({ apiVersion: 'v1', kind: 'Node', name }, 'IMPLIED', 'Known only from the pods on it.');
  return { from: vertexOf(pod), to, type: 'RUNS_ON', reason: `The pod’s spec.nodeName is ${name}.` };
});

function serviceLinks(snapshot: Snapshot, namespace: string): Link[] {
  return snapshot
    .list(Kind.Service, namespace)
    .flatMap(
      (service) =>
        knativeLink(snapshot, service) ?? [...endpointLinks(snapshot, service), ...templateLinks(snapshot, service)],
    );
}

/** A Revision's public Service has no selector, and lists the activator in place of pods when it suits Knative. */
function knativeLink(snapshot: Snapshot, service: KubeObject): Link[] | undefined {
  if (serviceSelectorOf(service)) return undefined;
  const revision = snapshot.get(Kind.KnativeRevision, service.metadata.namespace, service.metadata.name);
  const reason = 'Knative points this Service at the Revision’s pods, or at the activator that wakes them.';
  return revision && [{ from: vertexOf(service), to: vertexOf(revision), type: 'SELECTS', reason }];
}

function endpointLinks(snapshot: Snapshot, service: KubeObject): Link[] {
  const selector = serviceSelectorOf(service);
  const reason = selector ? `The pod has the labels ${formatSelector(selector)}.` : 'An EndpointSlice lists the pod.';
  return endpointsOf(snapshot, service).flatMap(({ pod, note }): Link[] =>
    pod && pod.metadata.namespace === service.metadata.namespace
      ? [{ from: vertexOf(service), to: vertexOf(pod), type: 'SELECTS', reason, problem: note }]
      : [],
  );
}

function templateLinks(snapshot: Snapshot, service: KubeObject): Link[] {
  const labels = formatSelector(serviceSelectorOf(service) ?? []);
  const unselected = reachOf(snapshot, service).filter(({ pods }) => pods.length === 0);
  return [...unselected.map(({ workload }) => workload), ...expectedOwnersOf(snapshot, service)].map((workload) => {
    const hasPods = podsOfWorkload(snapshot, workload).length > 0;
    const reason = hasPods
      ? `The pod template matches ${labels}, but none of the present pods does.`
      : `There are no pods, so this goes by the pod template, which matches ${labels}.`;
    const problem = hasPods ? 'No pod matches' : undefined;
    return { from: vertexOf(service), to: vertexOf(workload), type: 'MATCHES_TEMPLATE', reason, problem };
  });
}

function autoscalerLinks(snapshot: Snapshot, namespace: string): Link[] {
  return snapshot.list(Kind.HorizontalPodAutoscaler, namespace).flatMap((autoscaler): Link[] => {
    const target = readTypedReference(Field.of(autoscaler, 'spec', 'scaleTargetRef'));
    if (!target) return [];
    const reason = `spec.scaleTargetRef names ${target.kind} ${target.name}.`;
    return [{ from: vertexOf(autoscaler), to: vertexFor(snapshot, target), type: 'SCALES', reason }];
  });
}
