'use client';

import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import { useViewQuery } from '@/client/use-query';
import { useUrlChoice, useUrlState } from '@/client/use-url-state';
import { Findings } from '@/components/findings/findings';
import { SearchInput } from '@/components/ui/fields';
import { NamespaceSelect } from '@/components/ui/namespace-select';
import { Card, Page } from '@/components/ui/page';
import { Answer } from '@/components/ui/states';
import { Tabs } from '@/components/ui/tabs';
import { Audit } from './audit';
import { KubeletCard } from './kubelet-card';
import { PodTable } from './pod-table';

const KubeletQuery = graphql(`
  query DnsKubelet($view: ViewInput!) { state(view: $view) { dnsKubelet { ...DnsKubeletFields } } }
`);

const TABS = [
  { value: 'pods', label: 'Pods and templates' },
  { value: 'audit', label: 'Audit' },
  { value: 'findings', label: 'Findings' },
];

export function DnsPage(): ReactNode {
  const [tab, setTab] = useUrlChoice('tab', TABS, 'pods');
  const [namespace, setNamespace] = useUrlState('namespace');
  const [search, setSearch] = useUrlState('search');
  const filters = (
    <>
      <SearchInput label="Filter" className="w-48" value={search} onChange={setSearch} />
      <NamespaceSelect value={namespace} onChange={setNamespace} />
    </>
  );
  return (
    <Page title="DNS" description="The resolv.conf that each pod gets, and what the kubelet cuts from it.">
      <Answer of={useViewQuery(KubeletQuery, {})}>{({ state }) => <KubeletCard kubelet={state.dnsKubelet} />}</Answer>
      <Card flush>
        <Tabs label="DNS" value={tab} onChange={setTab} tabs={TABS} actions={tab !== 'audit' && filters}>
          {tab === 'pods' && <PodTable namespace={namespace} search={search} />}
          {tab === 'audit' && <Audit />}
          {tab === 'findings' && (
            <Findings filter={{ areas: ['dns'], namespace, text: search }} empty="No DNS findings" />
          )}
        </Tabs>
      </Card>
    </Page>
  );
}
