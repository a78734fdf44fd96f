import clsx from 'clsx';
import type { ReactNode } from 'react';
import { TONE_BACKGROUND, TONE_TEXT, type Tone } from './tone';

interface Props {
  readonly tone?: Tone;
  readonly title?: string;
  readonly children: ReactNode;
}

export function Badge({ tone = 'neutral', title, children }: Props): ReactNode {
  return (
    <span
      title={title}
      className={clsx(
        'inline-flex h-5 shrink-0 items-center gap-1 whitespace-nowrap rounded px-1.5 font-medium text-xs',
        TONE_BACKGROUND[tone],
        TONE_TEXT[tone],
      )}
    >
      {children}
    </span>
  );
}

/** A dot and a word. */
export function Status({ tone = 'neutral', title, children }: Props): ReactNode {
  return (
    <span title={title} className="inline-flex items-center gap-1.5 whitespace-nowrap">
      <span aria-hidden className={clsx('size-2 shrink-0 rounded-full bg-current', TONE_TEXT[tone])} />
      {children}
    </span>
  );
}
