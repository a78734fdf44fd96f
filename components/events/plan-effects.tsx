import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { EventEffectsFragment } from '@/client/generated/graphql';

graphql(`
  fragment EventEffects on Plan { id }
`);

export function EventEffects(_: { plan: EventEffectsFragment }): ReactNode {
  return null;
}
