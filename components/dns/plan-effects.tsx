import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { DnsEffectsFragment } from '@/client/generated/graphql';

graphql(`
  fragment DnsEffects on Plan { id }
`);

export function DnsEffects(_: { plan: DnsEffectsFragment }): ReactNode {
  return null;
}
