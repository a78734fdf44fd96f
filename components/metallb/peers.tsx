import { Router } from 'lucide-react';
import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { MetalLbPeersQuery } from '@/client/generated/graphql';
import { useViewQuery } from '@/client/use-query';
import { keyOfRef } from '@/common/object';
import { configurationHref, NodeLinks } from '@/components/bgp/parts';
import { Answer, Empty } from '@/components/ui/states';
import { type Column, Pager, Table, usePaging } from '@/components/ui/table';
import { Name, TextLink } from '@/components/ui/text';

const PeersQuery = graphql(`
  query MetalLbPeers($view: ViewInput!, $first: Int!, $after: String) {
    state(view: $view) {
      metalLb {
        peers(first: $first, after: $after) {
          totalCount nextCursor items { ref { ...RefFields } peer myAsn peerAsn nodes(first: 4) { totalCount items } }
        }
      }
    }
  }
`);

const COLUMNS: readonly Column<MetalLbPeersQuery['state']['metalLb']['peers']['items'][number]>[] = [
  {
    title: 'BGPPeer',
    cell: ({ ref }) => (
      <TextLink href={configurationHref(ref)}>
        <Name>{ref.name}</Name>
      </TextLink>
    ),
  },
  { title: 'Address or interface', cell: ({ peer }) => <span className="font-mono text-xs">{peer}</span> },
  { title: 'Its AS', className: 'tabular-nums', cell: ({ peerAsn }) => peerAsn },
  { title: 'The nodes’ AS', className: 'tabular-nums', cell: ({ myAsn }) => myAsn },
  {
    title: 'Nodes',
    cell: ({ nodes }) =>
      nodes.totalCount > 0 ? (
        <NodeLinks nodeNames={nodes.items} nodeCount={nodes.totalCount} />
      ) : (
        <span className="text-muted">None</span>
      ),
  },
];

export function Peers(): ReactNode {
  const paging = usePaging(null, 25);
  return (
    <Answer of={useViewQuery(PeersQuery, paging.variables)}>
      {({ state: { metalLb } }) => (
        <>
          <Table
            label="BGPPeers"
            columns={COLUMNS}
            rows={metalLb.peers.items}
            keyOf={({ ref }) => keyOfRef(ref)}
            empty={<Empty icon={Router} title="There is no BGPPeer in this view" />}
          />
          <Pager paging={paging} page={metalLb.peers} />
        </>
      )}
    </Answer>
  );
}
