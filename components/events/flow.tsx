import { Funnel, Inbox, type LucideIcon, Radio, Shuffle } from 'lucide-react';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { EventFlowFieldsFragment, EventFlowRole } from '@/client/generated/graphql';
import { objectHref, refName } from '@/client/refs';
import { useViewQuery } from '@/client/use-query';
import { useUrlState } from '@/client/use-url-state';
import { Graph } from '@/components/graph/graph';
import type { GraphCard, GraphLink } from '@/components/graph/types';
import { Checkbox } from '@/components/ui/fields';
import { Answer, Empty } from '@/components/ui/states';
import { eventTraceHref, sourceHref } from './links';
import { READINESS } from './parts';
import { relayHref } from './relay-table';

graphql(`
  fragment EventFlowFields on EventFlow {
    totalCount
    nodes { id role ref { ...RefFields } detail isMissing readiness }
    links { from to type problem }
  }
`);

const FlowQuery = graphql(`
  query EventFlow($view: ViewInput!, $namespace: String) {
    state(view: $view) { eventFlow(namespace: $namespace, first: 120) { ...EventFlowFields } }
  }
`);

type FlowNode = EventFlowFieldsFragment['nodes'][number];
type FlowLink = EventFlowFieldsFragment['links'][number];

const ICONS: Readonly<Record<EventFlowRole, LucideIcon>> = { SOURCE: Radio, HUB: Shuffle, RELAY: Funnel, SINK: Inbox };
const HREFS = { SOURCE: sourceHref, HUB: eventTraceHref, RELAY: relayHref, SINK: objectHref };
const LINK_LABELS = { EVENTS: undefined, REPLY: 'replies', DEAD_LETTER: 'dead letters' };

export function Flow({ namespace }: { namespace: string }): ReactNode {
  const router = useRouter();
  const [replies, setReplies] = useUrlState('replies', 'shown');
  const open = ({ role, ref, isMissing }: FlowNode): void => {
    if (ref && !isMissing) router.push(HREFS[role](ref));
  };
  return (
    <Answer of={useViewQuery(FlowQuery, { namespace })}>
      {({ state: { eventFlow: flow } }) =>
        flow.nodes.length === 0 ? (
          <Empty title="No events flow here">There are no sources, Brokers or channels.</Empty>
        ) : (
          <>
            <div className="flex items-center justify-between gap-4 border-b px-4 py-2">
              <p className="text-muted">
                Choose a source or Trigger to open it, or a Broker or channel to trace an event from it.
              </p>
              <Checkbox checked={replies === 'shown'} onChange={(isShown) => setReplies(isShown ? 'shown' : 'hidden')}>
                Replies
              </Checkbox>
            </div>
            <Graph
              label="Flow of events"
              total={flow.totalCount}
              cards={flow.nodes.map(cardOf)}
              links={flow.links.filter(({ type }) => type !== 'REPLY' || replies === 'shown').map(linkOf)}
              onSelect={(id) => flow.nodes.filter((node) => node.id === id).forEach(open)}
            />
          </>
        )
      }
    </Answer>
  );
}

function cardOf({ id, role, ref, detail, isMissing, readiness }: FlowNode): GraphCard {
  const card = { id, icon: ICONS[role], kind: ref?.kindLabel ?? 'URI', name: ref ? refName(ref) : id };
  if (isMissing) return { ...card, ghost: true, status: 'Not found', tone: 'error' };
  const [status, tone] = READINESS[readiness];
  return {
    ...card,
    detail: role === 'RELAY' ? (detail ?? 'Every event') : undefined,
    ...(readiness !== 'NO_STATUS' && { status, tone }),
  };
}

function linkOf({ from, to, type, problem }: FlowLink): GraphLink {
  return {
    from,
    to,
    label: LINK_LABELS[type],
    title:
      type === 'REPLY' ? 'An event that the subscriber answers with goes to this Broker, channel or sink.' : undefined,
    dashed: type !== 'EVENTS',
    ...(problem && { blocked: true, title: `Nothing passes: ${problem}.` }),
  };
}
