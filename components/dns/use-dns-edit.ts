import { useEffect, useState } from 'react';
import type { ApiError } from '@/client/api';
import { draft } from '@/client/draft';
import { graphql } from '@/client/generated';
import type { DnsEditInput } from '@/client/generated/graphql';
import { plainRef, type Ref } from '@/client/refs';
import { useViewQuery } from '@/client/use-query';
import { useView } from '@/client/view';

const EditQuery = graphql(`
  query DnsEdit($view: ViewInput!, $stored: ViewInput!, $ref: ObjectRefInput!, $edit: DnsEditInput!) {
    state(view: $view) { dnsPod(ref: $ref) { edited(edit: $edit) { ref { ...RefFields } manifest } } }
    stored: state(view: $stored) { object(ref: $ref) { manifest } }
  }
`);

export interface DnsEditing {
  /** Typed, and not yet in the draft. */
  readonly pending: DnsEditInput | undefined;
  readonly change: (edit: DnsEditInput) => void;
  readonly error: ApiError | undefined;
}

/** Has the server patch the object, and keeps the result in the draft. Edits made meanwhile go with the next request. */
export function useDnsEdit(ref: Ref): DnsEditing {
  const [pending, setPending] = useState<DnsEditInput>();
  const variables = { ref: plainRef(ref), edit: pending ?? {}, stored: useView({ draft: 'never' }) };
  const { data, error, isCurrent } = useViewQuery(EditQuery, variables, { draft: 'always', pause: !pending });

  useEffect(() => {
    const edited = data?.state.dnsPod?.edited;
    if (!edited || !isCurrent) return;
    if (edited.manifest === data.stored.object?.manifest) draft.discard([edited.ref]);
    else draft.add({ objects: [edited] });
    setPending(undefined);
  }, [data, isCurrent]);

  return { pending, change: (edit) => setPending((earlier) => ({ ...earlier, ...edit })), error };
}
