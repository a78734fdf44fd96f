import { type ReactNode, useState } from 'react';
import { type ApiError, api, apiErrorOf } from '@/client/api';
import { draft, useDraft } from '@/client/draft';
import { counted } from '@/client/format';
import { graphql } from '@/client/generated';
import type { AppliedFieldsFragment, ReviewQuery } from '@/client/generated/graphql';
import { refName } from '@/client/refs';
import { refreshQueries, useSource } from '@/client/session';
import { useView } from '@/client/view';
import { useOvertakenEntries } from '@/components/draft/use-base-versions';
import { Button } from '@/components/ui/button';
import { Checkbox } from '@/components/ui/fields';
import { Card } from '@/components/ui/page';
import { Notice } from '@/components/ui/states';

const ApplyMutation = graphql(`
  mutation Apply($view: ViewInput!, $planId: String!, $force: Boolean!, $forceConflicts: Boolean!) {
    apply(view: $view, planId: $planId, force: $force, forceConflicts: $forceConflicts) { ...AppliedFields }
  }
`);

interface Props {
  readonly plan: ReviewQuery['plan'];
  /** False while the plan shown is that of an earlier draft. */
  readonly isCurrent: boolean;
  readonly onApplied: (applied: AppliedFieldsFragment) => void;
}

export function ApplyPanel({ plan, isCurrent, onApplied }: Props): ReactNode {
  const source = useSource();
  const view = useView({ draft: 'always' });
  const overtaken = useOvertakenEntries();
  const writes = plan.changes.filter(({ action }) => action !== 'NONE');
  const errors = plan.findings.introduced.filter(({ severity }) => severity === 'ERROR');
  const conflicts = plan.changes.flatMap((change) => change.conflicts);
  const isRejected = plan.changes.some(({ verdict }) => verdict === 'REJECTED');
  const [force, setForce] = useConsent([plan.id, errors.map(({ message }) => message)]);
  const [forceConflicts, setForceConflicts] = useConsent([plan.id, conflicts]);
  const [isApplying, setApplying] = useState(false);
  const [failure, setFailure] = useState<ApiError>();

  async function apply(): Promise<void> {
    const refs = useDraft.getState().entries.map(({ ref }) => ref);
    setApplying(true);
    const { data, error } = await api.mutation(ApplyMutation, { view, planId: plan.id, force, forceConflicts });
    setApplying(false);
    setFailure(error && apiErrorOf(error));
    if (data && !error) {
      onApplied(data.apply);
      draft.discard(refs);
    }
    refreshQueries();
  }

  const isCleared = (errors.length === 0 || force) && (conflicts.length === 0 || forceConflicts);
  const canApply = isCurrent && isCleared && !isRejected && writes.length > 0 && overtaken.entries?.length === 0;
  return (
    <Card title="Apply">
      <div className="flex flex-col gap-3">
        <p className="wrap-anywhere">
          {writes.length === 0 ? 'Nothing would change in' : `Writes ${counted(writes.length, 'object')} to`} the{' '}
          {source.type === 'FOLDER' ? 'folder' : 'cluster'} <strong className="font-semibold">{source.name}</strong>.
        </p>
        {overtaken.entries && overtaken.entries.length > 0 && !isApplying && (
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
        {isRejected && <Notice tone="error">A write would be refused. Its card says why.</Notice>}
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
        {failure && <Notice tone="error">{failure.message}</Notice>}
        <Button variant="primary" disabled={!canApply || isApplying} onClick={apply}>
          {isApplying ? 'Applying…' : 'Apply'}
        </Button>
      </div>
    </Card>
  );
}

/** A tick that lapses when what it was given for changes. */
function useConsent(subject: unknown): [boolean, (isGiven: boolean) => void] {
  const key = JSON.stringify(subject);
  const [givenFor, setGivenFor] = useState<string>();
  return [givenFor === key, (isGiven) => setGivenFor(isGiven ? key : undefined)];
}
