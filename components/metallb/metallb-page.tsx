'use client';

import { Radio } from 'lucide-react';
import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import { useViewQuery } from '@/client/use-query';
import { changeUrl, useUrlChoice, useUrlState } from '@/client/use-url-state';
import { DraftChanges } from '@/components/bgp/draft-changes';
import { BGP_PAGE, NewPeerButton } from '@/components/bgp/parts';
import { Findings } from '@/components/findings/findings';
import { SourceGaps } from '@/components/gaps/source-gaps';
import { SearchInput } from '@/components/ui/fields';
import { ObjectLink } from '@/components/ui/object-link';
import { Card, Page } from '@/components/ui/page';
import { Answer, Empty } from '@/components/ui/states';
import { Tabs } from '@/components/ui/tabs';
import { Facts } from '@/components/ui/text';
import { AnnouncementPage } from './announcement';
import { Peers } from './peers';
import { Pools } from './pools';
import { Services } from './services';

const SummaryQuery = graphql(`
  query MetalLbSummary($view: ViewInput!) {
    state(view: $view) { metalLb { isInUse speaker { ...RefFields } backEnd namespace analysisGaps { cause reason remedy } } }
  }
`);

const TABS = [
  { value: 'services', label: 'Services' },
  { value: 'pools', label: 'Pools' },
  { value: 'peers', label: 'BGPPeers' },
  { value: 'findings', label: 'Findings' },
];

export function MetalLbPage(): ReactNode {
  const [service] = useUrlState('service');
  return service ? <AnnouncementPage key={service} service={service} /> : <Overview />;
}

function Overview(): ReactNode {
  const result = useViewQuery(SummaryQuery, {});
  return (
    <Page
      title="MetalLB"
      parent={BGP_PAGE}
      description="Which addresses it hands out, and who announces them."
      actions={result.data?.state.metalLb.isInUse && <NewPeerButton />}
    >
      <Answer of={result}>
        {({ state: { metalLb } }) => (
          <>
            <SourceGaps gaps={metalLb.analysisGaps} />
            <DraftChanges isFolded />
            {metalLb.isInUse ? <Views /> : <Empty icon={Radio} title="Nothing of MetalLB is in this view" />}
            {metalLb.isInUse && (
              <Card title="The speaker">
                <Facts
                  facts={[
                    ['Runs as', metalLb.speaker ? <ObjectLink key="it" object={metalLb.speaker} /> : 'None in view'],
                    ['Back end', `${metalLb.backEnd}${metalLb.speaker ? '' : ', it is assumed'}`],
                    [
                      'Reads',
                      metalLb.speaker ? `Only the namespace ${metalLb.namespace}` : 'Every namespace, it is assumed',
                    ],
                  ]}
                />
              </Card>
            )}
          </>
        )}
      </Answer>
    </Page>
  );
}

function Views(): ReactNode {
  const [tab] = useUrlChoice('tab', TABS, 'services');
  const [text, setText] = useUrlState('q');
  return (
    <Card flush>
      <Tabs
        label="MetalLB views"
        value={tab}
        onChange={(next) => changeUrl({ tab: next })}
        tabs={TABS}
        actions={
          tab === 'services' && <SearchInput label="Find a Service, address or pool" value={text} onChange={setText} />
        }
      >
        {tab === 'services' && <Services text={text} />}
        {tab === 'pools' && <Pools />}
        {tab === 'peers' && <Peers />}
        {tab === 'findings' && <Findings filter={{ areas: ['metallb'] }} />}
      </Tabs>
    </Card>
  );
}
