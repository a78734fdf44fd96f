import clsx from 'clsx';
import { Fragment, type ReactNode } from 'react';
import { Sentence } from '@/components/ui/text';
import { TONE_BACKGROUND, TONE_TEXT, type Tone } from '@/components/ui/tone';
import type { GraphCard, GraphLink, Mark } from './types';

export const MARKS: Readonly<Record<Mark, { readonly sign: string; readonly word: string; readonly tone: Tone }>> = {
  ADDED: { sign: '+', word: 'Added', tone: 'ok' },
  REMOVED: { sign: '−', word: 'Removed', tone: 'neutral' },
  CHANGED: { sign: '~', word: 'Changed', tone: 'accent' },
};

export const BLOCKED_SIGN = '✕';

const BORDERS: Readonly<Record<Tone, string>> = {
  neutral: 'border-link',
  accent: 'border-accent',
  ok: 'border-ok',
  warning: 'border-warning',
  error: 'border-error',
};

interface CardProps {
  readonly card: GraphCard;
  readonly isSelected: boolean;
  readonly onSelect: ((id: string) => void) | undefined;
}

export function CardView({ card, isSelected, onSelect }: CardProps): ReactNode {
  const { kind, name, detail, status, note, tone = 'neutral', icon: Icon, ghost, stacked } = card;
  const Element = onSelect ? 'button' : 'div';
  const mark = card.mark && MARKS[card.mark];
  const isFaulty = tone === 'error' || (tone === 'warning' && !!note);
  const isDashed = ghost || card.mark === 'REMOVED';
  const border = isFaulty ? BORDERS[tone] : BORDERS[mark?.tone ?? 'neutral'];
  return (
    <Element
      data-card
      {...(onSelect && { type: 'button', onClick: () => onSelect(card.id), 'aria-pressed': isSelected })}
      title={[`${kind} ${name}`, mark?.word, status, detail, note].filter(Boolean).join('\n')}
      className={clsx(
        'wrap-anywhere flex size-full flex-col justify-center rounded-lg border px-2.5 py-1.5 text-left text-xs',
        isFaulty || mark || isDashed ? border : 'border-line-strong',
        (isSelected && 'bg-accent-soft ring-2 ring-accent') || (tone === 'error' ? 'bg-error-soft' : 'bg-surface'),
        isDashed && 'border-dashed',
        stacked && 'shadow-[3px_3px_0_-1px_var(--color-surface),3px_3px_0_0_var(--color-link)]',
        onSelect && 'hover:ring-1 hover:ring-accent',
      )}
    >
      <span className="flex gap-1 text-muted">
        {Icon && <Icon aria-hidden className="mt-px size-3.5 shrink-0" />}
        <span className="line-clamp-2">{breakable(kind)}</span>
      </span>{' '}
      <span
        className={clsx(
          'line-clamp-6 font-medium text-sm leading-4.5',
          card.mark === 'REMOVED' && 'text-muted line-through',
        )}
      >
        {breakable(name)}
      </span>{' '}
      {mark && detail && <span className="line-clamp-2 text-muted">{detail}</span>}{' '}
      {(mark || status || detail) && (
        <span className="line-clamp-3">
          {mark && (
            <span
              className={clsx(
                'mr-1 whitespace-nowrap rounded px-1 font-medium',
                TONE_BACKGROUND[mark.tone],
                TONE_TEXT[mark.tone],
              )}
            >
              {mark.word}
            </span>
          )}{' '}
          {status && (
            <span aria-hidden className={clsx('mr-1.5 inline-block size-2 rounded-full bg-current', TONE_TEXT[tone])} />
          )}
          {status} {!mark && <span className="text-muted">{detail}</span>}
        </span>
      )}{' '}
      {note && (
        <span
          className={clsx(
            'w-0 min-w-full',
            card.mark === 'CHANGED' ? 'line-clamp-6' : 'line-clamp-3',
            TONE_TEXT[isFaulty ? tone : 'neutral'],
          )}
        >
          <Sentence>{note}</Sentence>
        </span>
      )}
    </Element>
  );
}

/** A long name wraps at its dots and slashes, and a kind between its words. */
function breakable(text: string): ReactNode {
  return text.split(/(?<=[\w][./])(?=[a-z])|(?<=[a-z])(?=[A-Z])/).map((part, index) => (
    // biome-ignore lint/suspicious/noArrayIndexKey: the parts of one text have no other identity
    <Fragment key={index}>
      {index > 0 && <wbr />}
      {part}
    </Fragment>
  ));
}

export function thicknessOf({ share }: GraphLink): number {
  return 1.5 + (share ?? 0) * 0.06;
}

export function toneOfLink({ blocked, mark, tone }: GraphLink): Tone {
  return blocked ? 'error' : (tone ?? (mark ? MARKS[mark].tone : 'neutral'));
}

export function LinkLine({
  link,
  path,
  isBackward,
}: {
  link: GraphLink;
  path?: string;
  isBackward?: boolean;
}): ReactNode {
  const [tone, thickness] = [toneOfLink(link), thicknessOf(link)];
  const isDashed = link.dashed || link.blocked || link.mark === 'REMOVED';
  return (
    <>
      <path d={path} fill="none" stroke="transparent" strokeWidth={12} />
      <path
        d={path}
        fill="none"
        stroke="currentColor"
        strokeWidth={thickness}
        strokeDasharray={isDashed ? `${4 + 1.5 * thickness} 4` : undefined}
        markerStart={isBackward ? 'url(#backward)' : undefined}
        className={clsx(
          'group-hover:text-ink',
          tone === 'neutral' ? 'text-link' : TONE_TEXT[tone],
          thickness > 3 && 'opacity-70',
        )}
      />
    </>
  );
}

/** The head of a link that runs against the others. */
export function BackwardMarker(): ReactNode {
  return (
    <marker id="backward" markerWidth={8} markerHeight={8} refY={4} orient="auto" markerUnits="userSpaceOnUse">
      <path d="M0,4 L8,0 V8 Z" className="fill-link" />
    </marker>
  );
}

export function labelClasses(link: GraphLink): string {
  const tone = toneOfLink(link);
  return clsx(
    'w-max max-w-44 rounded-[10px] border bg-surface px-1.5 text-center font-medium text-xs tabular-nums',
    BORDERS[tone],
    tone === 'neutral' ? 'text-ink' : TONE_TEXT[tone],
  );
}
