import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { BgpEffectsFragment } from '@/client/generated/graphql';
import { Card } from '@/components/ui/page';
import { ChangeList } from './change-list';

graphql(`
  fragment BgpEffects on Plan { nodeGroups(first: 20) { ...BgpChangePageFields } }
`);

export function BgpEffects({ plan: { nodeGroups } }: { plan: BgpEffectsFragment }): ReactNode {
  if (nodeGroups.totalCount === 0) return null;
  return (
    <Card flush title="BGP" description="Nodes, and the prefixes that they gain and lose">
      <ChangeList changes={nodeGroups} />
    </Card>
  );
}
