import { useState } from 'react';
import type { TypedDocumentNode } from 'urql';
import { api, apiErrorOf } from '@/client/api';
import { type DraftChanges, draft } from '@/client/draft';
import { graphql } from '@/client/generated';
import type { ViewInput } from '@/client/generated/graphql';
import { plainRef, type Ref } from '@/client/refs';
import { useView } from '@/client/view';

const StoredQuery = graphql(`
  query KnativeStoredObject($view: ViewInput!, $ref: ObjectRefInput!) {
    state(view: $view) { object(ref: $ref) { ref { name } } }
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
    const unstored = await unstoredAmong(change?.deletions ?? [], storedView);
    setAdding(false);
    if (change) draft.add(change);
    if (unstored.length > 0) draft.discard(unstored);
    const cause = error ? apiErrorOf(error).message : 'The Service no longer exists, or your draft deletes it.';
    setRefusal(change ? undefined : cause);
    return Boolean(change);
  };
  return { add, isAdding, refusal };
}

/** To delete an object that only the draft has is to take it out of the draft. */
async function unstoredAmong(refs: readonly Ref[], view: ViewInput): Promise<Ref[]> {
  const answers = await Promise.all(refs.map((ref) => api.query(StoredQuery, { view, ref: plainRef(ref) })));
  return refs.filter((_, index) => answers[index]?.data?.state.object === null);
}
