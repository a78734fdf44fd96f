'use client';

import { SearchX } from 'lucide-react';
import { useSearchParams } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import { useDraft } from '@/client/draft';
import { graphql } from '@/client/generated';
import type { BgpEditStartQuery } from '@/client/generated/graphql';
import { useViewQuery } from '@/client/use-query';
import { keyOfRef } from '@/common/object';
import { Page } from '@/components/ui/page';
import { Answer, Empty } from '@/components/ui/states';
import { BGP_PAGE } from '../parts';
import { ConfigurationEditor, type Start } from './configuration-editor';
import { FRR_CONFIGURATION, newConfiguration } from './peering';

const StartQuery = graphql(`
  query BgpEditStart($view: ViewInput!, $ref: ObjectRefInput!) {
    state(view: $view) {
      object(ref: $ref) { manifest }
      bgp { daemon { namespace } configurations(first: 100) { items { ref { name namespace } } } }
    }
  }
`);

const USUAL_NAMESPACE = 'frr-k8s-system';

/** The configuration that the URL names, or else a new one. */
export function EditPage(): ReactNode {
  const params = useSearchParams();
  const [name, namespace] = [params.get('name'), params.get('namespace')];
  return <Opened key={`${namespace}/${name}`} name={name} namespace={namespace} />;
}

function Opened({ name, namespace }: Record<'name' | 'namespace', string | null>): ReactNode {
  const ref = { ...FRR_CONFIGURATION, namespace, name: name ?? '' };
  const result = useViewQuery(StartQuery, { ref }, { draft: 'never' });
  const [drafted] = useState(() => useDraft.getState().entries);
  const [blank, setBlank] = useState<Start>();
  const state = result.data?.state;

  if (state && !name && !blank)
    setBlank(
      blankStart(
        state,
        drafted.map((entry) => entry.ref.name),
      ),
    );
  const draftedText = drafted.find((entry) => keyOfRef(entry.ref) === keyOfRef(ref))?.manifest;
  const original = state?.object?.manifest ?? draftedText;
  const start = name && state && original ? { initialRef: ref, original, isStored: Boolean(state.object) } : blank;
  if (start) return <ConfigurationEditor start={start} />;
  return (
    <Page title={name ?? 'New configuration'} parent={BGP_PAGE}>
      <Answer of={result}>{() => <Empty icon={SearchX} title="No such FRRConfiguration is in this view" />}</Answer>
    </Page>
  );
}

function blankStart({ bgp }: BgpEditStartQuery['state'], draftedNames: readonly string[]): Start {
  const stored = bgp.configurations.items.map(({ ref }) => ref);
  const taken = new Set([...draftedNames, ...stored.map(({ name }) => name)]);
  let name = 'new-peer';
  for (let count = 2; taken.has(name); count += 1) name = `new-peer-${count}`;
  const metadata = { name, namespace: bgp.daemon.namespace ?? stored[0]?.namespace ?? USUAL_NAMESPACE };
  return { initialRef: { ...FRR_CONFIGURATION, ...metadata }, original: newConfiguration(metadata), isStored: false };
}
