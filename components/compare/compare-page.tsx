'use client';

import { GitCompareArrows } from 'lucide-react';
import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { RepositoryQuery } from '@/client/generated/graphql';
import { useQuery } from '@/client/use-query';
import { useUrlState } from '@/client/use-url-state';
import { Page } from '@/components/ui/page';
import { Answer, Empty } from '@/components/ui/states';
import { Tabs } from '@/components/ui/tabs';
import { Code } from '@/components/ui/text';
import { EnvironmentComparison } from './environment-comparison';
import { RevisionComparison } from './revision-comparison';

const Repository = graphql(`
  query Repository { repository { environments { name } branches clusters } }
`);

const TABS = [
  { value: 'revision', label: 'With a revision' },
  { value: 'environments', label: 'Two environments' },
];

export function ComparePage(): ReactNode {
  const result = useQuery(Repository, {});
  return (
    <Page
      title="Compare"
      description="What the repository's files do, rendered as they are deployed. Your draft is left out."
    >
      <Answer of={result}>
        {({ repository }) => (repository ? <Comparisons {...repository} /> : <NoRepository />)}
      </Answer>
    </Page>
  );
}

function Comparisons({ environments, branches, clusters }: NonNullable<RepositoryQuery['repository']>): ReactNode {
  const [tab, setTab] = useUrlState('tab', branches.length > 0 ? 'revision' : 'environments');
  const names = environments.map(({ name }) => name);
  return (
    <Tabs label="What to compare" value={tab} onChange={setTab} tabs={TABS}>
      <div className="flex flex-col gap-4 pt-4">
        {tab === 'environments' ? (
          <EnvironmentComparison sides={[...names, ...clusters]} />
        ) : (
          <RevisionComparison branches={branches} environments={names} />
        )}
      </div>
    </Tabs>
  );
}

function NoRepository(): ReactNode {
  return (
    <Empty icon={GitCompareArrows} title="No GitOps repository is served">
      Run <Code>signalbox serve --dir .</Code> in a repository with Flux, Argo CD, kustomize or Helm to compare its
      revisions and environments.
    </Empty>
  );
}
