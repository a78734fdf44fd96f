import { type ReactNode, useState } from 'react';
import { graphql } from '@/client/generated';
import type { DnsOptionInput, DnsSettingsQuery } from '@/client/generated/graphql';
import { plainRef, type Ref } from '@/client/refs';
import { useViewQuery } from '@/client/use-query';
import { useView } from '@/client/view';
import { UnsentNotice } from '@/components/forms/unsent-notice';
import { Input, Labelled, Select, TextArea } from '@/components/ui/fields';
import { Answer } from '@/components/ui/states';
import { ndotsOf, otherOptionsOf, withNdots, withOtherOptions } from './options';
import { useDnsEdit } from './use-dns-edit';
import { wordsOf } from './words';

const POLICIES = ['ClusterFirst', 'ClusterFirstWithHostNet', 'Default', 'None'];

// The settings are the draft's, whichever view the page shows, as an edit goes on top of them.
const SettingsQuery = graphql(`
  query DnsSettings($view: ViewInput!, $stored: ViewInput!, $ref: ObjectRefInput!) {
    state(view: $view) { dnsPod(ref: $ref) { settings { policy nameservers searches options { name value } } } }
    stored: state(view: $stored) { object(ref: $ref) { manifest } }
  }
`);

type Settings = NonNullable<DnsSettingsQuery['state']['dnsPod']>['settings'];

export function SettingsForm({ object }: { object: Ref }): ReactNode {
  const variables = { ref: plainRef(object), stored: useView({ draft: 'never' }) };
  return (
    <Answer of={useViewQuery(SettingsQuery, variables, { draft: 'always' })}>
      {({ state: { dnsPod }, stored }) =>
        dnsPod ? (
          <Fields object={object} settings={dnsPod.settings} stored={stored.object?.manifest ?? ''} />
        ) : (
          <p>Your draft deletes it.</p>
        )
      }
    </Answer>
  );
}

function Fields({ object, settings, stored }: { object: Ref; settings: Settings; stored: string }): ReactNode {
  const { edits, change, error, retry } = useDnsEdit(object, stored);
  const [edited] = edits;
  const [typedSearches, setTypedSearches] = useState<string>();
  const policy = edited?.policy ?? settings.policy ?? '';
  const options: readonly DnsOptionInput[] = edited?.options ?? settings.options;
  // Each key is laid on the options from before the typing began.
  const [optionsAtFocus, setOptionsAtFocus] = useState(options);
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
          value={ndotsOf(options)}
          onFocus={() => setOptionsAtFocus(options)}
          onChange={(value) => change({ options: withNdots(optionsAtFocus, value) })}
        />
      </Labelled>
      <Labelled label="Search domains" hint="One to a line. The last ones are cut first." className="col-span-2">
        <TextArea
          rows={5}
          value={typedSearches ?? (edited?.searches ?? settings.searches).join('\n')}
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
            value={(edited?.nameservers ?? settings.nameservers).join(', ')}
            onChange={(text) => change({ nameservers: wordsOf(text) })}
          />
        </Labelled>
        <Labelled label="Other options">
          <Input
            mono
            placeholder="such as timeout:2"
            value={otherOptionsOf(options)}
            onFocus={() => setOptionsAtFocus(options)}
            onChange={(text) => change({ options: withOtherOptions(optionsAtFocus, text) })}
          />
        </Labelled>
      </div>
      <div className="col-span-2 empty:hidden">
        <UnsentNotice error={error} retry={retry} />
      </div>
    </div>
  );
}
