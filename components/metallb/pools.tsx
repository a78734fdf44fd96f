import { Boxes } from 'lucide-react';
import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { MetalLbPoolQuery } from '@/client/generated/graphql';
import { refName } from '@/client/refs';
import { useViewQuery } from '@/client/use-query';
import { keyOfRef } from '@/common/object';
import { CodeList } from '@/components/bgp/code-list';
import { Badge } from '@/components/ui/badge';
import { ObjectLink } from '@/components/ui/object-link';
import { Answer, Empty } from '@/components/ui/states';
import { type Column, Pager, Table, usePaging } from '@/components/ui/table';
import { Facts, TextLink } from '@/components/ui/text';
import { Address, announcementHref } from './parts';

const PoolsQuery = graphql(`
  query MetalLbPools($view: ViewInput!, $first: Int!, $after: String) {
    state(view: $view) { metalLb { pools(first: $first, after: $after) { totalCount nextCursor items { ref { ...RefFields } } } } }
  }
`);

const PoolQuery = graphql(`
  query MetalLbPool($view: ViewInput!, $namespace: String!, $name: String!, $first: Int!, $after: String) {
    state(view: $view) {
      metalLb {
        pool(namespace: $namespace, name: $name) {
          ref { ...RefFields } ranges size takenCount autoAssign advertisements { ...RefFields }
          uses(first: $first, after: $after) { totalCount nextCursor items { address source isCertain services { ...RefFields } } }
        }
      }
    }
  }
`);

type Pool = NonNullable<MetalLbPoolQuery['state']['metalLb']['pool']>;

const COLUMNS: readonly Column<Pool['uses']['items'][number]>[] = [
  {
    title: 'Address',
    className: 'w-80',
    cell: ({ address, source, isCertain }) => (
      <Address
        source={source}
        address={address ?? (isCertain ? 'not assigned yet' : 'perhaps one, or one of another pool')}
      />
    ),
  },
  {
    title: 'Taken by',
    cell: ({ services }) => (
      <span className="flex flex-wrap gap-x-3">
        {services.map((service) => (
          <TextLink key={refName(service)} href={announcementHref(service)}>
            {refName(service)}
          </TextLink>
        ))}
      </span>
    ),
  },
];

export function Pools(): ReactNode {
  const paging = usePaging(null, 10);
  return (
    <Answer of={useViewQuery(PoolsQuery, paging.variables)}>
      {({
        state: {
          metalLb: { pools },
        },
      }) => (
        <div className="divide-y">
          {pools.totalCount === 0 && <Empty icon={Boxes} title="There is no IPAddressPool in this view" />}
          {pools.items.map(({ ref }) => (
            <PoolSection key={keyOfRef(ref)} namespace={ref.namespace ?? ''} name={ref.name} />
          ))}
          <Pager paging={paging} page={pools} />
        </div>
      )}
    </Answer>
  );
}

/** Asks by itself, so that each pool's addresses are paged apart. */
function PoolSection({ namespace, name }: { namespace: string; name: string }): ReactNode {
  const paging = usePaging(null, 20);
  return (
    <section aria-label={`Pool ${name}`}>
      <Answer of={useViewQuery(PoolQuery, { namespace, name, ...paging.variables })}>
        {({
          state: {
            metalLb: { pool },
          },
        }) =>
          pool && (
            <>
              <PoolFacts pool={pool} />
              {pool.uses.totalCount > 0 && (
                <Table
                  label={`Addresses of ${name}`}
                  columns={COLUMNS}
                  rows={pool.uses.items}
                  keyOf={(_, index) => index}
                />
              )}
              <Pager paging={paging} page={pool.uses} />
            </>
          )
        }
      </Answer>
    </section>
  );
}

function PoolFacts({ pool: { ref, ranges, size, takenCount, autoAssign, advertisements } }: { pool: Pool }): ReactNode {
  const advertisedBy = (
    <span className="flex flex-wrap gap-x-4">
      {advertisements.map((it) => (
        <ObjectLink key={keyOfRef(it)} object={it} />
      ))}
      {advertisements.length === 0 && <Badge tone="warning">Nothing</Badge>}
    </span>
  );
  return (
    <div className="flex flex-col gap-2 px-4 py-3">
      <h2 className="flex items-center gap-2 font-medium">
        <ObjectLink object={ref} />
        {!autoAssign && <Badge>Only on request</Badge>}
      </h2>
      <Facts
        facts={[
          ['Ranges', <CodeList key="ranges" items={ranges} empty="None" />],
          ['Taken', `${takenCount.toLocaleString('en')}${size ? ` of ${BigInt(size).toLocaleString('en')}` : ''}`],
          ['Advertised by', advertisedBy],
        ]}
      />
    </div>
  );
}
