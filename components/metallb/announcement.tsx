import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { MetalLbGroupFieldsFragment } from '@/client/generated/graphql';
import { useViewQuery } from '@/client/use-query';
import { listed } from '@/common/text';
import { NodeLinks, Origins } from '@/components/bgp/parts';
import { SourceGaps } from '@/components/gaps/source-gaps';
import { ObjectLink } from '@/components/ui/object-link';
import { Card, Page } from '@/components/ui/page';
import { Answer, Empty } from '@/components/ui/states';
import { type Column, Pager, Table, usePaging } from '@/components/ui/table';
import { Facts } from '@/components/ui/text';
import { Address, Announced, METALLB_PAGE } from './parts';

graphql(`
  fragment MetalLbGroupFields on MetalLbNodeAnswer {
    protocol answer explanation nodes(first: 5) { totalCount items }
    routes { peer prefix communities localPref }
    origins { ...OriginFields }
  }
`);

const AnnouncementQuery = graphql(`
  query MetalLbAnnouncement($view: ViewInput!, $namespace: String!, $name: String!, $first: Int!, $after: String) {
    state(view: $view) {
      metalLb {
        service(namespace: $namespace, name: $name) {
          ...MetalLbServiceFields
          analysisGaps { cause reason remedy }
          groups(first: $first, after: $after) { totalCount nextCursor items { ...MetalLbGroupFields } }
        }
      }
    }
  }
`);

const COLUMNS: readonly Column<MetalLbGroupFieldsFragment>[] = [
  { title: 'Nodes', cell: ({ nodes }) => <NodeLinks nodeNames={nodes.items} nodeCount={nodes.totalCount} /> },
  { title: 'By', className: 'whitespace-nowrap', cell: ({ protocol }) => (protocol === 'BGP' ? 'BGP' : 'Layer 2') },
  { title: 'Announced', cell: ({ answer }) => <Announced answer={answer} /> },
  { title: 'To whom, or why not', className: 'w-1/3', cell: (group) => <Routes group={group} /> },
  { title: 'Decided by', className: 'w-1/3', cell: ({ origins }) => <Origins origins={origins} /> },
];

function Routes({ group: { routes, explanation } }: { group: MetalLbGroupFieldsFragment }): ReactNode {
  if (routes.length === 0) return explanation;
  return (
    <ul>
      {routes.map(({ peer, prefix, communities, localPref }) => (
        <li key={`${peer} ${prefix}`}>
          <span className="font-mono text-xs">{`${prefix ?? 'Its address'} to ${peer}`}</span>
          {communities.length > 0 && <p className="text-muted text-xs">With {listed(communities)}</p>}
          {localPref && <p className="text-muted text-xs">Local preference {localPref}</p>}
        </li>
      ))}
    </ul>
  );
}

/** `service` is `namespace/name`. */
export function AnnouncementPage({ service }: { service: string }): ReactNode {
  const [namespace = '', name = ''] = service.split('/');
  const paging = usePaging(service, 25);
  const result = useViewQuery(AnnouncementQuery, { namespace, name, ...paging.variables });
  return (
    <Page title={service} parent={METALLB_PAGE} description="Who announces this Service, to whom, and why not.">
      <Answer of={result}>
        {({
          state: {
            metalLb: { service: found },
          },
        }) => {
          if (!found) return <Empty icon={SearchX} title="MetalLB has no such LoadBalancer Service in this view" />;
          return (
            <>
              <SourceGaps gaps={found.analysisGaps} isOpen />
              <Card>
                <Facts
                  facts={[
                    ['Announced', <Announced key="answer" answer={found.answer} />],
                    ['Summary', found.summary],
                    ['Address', <Address key="address" {...found} />],
                    ['Pool', found.pools.length > 0 && listed(found.pools, 'or')],
                    ['Object', <ObjectLink key="object" object={found.service} />],
                  ]}
                />
              </Card>
              {found.groups.totalCount > 0 && (
                <Card flush title="Node by node">
                  <Table
                    label="Announcing nodes"
                    columns={COLUMNS}
                    rows={found.groups.items}
                    keyOf={(_, index) => index}
                  />
                  <Pager paging={paging} page={found.groups} />
                </Card>
              )}
            </>
          );
        }}
      </Answer>
    </Page>
  );
}
