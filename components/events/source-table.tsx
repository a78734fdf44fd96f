import { Radio } from 'lucide-react';
import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import { hrefWith } from '@/client/refs';
import { useViewQuery } from '@/client/use-query';
import { keyOfRef } from '@/common/object';
import { ButtonLink } from '@/components/ui/button';
import { Answer, Empty } from '@/components/ui/states';
import { Pager, Table, usePaging } from '@/components/ui/table';
import { Name, TextLink } from '@/components/ui/text';
import { sourceHref } from './links';
import { Assessment, Destination, Readiness } from './parts';

const SourcesQuery = graphql(`
  query EventSources($view: ViewInput!, $namespace: String, $search: String, $first: Int!, $after: String) {
    state(view: $view) {
      eventSources(namespace: $namespace, search: $search, problemsFirst: true, first: $first, after: $after) {
        totalCount nextCursor
        items {
          object { ref { ...RefFields } }
          status { readiness explanation }
          sink { ...EventDestinationFields }
          rights { assessment summary }
          confinement { assessment summary }
          exposure { assessment summary }
        }
      }
    }
  }
`);

export function SourceTable({ namespace, search }: { namespace: string; search: string }): ReactNode {
  const paging = usePaging([namespace, search]);
  const result = useViewQuery(SourcesQuery, { namespace, search, ...paging.variables });
  const empty = (
    <Empty
      icon={Radio}
      title={search ? 'No source matches this filter' : 'No event sources'}
      action={<ButtonLink href={hrefWith('/events/', { tab: 'catalogue', namespace })}>See the catalogue</ButtonLink>}
    >
      A source sends CloudEvents to a Broker, a channel or a Service.
    </Empty>
  );
  return (
    <Answer of={result}>
      {({ state: { eventSources } }) => (
        <>
          <Table
            label="Event sources"
            rows={eventSources.items}
            keyOf={({ object }) => keyOfRef(object.ref)}
            empty={empty}
            columns={[
              {
                title: 'Name',
                cell: ({ object: { ref } }) => (
                  <TextLink href={sourceHref(ref)} className="flex max-w-64">
                    <Name>{ref.name}</Name>
                  </TextLink>
                ),
              },
              { title: 'Kind', cell: ({ object }) => object.ref.kind, className: 'text-muted' },
              { title: 'Namespace', cell: ({ object }) => object.ref.namespace },
              { title: 'Status', cell: ({ status }) => <Readiness status={status} /> },
              { title: 'Sink', cell: ({ sink }) => <Destination to={sink} /> },
              { title: 'What it may do', cell: ({ rights }) => <Assessment of={rights} /> },
              { title: 'How it runs', cell: ({ confinement }) => <Assessment of={confinement} /> },
              { title: 'Where events go', cell: ({ exposure }) => <Assessment of={exposure} /> },
            ]}
          />
          <Pager paging={paging} page={eventSources} />
        </>
      )}
    </Answer>
  );
}
