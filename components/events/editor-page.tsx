'use client';

import { useSearchParams } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import { draft } from '@/client/draft';
import { graphql } from '@/client/generated';
import type { Ref } from '@/client/refs';
import { useSource } from '@/client/session';
import { useViewQuery } from '@/client/use-query';
import { likelyNamespace } from '@/components/forms/likely-namespace';
import { Page } from '@/components/ui/page';
import { Answer, Empty } from '@/components/ui/states';
import { Editor } from './editor';
import { EVENTS_PAGE } from './links';

const KindQuery = graphql(`
  query EventKindForForm($view: ViewInput!, $apiVersion: String!, $kind: String!) {
    state(view: $view) { eventKind(apiVersion: $apiVersion, kind: $kind) { description schema } }
  }
`);

const StoredQuery = graphql(`
  query StoredEventObject($view: ViewInput!, $ref: ObjectRefInput!) { state(view: $view) { object(ref: $ref) { manifest } } }
`);

const PlacesQuery = graphql(`
  query PlacesForEventObject($view: ViewInput!, $stem: String!) {
    state(view: $view) { namespaces search(text: $stem, first: 200) { items { ref { name } } } }
  }
`);

export function EditorPage(): ReactNode {
  const params = useSearchParams();
  const [apiVersion, kind] = [params.get('apiVersion'), params.get('kind')];
  if (apiVersion && kind) return <Opener key={`${apiVersion} ${kind}`} apiVersion={apiVersion} kind={kind} />;
  return (
    <Page title="Edit" parent={EVENTS_PAGE}>
      <Empty title="This address names no kind" />
    </Page>
  );
}

function Opener(type: Pick<Ref, 'apiVersion' | 'kind'>): ReactNode {
  const params = useSearchParams();
  const { defaultNamespace } = useSource();
  // Read once: the address follows a new object's name as it is typed, so that a reload finds it in the draft.
  const [opened] = useState({ name: params.get('name'), namespace: params.get('namespace') });
  const [fresh, setFresh] = useState<Ref>();
  const stem = `new-${type.kind.toLowerCase()}`;
  const options = { draft: 'never', live: false, pause: Boolean(opened.name ?? fresh) } as const;
  const result = useViewQuery(PlacesQuery, { stem }, options);
  if (opened.name) {
    return <Loader object={{ ...type, namespace: opened.namespace || defaultNamespace, name: opened.name }} />;
  }
  if (fresh) return <Loader object={fresh} isNew />;
  if (result.data) {
    const { namespaces, search } = result.data.state;
    const ref = { ...type, namespace: opened.namespace || likelyNamespace(namespaces, defaultNamespace), name: stem };
    setFresh({
      ...ref,
      name: draft.freeName(
        ref,
        search.items.map((item) => item.ref.name),
      ),
    });
  }
  return <Answer of={result}>{() => null}</Answer>;
}

function Loader({ object: ref, isNew }: { object: Ref; isNew?: boolean }): ReactNode {
  const { apiVersion, kind } = ref;
  // A text that cannot be read fails every query with the draft, and must not take the form away with it.
  const storedKind = useViewQuery(KindQuery, { apiVersion, kind }, { draft: 'never' });
  const draftedKind = useViewQuery(
    KindQuery,
    { apiVersion, kind },
    { draft: 'always', pause: Boolean(storedKind.data?.state.eventKind.schema) },
  );
  const stored = useViewQuery(StoredQuery, { ref }, { draft: 'never' });
  return (
    <Answer of={stored}>
      {({ state: { object } }) => (
        <Answer of={storedKind}>
          {({ state }) => (
            <Editor
              initialRef={ref}
              stored={isNew ? undefined : object?.manifest}
              kind={draftedKind.data?.state.eventKind ?? state.eventKind}
            />
          )}
        </Answer>
      )}
    </Answer>
  );
}
