import type { ReactNode } from 'react';
import { useDraft } from '@/client/draft';
import { graphql } from '@/client/generated';
import { useViewQuery } from '@/client/use-query';
import { Picture } from '@/components/pictures/picture';
import { Card } from '@/components/ui/page';
import { ChangeList } from './change-list';

export const ChangesQuery = graphql(`
  query BgpChanges($view: ViewInput!) {
    state(view: $view) { bgp { changes(first: 20) { ...BgpChangePageFields } changePicture { ...DrawnPicture } } }
  }
`);

/** Draws nothing unless the draft touches some node. With `isFolded`, the picture leads and the details wait for a click. */
export function DraftChanges({ isFolded }: { isFolded?: boolean }): ReactNode {
  const pause = useDraft(({ entries }) => entries.length === 0);
  const bgp = useViewQuery(ChangesQuery, {}, { draft: 'always', pause }).data?.state.bgp;
  if (!bgp?.changePicture) return null;
  const list = <ChangeList changes={bgp.changes} />;
  return (
    <Card flush title="What your draft does" className="shrink-0">
      <Picture label="BGP before and after the draft" picture={bgp.changePicture} />
      {isFolded ? (
        <details className="border-t">
          <summary className="px-4 py-2 text-muted">Prefixes and frr.conf, node by node</summary>
          {list}
        </details>
      ) : (
        <div className="border-t">{list}</div>
      )}
    </Card>
  );
}
