'use client';

import type { ReactNode } from 'react';
import { useUrlChoice } from '@/client/use-url-state';
import { Findings } from '@/components/findings/findings';
import { Card, Page } from '@/components/ui/page';
import { Tabs } from '@/components/ui/tabs';
import { Matrix } from './matrix';
import { Neighbours } from './neighbours';
import { Pair } from './pair';

const TABS = [
  { value: 'pair', label: 'A pair' },
  { value: 'workload', label: 'One workload' },
  { value: 'namespace', label: 'A namespace' },
  { value: 'findings', label: 'Findings' },
];

export function ReachPage(): ReactNode {
  const [tab, setTab] = useUrlChoice('tab', TABS, 'pair');
  return (
    <Page
      title="Reach"
      description="Who may connect to whom, by network policies. Enforcing them is the network plugin’s job."
    >
      <Card flush>
        <Tabs label="Reach" value={tab} onChange={setTab} tabs={TABS}>
          {tab === 'pair' && <Pair />}
          {tab === 'workload' && <Neighbours />}
          {tab === 'namespace' && <Matrix />}
          {tab === 'findings' && <Findings filter={{ areas: ['policy'] }} empty="No findings about policies" />}
        </Tabs>
      </Card>
    </Page>
  );
}
