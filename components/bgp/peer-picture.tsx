import { Router, Server } from 'lucide-react';
import type { ReactNode } from 'react';
import type { BgpGroupFieldsFragment } from '@/client/generated/graphql';
import { useViewQuery } from '@/client/use-query';
import { changeUrl } from '@/client/use-url-state';
import { counted } from '@/common/text';
import { Graph, type GraphCard, type GraphLink } from '@/components/graph/graph';
import { Answer } from '@/components/ui/states';
import { Pager, usePaging } from '@/components/ui/table';
import { GroupsQuery, NoGroups } from './group-table';
import { groupTitle, peerName, STATES, sessionSummary } from './parts';

const GROUPS_PER_PAGE = 12;

/** Node groups on the left, their peers on the right, and the sessions' state on the links. */
export function PeerPicture({ text }: { text: string }): ReactNode {
  const paging = usePaging(text, GROUPS_PER_PAGE);
  const result = useViewQuery(GroupsQuery, { text, ...paging.variables });
  return (
    <Answer of={result}>
      {({ state: { bgp } }) => {
        const groups = bgp.groups.items;
        if (groups.length === 0) return <NoGroups text={text} />;
        const open = (id: string | undefined): void => {
          const node = groups.find((group) => group.id === id)?.nodeNames[0];
          if (node) changeUrl({ node, tab: 'peers' }, 'push');
        };
        return (
          <>
            <Graph
              label="Nodes and their peers"
              cards={[...groups.map(groupCard), ...peerCards(groups)]}
              links={groups.flatMap(linksOf)}
              onSelect={open}
              caption="A solid link with no label is established on every node of the group. A dashed one has no reported session."
            />
            <Pager paging={paging} page={bgp.groups} />
          </>
        );
      }}
    </Answer>
  );
}

function groupCard(group: BgpGroupFieldsFragment): GraphCard {
  const { word, tone } = STATES[group.state];
  return {
    id: group.id,
    column: 0,
    icon: Server,
    kind: counted(group.nodeCount, 'node'),
    name: groupTitle(group),
    detail: group.configurations.map(({ name }) => name).join(', ') || 'No configuration',
    status: word,
    tone,
  };
}

function peerCards(groups: readonly BgpGroupFieldsFragment[]): GraphCard[] {
  const peers = groups.flatMap((group) => group.peers);
  return [...new Set(peers.map(peerName))].map((name) => {
    const asns = new Set(peers.filter((peer) => peerName(peer) === name).flatMap(({ asn }) => asn ?? []));
    const detail = asns.size > 0 ? `AS ${[...asns].join(', ')}` : 'Reported only';
    return { id: `peer ${name}`, column: 1, icon: Router, kind: 'BGP peer', name, detail, ghost: asns.size === 0 };
  });
}

function linksOf({ id, peers, nodeCount }: BgpGroupFieldsFragment): GraphLink[] {
  return peers.map((peer) => {
    const { word, tone } = sessionSummary(peer, nodeCount);
    const isReported = peer.sessionCount > 0;
    return {
      from: id,
      to: `peer ${peerName(peer)}`,
      label: isReported && tone !== 'ok' ? word : undefined,
      title: isReported ? word : 'Configured; no session is reported',
      tone,
      dashed: !isReported,
    };
  });
}
