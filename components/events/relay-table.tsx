import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { RefFieldsFragment } from '@/client/generated/graphql';
import { objectHref } from '@/client/refs';
import { useViewQuery } from '@/client/use-query';
import { keyOfRef } from '@/common/object';
import { ObjectLink } from '@/components/ui/object-link';
import { Answer, Empty } from '@/components/ui/states';
import { Pager, Table, usePaging } from '@/components/ui/table';
import { Name, TextLink } from '@/components/ui/text';
import { formHref, TRIGGER } from './links';
import { Destination, Readiness } from './parts';

const RelaysQuery = graphql(`
  query EventRelays($view: ViewInput!, $namespace: String, $first: Int!, $after: String) {
    state(view: $view) {
      eventRelays(namespace: $namespace, first: $first, after: $after) {
        totalCount nextCursor
        items {
          object { ref { ...RefFields } }
          status { readiness explanation }
          hub { ...RefFields }
          filter retries
          subscriber { ...EventDestinationFields }
          deadLetter { ...EventDestinationFields }
        }
      }
    }
  }
`);

export function relayHref(relay: RefFieldsFragment): string {
  return relay.kind === TRIGGER.kind ? formHref(relay) : objectHref(relay);
}

export function RelayLink({ relay }: { relay: RefFieldsFragment }): ReactNode {
  return (
    <TextLink href={relayHref(relay)} className="flex max-w-56 whitespace-nowrap">
      <Name>{relay.name}</Name>
    </TextLink>
  );
}

export function RelayTable({ namespace }: { namespace: string }): ReactNode {
  const paging = usePaging(namespace);
  return (
    <Answer of={useViewQuery(RelaysQuery, { namespace, ...paging.variables })}>
      {({ state: { eventRelays } }) => (
        <>
          <Table
            label="Triggers and Subscriptions"
            rows={eventRelays.items}
            keyOf={({ object }) => keyOfRef(object.ref)}
            empty={
              <Empty title="No Triggers or Subscriptions">
                They take events from a Broker or channel to a subscriber.
              </Empty>
            }
            columns={[
              { title: 'Name', cell: ({ object }) => <RelayLink relay={object.ref} /> },
              { title: 'Status', cell: ({ status }) => <Readiness status={status} /> },
              { title: 'From', cell: ({ hub }) => hub && <ObjectLink object={hub} />, className: 'whitespace-nowrap' },
              {
                title: 'Passes',
                className: 'wrap-anywhere min-w-48',
                cell: ({ filter }) => (filter ? <span className="font-mono text-xs">{filter}</span> : 'Every event'),
              },
              {
                title: 'To',
                className: 'whitespace-nowrap',
                cell: ({ subscriber, deadLetter, retries }) => (
                  <>
                    <Destination to={subscriber} />
                    <p className="text-muted text-xs">{retries}</p>
                    <p className="text-muted text-xs">then {deadLetter ? <Destination to={deadLetter} /> : 'lost'}</p>
                  </>
                ),
              },
            ]}
          />
          <Pager paging={paging} page={eventRelays} />
        </>
      )}
    </Answer>
  );
}
