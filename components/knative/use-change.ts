import { useState } from 'react';
import type { TypedDocumentNode } from 'urql';
import { api, apiErrorOf } from '@/client/api';
import { type DraftChanges, draft } from '@/client/draft';
import type { ViewInput } from '@/client/generated/graphql';
import { useView } from '@/client/view';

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
  const [isAdding, setAdding] = useState(false);
  const [refusal, setRefusal] = useState<string>();
  const add = async (variables: Omit<Variables, 'view'>): Promise<boolean> => {
    setAdding(true);
    const { data, error } = await api.query(query, { ...variables, view } as Variables);
    setAdding(false);
    const change = error ? undefined : data?.state.knativeService?.change;
    if (change) draft.add(change);
    const cause = error ? apiErrorOf(error).message : 'The Service no longer exists, or your draft deletes it.';
    setRefusal(change ? undefined : cause);
    return Boolean(change);
  };
  return { add, isAdding, refusal };
}
