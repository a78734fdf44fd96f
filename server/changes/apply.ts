import { UserError } from '../../common/errors.ts';
import { describeRef } from '../../common/object.ts';
import { counted } from '../../common/text.ts';
import { requireWriter, type Store } from '../stores/store.ts';
import type { ObjectChange } from './change.ts';
import type { FollowUp } from './history/follow-up.ts';
import { settleChange } from './history/history.ts';
import { Journal, type OpenEntry } from './history/journal.ts';
import { stepFor } from './history/steps.ts';
import { inWritingOrder } from './order.ts';
import { errorsIdOf, introducedErrors, makePlan, type Plan, type PlanInput } from './plan.ts';
import { summarizeForHistory } from './summaries.ts';
import { explainUnread } from './unread-kinds.ts';
import { failingReasons, type Gate, type Verdict, verdictOf } from './verdict.ts';
import { type StepOutcome, writeAll } from './writing.ts';

export interface ApplyOptions extends Gate {
  readonly planId: string;
  /** Overrides findings, and nothing else. */
  readonly force: boolean;
  /** Overrides only the errors that a plan's `errorsId` stood for. */
  readonly acceptErrors?: string | null | undefined;
  readonly forceConflicts: boolean;
  /** Why, for the history. */
  readonly reason?: string | null | undefined;
}

export interface AppliedChange {
  readonly changeId: string;
  readonly changes: readonly ObjectChange[];
  readonly verdict: Verdict;
}

export const MAX_REASON_LENGTH = 1_000;

const OUTCOME_WORDS: Readonly<Record<StepOutcome['outcome'], string>> = {
  NOT_WRITTEN: 'not written',
  RESTORED: 'written, then restored',
  STILL_WRITTEN: 'written, and could not be restored',
  EDITED_SINCE: 'changed by someone else in the meantime, and left so',
  UNKNOWN: 'may or may not be written',
};

/** Plans again, records the intent, writes, and on failure restores. */
export async function applyPlan(store: Store, input: PlanInput, options: ApplyOptions): Promise<AppliedChange> {
  requireWriter(store);
  if ((options.reason?.length ?? 0) > MAX_REASON_LENGTH) {
    throw new UserError('TOO_LARGE', `A reason may have at most ${counted(MAX_REASON_LENGTH, 'character')}.`);
  }
  const plan = await makePlan(store, input);
  refuseUnlessSafe(plan, options);
  const verdict = verdictOf(plan, options);
  refuseConcerns(verdict, options);
  const writes = inWritingOrder(plan.changes).flatMap((change) =>
    change.write ? { write: change.write, step: stepFor(change, change.write, store) } : [],
  );
  const { followUp } = input;
  const journal = new Journal(store);
  const entry = await journal.open({
    reason: options.reason?.trim() || undefined,
    ...(followUp && { [followUp.purpose === 'UNDO' ? 'undoes' : 'finishes']: followUp.changeId }),
    effects: summarizeForHistory(plan, verdict),
    steps: writes.map(({ step }) => step),
  });
  const result = await writeAll(store, writes, options);
  if (result.failed) throw await closeFailed(entry, result.error, result.outcomes);

  // A change that wrote nothing leaves no record.
  await entry
    .close(writes.length > 0 || followUp ? { state: 'APPLIED', steps: result.steps } : undefined)
    .catch((error: Error) => {
      const message = `Every object was written, but change ${entry.id} will be listed as unfinished. ${error.message}`;
      throw new UserError('UNAVAILABLE', message, { changeId: entry.id });
    });
  // The change is applied even if this bookkeeping fails.
  await Promise.allSettled([followUp && settle(store, followUp, entry.id), journal.prune()]);
  return { changeId: entry.id, changes: plan.changes, verdict };
}

function settle(store: Store, { purpose, changeId }: FollowUp, settledBy: string): Promise<void> {
  return settleChange(store, changeId, { state: purpose === 'UNDO' ? 'UNDONE' : 'FINISHED_LATER', settledBy });
}

