import {
  Blocks,
  Box,
  Boxes,
  CircleDot,
  GitCommitHorizontal,
  Layers,
  type LucideIcon,
  Network,
  Puzzle,
  Route,
  Scaling,
  Server,
  SlidersHorizontal,
} from 'lucide-react';
import { graphql } from '@/client/generated';
import type { PictureFieldsFragment, WorkloadRole } from '@/client/generated/graphql';
import type { GraphCard, GraphLink } from '@/components/graph/graph';
import { HEALTH_TONE } from './links';

graphql(`
  fragment PictureFields on WorkloadPicture {
    total
    cards { id role kind name presence count status { ...WorkloadStatusFields } }
    arrows { from to type reason problem count }
  }
`);

export const ROLE_ICON: Readonly<Record<WorkloadRole, LucideIcon>> = {
  APPLICATION: Blocks,
  COMPONENT: Puzzle,
  REVISION: GitCommitHorizontal,
  WORKLOAD: Layers,
  TRAIT: SlidersHorizontal,
  AUTOSCALER: Scaling,
  POD: Box,
  NODE: Server,
  SERVICE: Network,
  ROUTE: Route,
  OTHER: CircleDot,
};

export function cardsOf({ cards }: PictureFieldsFragment): GraphCard[] {
  return cards.map(({ id, role, kind, name, presence, status }) => ({
    id,
    kind,
    name,
    status: status.text,
    tone: HEALTH_TONE[status.health],
    icon: role === 'POD' && !presence ? Boxes : ROLE_ICON[role],
    ghost: presence === 'MISSING' || presence === 'UNREADABLE' || presence === 'PREDICTED',
    stacked: !presence,
  }));
}

export function linksOf({ cards, arrows }: PictureFieldsFragment): GraphLink[] {
  const sizes = new Map(cards.map(({ id, count }) => [id, count]));
  return arrows.map(({ from, to, type, reason, problem, count }) => {
    const size = sizes.get(to) ?? 0;
    const share = type === 'SELECTS' && count < size ? `${count} of ${size}` : undefined;
    const isByTemplate = type === 'MATCHES_TEMPLATE';
    return {
      from,
      to,
      title: reason,
      label: problem ?? share ?? (isByTemplate ? 'by template' : undefined),
      tone: problem ? 'warning' : 'neutral',
      dashed: isByTemplate,
    };
  });
}
