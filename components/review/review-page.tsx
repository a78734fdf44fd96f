'use client';

import { PencilLine } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { draft, useDraft } from '@/client/draft';
import type { AppliedFieldsFragment } from '@/client/generated/graphql';
import { useQuery } from '@/client/use-query';
import { useView } from '@/client/view';
import { useOvertakenEntries } from '@/components/draft/use-base-versions';
import { ButtonLink } from '@/components/ui/button';
import { Page } from '@/components/ui/page';
import { Empty } from '@/components/ui/states';
import { Applied } from './applied';
import { ApplyPanel } from './apply-panel';
import { DownloadCard } from './download-card';
import { DraftEntries } from './draft-entries';
import { PlanAnswer } from './plan-answer';
import { ReviewLayout, ReviewQuery } from './plan-details';

export function ReviewPage(): ReactNode {
  const entries = useDraft((state) => state.entries);
  const isEmpty = entries.length === 0;
  const view = useView({ draft: 'always' });
  const overtaken = useOvertakenEntries();
  const [applied, setApplied] = useState<AppliedFieldsFragment>();
  const result = useQuery(ReviewQuery, { view }, { pause: isEmpty });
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
      </Page>
    );
  }

  function finish(result: AppliedFieldsFragment): void {
    setApplied(result);
    draft.discard(entries.map(({ ref }) => ref));
  }

  const side = (
    <>
      {result.data && (
        <ApplyPanel
          view={view}
          plan={result.data.plan}
          isCurrent={result.isCurrent}
          overtaken={overtaken}
          onApplied={finish}
        />
      )}
      <DraftEntries />
      {result.data && <DownloadCard view={view} />}
    </>
  );
  return (
    <Page title="Review" description="What applying your draft would do. Nothing has been written yet.">
      <ReviewLayout side={side}>
        <PlanAnswer result={result} />
      </ReviewLayout>
    </Page>
  );
}
