import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { PlanWarningCode, ReviewedPlanFragment } from '@/client/generated/graphql';
import { keyOfRef } from '@/common/object';
import { FindingList } from '@/components/findings/finding-list';
import { GapList } from '@/components/gaps/gap-list';
import { SourceGaps } from '@/components/gaps/source-gaps';
import { Card } from '@/components/ui/page';
import { Notice } from '@/components/ui/states';
import { ChangeCard } from './change-card';
import { Effects } from './effects';
import { VerdictCard } from './verdict-card';

graphql(`
  fragment ReviewedPlan on Plan {
    id errorsId
    verdict { ...VerdictFields }
    undecidedRequests { cause reason remedy object { ...RefFields } path file host }
    sourceGaps { ...GapFields }
    darkHosts { hosts partlyHosts }
    warnings { code message }
    changes { ...ChangeFields }
    findings(folded: true) { introduced { ...FindingFields } fixed { ...FindingFields } silenced { ...FindingFields } }
    ...PlanEffects
  }
`);

export const ReviewQuery = graphql(`
  query Review($view: ViewInput!) { plan(view: $view) { ...ReviewedPlan } }
`);

const WARNING_TITLES: Readonly<Record<PlanWarningCode, string>> = {
  LATER_EDIT: 'This discards later edits',
  CASCADE: 'This deletes more than it names',
  MANAGED: 'This will be reverted',
  STEP_LEFT: 'One step is left to you',
  BLIND_SPOT: 'This plan has blind spots',
};

export function ReviewLayout({ side, children }: { side: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="grid grid-cols-[minmax(0,1fr)_17rem] items-start gap-4">
      <div className="flex flex-col gap-4">{children}</div>
      <div className="sticky top-5 flex flex-col gap-4">{side}</div>
    </div>
  );
}

interface Props {
  readonly plan: ReviewedPlanFragment;
  readonly isBehind: boolean;
  readonly offersFixes?: boolean;
}

/** The verdict and its reasons, then the effects, then the diffs. */
export function PlanDetails({ plan, isBehind, offersFixes = true }: Props): ReactNode {
  const { introduced, fixed, silenced } = plan.findings;
  const { undecidedRequests: gaps, verdict } = plan;
  const findings = introduced.length > 0 && (
    <Card flush title="Findings introduced" description={introduced.length}>
      <FindingList findings={introduced} offersFixes={offersFixes} />
    </Card>
  );
  // Findings follow the verdict directly where it rests on them.
  const findingsLead = verdict.concerns.includes('ERROR') || verdict.concerns[0] === 'WARNING';
  return (
    <>
      <VerdictCard plan={plan} isBehind={isBehind} />
      <SourceGaps gaps={plan.sourceGaps.filter(({ reason }) => !gaps.some((gap) => gap.reason === reason))} />
      {Object.entries(WARNING_TITLES).map(([code, title]) => {
        const messages = plan.warnings.filter((warning) => warning.code === code).map(({ message }) => message);
        return (
          messages.length > 0 && (
            <Notice key={code} tone="warning" title={title}>
              {messages.join('\n')}
            </Notice>
          )
        );
      })}
      {findingsLead && findings}
      {gaps.length > 0 && (
        <Card flush title="Not decided" description="The change may do more than this page lists.">
          <GapList gaps={gaps} />
        </Card>
      )}
      <Effects plan={plan} />
      {!findingsLead && findings}
      {Object.entries({ 'Findings fixed': fixed, 'Findings silenced': silenced }).map(
        ([title, findings]) =>
          findings.length > 0 && (
            <Card key={title} flush title={title} description={findings.length}>
              <FindingList findings={findings} offersFixes={false} />
            </Card>
          ),
      )}
      {plan.changes.map((change) => (
        <ChangeCard key={keyOfRef(change.object)} change={change} />
      ))}
    </>
  );
}
