import { perObject } from '../../../../common/collections.ts';
import {
  type KindId,
  type KubeObject,
  keyOf,
  keyOfRef,
  kindIdOf,
  type ObjectRef,
  refOf,
} from '../../../../common/object.ts';
import { capitalised } from '../../../../common/text.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { labelValue } from '../../../model/kube/selector.ts';
import { provenanceOf } from '../../../model/provenance.ts';
import { whyMayExist } from '../../../model/snapshot/presence.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { predictedWorkloads } from '../oam/applications.ts';
import { OamLabel } from '../oam/labels.ts';
import { isWorkload } from '../workload-kinds.ts';

export const ROLES = [
  'APPLICATION',
  'COMPONENT',
  'REVISION',
  'WORKLOAD',
  'TRAIT',
  'AUTOSCALER',
  'POD',
  'NODE',
  'SERVICE',
  'ROUTE',
  'OTHER',
] as const;
export type Role = (typeof ROLES)[number];

export const PRESENCES = [
  'PRESENT',
  /** What a controller would make. */
  'PREDICTED',
  /** Known to exist from other objects, and no object of ours: a component within an Application. */
  'IMPLIED',
  'MISSING',
  /** Its kind was not read, so it may or may not exist. */
  'UNREADABLE',
] as const;
export type Presence = (typeof PRESENCES)[number];

/** An object, or the place where one is expected. */
export interface Vertex {
  /** `KIND.GROUP/NAMESPACE/NAME`, followed by `#` and more where that alone would not tell it apart. */
  readonly id: string;
  readonly role: Role;
  readonly ref: ObjectRef;
  readonly object: KubeObject | undefined;
  readonly presence: Presence;
  /** Why there is no object. */
  readonly note?: string;
}

export const LINK_TYPES = [
  'OWNS',
  'INCLUDES',
  'SELECTS',
  'MATCHES_TEMPLATE',
  'RUNS_ON',
  'SCALES',
  'APPLIES_TO',
  'ROUTES_TO',
] as const;
export type LinkType = (typeof LINK_TYPES)[number];

/** Links run towards pods and their nodes. */
export interface Link {
  readonly from: Vertex;
  readonly to: Vertex;
  readonly type: LinkType;
  /** Why the link exists, as a sentence. */
  readonly reason: string;
  /** What is wrong with it, in a word or three. */
  readonly problem?: string | undefined;
}

const ROLE_OF_KIND: ReadonlyMap<KindId, Role> = new Map([
  [Kind.OamApplication, 'APPLICATION'],
  [Kind.OamApplicationConfiguration, 'APPLICATION'],
  [Kind.OamComponent, 'COMPONENT'],
  [Kind.ControllerRevision, 'REVISION'],
  [Kind.KnativeRevision, 'REVISION'],
  [Kind.KnativeService, 'WORKLOAD'],
  [Kind.OamContainerizedWorkload, 'WORKLOAD'],
  [Kind.HorizontalPodAutoscaler, 'AUTOSCALER'],
  [Kind.Pod, 'POD'],
  [Kind.Node, 'NODE'],
  [Kind.Service, 'SERVICE'],
  [Kind.VirtualService, 'ROUTE'],
  [Kind.DomainMapping, 'ROUTE'],
  [Kind.RouteDesign, 'ROUTE'],
]);

const ROUTE_NAMES =
  /Ingress$|Route(TCP|UDP|Table)?$|^(TraefikService|HTTPProxy|VirtualService|(Virtual|Transport)Server|Mapping)$|EnvoyConfig$/;

/** Most route kinds are told by their names, so that a new one, such as TCPRoute, needs no entry here. */
function roleOfKind(type: Pick<ObjectRef, 'apiVersion' | 'kind'>): Role | undefined {
  return ROLE_OF_KIND.get(kindIdOf(type)) ?? (ROUTE_NAMES.test(type.kind) ? 'ROUTE' : undefined);
}

function roleOf(object: KubeObject): Role {
  const oamType = labelValue(object.metadata.labels, OamLabel.resourceType);
  if (oamType === 'TRAIT' || object.kind.endsWith('Trait')) return roleOfKind(object) ?? 'TRAIT';
  return roleOfKind(object) ?? (isWorkload(object) || oamType === 'WORKLOAD' ? 'WORKLOAD' : 'OTHER');
}

export const vertexOf = perObject(
  (object: KubeObject): Vertex => ({
    id: keyOf(object),
    role: roleOf(object),
    ref: refOf(object),
    object,
    presence: provenanceOf(object)?.type === 'generated' ? 'PREDICTED' : 'PRESENT',
  }),
);

export function absentVertex(ref: ObjectRef, presence: Presence, note: string): Vertex {
  const role = roleOfKind(ref) ?? (ref.apiVersion.startsWith('apps') ? 'WORKLOAD' : 'OTHER');
  return { id: keyOfRef(ref), role, ref, object: undefined, presence, note };
}

/** The object that a reference names, or a vertex that says why we do not have it. */
export function vertexFor(snapshot: Snapshot, ref: ObjectRef): Vertex {
  const kind = kindIdOf(ref);
  const object =
    snapshot.find(ref) ??
    predictedWorkloads(snapshot, ref.namespace ?? '').find((each) => keyOf(each) === keyOfRef(ref));
  if (object) return vertexOf(object);
  const why = whyMayExist(snapshot, kind, ref.namespace ?? '', ref.name);
  return why
    ? absentVertex(ref, 'UNREADABLE', `${capitalised(why)}.`)
    : absentVertex(ref, 'MISSING', 'No such object exists.');
}
