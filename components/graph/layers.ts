import { Graph, layout, type Point } from '@dagrejs/dagre';
import { groupBy } from '@/common/collections';

/** Cards go by their position in the list, since dagre keeps its nodes in plain objects and ids are users' text. */
export interface Shape {
  /** For each card, its column if the caller fixes it. */
  readonly columns: readonly (number | null | undefined)[];
  readonly links: readonly (readonly [from: number, to: number])[];
}

/** A slot is a card or, past the cards' numbers, the place where a long link crosses a column. */
export interface Layers {
  /** The slots of each column, from the top. */
  readonly columns: readonly (readonly number[])[];
  /** For each link, one slot in each column that it touches, from the left. */
  readonly routes: readonly (readonly number[])[];
  /** For each link, whether it closes a circle, and so runs against the others. */
  readonly backward: readonly boolean[];
}

export function layersOf(shape: Shape): Layers {
  return shape.columns.every((column) => typeof column === 'number') ? inGivenColumns(shape) : byDagre(shape);
}

/** Each card stands near those that lead to it, and otherwise keeps its place in the list. */
function inGivenColumns({ columns: given, links }: Shape): Layers {
  const columns = [...groupBy(given.keys(), (card) => given[card] ?? 0)].sort(([a], [b]) => a - b).map(([, it]) => it);
  for (const [index, column] of columns.entries()) {
    const earlier = columns[index - 1] ?? [];
    const heightOf = (card: number): number => {
      const places = links.flatMap(([from, to]) => (to === card ? earlier.indexOf(from) : []));
      return places.length > 0 ? places.reduce((sum, place) => sum + place, 0) / places.length : earlier.length;
    };
    column.sort((a, b) => heightOf(a) - heightOf(b));
  }
  return { columns, routes: links, backward: links.map(() => false) };
}

/** Only dagre's columns and order are used. Its coordinates leave wide gaps, and know nothing of the room that there is. */
function byDagre({ columns: cards, links }: Shape): Layers {
  const graph = new Graph({ multigraph: true }).setGraph({ rankdir: 'LR' });
  for (const card of cards.keys()) graph.setNode(`${card}`, { width: 10, height: 10 });
  const edges = links.map(([from, to], index) => ({ v: `${from}`, w: `${to}`, name: `${index}` }));
  for (const edge of edges) graph.setEdge(edge, {});
  layout(graph);
  const slots: Point[] = cards.map((_, card) => graph.node(`${card}`));
  const xOf = (slot: number): number => slots[slot]?.x ?? 0;
  const routes = edges.map((edge) => {
    // dagre bends a link in every gap and every column that it crosses.
    const crossings = (graph.edge(edge).points as Point[]).slice(1, -1).filter((_, index) => index % 2 === 1);
    return [Number(edge.v), ...crossings.map((point) => slots.push(point) - 1), Number(edge.w)].sort(
      (a, b) => xOf(a) - xOf(b),
    );
  });
  // It stacks a column from the bottom up.
  const fromTheTop = (a: number, b: number): number => (slots[b]?.y ?? 0) - (slots[a]?.y ?? 0);
  const columns = [...groupBy(slots.keys(), xOf)]
    .sort(([a], [b]) => a - b)
    .map(([, column]) => column.sort(fromTheTop));
  return { columns, routes, backward: links.map(([from, to]) => xOf(from) > xOf(to)) };
}
