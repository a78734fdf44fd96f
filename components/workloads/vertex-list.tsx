import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { ageOf } from '@/client/format';
import { graphql } from '@/client/generated';
import type { VertexNameFragment, VertexRowFragment, WorkloadCategory } from '@/client/generated/graphql';
import { useViewQuery } from '@/client/use-query';
import { changeUrl } from '@/client/use-url-state';
import { SourceGaps } from '@/components/gaps/source-gaps';
import { SearchInput, Select } from '@/components/ui/fields';
import { Card } from '@/components/ui/page';
import { Answer, Empty } from '@/components/ui/states';
import { type Column, Pager, Table, usePaging } from '@/components/ui/table';
import { Tabs } from '@/components/ui/tabs';
import { TextLink } from '@/components/ui/text';
import { LabelLinks, SelectorLink, VertexLink, VertexStatus } from './links';
import { CATEGORIES, useHrefWith, type WorkloadsView } from './view';

graphql(`
  fragment VertexRow on WorkloadVertex {
    ...VertexName role selector templateLabels
    status { ...WorkloadStatusFields }
    object { labels createdAt }
    workloads { ...VertexName }
    services { ...VertexName }
    node { ...VertexName }
  }
`);

const ListQuery = graphql(`
  query VertexList(
    $view: ViewInput!, $category: WorkloadCategory!, $namespace: String, $anyKind: WorkloadFilter!, $filter: WorkloadFilter!,
    $first: Int!, $after: String
  ) {
    state(view: $view) {
      page: workloadVertices(category: $category, filter: $filter, problemsFirst: true, first: $first, after: $after) {
        totalCount nextCursor items { ...VertexRow }
      }
      WORKLOADS: workloadVertices(category: WORKLOADS, filter: $anyKind, first: 0) { totalCount kinds { kind label } }
      SERVICES: workloadVertices(category: SERVICES, filter: $anyKind, first: 0) { totalCount }
      APPLICATIONS: workloadVertices(category: APPLICATIONS, filter: $anyKind, first: 0) { totalCount kinds { kind label } }
      PODS: workloadVertices(category: PODS, filter: $anyKind, first: 0) { totalCount }
      workloadAnalysisGaps(category: $category, namespace: $namespace) { ...GapFields }
    }
  }
`);

const PAGE_SIZE = 25;

const NOTHING_HERE: Readonly<Record<WorkloadCategory, string>> = {
  WORKLOADS: 'Deployments, StatefulSets, Jobs and their like will be listed here.',
  SERVICES: 'Choose a workload to have one made for it.',
  APPLICATIONS: 'OAM ApplicationConfigurations and KubeVela Applications will be listed here.',
  PODS: 'Where there are none, as in a folder of manifests, Services are linked to workloads by their pod templates.',
};

export function VertexList({ view, selector }: { view: WorkloadsView; selector: string }): ReactNode {
  const { category, namespace, kind, text, chosen } = view;
  const anyKind = { namespace, text, selector };
  const paging = usePaging([category, anyKind, kind], PAGE_SIZE);
  const result = useViewQuery(ListQuery, {
    category,
    namespace,
    anyKind,
    filter: { ...anyKind, kind },
    ...paging.variables,
  });
  const state = result.data?.state;
  const kinds = category === 'WORKLOADS' || category === 'APPLICATIONS' ? (state?.[category].kinds ?? []) : [];
  const choices = new Map([[kind, kind], ...kinds.map((each) => [each.kind, each.label] as const)]);
  choices.delete('');
  const noun = category === 'SERVICES' ? 'Services' : category.toLowerCase();
  const tabs = (Object.keys(CATEGORIES) as WorkloadCategory[]).map((value) => ({
    value,
    label: (
      <>
        {CATEGORIES[value]}{' '}
        <span className="font-normal text-muted text-xs tabular-nums">
          {state?.[value].totalCount.toLocaleString('en')}
        </span>
      </>
    ),
  }));
  return (
    <Card flush>
      <Tabs
        label="What to list"
        value={category}
        onChange={(next) => changeUrl({ list: next.toLowerCase(), kind: null }, 'push')}
        tabs={tabs}
      >
        <div className="flex gap-2 border-b px-4 py-2">
          <SearchInput label="Filter by name" value={text} onChange={(next) => changeUrl({ q: next })} />
          {choices.size > 0 && (
            <Select
              aria-label="Kind"
              value={kind}
              onChange={(next) => changeUrl({ kind: next })}
              choices={[{ value: '', label: 'All kinds' }, ...[...choices].map(([value, label]) => ({ value, label }))]}
            />
          )}
        </div>
        <Answer of={result}>
          {({ state: { page, workloadAnalysisGaps: gaps } }) => (
            <>
              {gaps.length > 0 && (
                <div className="px-4 pt-3">
                  <SourceGaps isOpen gaps={gaps} />
                </div>
              )}
              <Table
                label={CATEGORIES[category]}
                rows={page.items}
                keyOf={({ id }) => id}
                isSelected={({ id }) => id === chosen}
                columns={columnsFor(category, page.items, Boolean(chosen))}
                empty={
                  text || kind || selector ? (
                    <Empty icon={SearchX} title={`No ${noun} fit these filters`} />
                  ) : (
                    <Empty title={`No ${noun}${namespace ? ` in ${namespace}` : ''}`}>{NOTHING_HERE[category]}</Empty>
                  )
                }
              />
              <Pager paging={paging} page={page} />
            </>
          )}
        </Answer>
      </Tabs>
    </Card>
  );
}

