import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { RouteHostRowFragment } from '@/client/generated/graphql';
import { hrefWith } from '@/client/refs';
import { listed } from '@/common/text';
import { gravestFirst, SEVERITY_TONE } from '@/components/findings/finding-list';
import { Status } from '@/components/ui/badge';
import { ObjectLink } from '@/components/ui/object-link';
import { type Column, Table } from '@/components/ui/table';
import { Name, TextLink } from '@/components/ui/text';

graphql(`
  fragment RouteHostRow on RouteHost {
    host sourceCount
    firstSources: sources(first: 1) { object { ...RefFields } }
    tables { ruleCount unknown entries { entry { label } } }
    findings { severity type { title } }
  }
`);

const COLUMNS: readonly Column<RouteHostRowFragment>[] = [
  {
    title: 'Host',
    className: 'w-[28%] max-w-0',
    cell: ({ host }) => (
      <TextLink href={hrefWith('/routes/', { host })} className="flex whitespace-nowrap font-medium">
        <Name>{host === '*' ? 'Any host (*)' : host}</Name>
      </TextLink>
    ),
  },
  { title: 'Findings', className: 'w-[24%] max-w-0 truncate', cell: (row) => <Gravest row={row} /> },
  {
    title: 'Through',
    className: 'w-[20%] max-w-0 truncate text-muted',
    cell: ({ tables }) => {
      const labels = listed([...new Set(tables.flatMap(({ entries }) => entries.map(({ entry }) => entry.label)))]);
      return <Name>{labels}</Name>;
    },
  },
  {
    title: 'Rules',
    className: 'text-right tabular-nums',
    cell: ({ tables }) => Math.max(0, ...tables.map(({ ruleCount }) => ruleCount)).toLocaleString('en'),
  },
  {
    title: 'Written in',
    className: 'w-[24%] max-w-0 truncate',
    cell: ({ firstSources: [source], sourceCount }) =>
      sourceCount > 1 ? `${sourceCount.toLocaleString('en')} objects` : source && <ObjectLink object={source.object} />,
  },
];

/** One line for each host, where their rules would take many pages. */
export function HostTable({ hosts }: { hosts: readonly RouteHostRowFragment[] }): ReactNode {
  return <Table label="Hosts" columns={COLUMNS} rows={hosts} keyOf={({ host }) => host} />;
}

function Gravest({ row: { findings, tables } }: { row: RouteHostRowFragment }): ReactNode {
  const [first] = gravestFirst(findings);
  if (!first)
    return (
      tables.every(({ ruleCount, unknown }) => ruleCount === 0 && !unknown) && <Status tone="error">Not served</Status>
    );
  const text = `${first.type.title}${findings.length > 1 ? `, and ${findings.length - 1} more` : ''}`;
  return (
    <Status tone={SEVERITY_TONE[first.severity]} title={text}>
      {text}
    </Status>
  );
}
