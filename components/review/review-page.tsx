'use client';

import { PencilLine } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useDraft } from '@/client/draft';
import { graphql } from '@/client/generated';
import type { AppliedFieldsFragment, ReviewQuery } from '@/client/generated/graphql';
import { refKey } from '@/client/refs';
import { useViewQuery } from '@/client/use-query';
import { FindingList } from '@/components/findings/finding-list';
import { ButtonLink } from '@/components/ui/button';
import { Card, Page } from '@/components/ui/page';
import { Answer, Empty, Notice } from '@/components/ui/states';
import { Applied } from './applied';
import { ApplyPanel } from './apply-panel';
import { ChangeCard } from './change-card';
import { DraftEntries } from './draft-entries';
import { Effects } from './effects';

const Review = graphql(`
  query Review($view: ViewInput!) {
    plan(view: $view) {
      id
      changes { ...ChangeFields }
      findings(folded: true) { introduced { ...FindingFields } fixed { ...FindingFields } }
      ...PlanEffects
    }
  }
`);

export function ReviewPage(): ReactNode {
  const isEmpty = useDraft(({ entries }) => entries.length === 0);
  const [applied, setApplied] = useState<AppliedFieldsFragment>();
  const result = useViewQuery(Review, {}, { draft: 'always', pause: isEmpty });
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
  return (
    <Page title="Review" description="What applying your draft would do. Nothing has been written yet.">
      <div className="grid grid-cols-[minmax(0,1fr)_17rem] items-start gap-4">
        <div className="flex flex-col gap-4">
          <Answer of={result}>{({ plan }) => <PlanDetails plan={plan} />}</Answer>
        </div>
        <div className="sticky top-5 flex flex-col gap-4">
          {result.data && <ApplyPanel plan={result.data.plan} isCurrent={result.isCurrent} onApplied={setApplied} />}
          <DraftEntries />
        </div>
      </div>
    </Page>
  );
}

function PlanDetails({ plan }: { plan: ReviewQuery['plan'] }): ReactNode {
  const { introduced, fixed } = plan.findings;
  return (
    <>
      <Effects plan={plan} />
      {introduced.length === 0 ? (
        <Notice tone="ok">No finding is introduced.</Notice>
      ) : (
        <Card flush title="Findings introduced" description={introduced.length}>
          <FindingList findings={introduced} />
        </Card>
      )}
      {fixed.length > 0 && (
        <Card flush title="Findings fixed" description={fixed.length}>
          <FindingList findings={fixed} offersFixes={false} />
        </Card>
      )}
      {plan.changes.map((change) => (
        <ChangeCard key={refKey(change.object)} change={change} />
      ))}
    </>
  );
}
