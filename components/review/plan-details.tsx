import clsx from 'clsx';
import { type ReactNode, useId } from 'react';
import { graphql } from '@/client/generated';
import type { PlanWarningCode, RefFieldsFragment, ReviewedPlanFragment } from '@/client/generated/graphql';
import { keyOfRef } from '@/common/object';
import { FindingList } from '@/components/findings/finding-list';
import { GapList } from '@/components/gaps/gap-list';
import { SourceGaps } from '@/components/gaps/source-gaps';
import { ChangePicture } from '@/components/pictures/change-picture';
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
    pictures { ...DrawnPicture }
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

/** `children` are `PlanDetails`, or one thing in their place. In a narrow window a picture takes the whole width. */
export function ReviewLayout({ side, children }: { side: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="grid grid-cols-[minmax(0,1fr)_17rem] grid-rows-[auto_1fr] items-start gap-4">
      {children}
      <div className="sticky top-5 col-start-2 row-span-2 row-start-1 flex flex-col gap-4 max-2xl:[[data-wide]~&]:row-span-1 max-2xl:[[data-wide]~&]:row-start-2">
        {side}
      </div>
    </div>
  );
}

interface Props {
  readonly plan: ReviewedPlanFragment;
  readonly isBehind: boolean;
  readonly offersFixes?: boolean;
}

/** The verdict and the picture, then the reasons, the effects and the diffs. */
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
  const prefix = useId();
  const anchorOf = (object: RefFieldsFragment): string => `${prefix} ${keyOfRef(object)}`;
  const isDrawn = plan.pictures.length > 0;
  return (
    <>
      <div data-wide={isDrawn || undefined} className={clsx('flex flex-col gap-4', isDrawn && 'max-2xl:col-span-full')}>
        <VerdictCard plan={plan} isBehind={isBehind} />
        {plan.pictures.map((picture) => (
          <ChangePicture
            key={picture.title}
            picture={picture}
            changed={plan.changes.flatMap(({ action, object }) => (action === 'NONE' ? [] : object))}
            onShowDiff={(object) => document.getElementById(anchorOf(object))?.focus()}
          />
        ))}
      </div>
      <div className="col-start-1 flex flex-col gap-4">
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
          <div
            key={keyOfRef(change.object)}
            id={anchorOf(change.object)}
            tabIndex={-1}
            className="scroll-m-4 rounded-lg"
          >
            <ChangeCard change={change} />
          </div>
        ))}
      </div>
    </>
  );
}
