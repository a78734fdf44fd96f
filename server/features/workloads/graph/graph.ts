import { groupBy, perObject } from '../../../../common/collections.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { oamLinks } from './oam-links.ts';
import { NAMESPACED_RELATIONS } from './relations.ts';
import { type Link, type Vertex, vertexOf } from './vertices.ts';

export type Direction = 'outgoing' | 'incoming';

const indexOf = perObject((links: readonly Link[]) => ({
  outgoing: groupBy(links, ({ from }) => from.id),
  incoming: groupBy(links, ({ to }) => to.id),
}));

/** The relationships of a Snapshot. A namespace's links are worked out when first asked for, and remembered. */
export class WorkloadGraph {
  readonly snapshot: Snapshot;
  readonly #routeLinks: () => readonly Link[];

  /** Routes are another feature's, so their links are handed in. */
  constructor(snapshot: Snapshot, routeLinks: () => readonly Link[] = () => NO_LINKS) {
    this.snapshot = snapshot;
    this.#routeLinks = routeLinks;
  }

  vertex(id: string): Vertex | undefined {
    const [kind = '', namespace = '', ...name] = id.split('/');
    const object = this.snapshot.get(kind, namespace, name.join('/'));
    if (object) return vertexOf(object);
    return this.#links('outgoing', id, namespace)[0]?.from ?? this.#links('incoming', id, namespace)[0]?.to;
  }

  links(vertex: Vertex, direction: Direction): Link[] {
    return this.#links(direction, vertex.id, vertex.ref.namespace).map((link) => {
      const node = link.type === 'RUNS_ON' && this.snapshot.find(link.to.ref);
      return node ? { ...link, to: vertexOf(node) } : link;
    });
  }

  /** The starts, and all that can be reached from them. Each vertex is visited once, so cycles end. */
  walk(starts: Iterable<Vertex>, direction: Direction, follows: (link: Link) => boolean = () => true): Vertex[] {
    const found = new Map([...starts].map((vertex) => [vertex.id, vertex]));
    for (const vertex of found.values()) {
      for (const link of this.links(vertex, direction)) {
        const next = direction === 'outgoing' ? link.to : link.from;
        if (!found.has(next.id) && follows(link)) found.set(next.id, next);
      }
    }
    return [...found.values()];
  }

  /** The pods that a vertex leads to, or those on a node. */
  podsOf(vertex: Vertex): Vertex[] {
    if (vertex.role === 'NODE')
      return this.links(vertex, 'incoming').flatMap(({ from }) => (from.role === 'POD' ? from : []));
    // A Service's selector is followed only from that Service or a route: an application does not own what it selects.
    const follows = ({ type, from }: Link): boolean =>
      type !== 'RUNS_ON' &&
      type !== 'MATCHES_TEMPLATE' &&
      (type !== 'SELECTS' || from.id === vertex.id || vertex.role === 'ROUTE');
    return this.walk([vertex], 'outgoing', follows).filter(({ role }) => role === 'POD');
  }

  #links(direction: Direction, id: string, namespace: string | undefined): Link[] {
    const { snapshot } = this;
    const isNode = id.startsWith(`${Kind.Node}/`);
    if (isNode && direction === 'outgoing') return [];
    const namespaces = namespace ? [namespace] : snapshot.namespacesWith(Kind.Pod);
    const local = namespaces.flatMap((each) => NAMESPACED_RELATIONS.map((relation) => relation(snapshot, each)));
    const global = isNode || id.startsWith(`${Kind.Pod}/`) ? [] : [oamLinks(snapshot), this.#routeLinks()];
    return [...global, ...local].flatMap((links) => indexOf(links)[direction].get(id) ?? []);
  }
}

const NO_LINKS: readonly Link[] = [];
