import { Server } from 'lucide-react';
import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { BgpGroupFieldsFragment } from '@/client/generated/graphql';
import { useViewQuery } from '@/client/use-query';
import { Status } from '@/components/ui/badge';
import { Answer, Empty } from '@/components/ui/states';
import { type Column, Pager, Table, usePaging } from '@/components/ui/table';
import { ConfigurationLinks, NodeLinks, peerName, StateStatus, sessionSummary } from './parts';

graphql(`
  fragment BgpGroupFields on BgpGroup {
    id state nodeCount nodeNames(first: 3)
    configurations { ...RefFields }
    peers { ...BgpPeerFields }
  }
`);

export const GroupsQuery = graphql(`
  query BgpGroups($view: ViewInput!, $text: String, $first: Int!, $after: String) {
    state(view: $view) {
      bgp { groups(text: $text, first: $first, after: $after) { totalCount nextCursor items { ...BgpGroupFields } } }
    }
  }
`);

const PEERS_SHOWN = 4;

const COLUMNS: readonly Column<BgpGroupFieldsFragment>[] = [
  { title: 'Nodes', cell: (group) => <NodeLinks {...group} /> },
  {
    title: 'Count',
    className: 'w-16 text-right tabular-nums',
    cell: ({ nodeCount }) => nodeCount.toLocaleString('en'),
  },
  {
    title: 'Merge',
    className: 'pl-6',
    cell: ({ state }) => (
      <>
        <StateStatus state={state} />
        {state === 'FAILS' && <p className="text-muted text-xs">Keeps its previous configuration</p>}
      </>
    ),
  },
  { title: 'Configurations', cell: ({ configurations }) => <ConfigurationLinks refs={configurations} /> },
  { title: 'Peers', cell: (group) => <Peers group={group} /> },
];

function Peers({ group: { peers, nodeCount } }: { group: BgpGroupFieldsFragment }): ReactNode {
  if (peers.length === 0) return <span className="text-muted">None known</span>;
  return (
    <ul>
      {peers.slice(0, PEERS_SHOWN).map((peer) => {
        const { word, tone } = sessionSummary(peer, nodeCount);
        return (
          <li key={peerName(peer)} className="flex items-baseline gap-3">
            <span className="min-w-20 font-mono text-xs">{peerName(peer)}</span>
            {peer.sessionCount > 0 && <Status tone={tone}>{word}</Status>}
          </li>
        );
      })}
      {peers.length > PEERS_SHOWN && <li className="text-muted">and {peers.length - PEERS_SHOWN} more</li>}
    </ul>
  );
}

export function NoGroups({ text }: { text: string }): ReactNode {
  if (text) return <Empty title="No node or configuration in use has such a name" />;
  return (
    <Empty icon={Server} title="There are no nodes in this view">
      Configurations are matched against Node objects. For a folder, save them there with kubectl get nodes -o yaml.
    </Empty>
  );
}

export function GroupTable({ text }: { text: string }): ReactNode {
  const paging = usePaging(text, 25);
  const result = useViewQuery(GroupsQuery, { text, ...paging.variables });
  return (
    <Answer of={result}>
      {({ state: { bgp } }) => (
        <>
          <Table
            label="Node groups"
            columns={COLUMNS}
            rows={bgp.groups.items}
            keyOf={({ id }) => id}
            empty={<NoGroups text={text} />}
          />
          <Pager paging={paging} page={bgp.groups} />
        </>
      )}
    </Answer>
  );
}
