import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import { useTab } from '@/client/session';
import { useQuery } from '@/client/use-query';
import { useUrlState } from '@/client/use-url-state';
import { ButtonLink } from '@/components/ui/button';
import { Notice } from '@/components/ui/states';
import { objectsOf } from './change-summary';
import { changeHref } from './links';

const UnfinishedQuery = graphql(`
  query UnfinishedChanges($context: String) {
    history(context: $context, state: UNFINISHED, first: 1) { items { ...ChangeSummary } }
  }
`);

const POLL_MS = 30_000;

/** On every page, since half a change may be live and nothing else would say so. */
export function UnfinishedBanner(): ReactNode {
  const context = useTab((tab) => tab.context);
  const [change] = useQuery(UnfinishedQuery, { context }, { everyMs: POLL_MS }).data?.history.items ?? [];
  const [shownId] = useUrlState('id');
  if (!change || change.id === shownId) return null;
  return (
    <div className="px-6 pt-4">
      <Notice
        tone="warning"
        title="A change is unfinished"
        action={
          <ButtonLink small href={changeHref(change.id)}>
            Finish or undo it
          </ButtonLink>
        }
      >
        {change.author} began a change to {objectsOf(change)}, and only part of it may be written.
      </Notice>
    </div>
  );
}
