'use client';

import { PencilLine } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { draft, useDraft } from '@/client/draft';
import { useOverlaps } from '@/client/draft-sync';
import type { AppliedFieldsFragment } from '@/client/generated/graphql';
import { useQuery } from '@/client/use-query';
import { useView } from '@/client/view';
import { UnreadTexts } from '@/components/draft/unread-texts';
import { ButtonLink } from '@/components/ui/button';
import { Page } from '@/components/ui/page';
import { Empty, Notice } from '@/components/ui/states';
import { useAcceptance } from './accept-outages';
import { Applied } from './applied';
import { ApplyPanel } from './apply-panel';
import { DownloadCard } from './download-card';
import { DraftEntries } from './draft-entries';
import { GoToApply } from './go-to-apply';
import { PlanAnswer } from './plan-answer';
import { ReviewLayout, ReviewQuery } from './plan-details';
import { useApply } from './use-apply';

export function ReviewPage(): ReactNode {
  const entries = useDraft((state) => state.entries);
  const isEmpty = entries.length === 0;
  const view = useView({ draft: 'always' });
  const hasOverlaps = useOverlaps((overlaps) => overlaps.length > 0);
  const [applied, setApplied] = useState<AppliedFieldsFragment>();
  const result = useQuery(ReviewQuery, { view }, { pause: isEmpty });
  const acceptance = useAcceptance(view, result.data?.plan);
  const applying = useApply(view, (change, sentAt) => {
    setApplied(change);
    draft.settle(sentAt);
  });
  if (isEmpty) {
    return (
      <Page title="Review">
        {applied ? (
          <Applied applied={applied} />
        ) : (
          <Empty
            icon={PencilLine}
            title="Your draft is empty"
            action={<ButtonLink href="/routes/design/">Design a route</ButtonLink>}
          >
            What you change on any page collects here, and is written only when you apply it.
          </Empty>
        )}
        <UnreadTexts />
      </Page>
    );
  }

  const side = (
    <>
      {result.data && (
        <ApplyPanel
          plan={result.data.plan}
          acceptance={acceptance}
          applying={applying}
          isCurrent={result.isCurrent}
          obstacle={hasOverlaps ? 'First choose between your edits and the ones that they overlap.' : undefined}
        />
      )}
      <DraftEntries />
      {result.data && <DownloadCard view={view} />}
    </>
  );
  return (
    <Page
      title="Review"
      description={`What applying your draft would do.${applying.isSent ? '' : ' Nothing has been written yet.'}`}
      actions={result.data && <GoToApply />}
    >
      {applied && <Applied applied={applied} />}
      {applying.doubt && <Notice tone="warning">{applying.doubt}</Notice>}
      <UnreadTexts />
      <ReviewLayout side={side}>
        <PlanAnswer result={result} summary={acceptance.summary} />
      </ReviewLayout>
    </Page>
  );
}
