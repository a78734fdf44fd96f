'use client';

import { Plus } from 'lucide-react';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import { useViewQuery } from '@/client/use-query';
import { useUrlChoice, useUrlState } from '@/client/use-url-state';
import { Findings } from '@/components/findings/findings';
import { SourceGaps } from '@/components/gaps/source-gaps';
import { Button, ButtonLink } from '@/components/ui/button';
import { SearchInput } from '@/components/ui/fields';
import { Menu } from '@/components/ui/menu';
import { NamespaceSelect } from '@/components/ui/namespace-select';
import { Card, Page } from '@/components/ui/page';
import { Answer, CoverageNotice } from '@/components/ui/states';
import { Tabs } from '@/components/ui/tabs';
import { Catalogue } from './catalogue';
import { Flow } from './flow';
import { formHref, TRIGGER } from './links';
import { RelayTable } from './relay-table';
import { SourceTable } from './source-table';
import { Trace } from './trace';

const KindsQuery = graphql(`
  query EventKinds($view: ViewInput!, $namespace: String) {
    state(view: $view) { eventSourceKinds { ...EventKindEntry } eventAnalysisGaps(namespace: $namespace) { ...GapFields } coverage(kind: "Broker.eventing.knative.dev") }
  }
`);

const TABS = [
  { value: 'sources', label: 'Sources' },
  { value: 'triggers', label: 'Triggers' },
  { value: 'flow', label: 'Flow' },
  { value: 'trace', label: 'Trace' },
  { value: 'catalogue', label: 'Catalogue' },
  { value: 'findings', label: 'Findings' },
];

const GAPS_SHOWN = 4;

export function EventsPage(): ReactNode {
  const router = useRouter();
  const [tab, setTab] = useUrlChoice('tab', TABS, 'sources');
  const [namespace, setNamespace] = useUrlState('namespace');
  const [search, setSearch] = useUrlState('search');
  const result = useViewQuery(KindsQuery, { namespace });
  const { eventSourceKinds: kinds = [], eventAnalysisGaps: gaps = [] } = result.data?.state ?? {};
  const newSources = kinds.map((kind) => ({
    label: kinds.some((other) => other !== kind && other.kind === kind.kind)
      ? `${kind.kind} (${kind.apiVersion})`
      : kind.kind,
    onSelect: () => router.push(formHref({ ...kind, namespace })),
  }));
  return (
    <Page
      title="Events"
      description="Where CloudEvents come from, whether their sources are safe, and who gets them."
      actions={
        <>
          <ButtonLink icon={Plus} href={formHref({ ...TRIGGER, namespace })}>
            New Trigger
          </ButtonLink>
          <Menu label="Kinds of source" items={newSources}>
            <Button icon={Plus} disabled={kinds.length === 0}>
              New source
            </Button>
          </Menu>
        </>
      }
    >
      {result.data?.state.coverage === 'NOT_INSTALLED' && (
        <CoverageNotice what="Knative Eventing’s Brokers and Triggers" coverage="NOT_INSTALLED" />
      )}
      <SourceGaps gaps={gaps} isOpen={gaps.length <= GAPS_SHOWN} />
      <Card flush>
        <Tabs
          label="Events"
          value={tab}
          onChange={setTab}
          tabs={TABS}
          actions={
            <>
              {['sources', 'findings'].includes(tab) && (
                <SearchInput label="Filter" className="w-48" value={search} onChange={setSearch} />
              )}
              {tab !== 'catalogue' && <NamespaceSelect value={namespace} onChange={setNamespace} />}
            </>
          }
        >
          {tab === 'sources' && <SourceTable namespace={namespace} search={search} />}
          {tab === 'triggers' && <RelayTable namespace={namespace} />}
          {tab === 'flow' && <Flow namespace={namespace} />}
          {tab === 'trace' && <Trace namespace={namespace} />}
          {tab === 'catalogue' && (
            <Answer of={result}>{() => <Catalogue kinds={kinds} namespace={namespace} />}</Answer>
          )}
          {tab === 'findings' && (
            <Findings filter={{ areas: ['events'], namespace, text: search }} empty="No findings about events" />
          )}
        </Tabs>
      </Card>
    </Page>
  );
}
