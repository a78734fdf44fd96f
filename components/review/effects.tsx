import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { PlanEffectsFragment } from '@/client/generated/graphql';
import { BgpEffects } from '@/components/bgp/plan-effects';
import { DnsEffects } from '@/components/dns/plan-effects';
import { EventEffects } from '@/components/events/plan-effects';
import { DesignEffects } from '@/components/knative/plan-effects';
import { RouteEffects } from '@/components/routes/plan-effects';
import { WorkloadEffects } from '@/components/workloads/plan-effects';

graphql(`
  fragment PlanEffects on Plan {
    ...RouteEffects ...DesignEffects ...BgpEffects ...WorkloadEffects ...DnsEffects ...EventEffects
  }
`);

/** What a change does, the gravest first. An area with nothing to say draws nothing. */
export function Effects({ plan }: { plan: PlanEffectsFragment }): ReactNode {
  return (
    <>
      <RouteEffects plan={plan} />
      <DesignEffects plan={plan} />
      <BgpEffects plan={plan} />
      <WorkloadEffects plan={plan} />
      <DnsEffects plan={plan} />
      <EventEffects plan={plan} />
    </>
  );
}
