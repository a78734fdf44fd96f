import clsx from 'clsx';
import { CircleAlert, CircleCheck, Info, LoaderCircle, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Coverage } from '@/client/generated/graphql';
import type { QueryResult } from '@/client/use-query';
import { TONE_BACKGROUND, TONE_TEXT, type Tone } from './tone';

export const TONE_ICON: Readonly<Record<Tone, LucideIcon>> = {
  neutral: Info,
  accent: Info,
  ok: CircleCheck,
  warning: TriangleAlert,
  error: CircleAlert,
};

interface MessageProps {
  readonly title?: string;
  readonly action?: ReactNode;
  readonly children?: ReactNode;
}

export function Notice({ tone = 'neutral', title, action, children }: MessageProps & { tone?: Tone }): ReactNode {
  const Icon = TONE_ICON[tone];
  return (
    <div
      role={tone === 'error' ? 'alert' : 'status'}
      className={clsx('flex shrink-0 items-start gap-2.5 rounded-lg px-3 py-2.5', TONE_BACKGROUND[tone])}
    >
      <Icon aria-hidden className={clsx('mt-0.5 size-4 shrink-0', TONE_TEXT[tone])} />
      <div className="wrap-anywhere min-w-0 grow whitespace-pre-line">
        {title && <p className="font-medium">{title}</p>}
        {children}
      </div>
      {action && <div className="flex shrink-0 items-center gap-2 self-center">{action}</div>}
    </div>
  );
}

export function Empty({ icon: Icon, title, action, children }: MessageProps & { icon?: LucideIcon }): ReactNode {
  return (
    <div className="mx-auto flex max-w-md flex-col items-center gap-1 px-4 py-10 text-center">
      {Icon && <Icon aria-hidden className="mb-1 size-6 text-muted" />}
      <p className="font-medium">{title}</p>
      {children && <p className="text-muted">{children}</p>}
      {action && <div className="mt-3 flex gap-2">{action}</div>}
    </div>
  );
}

export function Loading({ children = 'Loading…' }: { children?: ReactNode }): ReactNode {
  return (
    <div role="status" className="flex items-center justify-center gap-2 py-10 text-muted">
      <LoaderCircle aria-hidden className="size-4 animate-spin" />
      {children}
    </div>
  );
}

/** Draws a query's answer, or that it is loading or has failed. */
export function Answer<Data>({
  of,
  children,
}: {
  of: QueryResult<Data>;
  children: (data: Data) => ReactNode;
}): ReactNode {
  if (of.error) return <Notice tone="error">{of.error.message}</Notice>;
  return of.data ? children(of.data) : <Loading />;
}

const COVERAGE_WORDS: Readonly<Record<Exclude<Coverage, 'READ'>, readonly [Tone, string]>> = {
  NOT_INSTALLED: ['neutral', 'are not installed on this cluster. They will appear here as soon as their CRD does.'],
  FORBIDDEN: [
    'warning',
    'may not all be listed with your credentials, so some may be missing here. Ask for list and watch on them.',
  ],
  LOADING: ['neutral', 'are still loading.'],
  STALE: ['warning', 'may be out of date: the connection to the cluster was lost. Signalbox keeps trying.'],
  NOT_READ: ['neutral', 'are only partly in this view, so what is not shown may still exist.'],
};

/** Says why a list may be incomplete. `what` is a plural: "FRRConfigurations". */
export function CoverageNotice({ what, coverage }: { what: string; coverage: Coverage }): ReactNode {
  if (coverage === 'READ') return null;
  const [tone, words] = COVERAGE_WORDS[coverage];
  return <Notice tone={tone}>{`${what} ${words}`}</Notice>;
}