function columnsFor(
  category: WorkloadCategory,
  rows: readonly VertexRowFragment[],
  isNarrow: boolean,
): Column<VertexRowFragment>[] {
  const labels = (title: string, of: (row: VertexRowFragment) => unknown): Column<VertexRowFragment> => ({
    title,
    cell: (row) => <LabelLinks labels={of(row)} limit={2} list={category} />,
  });
  const workloads: Column<VertexRowFragment> = { title: 'Workloads', cell: (row) => <Few vertices={row.workloads} /> };
  const details: Record<WorkloadCategory, Column<VertexRowFragment>[]> = {
    WORKLOADS: [
      { title: 'Services', cell: (row) => <Few vertices={row.services} /> },
      labels('Pod labels', (row) => row.templateLabels),
    ],
    SERVICES: [
      workloads,
      {
        title: 'Selector',
        className: 'max-w-xs',
        cell: ({ selector, ref }) =>
          selector && (
            <SelectorLink list="PODS" namespace={ref.namespace}>
              {selector}
            </SelectorLink>
          ),
      },
    ],
    APPLICATIONS: [workloads, labels('Labels', (row) => row.object?.labels)],
    PODS: [
      { ...workloads, title: 'Workload' },
      { title: 'Node', cell: ({ node }) => <Few vertices={node ? [node] : []} /> },
      labels('Labels', (row) => row.object?.labels),
    ],
  };
  const age: Column<VertexRowFragment> = {
    title: 'Age',
    className: 'text-right text-muted tabular-nums',
    cell: ({ object }) => object?.createdAt && ageOf(object.createdAt),
  };
  const hasKinds = category === 'WORKLOADS' || category === 'APPLICATIONS';
  const kind: Column<VertexRowFragment> = {
    title: 'Kind',
    className: 'whitespace-nowrap text-muted',
    cell: ({ ref }) => ref.kindLabel,
  };
  return [
    {
      title: 'Name',
      className: 'max-w-72 font-medium',
      cell: ({ id, ref }) => <VertexLink id={id}>{ref.name}</VertexLink>,
    },
    ...(hasKinds ? [kind] : []),
    {
      title: 'Namespace',
      className: 'whitespace-nowrap',
      cell: ({ ref }) => <NamespaceLink namespace={ref.namespace ?? ''} />,
    },
    { title: 'Status', cell: ({ status }) => <VertexStatus status={status} /> },
    ...(isNarrow ? [] : details[category]),
    ...(rows.some(({ object }) => object?.createdAt) ? [age] : []),
  ];
}

function NamespaceLink({ namespace }: { namespace: string }): ReactNode {
  return (
    <TextLink href={useHrefWith()({ namespace })} scroll={false}>
      {namespace}
    </TextLink>
  );
}

function Few({ vertices }: { vertices: readonly VertexNameFragment[] }): ReactNode {
  const rest = vertices.slice(2).map(({ ref }) => ref.name);
  return (
    <span className="flex max-w-80 flex-wrap gap-x-3">
      {vertices.slice(0, 2).map(({ id, ref }) => (
        <VertexLink key={id} id={id}>
          {ref.name}
        </VertexLink>
      ))}
      {rest.length > 0 && <span title={rest.join('\n')} className="text-muted">{`+${rest.length}`}</span>}
    </span>
  );
}
