import { type ReactNode, useState } from 'react';
import type { ReviewedPlanFragment, VerdictFieldsFragment } from '@/client/generated/graphql';
import { useSource } from '@/client/session';
import { counted } from '@/common/text';
import { Button } from '@/components/ui/button';
import { Checkbox, Input, Labelled } from '@/components/ui/fields';
import { Card } from '@/components/ui/page';
import { Notice } from '@/components/ui/states';
import { type Acceptance, AcceptOutages } from './accept-outages';
import { APPLY_PANEL } from './go-to-apply';
import type { Applying } from './use-apply';
import { gateFor, reasonsBySubject } from './verdict';

const MAX_REASON_LENGTH = 1_000;

interface Props {
  readonly plan: ReviewedPlanFragment;
  readonly acceptance: Acceptance;
  readonly applying: Applying;
  /** False while the plan shown is that of an earlier draft. */
  readonly isCurrent: boolean;
  /** Why it cannot be applied yet, for a reason that the plan does not know. */
  readonly obstacle?: string;
  /** An unfinished change may have nothing left to write, and applying still settles it. */
  readonly isFollowUp?: boolean;
}

export function ApplyPanel({ plan, acceptance, applying, isCurrent, obstacle, isFollowUp }: Props): ReactNode {
  const source = useSource();
  const writes = plan.changes.filter(({ action }) => action !== 'NONE');
  const errors = plan.findings.introduced.filter(({ severity }) => severity === 'ERROR');
  const conflicts = plan.changes.flatMap((change) => change.conflicts);
  const isRejected = plan.changes.some(({ verdict }) => verdict === 'REJECTED');
  const [force, setForce] = useConsent([plan.id, plan.errorsId]);
  const [forceConflicts, setForceConflicts] = useConsent([plan.id, conflicts]);
  const discardsEdits = plan.warnings.some(({ code }) => code === 'LATER_EDIT');
  const [mayDiscard, setMayDiscard] = useConsent(plan.id);
  const [reason, setReason] = useState('');
  const { isApplying, failure } = applying;
  const apply = (): void =>
    applying.apply(plan, {
      acceptErrors: force ? plan.errorsId : null,
      forceConflicts,
      reason,
      failOn: gateFor(plan.verdict.concerns),
      acceptOutages: acceptance.accepted.map(({ subject }) => subject),
    });

  const isCleared =
    acceptance.accepted.length === acceptance.outages.length &&
    (errors.length === 0 || force) &&
    (conflicts.length === 0 || forceConflicts) &&
    (!discardsEdits || mayDiscard);
  const hasPurpose = writes.length > 0 || isFollowUp;
  const canApply = !source.readOnly && isCurrent && isCleared && !isRejected && hasPurpose && !obstacle;
  return (
    <Card title="Apply">
      <div id={APPLY_PANEL} tabIndex={-1} className="flex scroll-my-16 flex-col gap-3 outline-none">
        <p className="wrap-anywhere">
          {writes.length === 0 ? 'Nothing would change in' : `Writes ${counted(writes.length, 'object')} to`} the{' '}
          {source.type === 'FOLDER' ? 'folder' : 'cluster'} <strong className="font-semibold">{source.name}</strong>.
        </p>
        {obstacle && !isApplying && <Notice tone="warning">{obstacle}</Notice>}
        {source.readOnly && <Notice>{source.readOnly}</Notice>}
        {isRejected && <Notice tone="error">A write would be refused.</Notice>}
        {!isRejected && !source.readOnly && <AcceptOutages acceptance={acceptance} />}
        {errors.length > 0 && !isRejected && (
          <Checkbox checked={force} onChange={setForce}>
            Apply although it introduces {counted(errors.length, 'error')}
          </Checkbox>
        )}
        {conflicts.length > 0 && (
          <Checkbox checked={forceConflicts} onChange={setForceConflicts}>
            Take {counted(conflicts.length, 'field')} from their managers
          </Checkbox>
        )}
        {discardsEdits && (
          <Checkbox checked={mayDiscard} onChange={setMayDiscard}>
            Discard the later edits
          </Checkbox>
        )}
        <Labelled label="Why (optional)">
          <Input value={reason} onChange={setReason} maxLength={MAX_REASON_LENGTH} placeholder="Kept in the history" />
        </Labelled>
        {failure && <Notice tone="error">{failure}</Notice>}
        {isCurrent && <Risks verdict={plan.verdict} />}
        <Button variant="primary" disabled={!canApply || isApplying} onClick={apply}>
          {isApplying ? 'Applying…' : 'Apply'}
        </Button>
      </div>
    </Card>
  );
}

/** What does not stop an apply, but must not be missed by someone who has scrolled past the verdict. */
function Risks({ verdict: { concerns, reasons } }: { verdict: VerdictFieldsFragment }): ReactNode {
  const exposed = reasonsBySubject(reasons, 'EXPOSURE');
  const names = exposed.length === 1 ? exposed[0]?.subject : counted(exposed.length, 'host');
  return (
    <>
      {exposed.length > 0 && <Notice tone="error">{`Applying takes protection away from ${names}.`}</Notice>}
      {concerns.includes('UNDECIDED') && (
        <Notice tone="warning">Part of this change is not decided, and could affect traffic.</Notice>
      )}
    </>
  );
}

/** A tick that lapses when what it was given for changes. */
function useConsent(subject: unknown): [boolean, (isGiven: boolean) => void] {
  const key = JSON.stringify(subject);
  const [givenFor, setGivenFor] = useState<string>();
  return [givenFor === key, (isGiven) => setGivenFor(isGiven ? key : undefined)];
}