/** Records a failure, and returns the error that says what became of each object. */
async function closeFailed(entry: OpenEntry, error: unknown, outcomes: readonly StepOutcome[]): Promise<unknown> {
  const isUntouched = outcomes.every(({ outcome }) => outcome === 'NOT_WRITTEN');
  const isRestored = outcomes.every(({ outcome }) => outcome === 'NOT_WRITTEN' || outcome === 'RESTORED');
  const cause = error instanceof UserError ? error : new UserError('WRITE_FAILED', 'Signalbox failed unexpectedly.');
  const message = [
    cause.message,
    isRestored
      ? 'The change was rolled back:'
      : `Change ${entry.id} is unfinished. Finish or undo it from the history:`,
    ...outcomes.map(
      ({ step, outcome, reason }) =>
        `${describeRef(step.object)}: ${OUTCOME_WORDS[outcome]}.${reason ? ` ${reason}` : ''}`,
    ),
  ].join('\n');
  const record = {
    state: isRestored ? 'ROLLED_BACK' : 'UNFINISHED',
    steps: outcomes.map(({ step }) => step),
    failure: message,
  } as const;
  // If this fails too, the intent stays in the history as unfinished, which errs on the safe side.
  await entry.close(isUntouched ? undefined : record).catch(() => {});
  if (isUntouched || cause !== error) return error;
  const standing = outcomes.map(({ step, outcome }) => ({ object: step.object, outcome }));
  return new UserError(isRestored ? cause.code : 'WRITE_FAILED', message, {
    ...cause.details,
    changeId: entry.id,
    outcomes: standing,
  });
}

function refuseUnlessSafe(plan: Plan, { planId, force, acceptErrors, forceConflicts }: ApplyOptions): void {
  const { id, changes, unreadKinds = [] } = plan;
  if (unreadKinds.length > 0) throw new UserError('UNAVAILABLE', explainUnread(unreadKinds));
  if (id !== planId) {
    throw new UserError('STALE_PLAN', 'The draft, or an object that it touches, has changed since the plan was made.');
  }
  const errors = introducedErrors(plan);
  if (errors.length > 0 && !force && acceptErrors !== errorsIdOf(plan)) {
    const lines = errors.map(({ code, message }) => `${code}: ${message}`);
    const note = acceptErrors ? ', not the same as were accepted' : '';
    throw new UserError(
      'INTRODUCES_ERRORS',
      [`This introduces ${counted(errors.length, 'error')}${note}.`, ...lines].join('\n'),
    );
  }
  const rejected = changes.filter(({ verdict }) => verdict === 'REJECTED');
  if (rejected.length > 0) {
    throw new UserError(
      'REJECTED',
      rejected.map(({ object, reason }) => `${describeRef(object)}: ${reason}`).join('\n'),
    );
  }
  const conflicts = changes.flatMap(({ object, conflicts }) => conflicts.map((conflict) => ({ object, ...conflict })));
  if (conflicts.length > 0 && !forceConflicts) {
    const lines = conflicts.map(({ object, field, manager }) => `${describeRef(object)}: ${manager} manages ${field}.`);
    throw new UserError('FIELD_CONFLICT', lines.join('\n'), { conflicts });
  }
}

function refuseConcerns(verdict: Verdict, options: ApplyOptions): void {
  // `refuseUnlessSafe` has dealt with errors, so any that remain were accepted.
  const reasons = failingReasons(verdict, options).filter(
    ({ concern }) => concern !== 'ERROR' && !(options.force && concern === 'WARNING'),
  );
  if (reasons.length === 0) return;
  const lines = reasons.map(({ concern, message }) => `${concern}: ${message}`);
  throw new UserError('HAS_CONCERNS', [verdict.summary, ...lines].join('\n'), { reasons });
}
