import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { RouteEffectsFragment } from '@/client/generated/graphql';

graphql(`
  fragment RouteEffects on Plan { id }
`);

export function RouteEffects(_: { plan: RouteEffectsFragment }): ReactNode {
  return null;
}
