import { type ErrorCode, UserError } from '../../common/errors.ts';
import { requireWriter, type Store, type Write, type WriteOptions } from '../stores/store.ts';
import { writeFor } from './change.ts';
import type { Step } from './history/record.ts';
import { confirmed, restoredObject, standingOf } from './history/steps.ts';

export interface PlannedWrite {
  readonly write: Write;
  readonly step: Step;
}

/** What became of one step of a change that failed. */
export interface StepOutcome {
  readonly step: Step;
  readonly outcome: 'NOT_WRITTEN' | 'RESTORED' | 'STILL_WRITTEN' | 'EDITED_SINCE' | 'UNKNOWN';
  /** Why it could not be restored. */
  readonly reason?: string;
}

export type WritingResult =
  | { readonly failed: false; readonly steps: Step[] }
  | { readonly failed: true; readonly error: unknown; readonly outcomes: readonly StepOutcome[] };

/** These mean that nothing was written. After any other error, such as a lost connection, the write may have landed. */
const REFUSALS: readonly ErrorCode[] = ['STALE_PLAN', 'FIELD_CONFLICT', 'REJECTED', 'FORBIDDEN'];

/** Writes in order. If one write fails, takes back those before it, the latest first. */
export async function writeAll(
  store: Store,
  writes: readonly PlannedWrite[],
  options: WriteOptions,
): Promise<WritingResult> {
  const done: Step[] = [];
  for (const [index, { write, step }] of writes.entries()) {
    try {
      done.push(confirmed(step, await requireWriter(store).write(write, options)));
    } catch (error) {
      const wasRefused = error instanceof UserError && REFUSALS.includes(error.code);
      const outcomes = writes
        .slice(wasRefused ? index : index + 1)
        .map((rest): StepOutcome => ({ step: rest.step, outcome: 'NOT_WRITTEN' }));
      for (const written of (wasRefused ? done : [...done, step]).toReversed())
        outcomes.unshift(await takeBack(store, written));
      return { failed: true, error, outcomes };
    }
  }
  return { failed: false, steps: done };
}

/** Never overwrites what someone else has written in the meantime. */
async function takeBack(store: Store, step: Step): Promise<StepOutcome> {
  let outcome: StepOutcome['outcome'] = 'UNKNOWN';
  try {
    const current = await store.read(step.object);
    const standing = standingOf(step, current);
    if (standing !== 'WRITTEN') return { step, outcome: standing };
    outcome = 'STILL_WRITTEN';
    if (current?.metadata.deletionTimestamp) return { step, outcome, reason: 'Its deletion is under way.' };
    const write = writeFor(current, restoredObject(step, store), true);
    if (write) await requireWriter(store).write(write, { forceConflicts: true });
    return { step, outcome: 'RESTORED' };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { step, outcome: REFUSALS.includes(error.code) ? outcome : 'UNKNOWN', reason: error.message };
  }
}
