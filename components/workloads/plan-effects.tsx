import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { WorkloadEffectsFragment } from '@/client/generated/graphql';

graphql(`
  fragment WorkloadEffects on Plan { id }
`);

export function WorkloadEffects(_: { plan: WorkloadEffectsFragment }): ReactNode {
  return null;
}
