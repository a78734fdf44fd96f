import { setTimeout as sleep } from 'node:timers/promises';
import { type ErrorCode, UserError } from '../../common/errors.ts';
import { type KubeObject, kindIdOf } from '../../common/object.ts';
import { Kind } from '../model/kube/kinds.ts';
import { readinessOf } from '../model/kube/readiness.ts';
import type { Store, Write, WriteOptions } from '../stores/store.ts';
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

/** After these we know that nothing was written. After a lost connection we do not. */
const REFUSALS: readonly ErrorCode[] = ['STALE_PLAN', 'FIELD_CONFLICT', 'REJECTED', 'FORBIDDEN'];

const CRD_POLL_MS = 100;
const CRD_POLLS = 100;

/** Writes in order. If one write fails, takes back those before it, the latest first. */
export async function writeAll(
  store: Store,
  writes: readonly PlannedWrite[],
  options: WriteOptions,
): Promise<WritingResult> {
  const done: Step[] = [];
  for (const [index, { write, step }] of writes.entries()) {
    try {
      done.push(confirmed(step, await writeOne(store, write, options)));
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

/** The kind that a CRD defines cannot be written until the API server has established it. */
async function writeOne(store: Store, write: Write, options: WriteOptions): Promise<KubeObject | undefined> {
  const stored = await store.write(write, options);
  if (!stored || store.identity.type === 'FOLDER' || kindIdOf(stored) !== Kind.CustomResourceDefinition) return stored;
  const { apiVersion, kind, metadata } = stored;
  for (let poll = 0; poll < CRD_POLLS; poll += 1) {
    await sleep(CRD_POLL_MS);
    const crd = await store.read({ apiVersion, kind, name: metadata.name }).catch(() => undefined);
    if (!crd || readinessOf(crd).state === 'READY') break;
  }
  return stored;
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
    const write = writeFor(current, restoredObject(step, store));
    if (write) await store.write(write, { forceConflicts: true });
    return { step, outcome: 'RESTORED' };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { step, outcome: REFUSALS.includes(error.code) ? outcome : 'UNKNOWN', reason: error.message };
  }
}
