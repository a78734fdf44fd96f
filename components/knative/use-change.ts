import { useState } from 'react';
import type { TypedDocumentNode } from 'urql';
import { api, apiErrorOf } from '@/client/api';
import { type DraftChanges, draft } from '@/client/draft';
import { graphql } from '@/client/generated';
import type { ViewInput } from '@/client/generated/graphql';
import { plainRef, type Ref } from '@/client/refs';
import { useView } from '@/client/view';
import { sameJson } from '@/common/json';
import { yamlValueOf } from '@/common/yaml/read';

const StoredQuery = graphql(`
  query KnativeStoredObject($view: ViewInput!, $ref: ObjectRefInput!) {
    state(view: $view) { object(ref: $ref) { manifest } }
  }
`);

interface ChangeAnswer {
  readonly state: { readonly knativeService?: { readonly change: DraftChanges } | null };
}

export interface Change<Variables> {
  /** Resolves to whether the change went into the draft. */
  readonly add: (variables: Omit<Variables, 'view'>) => Promise<boolean>;
  readonly isAdding: boolean;
  /** Why the last attempt was refused. */
  readonly refusal: string | undefined;
}

/** Has the server work out a change to a Knative Service, on top of the draft, and adds it to the draft. */
export function useChange<Variables extends { view: ViewInput }>(
  query: TypedDocumentNode<ChangeAnswer, Variables>,
): Change<Variables> {
  const view = useView({ draft: 'always' });
  const storedView = useView({ draft: 'never' });
  const [isAdding, setAdding] = useState(false);
  const [refusal, setRefusal] = useState<string>();
  const add = async (variables: Omit<Variables, 'view'>): Promise<boolean> => {
    setAdding(true);
    const { data, error } = await api.query(query, { ...variables, view } as Variables);
    const change = error ? undefined : data?.state.knativeService?.change;
    const takenBack = await takenBackBy(change ?? {}, storedView);
    setAdding(false);
    if (change) draft.add(change);
    if (takenBack.length > 0) draft.discard(takenBack);
    const cause = error ? apiErrorOf(error).message : 'The Knative Service no longer exists, or your draft deletes it.';
    setRefusal(change ? undefined : cause);
    return Boolean(change);
  };
  return { add, isAdding, refusal };
}

/** The objects that a change leaves as they are stored, or deletes before they were ever stored. They leave the draft. */
async function takenBackBy({ objects = [], deletions = [] }: DraftChanges, view: ViewInput): Promise<Ref[]> {
  const wanted = [...objects, ...deletions.map((ref) => ({ ref, manifest: '' }))];
  const found = await Promise.all(
    wanted.map(async ({ ref, manifest }) => {
      const { data } = await api.query(StoredQuery, { view, ref: plainRef(ref) });
      return data && sameJson(yamlValueOf(data.state.object?.manifest ?? ''), yamlValueOf(manifest)) ? [ref] : [];
    }),
  );
  return found.flat();
}
