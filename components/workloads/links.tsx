import Link from 'next/link';
import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { WorkloadCategory, WorkloadHealth, WorkloadStatusFieldsFragment } from '@/client/generated/graphql';
import { Status } from '@/components/ui/badge';
import { Name, TextLink } from '@/components/ui/text';
import type { Tone } from '@/components/ui/tone';
import { useHrefWith } from './view';

graphql(`
  fragment WorkloadStatusFields on WorkloadStatus { health text }
`);

graphql(`
  fragment VertexName on WorkloadVertex { id ref { ...RefFields } }
`);

export const HEALTH_TONE: Readonly<Record<WorkloadHealth, Tone>> = {
  OK: 'ok',
  WARNING: 'warning',
  ERROR: 'error',
  NEUTRAL: 'neutral',
};

export function VertexStatus({ status: { health, text } }: { status: WorkloadStatusFieldsFragment }): ReactNode {
  return text && <Status tone={HEALTH_TONE[health]}>{text}</Status>;
}

/** Chooses a vertex, and keeps the list as it is. */
export function VertexLink({ id, kind, children }: { id: string; kind?: string; children: string }): ReactNode {
  const hrefWith = useHrefWith();
  return (
    <span className="inline-flex min-w-0 max-w-full gap-1">
      {kind && <span className="shrink-0 text-muted">{kind}</span>}{' '}
      <TextLink href={hrefWith({ object: id, unfold: null })} scroll={false} className="flex min-w-0 whitespace-nowrap">
        <Name>{children}</Name>
      </TextLink>
    </span>
  );
}

interface SelectorLinkProps {
  /** The list to show with this selector. */
  readonly list: WorkloadCategory;
  readonly namespace?: string | null;
}

export function SelectorLink({ list, namespace, children }: SelectorLinkProps & { children: string }): ReactNode {
  const hrefWith = useHrefWith();
  const href = hrefWith({
    selector: children,
    list: list.toLowerCase(),
    kind: null,
    q: null,
    ...(namespace && { namespace }),
  });
  return (
    <Link
      href={href}
      prefetch={false}
      scroll={false}
      title={children}
      className="inline-block max-w-full truncate rounded bg-sunken px-1.5 py-px align-bottom font-mono text-xs hover:text-accent hover:underline"
    >
      {children}
    </Link>
  );
}

/** Each label leads to everything that has it. Past `limit`, the rest are counted. */
export function LabelLinks({
  labels,
  limit,
  ...target
}: SelectorLinkProps & { labels: unknown; limit?: number }): ReactNode {
  const all = Object.entries(labels ?? {}).map(([key, value]) => `${key}=${value}`);
  const rest = all.slice(limit ?? all.length);
  return (
    <span className={limit ? 'flex max-w-md gap-1' : 'flex flex-wrap gap-1'}>
      {all.slice(0, limit).map((label) => (
        <SelectorLink key={label} {...target}>
          {label}
        </SelectorLink>
      ))}
      {rest.length > 0 && <span title={rest.join('\n')} className="text-muted text-xs">{`+${rest.length}`}</span>}
    </span>
  );
}
