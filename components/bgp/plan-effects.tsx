import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { BgpEffectsFragment } from '@/client/generated/graphql';

graphql(`
  fragment BgpEffects on Plan { id }
`);

export function BgpEffects(_: { plan: BgpEffectsFragment }): ReactNode {
  return null;
}
