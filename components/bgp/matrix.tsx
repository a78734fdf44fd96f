import { Check, FileCog } from 'lucide-react';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { draft } from '@/client/draft';
import { graphql } from '@/client/generated';
import type { BgpConfigurationFieldsFragment, BgpGroupFieldsFragment } from '@/client/generated/graphql';
import { useViewQuery } from '@/client/use-query';
import { keyOfRef } from '@/common/object';
import { Badge } from '@/components/ui/badge';
import { Menu } from '@/components/ui/menu';
import { Answer, Empty } from '@/components/ui/states';
import { type Column, Pager, Table, usePaging } from '@/components/ui/table';
import { Code, Name, TextLink } from '@/components/ui/text';
import { GroupsQuery } from './group-table';
import { configurationHref, groupTitle, STATES } from './parts';

graphql(`
  fragment BgpConfigurationFields on BgpConfiguration {
    ref { ...RefFields } selector isIgnored isPredicted nodeCount generator { name advice }
  }
`);

const ConfigurationsQuery = graphql(`
  query BgpConfigurations($view: ViewInput!, $text: String, $first: Int!, $after: String) {
    state(view: $view) {
      bgp {
        configurations(text: $text, first: $first, after: $after) {
          totalCount nextCursor items { ...BgpConfigurationFields }
        }
      }
    }
  }
`);

type Row = BgpConfigurationFieldsFragment;

const GROUPS_PER_PAGE = 6;

const LEADING_COLUMNS: readonly Column<Row>[] = [
  { title: 'Configuration', cell: (row) => <ConfigurationName row={row} /> },
  { title: 'Selects', cell: (row) => <Selector selector={row.selector} /> },
  { title: 'Nodes', className: 'text-right tabular-nums', cell: ({ nodeCount }) => nodeCount.toLocaleString('en') },
];

const ACTIONS: Column<Row> = {
  title: 'Actions',
  untitled: true,
  className: 'w-8 !py-1 !align-middle',
  cell: (row) => !row.isPredicted && <Actions row={row} />,
};

/** Configurations down, node groups across. Each is paged by itself. */
export function Matrix({ text }: { text: string }): ReactNode {
  const [rowPaging, columnPaging] = [usePaging(text, 25), usePaging(text, GROUPS_PER_PAGE)];
  const rows = useViewQuery(ConfigurationsQuery, { text, ...rowPaging.variables });
  const groups = useViewQuery(GroupsQuery, { text, ...columnPaging.variables }).data?.state.bgp.groups;
  return (
    <Answer of={rows}>
      {({ state: { bgp } }) => (
        <>
          <Table
            label="Configurations against node groups"
            columns={[...LEADING_COLUMNS, ...(groups?.items ?? []).map(groupColumn), ACTIONS]}
            rows={bgp.configurations.items}
            keyOf={({ ref }) => keyOfRef(ref)}
            empty={<Empty icon={FileCog} title={text ? 'No configuration fits' : 'There are no FRRConfigurations'} />}
          />
          <NamedPager name="Configurations" paging={rowPaging} page={bgp.configurations} />
          {groups && <NamedPager name="Node groups" paging={columnPaging} page={groups} />}
        </>
      )}
    </Answer>
  );
}

function NamedPager({ name, ...props }: { name: string } & Parameters<typeof Pager>[0]): ReactNode {
  if (props.paging.cursors.length === 0 && !props.page.nextCursor) return null;
  return (
    <nav aria-label={name} className="relative">
      <span className="absolute top-2.5 left-4 text-muted">{name}</span>
      <Pager {...props} />
    </nav>
  );
}

function groupColumn(group: BgpGroupFieldsFragment): Column<Row> {
  const selecting = new Set(group.configurations.map(keyOfRef));
  const fails = group.state === 'FAILS';
  return {
    title: `${groupTitle(group)}${fails ? ` (${STATES.FAILS.word.toLowerCase()})` : ''}`,
    className: 'border-l text-center',
    cell: ({ ref }) =>
      selecting.has(keyOfRef(ref)) && (
        <Check role="img" aria-label="Selected" className={`inline size-4 ${fails ? 'text-error' : 'text-accent'}`} />
      ),
  };
}

function ConfigurationName({ row: { ref, generator, isIgnored, isPredicted } }: { row: Row }): ReactNode {
  return (
    <span className="inline-flex items-center gap-2">
      <TextLink href={configurationHref(ref)}>
        <Name>{ref.name}</Name>
      </TextLink>
      {generator && <Badge title={generator.advice}>From {generator.name}</Badge>}
      {isPredicted && <Badge title="It is not stored, but what MetalLB would write.">Predicted</Badge>}
      {isIgnored && <Badge tone="warning">Ignored in {ref.namespace}</Badge>}
    </span>
  );
}

function Selector({ selector }: Pick<Row, 'selector'>): ReactNode {
  if (selector === '') return 'Every node';
  return selector ? <Code>{selector}</Code> : <Badge tone="error">Cannot be read</Badge>;
}

function Actions({ row: { ref } }: { row: Row }): ReactNode {
  const router = useRouter();
  const items = [
    { label: 'Edit', onSelect: () => router.push(configurationHref(ref)) },
    { label: 'Delete in the draft', onSelect: () => draft.add({ deletions: [ref] }) },
  ];
  return <Menu label={`Actions for ${ref.name}`} items={items} />;
}
