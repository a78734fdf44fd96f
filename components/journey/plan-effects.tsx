import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { JourneyEffectsFragment } from '@/client/generated/graphql';

graphql(`
  fragment JourneyEffects on Plan { id }
`);

export function JourneyEffects(_: { plan: JourneyEffectsFragment }): ReactNode {
  return null;
}
