import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { draft } from '@/client/draft';
import { graphql } from '@/client/generated';
import type { RefFieldsFragment } from '@/client/generated/graphql';
import { editorHref } from '@/client/refs';
import { useViewQuery } from '@/client/use-query';
import { keyOfRef } from '@/common/object';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/fields';
import { Answer, Empty, Notice } from '@/components/ui/states';
import { TextLink } from '@/components/ui/text';
import { ManifestDetails } from './manifest-details';

const OffersQuery = graphql(`
  query VertexOffers($view: ViewInput!, $id: ID!, $host: String) {
    state(view: $view) {
      workloadVertex(id: $id) {
        offers(host: $host) { type title description workload { ...RefFields } objects { ref { ...RefFields } manifest } }
      }
    }
  }
`);

export function WireTab({ id }: { id: string }): ReactNode {
  const [host, setHost] = useState('');
  const [added, setAdded] = useState<readonly RefFieldsFragment[]>([]);
  // Always with the draft, so that a name which it already uses is not offered again.
  const result = useViewQuery(OffersQuery, { id, host: host.trim() }, { draft: 'always' });
  return (
    <Answer of={result}>
      {({ state }) => {
        const offers = state.workloadVertex?.offers ?? [];
        const hasSeveral = new Set(offers.map(({ workload }) => keyOfRef(workload))).size > 1;
        if (offers.length === 0)
          return <Empty title="Nothing to wire up">No workload with a pod template is known here.</Empty>;
        return (
          <ul className="divide-y">
            {added.length > 0 && <Added refs={added} />}
            {offers.map(({ type, title, description, workload, objects }) => (
              <li key={`${keyOfRef(workload)} ${title}`} className="flex flex-col gap-1.5 px-4 py-3">
                <div className="flex items-center justify-between gap-3">
                  <h3 className="wrap-anywhere font-medium">{hasSeveral ? `${title}, for ${workload.name}` : title}</h3>
                  <Button
                    small
                    icon={Plus}
                    aria-label={`Add to draft: ${title}`}
                    disabled={objects.length === 0 || !result.isCurrent}
                    onClick={() => {
                      draft.add({ objects });
                      setAdded(objects.map(({ ref }) => ref));
                    }}
                  >
                    Add to draft
                  </Button>
                </div>
                <p className="wrap-anywhere text-muted">{description}</p>
                {type === 'ROUTE' && objects.length > 0 && (
                  <Input mono aria-label="Host" placeholder="Another host" value={host} onChange={setHost} />
                )}
                {objects.length > 0 && <ManifestDetails manifests={objects.map(({ manifest }) => manifest)} />}
              </li>
            ))}
          </ul>
        );
      }}
    </Answer>
  );
}

function Added({ refs }: { refs: readonly RefFieldsFragment[] }): ReactNode {
  return (
    <li className="px-4 py-3">
      <Notice tone="ok" title="Added to the draft">
        {refs.map((ref) => (
          <TextLink key={keyOfRef(ref)} href={editorHref(ref)} className="mr-3">
            {`Edit ${ref.kindLabel} ${ref.name}`}
          </TextLink>
        ))}
      </Notice>
    </li>
  );
}
