import '@xyflow/react/dist/base.css';
import { Position, ReactFlow, ReactFlowProvider, useOptionsStore, useReactFlow, useViewportStore } from '@xyflow/react';
import clsx from 'clsx';
import { Maximize, ZoomIn, ZoomOut } from 'lucide-react';
import { type ReactNode, useCallback, useEffect, useMemo, useState } from 'react';
import { IconButton } from '@/components/ui/button';
import { CARD_HEIGHT, CARD_WIDTH, type Placement, place, type Shape } from './layout';
import { type CardNode, CardView, type LinkEdge, LinkView } from './parts';
import type { GraphCard, GraphLink } from './types';

export type { GraphCard, GraphLink };

interface Props {
  /** For screen readers. */
  readonly label: string;
  readonly cards: readonly GraphCard[];
  readonly links: readonly GraphLink[];
  readonly selectedId?: string | null;
  readonly onSelect?: (id: string) => void;
  /** The number of cards before the caller cut the list. */
  readonly total?: number;
  /** Sets a height. Without one, the graph is as high as its cards need, within bounds. */
  readonly className?: string;
}

const NODE_TYPES = { card: CardView };
const EDGE_TYPES = { link: LinkView };
const MARGIN = 20;
const FITTED_HEIGHT = { min: 130, max: 440 };
/** Text smaller than this cannot be read, so a larger graph starts cut off and is dragged. */
const LEGIBLE_ZOOM = 0.55;

/** Equal cards from left to right. It is laid out again only when the cards' ids or the links change. */
export function Graph(props: Props): ReactNode {
  return (
    <ReactFlowProvider>
      <Canvas {...props} />
    </ReactFlowProvider>
  );
}

function Canvas({ label, cards, links, selectedId, onSelect, total = 0, className }: Props): ReactNode {
  const ids = new Set(cards.map(({ id }) => id));
  const drawn = links.filter(({ from, to }) => from !== to && ids.has(from) && ids.has(to));
  const shape = JSON.stringify({
    cards: cards.map(({ id }) => id),
    links: drawn.map(({ from, to, label }) => ({ from, to, labelLength: label?.length ?? 0 })),
  } satisfies Shape);
  const placement = useMemo(() => place(JSON.parse(shape)), [shape]);
  const { zoomIn, zoomOut } = useReactFlow();
  const { centre, neededHeight } = useCentring(placement);
  const [hint, setHint] = useState<string | null>();

  const nodes = cards.map((card, index) => cardNode(card, placement.cards[index], card.id === selectedId, onSelect));
  const edges = drawn.flatMap((link, index): LinkEdge[] => {
    const placed = placement.links[index];
    const ends = [link.from, link.to].map((id) => cards.find((card) => card.id === id)?.name);
    const ariaLabel = `${ends.join(' to ')}. ${link.title ?? ''}`;
    return placed
      ? [{ id: `${index}`, type: 'link', source: link.from, target: link.to, ariaLabel, data: { link, placed } }]
      : [];
  });
  const cutNote = total > cards.length ? `Showing ${cards.length} of ${total.toLocaleString('en')}.` : undefined;
  return (
    <figure aria-label={label} className={clsx('flex min-w-0 flex-col bg-canvas', className)}>
      <div className="min-h-0 grow" style={{ height: className ? 0 : neededHeight }}>
        <ReactFlow
          nodes={nodes}
          edges={edges}
          nodeTypes={NODE_TYPES}
          edgeTypes={EDGE_TYPES}
          minZoom={0.1}
          nodesDraggable={false}
          nodesConnectable={false}
          nodesFocusable={false}
          edgesFocusable={false}
          elementsSelectable={false}
          zoomOnScroll={false}
          zoomOnDoubleClick={false}
          preventScrolling={false}
          attributionPosition="top-right"
          className="[--xy-attribution-background-color:transparent] [--xy-background-color:transparent] [&_a]:text-muted!"
          onEdgeMouseEnter={(_, edge) => setHint(edge.data?.link.title)}
          onEdgeMouseLeave={() => setHint(undefined)}
        />
      </div>
      <figcaption className="flex shrink-0 items-center pr-1 pb-1 pl-4 text-muted text-xs">
        <span className={clsx('grow truncate', hint && 'text-ink')}>
          {hint ?? cutNote ?? (drawn.some(({ title }) => title) && 'Point at a line to see why it is there.')}
        </span>
        <IconButton label="Zoom out" icon={ZoomOut} onClick={() => zoomOut()} />
        <IconButton label="Zoom in" icon={ZoomIn} onClick={() => zoomIn()} />
        <IconButton label="Show the whole graph" icon={Maximize} onClick={() => centre(0)} />
      </figcaption>
    </figure>
  );
}

/** With its size and handles given, React Flow need not measure a card, and so does not hide it after each update. */
function cardNode(
  card: GraphCard,
  position: CardNode['position'] = { x: 0, y: 0 },
  isSelected: boolean,
  onSelect: Props['onSelect'],
): CardNode {
  const size = { width: CARD_WIDTH, height: CARD_HEIGHT };
  return {
    id: card.id,
    type: 'card',
    position,
    ...size,
    measured: size,
    handles: HANDLES,
    data: { card, isSelected, onSelect },
  };
}

const HANDLES: CardNode['handles'] = [
  { type: 'target', position: Position.Left, x: 0, y: CARD_HEIGHT / 2 },
  { type: 'source', position: Position.Right, x: CARD_WIDTH, y: CARD_HEIGHT / 2 },
];

/** Keeps the graph centred and whole as it or its frame changes size. */
function useCentring({ width, height }: Placement): { centre: (minZoom: number) => void; neededHeight: number } {
  const { setViewport } = useReactFlow();
  const frameWidth = useViewportStore((store) => store.width);
  const frameHeight = useViewportStore((store) => store.height);
  const isReady = useOptionsStore((store) => Boolean(store.panZoom));
  const zoomToWidth = Math.min(1, (frameWidth - 2 * MARGIN) / width);
  const centre = useCallback(
    (minZoom: number) => {
      const zoom = Math.max(minZoom, Math.min(zoomToWidth, (frameHeight - 2 * MARGIN) / height));
      const x = Math.max(MARGIN, (frameWidth - width * zoom) / 2);
      void setViewport({ x, y: (frameHeight - height * zoom) / 2, zoom });
    },
    [setViewport, frameWidth, frameHeight, width, height, zoomToWidth],
  );
  useEffect(() => {
    if (isReady && frameWidth > 0 && width > 0) centre(LEGIBLE_ZOOM);
  }, [centre, isReady, frameWidth, width]);
  const wanted = width > 0 ? height * Math.max(zoomToWidth, LEGIBLE_ZOOM) + 2 * MARGIN : 0;
  return { centre, neededHeight: Math.ceil(Math.min(Math.max(wanted, FITTED_HEIGHT.min), FITTED_HEIGHT.max)) };
}
