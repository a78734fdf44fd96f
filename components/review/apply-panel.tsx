import { type ReactNode, useState } from 'react';
import { type ApiError, api, apiErrorOf } from '@/client/api';
import { graphql } from '@/client/generated';
import type {
  AppliedFieldsFragment,
  ReviewedPlanFragment,
  VerdictFieldsFragment,
  ViewInput,
} from '@/client/generated/graphql';
import { refName } from '@/client/refs';
import { refreshAfterWrite, useSource } from '@/client/session';
import { counted } from '@/common/text';
import type { OvertakenEntries } from '@/components/draft/use-base-versions';
import { Button } from '@/components/ui/button';
import { Checkbox, Input, Labelled } from '@/components/ui/fields';
import { Card } from '@/components/ui/page';
import { Notice } from '@/components/ui/states';
import { AcceptOutages, useAcceptance } from './accept-outages';
import { gateFor, reasonsBySubject } from './verdict';

const ApplyMutation = graphql(`
  mutation Apply(
    $view: ViewInput!, $planId: String!, $acceptErrors: String, $forceConflicts: Boolean!, $reason: String,
    $failOn: [Concern!], $acceptOutages: [String!]
  ) {
    apply(
      view: $view, planId: $planId, acceptErrors: $acceptErrors, forceConflicts: $forceConflicts, reason: $reason,
      failOn: $failOn, acceptOutages: $acceptOutages
    ) {
      ...AppliedFields
    }
  }
`);

const MAX_REASON_LENGTH = 1_000;
const OVERTAKEN_VERDICT = 'Nothing was written: the verdict changed just before you applied. Read it again.';

interface Props {
  readonly view: ViewInput;
  readonly plan: ReviewedPlanFragment;
  /** For the user's own draft: its entries that others have edited meanwhile. */
  readonly overtaken?: OvertakenEntries;
  /** False while the plan shown is that of an earlier draft. */
  readonly isCurrent: boolean;
  readonly onApplied: (applied: AppliedFieldsFragment) => void;
}

export function ApplyPanel({ view, plan, isCurrent, overtaken, onApplied }: Props): ReactNode {
  const source = useSource();
  const writes = plan.changes.filter(({ action }) => action !== 'NONE');
  const errors = plan.findings.introduced.filter(({ severity }) => severity === 'ERROR');
  const conflicts = plan.changes.flatMap((change) => change.conflicts);
  const isRejected = plan.changes.some(({ verdict }) => verdict === 'REJECTED');
  const [force, setForce] = useConsent([plan.id, plan.errorsId]);
  const [forceConflicts, setForceConflicts] = useConsent([plan.id, conflicts]);
  const discardsEdits = plan.warnings.some(({ code }) => code === 'LATER_EDIT');
  const [mayDiscard, setMayDiscard] = useConsent(plan.id);
  const acceptance = useAcceptance(view.context, reasonsBySubject(plan.verdict.reasons, 'OUTAGE'));
  const [reason, setReason] = useState('');
  const [isApplying, setApplying] = useState(false);
  const [failure, setFailure] = useState<ApiError>();

  async function apply(): Promise<void> {
    setApplying(true);
    const acceptErrors = force ? plan.errorsId : null;
    const { data, error } = await api.mutation(ApplyMutation, {
      view,
      planId: plan.id,
      acceptErrors,
      forceConflicts,
      reason,
      failOn: gateFor(plan.verdict.concerns),
      acceptOutages: acceptance.accepted.map(({ subject }) => subject),
    });
    setApplying(false);
    setFailure(error && apiErrorOf(error));
    if (data && !error) onApplied(data.apply);
    refreshAfterWrite();
  }

  const isCleared =
    acceptance.accepted.length === acceptance.outages.length &&
    (errors.length === 0 || force) &&
    (conflicts.length === 0 || forceConflicts) &&
    (!discardsEdits || mayDiscard);
  // An unfinished change may have nothing left to write, and applying still settles it.
  const hasPurpose = writes.length > 0 || Boolean(view.undo ?? view.finish);
  const canApply =
    !source.readOnly &&
    isCurrent &&
    isCleared &&
    !isRejected &&
    hasPurpose &&
    (!overtaken || overtaken.entries?.length === 0);
  return (
    <Card title="Apply">
      <div className="flex flex-col gap-3">
        <p className="wrap-anywhere">
          {writes.length === 0 ? 'Nothing would change in' : `Writes ${counted(writes.length, 'object')} to`} the{' '}
          {source.type === 'FOLDER' ? 'folder' : 'cluster'} <strong className="font-semibold">{source.name}</strong>.
        </p>
        {overtaken?.entries && overtaken.entries.length > 0 && !isApplying && (
          <Notice tone="warning" title="Changed since you began editing">
            <p>
              {overtaken.entries.map(({ ref }) => `${ref.kind} ${refName(ref)}`).join(', ')}. Applying would undo that
              edit, as the diff shows.
            </p>
            <Button small className="mt-2" onClick={overtaken.accept}>
              Keep my version
            </Button>
          </Notice>
        )}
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
        {failure && (
          <Notice tone="error">{failure.code === 'HAS_CONCERNS' ? OVERTAKEN_VERDICT : failure.message}</Notice>
        )}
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
