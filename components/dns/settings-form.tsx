import { type ReactNode, useState } from 'react';
import type { DnsOptionInput, DnsPodFieldsFragment } from '@/client/generated/graphql';
import { Input, Labelled, Select, TextArea } from '@/components/ui/fields';
import { Notice } from '@/components/ui/states';
import { useDnsEdit } from './use-dns-edit';
import { wordsOf } from './words';

const POLICIES = ['ClusterFirst', 'ClusterFirstWithHostNet', 'Default', 'None'];

export function SettingsForm({ dns: { object, settings } }: { dns: DnsPodFieldsFragment }): ReactNode {
  const { pending, change, error } = useDnsEdit(object.ref);
  const [typedSearches, setTypedSearches] = useState<string>();
  const policy = pending?.policy ?? settings.policy ?? '';
  const options: readonly DnsOptionInput[] = pending?.options ?? settings.options;
  const ndots = options.filter(({ name }) => name === 'ndots');
  const others = options.filter(({ name }) => name !== 'ndots');
  return (
    <div className="grid grid-cols-[minmax(0,1fr)_6rem] gap-3">
      <Labelled label="dnsPolicy">
        <Select
          value={policy}
          onChange={(next) => change({ policy: next })}
          choices={[{ value: '', label: 'Not set (ClusterFirst)' }, ...new Set([...POLICIES, policy].filter(Boolean))]}
        />
      </Labelled>
      <Labelled label="ndots">
        <Input
          type="number"
          min={0}
          max={15}
          placeholder="inherit"
          value={ndots.at(-1)?.value ?? ''}
          onChange={(value) => change({ options: value ? [{ name: 'ndots', value }, ...others] : others })}
        />
      </Labelled>
      <Labelled label="Search domains" hint="One to a line. The last ones are cut first." className="col-span-2">
        <TextArea
          rows={5}
          value={typedSearches ?? (pending?.searches ?? settings.searches).join('\n')}
          onChange={(text) => {
            setTypedSearches(text);
            change({ searches: wordsOf(text) });
          }}
          onBlur={() => setTypedSearches(undefined)}
        />
      </Labelled>
      <div className="col-span-2 grid grid-cols-2 gap-3">
        <Labelled label="Nameservers">
          <Input
            mono
            value={(pending?.nameservers ?? settings.nameservers).join(', ')}
            onChange={(text) => change({ nameservers: wordsOf(text) })}
          />
        </Labelled>
        <Labelled label="Other options">
          <Input
            mono
            placeholder="such as timeout:2"
            value={others.map(({ name, value }) => (value ? `${name}:${value}` : name)).join(' ')}
            onChange={(text) => change({ options: [...ndots, ...wordsOf(text).map(readOption)] })}
          />
        </Labelled>
      </div>
      {error && (
        <div className="col-span-2">
          <Notice tone="error">{error.message}</Notice>
        </div>
      )}
    </div>
  );
}

function readOption(text: string): DnsOptionInput {
  const [name = '', ...value] = text.split(':');
  return { name, value: value.join(':') };
}
