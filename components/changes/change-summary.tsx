import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { ChangeState, ChangeSummaryFragment } from '@/client/generated/graphql';
import { refName } from '@/client/refs';
import { capitalised } from '@/common/text';
import { Status } from '@/components/ui/badge';
import type { Tone } from '@/components/ui/tone';

graphql(`
  fragment ChangeSummary on Change {
    id state author reason startedAt undoes finishes canUndo canFinish
    steps { action object { ...RefFields } }
  }
`);

const STATES: Readonly<Record<ChangeState, readonly [Tone, string]>> = {
  APPLYING: ['accent', 'Applying'],
  APPLIED: ['ok', 'Applied'],
  ROLLED_BACK: ['warning', 'Rolled back'],
  UNFINISHED: ['error', 'Unfinished'],
  FINISHED_LATER: ['ok', 'Finished later'],
  UNDONE: ['neutral', 'Undone'],
  DISMISSED: ['neutral', 'Left unfinished'],
};

export function ChangeStatus({ state }: { state: ChangeState }): ReactNode {
  const [tone, words] = STATES[state];
  return <Status tone={tone}>{words}</Status>;
}

/** Its reason. Where none was given, what it does. */
export function titleOf(change: ChangeSummaryFragment): string {
  const { reason, undoes, finishes, steps } = change;
  if (reason) return reason;
  if (undoes) return `Undo of a change to ${objectsOf(change)}`;
  if (finishes) return `The rest of a change to ${objectsOf(change)}`;
  const [action, another] = new Set(steps.map((step) => step.action));
  return `${action && !another ? capitalised(action.toLowerCase()) : 'Change'} ${objectsOf(change)}`;
}

export function objectsOf({ steps: [first, ...others] }: ChangeSummaryFragment): string {
  if (!first) return 'None';
  return `${first.object.kindLabel} ${refName(first.object)}${others.length > 0 ? ` and ${others.length} more` : ''}`;
}

export function timeOf({ startedAt }: ChangeSummaryFragment): string {
  return new Date(startedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium' });
}
