import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { GapCause } from '@/client/generated/graphql';
import { counted } from '@/common/text';
import { HostLink } from '@/components/trace/host-link';
import { Badge } from '@/components/ui/badge';
import { FoldedList } from '@/components/ui/folded-list';
import { ObjectLink } from '@/components/ui/object-link';
import { Sentence } from '@/components/ui/text';
import { type Gap, groupGaps, type MergedGap } from './groups';

graphql(`
  fragment GapFields on Gap { cause reason remedy object { ...RefFields } path file host }
`);

const CAUSES: Readonly<Record<GapCause, string>> = {
  NOT_MODELLED: 'Not modelled',
  NOT_RENDERED: 'Not rendered',
  NOT_READ: 'Not read',
  NOT_FINISHED: 'Not finished',
};

const GROUPS_SHOWN = 6;
const GAPS_SHOWN = 4;
const HOSTS_SHOWN = 3;

/** What an answer could not take into account. For a flush Card. */
export function GapList({ gaps }: { gaps: readonly Gap[] }): ReactNode {
  const items = groupGaps(gaps).map(({ key, cause, remedy, gaps: members }) => (
    <li key={key} className="flex gap-3 px-4 py-3">
      <span className="w-24 shrink-0">
        <Badge tone="warning">{CAUSES[cause]}</Badge>
      </span>
      <div className="flex min-w-0 grow flex-col gap-2">
        <FoldedList
          limit={GAPS_SHOWN}
          className="flex flex-col gap-2"
          items={members.map((gap) => <GapLine key={gap.key} gap={gap} />)}
        />
        {remedy && <Remedy>{remedy}</Remedy>}
      </div>
    </li>
  ));
  return <FoldedList items={items} limit={GROUPS_SHOWN} className="divide-y" moreClassName="border-t px-4 py-2" />;
}

export function Remedy({ children }: { children: string }): ReactNode {
  return (
    <p className="wrap-anywhere">
      <span className="font-medium">To settle it: </span>
      <Sentence>{children}</Sentence>
    </p>
  );
}

function GapLine({ gap }: { gap: MergedGap }): ReactNode {
  return (
    <li className="flex flex-col gap-0.5">
      <Hosts hosts={gap.hosts} />
      <p className="wrap-anywhere">
        <Sentence>{gap.reason}</Sentence>
      </p>
      <GapPlace gap={gap} />
    </li>
  );
}

/** The object as a link, and the field and the file unless the reason has named them. */
export function GapPlace({ gap: { reason, object, path, file } }: { gap: Omit<Gap, 'host'> }): ReactNode {
  const places = [path, file?.startsWith('draft/') ? undefined : file].filter((it) => it && !reason.includes(it));
  return (
    <div className="flex flex-wrap items-baseline gap-x-2 text-xs empty:hidden">
      {object && <ObjectLink object={object} path={path ?? undefined} />}
      {places.map((place) => (
        <span key={place} className="wrap-anywhere font-mono text-muted">
          {place}
        </span>
      ))}
    </div>
  );
}

function Hosts({ hosts }: { hosts: readonly string[] }): ReactNode {
  if (hosts.length === 0) return null;
  const isLong = hosts.length > HOSTS_SHOWN;
  const links = (
    <div className="flex flex-wrap gap-x-3 gap-y-1 text-xs">
      {!isLong && <span className="-mr-2 text-muted">For</span>}
      {hosts.map((host) => (
        <HostLink key={host} host={host} />
      ))}
    </div>
  );
  if (!isLong) return links;
  return (
    <details>
      <summary className="w-fit text-muted text-xs">For {counted(hosts.length, 'host')}</summary>
      {links}
    </details>
  );
}
