'use client';

import { useSearchParams } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import { graphql } from '@/client/generated';
import { useSource } from '@/client/session';
import { useViewQuery } from '@/client/use-query';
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

export function EditorPage(): ReactNode {
  const params = useSearchParams();
  const [apiVersion, kind] = [params.get('apiVersion'), params.get('kind')];
  if (apiVersion && kind) return <Loader key={`${apiVersion} ${kind}`} apiVersion={apiVersion} kind={kind} />;
  return (
    <Page title="Edit" parent={EVENTS_PAGE}>
      <Empty title="This address names no kind" />
    </Page>
  );
}

function Loader({ apiVersion, kind }: { apiVersion: string; kind: string }): ReactNode {
  const params = useSearchParams();
  const { defaultNamespace } = useSource();
  // Read once: the address follows a new object's name as it is typed, so that a reload finds it in the draft.
  const [opened] = useState({ name: params.get('name'), namespace: params.get('namespace') || defaultNamespace });
  const ref = { apiVersion, kind, namespace: opened.namespace, name: opened.name || `new-${kind.toLowerCase()}` };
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
              stored={opened.name ? object?.manifest : undefined}
              kind={draftedKind.data?.state.eventKind ?? state.eventKind}
            />
          )}
        </Answer>
      )}
    </Answer>
  );
}
