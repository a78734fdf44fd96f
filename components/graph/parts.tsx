import { type Edge, type EdgeProps, Handle, type Node, type NodeProps, Position } from '@xyflow/react';
import clsx from 'clsx';
import type { ReactNode } from 'react';
import { TONE_TEXT } from '@/components/ui/tone';
import type { Placement } from './layout';
import type { GraphCard, GraphLink } from './types';

export type CardNode = Node<{ card: GraphCard; isSelected: boolean; onSelect: ((id: string) => void) | undefined }>;
export type LinkEdge = Edge<{ link: GraphLink; placed: Placement['links'][number] }>;

const KEPT_TAIL = 6;

export function CardView({ data: { card, isSelected, onSelect } }: NodeProps<CardNode>): ReactNode {
  const { kind, name, detail, status, tone = 'neutral', icon: Icon, ghost, stacked } = card;
  const Element = onSelect ? 'button' : 'div';
  const cut = name.length > KEPT_TAIL * 3 ? name.length - KEPT_TAIL : name.length;
  return (
    <>
      <Handle type="target" position={Position.Left} className="invisible" />
      <Element
        {...(onSelect && { type: 'button', onClick: () => onSelect(card.id), 'aria-pressed': isSelected })}
        title={[`${kind} ${name}`, status, detail].filter(Boolean).join('\n')}
        className={clsx(
          'pointer-events-auto flex size-full flex-col justify-center rounded-lg border px-2.5 text-left',
          isSelected ? 'border-accent bg-accent-soft' : 'bg-surface',
          !isSelected && (tone === 'error' ? 'border-error' : 'border-line-strong'),
          ghost && 'border-dashed',
          stacked && 'shadow-[3px_3px_0_-1px_var(--color-surface),3px_3px_0_0_var(--color-line-strong)]',
          onSelect && 'hover:border-accent',
        )}
      >
        <span className="flex w-full items-center gap-1 text-muted text-xs">
          {Icon && <Icon aria-hidden className="size-3.5 shrink-0" />}
          <span className="truncate">{kind}</span>
        </span>{' '}
        <span className="flex w-full whitespace-pre font-medium">
          <span className="overflow-hidden text-ellipsis">{name.slice(0, cut)}</span>
          {name.slice(cut)}
        </span>{' '}
        {(status || detail) && (
          <span className="flex w-full items-center gap-1.5 text-xs">
            {status && (
              <span aria-hidden className={clsx('size-2 shrink-0 rounded-full bg-current', TONE_TEXT[tone])} />
            )}
            <span className="truncate">
              {status} <span className="text-muted">{detail}</span>
            </span>
          </span>
        )}
      </Element>
      <Handle type="source" position={Position.Right} className="invisible" />
    </>
  );
}

export function LinkView({ data }: EdgeProps<LinkEdge>): ReactNode {
  if (!data) return null;
  const { link, placed } = data;
  const { tone = 'neutral' } = link;
  return (
    <g
      className={clsx(
        'group pointer-events-auto hover:text-accent',
        tone === 'neutral' ? 'text-line-strong' : TONE_TEXT[tone],
      )}
    >
      <path d={placed.path} fill="none" stroke="transparent" strokeWidth={14} />
      <path
        d={placed.path}
        fill="none"
        stroke="currentColor"
        strokeWidth={1.5}
        strokeDasharray={link.dashed ? '4 4' : undefined}
      />
      {link.label && (
        <text
          {...placed.label}
          textAnchor="middle"
          dominantBaseline="central"
          strokeWidth={6}
          paintOrder="stroke"
          className={clsx('fill-current stroke-canvas text-[11px]', TONE_TEXT[tone])}
        >
          {link.label}
        </text>
      )}
    </g>
  );
}
