// Fits a graph to a width without making its text smaller: names wrap first, then the graph runs down instead of to the
// right, and only then does it scroll. Graph libraries fit by zooming, which is why this one is our own.
import { arrange, type Extent, lengthOf } from './arrange';
import type { Layers } from './layers';

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Measures {
  /** What each card needs for nothing to wrap. */
  readonly widths: readonly number[];
  readonly heightsAt: (widths: readonly number[]) => readonly number[];
  readonly links: readonly { readonly thickness: number; readonly label: Size | undefined }[];
}

export interface Placement extends Size {
  readonly cards: readonly (Point & Size)[];
  readonly links: readonly { readonly path: string; readonly label: Point; readonly isBackward: boolean }[];
}

const CARD_WIDTH = { least: 96, cramped: 112, roomy: 200, most: 400 };
const BEND = { least: 26, easy: 56, most: 150, downwards: 30 };

export function place(layers: Layers, measures: Measures, room: number): Placement {
  const widest = Math.ceil((CARD_WIDTH.most - CARD_WIDTH.cramped) / 8);
  const limits = Array.from({ length: widest + 1 }, (_, step) => CARD_WIDTH.most - 8 * step);
  const clamped = (limit: number): number[] =>
    measures.widths.map((width) => Math.max(CARD_WIDTH.least, Math.min(width, limit)));
  const inColumns = (limit: number): number[] => evenedOut(layers, clamped(limit));
  const columnsOf = (widths: readonly number[]): number[] =>
    layers.columns.map((column) => Math.max(0, ...column.map((slot) => widths[slot] ?? 0)));

  const cramped = placed(layers, measures, RIGHT, inColumns(CARD_WIDTH.cramped), BEND.least);
  const betweenColumns = cramped.width - lengthOf(columnsOf(inColumns(CARD_WIDTH.cramped)), 0);
  const spareAt = (widths: readonly number[]): number => room - betweenColumns - lengthOf(columnsOf(widths), 0);
  // Steep links are hard to follow, so they get their room before a wide card gets more.
  const forEase = (BEND.easy - BEND.least) * (layers.columns.length - 1);
  const limit = limits.find((each) => spareAt(inColumns(each)) >= (each > CARD_WIDTH.roomy ? forEase : 0));
  if (limit) {
    // Cards and gaps share what is left over.
    const share = Math.max(0, spareAt(inColumns(limit)) - forEase) / (2 * layers.columns.length);
    const widths = inColumns(limit).map((width) =>
      Math.floor(Math.max(width, Math.min(width + share, CARD_WIDTH.roomy))),
    );
    const bend = BEND.least + spareAt(widths) / Math.max(1, layers.columns.length - 1);
    return placed(layers, measures, RIGHT, widths, Math.floor(Math.min(bend, BEND.most)));
  }
  for (const each of [CARD_WIDTH.most, CARD_WIDTH.roomy, CARD_WIDTH.cramped]) {
    const turned = placed(layers, measures, DOWN, clamped(each), BEND.downwards);
    if (turned.width <= room) return turned;
  }
  return cramped;
}

/** Gives each card the largest value in its column. */
function evenedOut({ columns }: Layers, values: readonly number[]): number[] {
  const evened = [...values];
  for (const column of columns) {
    const cards = column.filter((slot) => slot < values.length);
    const most = Math.max(...cards.map((slot) => values[slot] ?? 0));
    for (const slot of cards) evened[slot] = most;
  }
  return evened;
}

/** How a graph's two axes lie on the page. */
interface Direction {
  readonly extentOf: (size: Size) => Extent;
  readonly pointOf: (at: Extent) => Point;
}

const RIGHT: Direction = {
  extentOf: ({ width, height }) => ({ along: width, across: height }),
  pointOf: ({ along, across }) => ({ x: along, y: across }),
};

const DOWN: Direction = {
  extentOf: ({ width, height }) => ({ along: height, across: width }),
  pointOf: ({ along, across }) => ({ x: across, y: along }),
};

function placed(
  layers: Layers,
  measures: Measures,
  direction: Direction,
  widths: readonly number[],
  bend: number,
): Placement {
  const { extentOf, pointOf } = direction;
  const natural = measures.heightsAt(widths);
  const heights = direction === DOWN ? evenedOut(layers, natural) : natural;
  const sizes = widths.map((width, index) => ({ width, height: heights[index] ?? 0 }));
  const { cards, links, whole } = arrange(layers, {
    cards: sizes.map(extentOf),
    links: measures.links.map(({ thickness, label }) => ({ thickness, label: label && extentOf(label) })),
    bend,
  });
  const written = (at: Extent): string => `${pointOf(at).x.toFixed(1)},${pointOf(at).y.toFixed(1)}`;
  const curveTo = (to: Extent, from: Extent | undefined): string => {
    if (!from) return `M${written(to)}`;
    const along = (from.along + to.along) / 2;
    return `C${written({ ...from, along })} ${written({ ...to, along })} ${written(to)}`;
  };
  return {
    cards: cards.map((corner, index) => ({ ...pointOf(corner), ...(sizes[index] as Size) })),
    links: links.map(({ points, label }, index) => ({
      path: points.map((point, step) => curveTo(point, points[step - 1])).join(' '),
      label: pointOf(label),
      isBackward: layers.backward[index] ?? false,
    })),
    width: pointOf(whole).x,
    height: pointOf(whole).y,
  };
}
