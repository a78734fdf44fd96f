import { groupBy, uniqueBy } from '../../../../common/collections.ts';
import { keyOf, kindIdOf, kindLabel } from '../../../../common/object.ts';
import { counted } from '../../../../common/text.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { topLevelWorkloadOf } from '../ownership.ts';
import { revisionsOf } from '../revisions.ts';
import { desiredReplicas } from '../workload-kinds.ts';
import type { WorkloadGraph } from './graph.ts';
import { type Status, statusOf, statusOfPods } from './status.ts';
import type { Link, LinkType, Presence, Role, Vertex } from './vertices.ts';

/** More cards than this cannot be read, and take seconds to lay out. */
export const MAX_CARDS = 60;
const MAX_UNFOLDED_NODES = 4;

/** One vertex, or several folded into one. */
export interface Card {
  readonly id: string;
  readonly role: Role;
  readonly kind: string;
  readonly name: string;
  readonly status: Status;
  /** Absent for a fold. */
  readonly presence: Presence | undefined;
  readonly count: number;
}

export interface Arrow {
  readonly from: string;
  readonly to: string;
  readonly type: LinkType;
  readonly reason: string;
  readonly problem: string | undefined;
  /** How many links it stands for. */
  readonly count: number;
}

export interface Picture {
  readonly cards: readonly Card[];
  readonly arrows: readonly Arrow[];
  /** The number of cards before the cut at `MAX_CARDS`. */
  readonly total: number;
}

interface Fold {
  readonly id: string;
  readonly kind: string;
}

/** A vertex, all that it leads to, and all that leads to any of those. */
export function neighbourhoodOf(graph: WorkloadGraph, focus: Vertex): Vertex[] {
  const below = graph.walk([focus], 'outgoing', ({ to }) => !isSpentReplicaSet(graph, to));
  const above = graph.walk([focus, ...below.filter(({ role }) => role !== 'NODE')], 'incoming');
  return uniqueBy([...below, ...above], ({ id }) => id);
}

/** The neighbourhood of a vertex, with pods folded by revision. `unfolded` names folds to open. */
export function pictureAround(graph: WorkloadGraph, focus: Vertex, unfolded: readonly string[] = []): Picture {
  return pictureOf(graph, neighbourhoodOf(graph, focus), [focus.id, ...unfolded]);
}

/** Draws these vertices, most important first, and the links among them. `unfolded` names folds and vertices. */
export function pictureOf(graph: WorkloadGraph, vertices: readonly Vertex[], unfolded: readonly string[]): Picture {
  const folds = new Map([...podFolds(graph, vertices), ...nodeFolds(vertices)]);
  const groups = groupBy(vertices, ({ id }) => {
    const fold = folds.get(id);
    return fold && !unfolded.includes(id) && !unfolded.includes(fold.id) ? fold.id : id;
  });
  // Single pods and nodes are cut first: they are many, and say the least.
  const isLeaf = (id: string): boolean => folds.has(id) && id !== unfolded[0];
  const shown = [...groups].sort(([a], [b]) => Number(isLeaf(a)) - Number(isLeaf(b))).slice(0, MAX_CARDS);
  const cardIds = new Map(shown.flatMap(([id, members]) => members.map((member) => [member.id, id])));
  const links = shown
    .flatMap(([, members]) => members)
    .flatMap((vertex) => graph.links(vertex, 'outgoing'))
    .filter(({ to }) => cardIds.has(to.id));
  return {
    cards: shown.map(([id, members]) => cardOf(graph, id, members, folds)),
    arrows: arrowsOf(links, cardIds),
    total: groups.size,
  };
}

/** A Deployment keeps ten ReplicaSets of its past, which would crowd out the present. */
function isSpentReplicaSet(graph: WorkloadGraph, vertex: Vertex): boolean {
  const { object } = vertex;
  const isScaledDown = object && kindIdOf(object) === Kind.ReplicaSet && desiredReplicas(object) === 0;
  return !!isScaledDown && graph.links(vertex, 'outgoing').length === 0;
}

function podFolds({ snapshot }: WorkloadGraph, vertices: readonly Vertex[]): [string, Fold][] {
  const pods = vertices.flatMap(({ role, object }) => (role === 'POD' && object ? object : []));
  return [...groupBy(pods, (pod) => topLevelWorkloadOf(snapshot, pod))].flatMap(([workload, members]) => {
    const revisions = workload ? revisionsOf(snapshot, workload) : [{ label: undefined, pods: members }];
    return revisions.flatMap(({ label, pods: folded }) => {
      const id = `pods:${workload ? keyOf(workload) : ''}:${label?.value ?? ''}`;
      const fold = { id, kind: label ? `Pods · ${label.value}` : 'Pods' };
      return folded.map((pod): [string, Fold] => [keyOf(pod), fold]);
    });
  });
}

function nodeFolds(vertices: readonly Vertex[]): [string, Fold][] {
  const nodes = vertices.filter(({ role }) => role === 'NODE');
  return nodes.length > MAX_UNFOLDED_NODES ? nodes.map(({ id }) => [id, { id: 'nodes', kind: 'Nodes' }]) : [];
}

function cardOf(graph: WorkloadGraph, id: string, members: Vertex[], folds: ReadonlyMap<string, Fold>): Card {
  const first = members[0] as Vertex;
  const { role, ref } = first;
  const count = members.length;
  if (first.id === id) {
    const kind = role === 'REVISION' ? 'Revision' : kindLabel(ref);
    return { id, role, kind, name: ref.name, status: statusOf(graph, first), presence: first.presence, count };
  }
  const status: Status =
    role === 'POD' ? statusOfPods(members.flatMap(({ object }) => object ?? [])) : { health: 'NEUTRAL', text: '' };
  const kind = folds.get(first.id)?.kind ?? '';
  return { id, role, kind, name: counted(count, role.toLowerCase()), status, presence: undefined, count };
}

function arrowsOf(links: readonly Link[], cardIds: ReadonlyMap<string, string>): Arrow[] {
  const ends = (link: Link): [string, string] => [cardIds.get(link.from.id) ?? '', cardIds.get(link.to.id) ?? ''];
  return [...groupBy(links, (link) => ends(link).join(' ')).values()].map((group) => {
    const first = group[0] as Link;
    const [from, to] = ends(first);
    const problem = group.every((link) => link.problem) ? first.problem : undefined;
    const isOfSeveral = first.type === 'RUNS_ON' && group.some((link) => link.to.id !== first.to.id);
    const reason = isOfSeveral ? 'Each pod’s spec.nodeName names one of these nodes.' : first.reason;
    return { from, to, type: first.type, reason, problem, count: group.length };
  });
}
