import { type ApiError, apiErrorOf, ask } from '@/client/api';
import { draft, draftFileName, useDraftEntry } from '@/client/draft';
import { graphql } from '@/client/generated';
import type { DnsEditInput } from '@/client/generated/graphql';
import { plainRef, type Ref } from '@/client/refs';
import { useView } from '@/client/view';
import { mergeYaml } from '@/common/yaml/merge';
import { type ServerEdits, useServerEdits } from '@/components/forms/use-server-edits';

const EditQuery = graphql(`
  query DnsEdit($view: ViewInput!, $ref: ObjectRefInput!, $edit: DnsEditInput!) {
    state(view: $view) { dnsPod(ref: $ref) { edited(edit: $edit) { manifest replaces } } }
  }
`);

const GONE: ApiError = { code: 'NOT_FOUND', message: 'The object no longer has a pod template.', problems: [] };

/** Has the server patch the object, and keeps the result in the draft. `edits` holds one edit at most, with all that was set. */
export function useDnsEdit(ref: Ref, stored: string): ServerEdits<DnsEditInput, { manifest: string }> {
  const view = useView({ draft: 'never' });
  return useServerEdits<DnsEditInput, { manifest: string }>({
    text: useDraftEntry(ref)?.manifest ?? stored,
    combine: ([earlier], edit) => [{ ...earlier, ...edit }],
    write: (text) => draft.edit(ref, stored, () => text),
    compute: async (base, [edit = {}]) => {
      const files = [{ name: draftFileName(ref), text: base }];
      const { data, error } = await ask(EditQuery, { view: { ...view, files }, ref: plainRef(ref), edit });
      const edited = data?.state.dnsPod?.edited;
      if (!edited) return { error: error ? apiErrorOf(error) : GONE };
      // The server's text has no comments, so only its difference is taken.
      return { manifest: mergeYaml(edited.replaces ?? base, base, edited.manifest, () => 'theirs').text };
    },
  });
}
