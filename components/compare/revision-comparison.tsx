import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import { useSettings } from '@/client/session';
import { useQuery } from '@/client/use-query';
import { useUrlState } from '@/client/use-url-state';
import { Input, Labelled, Select } from '@/components/ui/fields';
import { Notice } from '@/components/ui/states';
import { Outcomes } from './outcomes';

const ChangesSinceQuery = graphql(`
  query ChangesSince($base: String!, $environments: [String!], $settings: SettingsInput) {
    repository { changesSince(base: $base, environments: $environments, settings: $settings) { ...RepositoryComparisonFields } }
  }
`);

const USUAL_BASES = ['main', 'origin/main', 'master', 'origin/master'];

interface Props {
  readonly branches: readonly string[];
  readonly environments: readonly string[];
}

export function RevisionComparison({ branches, environments }: Props): ReactNode {
  const [base, setBase] = useUrlState('base', USUAL_BASES.find((name) => branches.includes(name)) ?? 'HEAD');
  const [environment, setEnvironment] = useUrlState('environment');
  const variables = { base, environments: environment ? [environment] : undefined, settings: useSettings() };
  const result = useQuery(ChangesSinceQuery, variables, { pause: branches.length === 0 });
  if (branches.length === 0) return <Notice title="This folder has no Git history to compare with." />;
  return (
    <>
      <div className="flex flex-wrap gap-4">
        <Labelled label="Base" hint="A branch, tag or commit. Its merge base is used." className="w-80">
          <Input mono value={base} onChange={setBase} suggestions={['HEAD', ...branches]} />
        </Labelled>
        <Labelled label="In" className="w-80">
          <Select
            value={environment}
            onChange={setEnvironment}
            choices={[{ value: '', label: 'Every environment' }, ...environments]}
          />
        </Labelled>
      </div>
      <Outcomes result={result} pick={({ repository }) => repository?.changesSince} />
    </>
  );
}
