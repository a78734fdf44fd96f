import { apiErrorOf, ask } from '@/client/api';
import { graphql } from '@/client/generated';
import type { BgpFormQuery } from '@/client/generated/graphql';
import { useViewQuery } from '@/client/use-query';
import { useView } from '@/client/view';
import { type ServerEdits, useServerEdits } from '@/components/forms/use-server-edits';
import { type Edit, withEdit } from './edits';

const FormQuery = graphql(`
  query BgpForm($view: ViewInput!, $manifest: String!, $edits: [BgpFormEditInput!]!) {
    state(view: $view) {
      bgp {
        form(manifest: $manifest, edits: $edits) {
          manifest name namespace nodes
          peers { router neighbor localAs vrf peer peerAs advertise advertisesAll accept bfd passwordSecret hasInlinePassword }
          refusals { router neighbor field message }
        }
      }
    }
  }
`);

export type Form = BgpFormQuery['state']['bgp']['form'];

export interface PeeringEdits extends ServerEdits<Edit, Form> {
  /** Undefined until the server has read the text, and while it cannot. */
  readonly form: Form | undefined;
  readonly readError: string | undefined;
}

export function usePeeringForm(text: string, write: (text: string) => void): PeeringEdits {
  const view = useView({ draft: 'never' });
  const editing = useServerEdits<Edit, Form>({
    text,
    write,
    combine: withEdit,
    compute: async (manifest, edits) => {
      const { data, error } = await ask(FormQuery, { view, manifest, edits: [...edits] });
      return error ? { error: apiErrorOf(error) } : (data as BgpFormQuery).state.bgp.form;
    },
  });
  const read = useViewQuery(FormQuery, { manifest: text, edits: [] }, { draft: 'never', live: false });
  return { ...editing, form: editing.answer ?? read.data?.state.bgp.form, readError: read.error?.message };
}
