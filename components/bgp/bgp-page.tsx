'use client';

import { Plus, Radio } from 'lucide-react';
import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { BgpSummaryQuery } from '@/client/generated/graphql';
import { useViewQuery } from '@/client/use-query';
import { changeUrl, useUrlChoice, useUrlState } from '@/client/use-url-state';
import { Findings } from '@/components/findings/findings';
import { SourceGaps } from '@/components/gaps/source-gaps';
import { METALLB_PAGE } from '@/components/metallb/parts';
import { Badge } from '@/components/ui/badge';
import { ButtonLink } from '@/components/ui/button';
import { SearchInput } from '@/components/ui/fields';
import { Card, Page } from '@/components/ui/page';
import { Answer, CoverageNotice } from '@/components/ui/states';
import { Tabs } from '@/components/ui/tabs';
import { DaemonFacts } from './daemon-facts';
import { DraftChanges } from './draft-changes';
import { Faults } from './faults';
import { GroupTable } from './group-table';
import { Matrix } from './matrix';
import { NodePage } from './node/node-page';
import { NewPeerButton } from './parts';
import { PeerPicture } from './peer-picture';
import { PrefixLookup } from './prefix-lookup';

const SummaryQuery = graphql(`
  query BgpSummary($view: ViewInput!) {
    state(view: $view) {
      nodeCoverage: coverage(kind: "Node")
      coverage(kind: "FRRConfiguration.frrk8s.metallb.io")
      findingCounts { area errors warnings infos }
      bgp { daemon { ...BgpDaemonFields } faults(folded: true, first: 0) { totalCount } analysisGaps { cause reason remedy } }
      metalLb { isInUse }
    }
  }
`);

const AREAS = ['bgp', 'metallb'];

export function BgpPage(): ReactNode {
  const [node] = useUrlState('node');
  return node ? <NodePage key={node} name={node} /> : <AllNodes />;
}

function AllNodes(): ReactNode {
  const result = useViewQuery(SummaryQuery, {});
  return (
    <Page
      title="BGP"
      description="What each node makes of its FRRConfigurations and of MetalLB."
      actions={
        <>
          {result.data?.state.metalLb.isInUse && (
            <>
              <ButtonLink icon={Radio} href={METALLB_PAGE.href}>
                MetalLB’s Services and pools
              </ButtonLink>
              <NewPeerButton />
            </>
          )}
          <ButtonLink icon={Plus} href="/bgp/edit/">
            New configuration
          </ButtonLink>
        </>
      }
    >
      <Answer of={result}>
        {({ state }) => (
          <>
            <CoverageNotice what="FRRConfigurations" coverage={state.coverage} />
            <CoverageNotice what="Nodes" coverage={state.nodeCoverage} />
            <SourceGaps gaps={state.bgp.analysisGaps} isOpen />
            <DraftChanges isFolded />
            <Views state={state} />
            <DaemonFacts daemon={state.bgp.daemon} />
          </>
        )}
      </Answer>
    </Page>
  );
}

function Views({ state }: BgpSummaryQuery): ReactNode {
  const [prefix] = useUrlState('prefix');
  const [text, setText] = useUrlState('q');
  const faults = state.bgp.faults.totalCount;
  const findings = state.findingCounts
    .filter(({ area }) => AREAS.includes(area))
    .reduce((sum, { errors, warnings, infos }) => sum + errors + warnings + infos, 0);
  const tabs = [
    { value: 'groups', label: 'Node groups' },
    { value: 'conflicts', label: <>Conflicts {faults > 0 && <Badge tone="error">{faults}</Badge>}</> },
    { value: 'configurations', label: 'Configurations' },
    { value: 'peers', label: 'Peers' },
    { value: 'prefix', label: 'Look up a prefix' },
    { value: 'findings', label: <>Findings {findings > 0 && <Badge>{findings}</Badge>}</> },
  ];
  const [tab] = useUrlChoice('tab', tabs, prefix ? 'prefix' : 'groups');
  const showsGroups = tab !== 'conflicts' && tab !== 'findings';
  return (
    <Card flush>
      <Tabs
        label="BGP views"
        value={tab}
        onChange={(next) => changeUrl({ tab: next })}
        tabs={tabs}
        actions={showsGroups && <SearchInput label="Find a node or configuration" value={text} onChange={setText} />}
      >
        {tab === 'groups' && <GroupTable text={text} />}
        {tab === 'conflicts' && <Faults />}
        {tab === 'configurations' && <Matrix text={text} />}
        {tab === 'peers' && <PeerPicture text={text} />}
        {tab === 'prefix' && (
          <PrefixLookup text={text} prefix={prefix} onChange={(next) => changeUrl({ tab, prefix: next })} />
        )}
        {tab === 'findings' && <Findings filter={{ areas: AREAS }} />}
      </Tabs>
    </Card>
  );
}
