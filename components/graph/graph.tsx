import clsx from 'clsx';
import { List, Workflow } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Button } from '@/components/ui/button';
import { GraphText } from './graph-text';
import { BackwardMarker, BLOCKED_SIGN, CardView, LinkLine, labelClasses, MARKS } from './parts';
import type { GraphCard, GraphLink } from './types';
import { usePlacement } from './use-placement';

export type { GraphCard, GraphLink };

interface Props {
  /** For screen readers. */
  readonly label: string;
  readonly cards: readonly GraphCard[];
  readonly links: readonly GraphLink[];
  readonly selectedId?: string | null;
  /** The card to scroll to, if not the selected one. */
  readonly shownId?: string | null;
  readonly onSelect?: (id: string) => void;
  /** The number of cards before the caller cut the list. */
  readonly total?: number;
  /** Shown below the graph while no link is pointed at. */
  readonly caption?: string | null;
  /** Bounds its height, past which it scrolls. */
  readonly className?: string;
}

/** A graph of fewer is as high as it needs to be. */
const MANY_CARDS = 30;

/** Cards and the links between them, at the size of the page's own text. */
export function Graph({ total = 0, caption, className, ...props }: Props): ReactNode {
  const { label, cards } = props;
  const ids = new Set(cards.map(({ id }) => id));
  const links = props.links.filter(({ from, to }) => from !== to && ids.has(from) && ids.has(to));
  const [hint, setHint] = useState<string | null>();
  const [isText, setText] = useState(false);
  const cutNote = total > cards.length ? `Showing ${cards.length} of ${total.toLocaleString('en')}.` : undefined;
  const advice = links.some(({ title }) => title) && 'Point at a line to see why it is there.';
  return (
    <figure
      aria-label={label}
      className={clsx('flex min-w-0 flex-col bg-canvas', className ?? (cards.length > MANY_CARDS && 'max-h-[80dvh]'))}
    >
      <div
        // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable by keyboard
        tabIndex={0}
        className="relative min-h-0 grow overflow-auto px-3 pt-3 pb-1 [scrollbar-gutter:stable] focus-visible:-outline-offset-2"
      >
        {isText ? (
          <GraphText label={label} cards={cards} links={links} />
        ) : (
          <Drawing {...props} links={links} onHint={setHint} />
        )}
      </div>
      <figcaption className="flex h-9 shrink-0 items-center gap-2 pr-1 pl-4 text-muted text-xs">
        <span className={clsx('line-clamp-2 grow', hint && 'text-ink')}>{hint ?? cutNote ?? caption ?? advice}</span>
        <Button small variant="quiet" icon={isText ? Workflow : List} onClick={() => setText(!isText)}>
          {isText ? 'As a picture' : 'As text'}
        </Button>
      </figcaption>
    </figure>
  );
}

function Drawing({
  cards,
  links,
  selectedId,
  shownId = selectedId,
  onSelect,
  onHint,
}: Props & { readonly onHint: (hint: string | null | undefined) => void }): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const placement = usePlacement(frame, cards, links);
  const chosen = placement?.cards[cards.findIndex(({ id }) => id === shownId)];
  const [right, bottom] = chosen ? [chosen.x + chosen.width, chosen.y + chosen.height] : [];
  // Only the graph scrolls to its chosen card: `scrollIntoView` would move the page too.
  useEffect(() => {
    const pane = frame.current?.parentElement;
    if (!pane || !right || !bottom) return;
    const margin = 24;
    pane.scrollTo(
      Math.max(pane.scrollLeft, right + margin - pane.clientWidth),
      Math.max(pane.scrollTop, bottom + margin - pane.clientHeight),
    );
  }, [right, bottom]);
  const pointing = ({ title }: GraphLink): object => ({
    onMouseEnter: () => onHint(title),
    onMouseLeave: () => onHint(undefined),
  });
  const labels = links.map((link) => labelOf(link, cards));
  return (
    <div ref={frame}>
      <div className="relative mx-auto" style={{ width: placement?.width, height: placement?.height }}>
        <svg aria-hidden className="absolute inset-0 size-full overflow-visible">
          <BackwardMarker />
          {links.map((link, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: two cards may be linked twice
            <g key={index} className="group" {...pointing(link)}>
              <LinkLine link={link} {...placement?.links[index]} />
            </g>
          ))}
        </svg>
        {cards.map((card, index) => {
          const { x, y, width, height } = placement?.cards[index] ?? {};
          return (
            <div key={card.id} className="absolute" style={{ left: x, top: y, width, height }}>
              <CardView card={card} isSelected={card.id === selectedId} onSelect={onSelect} />
            </div>
          );
        })}
        {links.map((link, index) => {
          const { x, y } = placement?.links[index]?.label ?? {};
          return (
            labels[index] && (
              <span
                // biome-ignore lint/suspicious/noArrayIndexKey: as above
                key={index}
                aria-hidden
                data-label={index}
                className={clsx('absolute -translate-1/2', labelClasses(link))}
                style={{ left: x, top: y }}
                {...pointing(link)}
              >
                {labels[index]}
              </span>
            )
          );
        })}
      </div>
    </div>
  );
}

/** A link needs no sign of its own where a card at its end is added or removed with it. */
function labelOf({ from, to, label, mark, blocked }: GraphLink, cards: readonly GraphCard[]): string {
  const isPlain =
    !mark || mark === 'CHANGED' || cards.some((card) => [from, to].includes(card.id) && card.mark === mark);
  return [blocked ? BLOCKED_SIGN : !isPlain && MARKS[mark].sign, label].filter(Boolean).join(' ');
}
