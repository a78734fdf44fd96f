import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { DesignEffectsFragment } from '@/client/generated/graphql';

graphql(`
  fragment DesignEffects on Plan { id }
`);

export function DesignEffects(_: { plan: DesignEffectsFragment }): ReactNode {
  return null;
}
