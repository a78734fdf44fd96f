'use client';

import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { Severity } from '@/client/generated/graphql';
import { useSource, useTab } from '@/client/session';
import { useViewQuery } from '@/client/use-query';
import { useUrlChoice, useUrlState } from '@/client/use-url-state';
import { Findings } from '@/components/findings/findings';
import { ButtonLink } from '@/components/ui/button';
import { type Choice, SearchInput, Select } from '@/components/ui/fields';
import { NamespaceSelect } from '@/components/ui/namespace-select';
import { Card, Page } from '@/components/ui/page';
import { Answer } from '@/components/ui/states';
import { AREA_GROUPS, AreaTiles } from './area-tiles';
import { BlindSpots } from './blind-spots';
import { MapCard } from './map-card';

const OverviewQuery = graphql(`
  query Overview($view: ViewInput!, $context: String, $namespace: String) {
    source(context: $context) { passedOver { file reason } }
    state(view: $view) {
      findingCounts(namespace: $namespace) { area errors warnings infos }
      namespacePage(first: 1) { totalCount }
      sourceGaps { ...GapFields }
      problems { message location { file line column } }
    }
  }
`);

const SEVERITIES: readonly Choice<Severity | ''>[] = [
  { value: '', label: 'All severities' },
  { value: 'ERROR', label: 'Errors' },
  { value: 'WARNING', label: 'Warnings' },
  { value: 'INFO', label: 'Notes' },
];

export function OverviewPage(): ReactNode {
  const [group, setGroup] = useUrlState('area');
  const [namespace, setNamespace] = useUrlState('namespace');
  const [severity, setSeverity] = useUrlChoice('severity', SEVERITIES, '');
  const [text, setText] = useUrlState('q');
  const result = useViewQuery(OverviewQuery, { context: useTab((tab) => tab.context), namespace: namespace || null });
  const forbidden = useSource().kinds.flatMap(({ kind, coverage }) => (coverage === 'FORBIDDEN' ? kind : []));
  const seesNothing = forbidden.length > 0 && result.data?.state.namespacePage.totalCount === 0;
  const wordsForNone = (kinds = /./): string => {
    if (seesNothing) return 'Not known';
    return forbidden.some((kind) => kinds.test(kind)) ? 'None in what you may see' : 'No findings';
  };
  const chosen = AREA_GROUPS.find(({ id }) => id === group);
  const filter = {
    areas: chosen?.areas,
    namespace: namespace || null,
    severity: severity || null,
    text,
  };
  return (
    <Page
      title="Overview"
      description="What is wrong now, or about to be."
      actions={
        <ButtonLink icon={Plus} href="/routes/design/">
          New route
        </ButtonLink>
      }
    >
      <Answer of={result}>
        {({ state, source }) => (
          <>
            <BlindSpots sourceGaps={state.sourceGaps} problems={state.problems} passedOver={source.passedOver} />
            <MapCard />
            <AreaTiles counts={state.findingCounts} wordsForNone={wordsForNone} selected={group} onSelect={setGroup} />
            <Card
              flush
              title={chosen ? `Findings: ${chosen.title}` : 'Findings'}
              actions={
                <>
                  <SearchInput label="Filter findings" value={text} onChange={setText} />
                  <NamespaceSelect value={namespace} onChange={setNamespace} />
                  <Select aria-label="Severity" value={severity} onChange={setSeverity} choices={SEVERITIES} />
                </>
              }
            >
              <Findings
                brief
                filter={filter}
                empty={
                  !seesNothing && (chosen || namespace || severity || text)
                    ? 'No finding fits these filters'
                    : wordsForNone()
                }
              />
            </Card>
          </>
        )}
      </Answer>
    </Page>
  );
}
