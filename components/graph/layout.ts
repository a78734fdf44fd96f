import { Graph, layout, type Point } from '@dagrejs/dagre';

export const CARD_WIDTH = 176;
export const CARD_HEIGHT = 68;

const LABEL_CHARACTER_WIDTH = 6;
const MAX_LABEL_WIDTH = 150;

/** All that decides where things go. */
export interface Shape {
  readonly cards: readonly string[];
  readonly links: readonly { readonly from: string; readonly to: string; readonly labelLength: number }[];
}

export interface Placement {
  /** The top left corner of each card, in the order of the shape. */
  readonly cards: readonly Point[];
  readonly links: readonly { readonly path: string; readonly label: Point }[];
  readonly width: number;
  readonly height: number;
}

export function place({ cards, links }: Shape): Placement {
  // Cards go by their position in the list, since dagre keeps its nodes in plain objects and ids are users' text.
  const keys = new Map(cards.map((id, index) => [id, `${index}`]));
  const graph = new Graph({ multigraph: true }).setGraph({ rankdir: 'LR', ranksep: 36, nodesep: 14, edgesep: 10 });
  for (const key of keys.values()) graph.setNode(key, { width: CARD_WIDTH, height: CARD_HEIGHT });
  const edges = links.map(({ from, to, labelLength }, index) => ({
    v: keys.get(from) ?? '',
    w: keys.get(to) ?? '',
    name: `${index}`,
    labelLength,
  }));
  for (const { v, w, name, labelLength } of edges) {
    const width = Math.min(labelLength * LABEL_CHARACTER_WIDTH, MAX_LABEL_WIDTH);
    graph.setEdge({ v, w, name }, { width, height: labelLength > 0 ? 16 : 0, labelpos: 'c' });
  }
  layout(graph);
  const { width = 0, height = 0 } = graph.graph();
  // dagre stacks a column from the bottom up, so the picture is mirrored to put the first card on top.
  const upright = ({ x = 0, y = 0 }: Partial<Point>): Point => ({ x, y: height - y });
  const beside = (key: string, side: number): Point => ({
    x: graph.node(key).x + (side * CARD_WIDTH) / 2,
    y: upright(graph.node(key)).y,
  });
  return {
    cards: cards.map((id) => {
      const { x, y } = beside(keys.get(id) ?? '', -1);
      return { x, y: y - CARD_HEIGHT / 2 };
    }),
    links: edges.map((edge) => {
      const { points, x, y } = graph.edge(edge) as { points: Point[]; x?: number; y?: number };
      const side = graph.node(edge.v).x < graph.node(edge.w).x ? 1 : -1;
      const bends = points.slice(1, -1).map(upright);
      const label = upright({ x, y });
      const passes = passesAlong(bends, side, edge.labelLength > 0 ? label : undefined);
      return { path: curveThrough([beside(edge.v, side), ...passes, beside(edge.w, -side)]), label };
    }),
    width,
    height,
  };
}

/** dagre bends a link in every gap and every column that it crosses. It must run level only past columns and its label. */
function passesAlong(bends: readonly Point[], side: number, label: Point | undefined): Point[] {
  return bends.flatMap(({ x, y }, index) => {
    if (index % 2 === 1) return [-side, side].map((end) => ({ x: x + (end * CARD_WIDTH) / 2, y }));
    return x === label?.x ? [label] : [];
  });
}

function curveThrough(points: readonly Point[]): string {
  return points
    .map(({ x, y }, index) => {
      const previous = points[index - 1];
      if (!previous) return `M${x},${y}`;
      const middle = (previous.x + x) / 2;
      return `C${middle},${previous.y} ${middle},${y} ${x},${y}`;
    })
    .join(' ');
}
