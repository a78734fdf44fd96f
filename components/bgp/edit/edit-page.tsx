'use client';

import { SearchX } from 'lucide-react';
import { useSearchParams } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import { draft } from '@/client/draft';
import { graphql } from '@/client/generated';
import type { BgpEditStartQuery } from '@/client/generated/graphql';
import type { Ref } from '@/client/refs';
import { useViewQuery } from '@/client/use-query';
import { keyOfRef } from '@/common/object';
import { Page } from '@/components/ui/page';
import { Answer, Empty } from '@/components/ui/states';
import { BGP_PAGE } from '../parts';
import { BGP_PEER, FRR_CONFIGURATION, newBgpPeer, newConfiguration } from './configuration';
import { ConfigurationEditor, type Start } from './configuration-editor';

const StartQuery = graphql(`
  query BgpEditStart($view: ViewInput!, $ref: ObjectRefInput!) {
    state(view: $view) {
      object(ref: $ref) { manifest }
      bgp { daemon { namespace } configurations(first: 100) { items { ref { name namespace } } } }
      metalLb { namespace peers(first: 500) { items { ref { name } myAsn } } }
    }
  }
`);

const USUAL_NAMESPACE = 'frr-k8s-system';

/** The configuration that the URL names, or else a new one. */
export function EditPage(): ReactNode {
  const params = useSearchParams();
  const type = params.get('kind') === BGP_PEER.kind ? BGP_PEER : FRR_CONFIGURATION;
  const named = { ...type, namespace: params.get('namespace'), name: params.get('name') ?? '' };
  const keyOf = (ref: Ref): string => (ref.name ? keyOfRef(ref) : ref.kind);
  // Typing a name changes the address. That must not open the configuration afresh, as following a link does.
  const [opened, setOpened] = useState({ ref: named as Ref, aliases: [keyOf(named)] });
  if (!opened.aliases.includes(keyOf(named))) setOpened({ ref: named, aliases: [keyOf(named)] });
  const onDrafted = (ref: Ref): void => setOpened((now) => ({ ...now, aliases: [...now.aliases, keyOf(ref)] }));
  return <Opened key={keyOf(opened.ref)} object={opened.ref} onDrafted={onDrafted} />;
}

function Opened({ object: ref, onDrafted }: { object: Ref; onDrafted: Start['onDrafted'] }): ReactNode {
  const result = useViewQuery(StartQuery, { ref }, { draft: 'never' });
  const [drafted] = useState(() => draft.textOf(ref));
  const [blank, setBlank] = useState<Start>();
  const state = result.data?.state;

  if (state && !ref.name && !blank) setBlank(ref.kind === BGP_PEER.kind ? blankPeer(state) : blankStart(state));
  const original = state?.object?.manifest ?? drafted;
  const start = ref.name && state && original ? { initialRef: ref, original, isStored: Boolean(state.object) } : blank;
  if (start) return <ConfigurationEditor start={{ ...start, onDrafted }} />;
  return (
    <Page title={ref.name || 'New configuration'} parent={BGP_PAGE}>
      <Answer of={result}>{() => <Empty icon={SearchX} title={`No such ${ref.kind} is in this view`} />}</Answer>
    </Page>
  );
}

function blankStart({ bgp }: BgpEditStartQuery['state']): Start {
  const stored = bgp.configurations.items.map(({ ref }) => ref);
  const namespace = bgp.daemon.namespace ?? stored[0]?.namespace ?? USUAL_NAMESPACE;
  const taken = stored.map(({ name }) => name);
  const metadata = { name: draft.freeName({ ...FRR_CONFIGURATION, namespace, name: 'new-peer' }, taken), namespace };
  return { initialRef: { ...FRR_CONFIGURATION, ...metadata }, original: newConfiguration(metadata), isStored: false };
}

function blankPeer({ metalLb: { namespace, peers } }: BgpEditStartQuery['state']): Start {
  const taken = peers.items.map(({ ref }) => ref.name);
  const metadata = { name: draft.freeName({ ...BGP_PEER, namespace, name: 'new-peer' }, taken), namespace };
  return {
    initialRef: { ...BGP_PEER, ...metadata },
    original: newBgpPeer(metadata, peers.items[0]?.myAsn),
    isStored: false,
  };
}
