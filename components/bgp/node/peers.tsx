import type { ReactNode } from 'react';
import type { BgpNodeFieldsFragment } from '@/client/generated/graphql';
import { Status } from '@/components/ui/badge';
import { Empty } from '@/components/ui/states';
import { type Column, Table } from '@/components/ui/table';
import { CodeList } from '../code-list';
import { peerName, sessionSummary } from '../parts';
import { PrefixQuestion } from './prefix-question';

type Peer = BgpNodeFieldsFragment['peers'][number];

const unlessConfigured = ({ isConfigured }: Peer): string => (isConfigured ? 'Nothing' : 'Not known');

const COLUMNS: readonly Column<Peer>[] = [
  {
    title: 'Peer',
    className: 'whitespace-nowrap',
    cell: (peer) => <span className="font-mono text-xs">{peerName(peer)}</span>,
  },
  { title: 'AS', cell: ({ asn }) => asn },
  {
    title: 'Session',
    cell: (peer) => {
      const { word, tone } = sessionSummary(peer, 1);
      return <Status tone={tone}>{word}</Status>;
    },
  },
  {
    title: 'BFD',
    cell: ({ bfdProfile, sessions }) =>
      [sessions[0]?.bfdStatus, bfdProfile && `profile ${bfdProfile}`].filter(Boolean).join(', '),
  },
  { title: 'Advertises', cell: (peer) => <CodeList items={peer.advertised} empty={unlessConfigured(peer)} /> },
  { title: 'Accepts', cell: (peer) => <CodeList items={peer.accepted} empty={unlessConfigured(peer)} /> },
];

export function Peers({ node: { name, peers } }: { node: BgpNodeFieldsFragment }): ReactNode {
  if (peers.length === 0) return <Empty title="No peer of this node is known" />;
  return (
    <div className="divide-y">
      <Table label="Peers" columns={COLUMNS} rows={peers} keyOf={peerName} />
      <PrefixQuestion node={name} peers={peers} />
    </div>
  );
}
