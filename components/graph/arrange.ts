// Coordinates for layers. `along` is the way that links run, and `across` the way that a column is stacked, so that one
// algorithm serves a graph that runs to the right and one that runs down.
import type { Layers } from './layers';

export interface Extent {
  readonly along: number;
  readonly across: number;
}

interface Sizes {
  /** The cards of a column have the same `along`. */
  readonly cards: readonly Extent[];
  readonly links: readonly { readonly thickness: number; readonly label: Extent | undefined }[];
  /** The room in which links bend, between two columns. */
  readonly bend: number;
}

interface Arrangement {
  /** The corner of each card. */
  readonly cards: readonly Extent[];
  /** A link runs level through each of its points. `label` is the middle of its label. */
  readonly links: readonly { readonly points: readonly Extent[]; readonly label: Extent }[];
  readonly whole: Extent;
}

const BETWEEN_CARDS = 10;
const BETWEEN_LABELS = 3;
/** A label stands just before the card that its link leads to, so it cannot be taken for another link's. */
const AFTER_LABEL = 12;
const SWEEPS = 4;

export function arrange(layers: Layers, { cards, links, bend }: Sizes): Arrangement {
  const { columns, routes } = layers;
  const sizeOf = (slot: number): number => cards[slot]?.across ?? 0;
  const steps = routes.flatMap((route, link) =>
    route.slice(1).map((to, index) => ({
      link,
      from: route[index] as number,
      to,
      gap: columns.findIndex((column) => column.includes(to)) - 1,
      label: index === route.length - 2 ? links[link]?.label : undefined,
      thickness: links[link]?.thickness ?? 0,
    })),
  );
  type Step = (typeof steps)[number];
  const inGaps = columns.map((_, gap) => steps.filter((step) => step.gap === gap));
  const labelRooms = inGaps.map((own) => Math.max(0, ...own.map(({ label }) => label?.along ?? 0)));
  const laneOf = ({ label, thickness }: Step): number => label?.across ?? thickness;
  const across = Math.max(
    0,
    ...columns.map((column) => lengthOf(column.map(sizeOf), BETWEEN_CARDS)),
    ...inGaps.map((own, gap) => (labelRooms[gap] ? lengthOf(own.map(laneOf), BETWEEN_LABELS) : 0)),
  );

  const middles = middlesOf(columns, steps, sizeOf, across);
  const middleOf = (slot: number): number => middles.get(slot) ?? 0;
  /** Links leave a card side by side, so that their widths add up. */
  const portOf = (step: Step, end: 'from' | 'to'): number => {
    const far = end === 'from' ? 'to' : 'from';
    const all = steps.filter((other) => other[end] === step[end]).sort((a, b) => middleOf(a[far]) - middleOf(b[far]));
    const widths = all.map(({ thickness }) => thickness + 2);
    const [total, index] = [lengthOf(widths, 0), all.indexOf(step)];
    const offset = lengthOf(widths.slice(0, index), 0) + (widths[index] ?? 0) / 2 - total / 2;
    return middleOf(step[end]) + offset * Math.min(1, (0.7 * sizeOf(step[end])) / total);
  };

  const starts: number[] = [];
  const points = routes.map((): Extent[] => []);
  const labels = routes.map((): Extent => ({ along: 0, across: 0 }));
  let along = 0;
  for (const [gap, column] of columns.entries()) {
    for (const slot of column) starts[slot] = along;
    const end = along + Math.max(0, ...column.map((slot) => cards[slot]?.along ?? 0));
    const room = labelRooms[gap] ?? 0;
    along = gap === columns.length - 1 ? end : end + bend + (room && room + AFTER_LABEL);
    const own = (inGaps[gap] ?? []).map((step) => ({ step, out: portOf(step, 'from'), into: portOf(step, 'to') }));
    own.sort((a, b) => a.into - b.into);
    const lanes = packed(
      own.map(({ into }) => into),
      own.map(({ step }) => laneOf(step)),
      BETWEEN_LABELS,
      across,
    );
    for (const [index, { step, out, into }] of own.entries()) {
      const lane = lanes[index] ?? 0;
      const level = room ? [end + bend, end + bend + room].map((at) => ({ along: at, across: lane })) : [];
      points[step.link]?.push({ along: end, across: out }, ...level, { along, across: into });
      if (step.label) labels[step.link] = { along: end + bend + room - step.label.along / 2, across: lane };
    }
  }
  return {
    cards: cards.map((card, slot) => ({ along: starts[slot] ?? 0, across: middleOf(slot) - card.across / 2 })),
    links: points.map((own, link) => ({ points: own, label: labels[link] as Extent })),
    whole: { along, across },
  };
}

export function lengthOf(sizes: readonly number[], spacing: number): number {
  return sizes.reduce((sum, size) => sum + size, 0) + spacing * Math.max(0, sizes.length - 1);
}

/** Moves each slot towards those that it is linked with, in sweeps that start from the fullest column. */
function middlesOf(
  columns: Layers['columns'],
  steps: readonly { readonly from: number; readonly to: number }[],
  sizeOf: (slot: number) => number,
  room: number,
): Map<number, number> {
  const middles = new Map<number, number>();
  const settle = (column: readonly number[], heeds: (slot: number) => boolean): void => {
    const wanted = column.map((slot) => {
      const linked = steps.flatMap(({ from, to }) => (from === slot || to === slot ? from + to - slot : []));
      const known = linked.filter(heeds).flatMap((other) => middles.get(other) ?? []);
      return known.length > 0 ? lengthOf(known, 0) / known.length : (middles.get(slot) ?? room / 2);
    });
    for (const [index, middle] of packed(wanted, column.map(sizeOf), BETWEEN_CARDS, room).entries())
      middles.set(column[index] as number, middle);
  };
  const lengths = columns.map((column) => lengthOf(column.map(sizeOf), BETWEEN_CARDS));
  const fullest = lengths.indexOf(Math.max(...lengths));
  const outwards = [...columns.slice(fullest), ...columns.slice(0, fullest).reverse()];
  for (let sweep = 0; sweep < SWEEPS; sweep += 1) for (const column of outwards) settle(column, () => true);
  // Heeding both sides leaves a chain slightly bent. Heeding only what is settled makes it straight.
  for (const [index, column] of outwards.entries()) {
    const settled = new Set(outwards.slice(0, index).flat());
    settle(column, (slot) => settled.has(slot));
  }
  return middles;
}

/** The middles nearest to the wanted ones that keep their order, do not overlap, and stay in the room. */
function packed(wanted: readonly number[], sizes: readonly number[], spacing: number, room: number): number[] {
  const tight = sizes.map((size, index) => lengthOf([...sizes.slice(0, index), size / 2], spacing));
  // Neighbours that would overlap move as one block, by the mean of what each of them wants.
  const blocks: number[][] = [];
  const shiftOf = (block: readonly number[]): number => lengthOf(block, 0) / block.length;
  for (const [index, middle] of wanted.entries()) {
    let block = [middle - (tight[index] ?? 0)];
    while (blocks.length > 0 && shiftOf(blocks.at(-1) ?? []) > shiftOf(block))
      block = [...(blocks.pop() ?? []), ...block];
    blocks.push(block);
  }
  const slack = room - lengthOf(sizes, spacing);
  return blocks
    .flatMap((block) => block.map(() => Math.max(0, Math.min(slack, shiftOf(block)))))
    .map((shift, index) => shift + (tight[index] ?? 0));
}
