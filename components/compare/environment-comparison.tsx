import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import { useSettings } from '@/client/session';
import { useQuery } from '@/client/use-query';
import { useUrlState } from '@/client/use-url-state';
import { Input, Labelled, Select } from '@/components/ui/fields';
import { Notice } from '@/components/ui/states';
import { Outcomes } from './outcomes';
import { readRenames } from './renames';

const DifferenceQuery = graphql(`
  query Difference($from: String!, $to: String!, $namespaces: [RenameInput!], $hosts: [RenameInput!], $settings: SettingsInput) {
    repository {
      difference(from: $from, to: $to, namespaces: $namespaces, hosts: $hosts, settings: $settings) { ...RepositoryComparisonFields }
    }
  }
`);

/** `sides` are the environments, and the clusters that the server offers. */
export function EnvironmentComparison({ sides }: { sides: readonly string[] }): ReactNode {
  const [from, setFrom] = useUrlState('from', sides[0]);
  const [to, setTo] = useUrlState('to', sides[1] ?? sides[0]);
  const [hostText, setHosts] = useUrlState('hosts');
  const [namespaceText, setNamespaces] = useUrlState('namespaces');
  const [hosts, namespaces] = [readRenames(hostText), readRenames(namespaceText)];
  const isValid = hosts !== undefined && namespaces !== undefined;
  const result = useQuery(
    DifferenceQuery,
    { from, to, hosts, namespaces, settings: useSettings() },
    { pause: !isValid },
  );
  return (
    <>
      <div className="grid max-w-4xl grid-cols-2 gap-4">
        <Labelled label="If this">
          <Select value={from} onChange={setFrom} choices={sides} />
        </Labelled>
        <Labelled label="became like this">
          <Select value={to} onChange={setTo} choices={sides} />
        </Labelled>
        <Labelled label="Hosts to map" hint="A host or a domain of the first, and its name in the second.">
          <Input mono value={hostText} onChange={setHosts} placeholder="example.com=staging.example.com" />
        </Labelled>
        <Labelled label="Namespaces to map">
          <Input mono value={namespaceText} onChange={setNamespaces} placeholder="shop=shop-staging" />
        </Labelled>
      </div>
      {isValid ? (
        <Outcomes result={result} pick={({ repository }) => repository?.difference} />
      ) : (
        <Notice title="Write each mapping as FROM=TO, with commas between them." />
      )}
    </>
  );
}
