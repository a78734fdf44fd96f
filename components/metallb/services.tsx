import { Radio } from 'lucide-react';
import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { MetalLbServiceFieldsFragment } from '@/client/generated/graphql';
import { refName } from '@/client/refs';
import { useViewQuery } from '@/client/use-query';
import { Answer, Empty } from '@/components/ui/states';
import { type Column, Pager, Table, usePaging } from '@/components/ui/table';
import { Name, TextLink } from '@/components/ui/text';
import { Address, Announced, announcementHref } from './parts';

graphql(`
  fragment MetalLbServiceFields on MetalLbAnnouncement { service { ...RefFields } address source pools answer summary }
`);

const ServicesQuery = graphql(`
  query MetalLbServices($view: ViewInput!, $text: String, $first: Int!, $after: String) {
    state(view: $view) {
      metalLb {
        services(text: $text, first: $first, after: $after) { totalCount nextCursor items { ...MetalLbServiceFields } }
      }
    }
  }
`);

const COLUMNS: readonly Column<MetalLbServiceFieldsFragment>[] = [
  {
    title: 'Service',
    className: 'whitespace-nowrap',
    cell: ({ service }) => (
      <TextLink href={announcementHref(service)}>
        <Name>{refName(service)}</Name>
      </TextLink>
    ),
  },
  { title: 'Address', cell: (row) => <Address {...row} /> },
  { title: 'Announced', cell: ({ answer }) => <Announced answer={answer} /> },
  { title: 'By whom, or why not', className: 'w-1/2 text-muted', cell: ({ summary }) => summary },
];

export function Services({ text }: { text: string }): ReactNode {
  const paging = usePaging(text, 25);
  return (
    <Answer of={useViewQuery(ServicesQuery, { text, ...paging.variables })}>
      {({ state: { metalLb } }) => (
        <>
          <Table
            label="LoadBalancer Services"
            columns={COLUMNS}
            rows={metalLb.services.items}
            keyOf={({ service }) => refName(service)}
            empty={<Empty icon={Radio} title={text ? 'No Service fits' : 'No LoadBalancer Service is MetalLB’s'} />}
          />
          <Pager paging={paging} page={metalLb.services} />
        </>
      )}
    </Answer>
  );
}
