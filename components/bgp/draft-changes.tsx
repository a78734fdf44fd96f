import type { ReactNode } from 'react';
import { useDraft } from '@/client/draft';
import { graphql } from '@/client/generated';
import { useViewQuery } from '@/client/use-query';
import { Card } from '@/components/ui/page';
import { ChangeList } from './change-list';

export const ChangesQuery = graphql(`
  query BgpChanges($view: ViewInput!) {
    state(view: $view) { bgp { changes(first: 20) { ...BgpChangePageFields } } }
  }
`);

/** Draws nothing unless the draft touches some node. */
export function DraftChanges(): ReactNode {
  const pause = useDraft(({ entries }) => entries.length === 0);
  const changes = useViewQuery(ChangesQuery, {}, { draft: 'always', pause }).data?.state.bgp.changes;
  if (!changes?.totalCount) return null;
  return (
    <Card flush title="What your draft does">
      <ChangeList changes={changes} />
    </Card>
  );
}
