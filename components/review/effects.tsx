import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { PlanEffectsFragment } from '@/client/generated/graphql';
import { BgpEffects } from '@/components/bgp/plan-effects';
import { DnsEffects } from '@/components/dns/plan-effects';
import { EventEffects } from '@/components/events/plan-effects';
import { DesignEffects } from '@/components/knative/plan-effects';
import { RouteEffects } from '@/components/routes/plan-effects';
import { FoldedList } from '@/components/ui/folded-list';
import { Card } from '@/components/ui/page';
import { Sentence } from '@/components/ui/text';
import { WorkloadEffects } from '@/components/workloads/plan-effects';

graphql(`
  fragment PlanEffects on Plan {
    effects { id title headline sentences }
    ...RouteEffects ...DesignEffects ...BgpEffects ...WorkloadEffects ...DnsEffects ...EventEffects
  }
`);

interface Props {
  readonly plan: PlanEffectsFragment;
}

/** By an effect's id. One that is not here is shown by its sentences. */
const OWN_CARDS: Readonly<Record<string, (props: Props) => ReactNode>> = {
  bgp: BgpEffects,
  'design-tests': DesignEffects,
  dns: DnsEffects,
  events: EventEffects,
  pods: WorkloadEffects,
  requests: RouteEffects,
};

/** All that these say is an outage or something not decided, and the page lists both above. */
const SAID_ABOVE: ReadonlySet<string> = new Set(['dark-hosts', 'withdrawn-addresses']);

const SENTENCES_SHOWN = 10;

/** What a change does, in the server's order. */
export function Effects({ plan }: Props): ReactNode {
  return plan.effects.map((effect) => {
    if (SAID_ABOVE.has(effect.id)) return null;
    const OwnCard = OWN_CARDS[effect.id];
    return OwnCard ? <OwnCard key={effect.id} plan={plan} /> : <DefaultCard key={effect.id} {...effect} />;
  });
}

function DefaultCard({ title, headline, sentences }: PlanEffectsFragment['effects'][number]): ReactNode {
  const items = sentences.map((sentence, index) => (
    // biome-ignore lint/suspicious/noArrayIndexKey: sentences can repeat, and hold no state.
    <li key={index} className="wrap-anywhere whitespace-pre-wrap py-0.5">
      <Sentence>{sentence}</Sentence>
    </li>
  ));
  return (
    <Card title={title} description={headline}>
      <FoldedList items={items} limit={SENTENCES_SHOWN} />
    </Card>
  );
}
