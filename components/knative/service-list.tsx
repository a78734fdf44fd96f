import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { KnativeServicesQuery } from '@/client/generated/graphql';
import { useViewQuery } from '@/client/use-query';
import { useUrlState } from '@/client/use-url-state';
import { Badge } from '@/components/ui/badge';
import { SearchInput } from '@/components/ui/fields';
import { NamespaceSelect } from '@/components/ui/namespace-select';
import { Card, Page } from '@/components/ui/page';
import { Answer, CoverageNotice, Empty } from '@/components/ui/states';
import { type Column, Pager, Table, usePaging } from '@/components/ui/table';
import { Name, TextLink } from '@/components/ui/text';
import { knativeServiceHref, Readiness, Url } from './parts';

const ServicesQuery = graphql(`
  query KnativeServices($view: ViewInput!, $namespace: String, $text: String, $first: Int!, $after: String) {
    state(view: $view) {
      coverage(kind: "Service.serving.knative.dev", namespace: $namespace)
      knativeServices(namespace: $namespace, text: $text, problemsFirst: true, first: $first, after: $after) {
        totalCount
        nextCursor
        items {
          object { ref { ...RefFields } }
          ready
          isInDraft
          urls { url tag isPublic }
          domains { url }
          traffic { revisionName resolvedRevision tag percent }
        }
      }
    }
  }
`);

type Service = KnativeServicesQuery['state']['knativeServices']['items'][number];

const COLUMNS: readonly Column<Service>[] = [
  {
    title: 'Name',
    cell: ({ object: { ref }, isInDraft }) => (
      <span className="inline-flex items-center gap-2">
        <TextLink href={knativeServiceHref(ref)} className="font-medium">
          <Name>{ref.name}</Name>
        </TextLink>
        {isInDraft && <Badge tone="accent">In draft</Badge>}
      </span>
    ),
  },
  { title: 'Namespace', cell: ({ object }) => object.ref.namespace },
  {
    title: 'Hosts',
    cell: ({ urls, domains }) => (
      <ul>
        {[...urls.filter(({ tag }) => !tag), ...domains].map((address) => (
          <li key={address.url}>
            <Url {...address} />
          </li>
        ))}
      </ul>
    ),
  },
  {
    title: 'Traffic',
    cell: ({ traffic }) => (
      <ul>
        {traffic.map(({ revisionName, resolvedRevision, tag, percent }, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: two targets may be alike in all but their place
          <li key={index} className={percent > 0 ? 'flex items-center gap-2' : 'flex items-center gap-2 text-muted'}>
            <span className="w-10 text-right tabular-nums">{percent}%</span>
            {revisionName ?? `latest${resolvedRevision ? ` (${resolvedRevision})` : ''}`}
            {tag && <Badge title="Tag">{tag}</Badge>}
          </li>
        ))}
      </ul>
    ),
  },
  { title: 'State', cell: ({ ready }) => <Readiness ready={ready} /> },
];

export function ServiceList(): ReactNode {
  const [namespace, setNamespace] = useUrlState('namespace');
  const [text, setText] = useUrlState('q');
  const paging = usePaging([namespace, text]);
  const result = useViewQuery(ServicesQuery, { namespace: namespace || null, text, ...paging.variables });
  return (
    <Page
      title="Knative"
      parent={{ title: 'Routes', href: '/routes/' }}
      description="Open a Knative Service to change its traffic split, bind a domain, or see what Knative generates from it."
      actions={
        <>
          <SearchInput label="Filter by name" value={text} onChange={setText} />
          <NamespaceSelect value={namespace} onChange={setNamespace} />
        </>
      }
    >
      <Answer of={result}>
        {({ state: { coverage, knativeServices } }) => (
          <>
            <CoverageNotice what="Knative Services" coverage={coverage} />
            <Card flush>
              <Table
                label="Knative Services"
                columns={COLUMNS}
                rows={knativeServices.items}
                keyOf={({ object: { ref } }) => `${ref.namespace}/${ref.name}`}
                empty={
                  <Empty title={namespace || text ? 'No Knative Service fits these filters' : 'No Knative Services'} />
                }
              />
              <Pager paging={paging} page={knativeServices} />
            </Card>
          </>
        )}
      </Answer>
    </Page>
  );
}
