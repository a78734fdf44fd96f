import { useRouter } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import { graphql } from '@/client/generated';
import { useQuery } from '@/client/use-query';
import { useView } from '@/client/view';
import { useAcceptance } from '@/components/review/accept-outages';
import { ApplyPanel } from '@/components/review/apply-panel';
import { DownloadCard } from '@/components/review/download-card';
import { GoToApply } from '@/components/review/go-to-apply';
import { PlanAnswer } from '@/components/review/plan-answer';
import { ReviewLayout, ReviewQuery } from '@/components/review/plan-details';
import { useApply } from '@/components/review/use-apply';
import { Page } from '@/components/ui/page';
import { Notice } from '@/components/ui/states';
import { titleOf } from './change-summary';
import { changeHref, type Purpose } from './links';

const TitleQuery = graphql(`
  query ChangeTitle($context: String, $id: ID!) { change(context: $context, id: $id) { ...ChangeSummary } }
`);

const WORDS: Readonly<Record<Purpose, { readonly title: string; readonly description: string }>> = {
  undo: { title: 'Undo', description: 'What putting back the earlier objects would do.' },
  finish: { title: 'Finish', description: 'What writing the rest of the change would do.' },
};

/** Undoing or finishing a change is reviewed like any draft. The user's own draft plays no part in it. */
export function FollowUpReview({ id, purpose }: { id: string; purpose: Purpose }): ReactNode {
  const router = useRouter();
  const view = { ...useView({ draft: 'never' }), [purpose]: id };
  const [isApplied, setApplied] = useState(false);
  const result = useQuery(ReviewQuery, { view }, { pause: isApplied });
  const acceptance = useAcceptance(view, result.data?.plan);
  const applying = useApply(view, ({ changeId }) => {
    setApplied(true);
    router.push(changeHref(changeId));
  });
  const change = useQuery(TitleQuery, { context: view.context, id }, { live: false }).data?.change;
  const { title, description } = WORDS[purpose];
  const side = result.data && (
    <>
      <ApplyPanel
        isFollowUp
        plan={result.data.plan}
        acceptance={acceptance}
        applying={applying}
        isCurrent={result.isCurrent}
      />
      <DownloadCard view={view} />
    </>
  );
  return (
    <Page
      title={change ? `${title}: ${titleOf(change)}` : title}
      actions={result.data && <GoToApply />}
      parent={{ title: 'Changes', href: '/changes/' }}
      description={applying.isSent ? description : `${description} Nothing has been written yet.`}
    >
      {applying.doubt && <Notice tone="warning">{applying.doubt}</Notice>}
      <ReviewLayout side={side}>
        <PlanAnswer result={result} summary={acceptance.summary} offersFixes={false} />
      </ReviewLayout>
    </Page>
  );
}
