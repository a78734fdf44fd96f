import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { TraceFieldsFragment } from '@/client/generated/graphql';
import { objectHref } from '@/client/refs';
import { Sentence, TextLink } from '@/components/ui/text';
import { formatPercent, ReadyPods } from './outcome';

/** Each backend with its share and its pods, then any share that reaches none. */
export function Shares({ trace: { backends, endings, delivery } }: { trace: TraceFieldsFragment }): ReactNode {
  const unforwarded = endings.length > 1 ? endings.filter(({ forwarded }) => !forwarded) : [];
  if (backends.length + unforwarded.length === 0) return null;
  return (
    <ul aria-label="Shares" className="flex flex-col gap-2">
      {backends.map(({ namespace, service, port, subset, percent, object, pods }) => {
        const name = `${namespace}/${service}${port ? `:${port}` : ''}`;
        return (
          <Share key={`${name} ${subset}`} percent={percent} isServed={delivery?.status !== 'BLOCKED'}>
            <div className="flex flex-wrap items-baseline justify-between gap-x-3">
              <span className="wrap-anywhere">
                {object ? <TextLink href={objectHref(object)}>{name}</TextLink> : name}
                {subset && <span className="text-muted">{` subset ${subset}`}</span>}
              </span>
              <ReadyPods pods={pods} />
            </div>
            {pods && pods.names.length > 0 && (
              <p className="wrap-anywhere text-muted text-xs">{pods.names.join(', ')}</p>
            )}
          </Share>
        );
      })}
      {unforwarded.map(({ percent, summary, reason }) => (
        <Share key={`${percent} ${summary} ${reason}`} percent={percent} isServed={false}>
          <p className="wrap-anywhere">{summary}</p>
          {reason && <p className="wrap-anywhere text-muted text-xs">{reason}</p>}
        </Share>
      ))}
    </ul>
  );
}

function Share({
  percent,
  isServed,
  children,
}: {
  percent: number;
  isServed: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <li className="flex items-start gap-2">
      <span className="w-12 shrink-0 text-right font-medium tabular-nums">{formatPercent(percent)}</span>
      <span aria-hidden className="mt-[7px] h-1.5 w-12 shrink-0 overflow-hidden rounded-full bg-sunken">
        <span className={clsx('block h-full', isServed ? 'bg-accent' : 'bg-error')} style={{ width: `${percent}%` }} />
      </span>
      <div className="min-w-0 grow">{children}</div>
    </li>
  );
}

export function ForwardedRequest({
  forwarded,
  url,
}: {
  /** Its query is passed on as it is. */
  url: string;
  forwarded: NonNullable<TraceFieldsFragment['forwarded']>;
}): ReactNode {
  const headers = Object.entries(forwarded.headers ?? {}).map(([name, value]) => `${name}: ${value}`);
  return (
    <pre className="wrap-anywhere whitespace-pre-wrap rounded-md bg-sunken px-3 py-2 font-mono text-xs leading-5">
      {[forwarded.path + (/^[^#?]*(\?[^#]*)/.exec(url)?.[1] ?? ''), `host: ${forwarded.host}`, ...headers].join('\n')}
    </pre>
  );
}

export function Assumptions({ assumptions }: { assumptions: readonly string[] }): ReactNode {
  return (
    <ul className="flex list-disc flex-col gap-1 pl-4 text-muted">
      {assumptions.map((assumption) => (
        <li key={assumption} className="wrap-anywhere">
          <Sentence>{assumption}</Sentence>
        </li>
      ))}
    </ul>
  );
}
