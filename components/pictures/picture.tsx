import { DoorOpen, Folder, Globe, Layers, type LucideIcon, Network, Route, Router, Server } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { DrawnPictureFragment, PictureColumn } from '@/client/generated/graphql';
import { Graph, type GraphCard, type GraphLink } from '@/components/graph/graph';
import { HEALTH_TONE } from '@/components/workloads/links';

graphql(`
  fragment DrawnPicture on Picture {
    title omitted
    cards {
      id column kind name detail note change path absent count search
      status { ...WorkloadStatusFields }
      object { ...RefFields }
      examples { summary request { ...TraceRequestFields } }
    }
    links { from to state change reason label percent }
  }
`);

export type PictureCard = DrawnPictureFragment['cards'][number];

/** From left to right. */
const ICONS: Readonly<Record<PictureColumn, LucideIcon>> = {
  NODES: Server,
  PEER: Router,
  ENTRY_POINT: DoorOpen,
  HOST: Globe,
  RULE: Route,
  BACKEND: Network,
  WORKLOAD: Layers,
  NAMESPACE: Folder,
};

interface Props
  extends Pick<ComponentProps<typeof Graph>, 'label' | 'selectedId' | 'shownId' | 'className' | 'caption'> {
  readonly picture: DrawnPictureFragment;
  readonly onSelect?: (card: PictureCard) => void;
}

/** One of the server's pictures. */
export function Picture({ picture: { cards, links, omitted }, onSelect, caption, ...props }: Props): ReactNode {
  return (
    <Graph
      {...props}
      cards={cards.map(cardOf)}
      links={links.map(linkOf)}
      caption={[omitted, caption].filter(Boolean).join(' ') || undefined}
      onSelect={onSelect && ((id) => cards.filter((card) => card.id === id).forEach(onSelect))}
    />
  );
}

function cardOf({ id, column, kind, name, detail, note, status, change, absent, count }: PictureCard): GraphCard {
  return {
    id,
    kind,
    name,
    detail,
    note,
    column: Object.keys(ICONS).indexOf(column),
    icon: ICONS[column],
    status: status?.text,
    tone: HEALTH_TONE[status?.health ?? 'NEUTRAL'],
    mark: change,
    ghost: absent,
    stacked: count > 1,
  };
}

function linkOf({ from, to, state, change, reason, label, percent }: DrawnPictureFragment['links'][number]): GraphLink {
  const isUnknown = state === 'UNKNOWN';
  return {
    from,
    to,
    title: reason,
    label: isUnknown ? `? ${label ?? ''}`.trim() : label,
    mark: change,
    blocked: state === 'BROKEN',
    dashed: isUnknown || percent === 0,
    share: percent,
  };
}
