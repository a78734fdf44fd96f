import { setTimeout as sleep } from 'node:timers/promises';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { describeRef } from '../../common/object.ts';
import { progressLine } from '../answers/history/lines.ts';
import { presentApplied } from '../answers/plan/json.ts';
import { verdictLine } from '../answers/plan/lines.ts';
import { applyPlan } from '../changes/apply.ts';
import { findChange } from '../changes/history/history.ts';
import { makePlan } from '../changes/plan.ts';
import { isSettled, type Progress, progressOf } from '../changes/progress.ts';
import type { View } from '../changes/view.ts';
import type { Store } from '../stores/store.ts';
import { printAbout } from './answer.ts';
import { EXIT } from './exit-codes.ts';
import { addGateOptions, type GateOptions, gateFrom, noteIdleAcceptances } from './gate-options.ts';
import { noteUnfinished } from './notes.ts';
import type { OutputOptions } from './options.ts';
import { printNote } from './output.ts';

export interface ApplyingOptions extends OutputOptions, GateOptions {
  readonly planId?: string;
  readonly force: boolean;
  readonly forceConflicts: boolean;
  readonly reason?: string;
  /** Seconds. */
  readonly wait?: number;
}

const PAST_TENSE = { CREATE: 'created', UPDATE: 'updated', DELETE: 'deleted', NONE: 'unchanged' };
const DEFAULT_WAIT_SECONDS = '300';
const POLL_MS = 500;

export function addApplyingOptions(command: Command): Command {
  const wait = new Option('--wait [seconds]', 'follow the objects until they are ready, and fail if they are not');
  return addGateOptions(command)
    .option('-m, --reason <text>', 'why, for the history')
    .option('--plan-id <id>', 'apply only if nothing has changed since the plan with this id')
    .option('--force', 'apply although it introduces an ERROR', false)
    .option('--force-conflicts', 'take fields that another manager owns', false)
    .addOption(wait.preset(DEFAULT_WAIT_SECONDS).argParser(seconds));
}

export async function applyAndFollow(view: View, options: ApplyingOptions): Promise<void> {
  const { store } = view;
  if (!view.followUp) await noteUnfinished(store);
  const plan = await makePlan(store, view);
  for (const { message } of plan.warnings) printNote(`warning: ${message}`);
  const planId = options.planId ?? plan.id;
  const gate = gateFrom(options);
  const applied = await applyPlan(store, view, { ...options, ...gate, planId });
  noteIdleAcceptances(gate, applied.verdict);
  const progress = await follow(store, applied.changeId, options.wait ?? 0);
  printAbout(
    view,
    options,
    () => ({ ...presentApplied(applied), progress }),
    () => [
      verdictLine(applied.verdict),
      ...applied.changes.map(({ object, action }) => `${describeRef(object)} ${PAST_TENSE[action]}`),
      ...progress.filter(({ readiness }) => readiness !== 'STORED').map(progressLine),
    ],
  );
  if (progress.length > 0) printNote(`Recorded as change ${applied.changeId}.`);
  if (options.wait !== undefined && !progress.every(isSettled)) process.exitCode = EXIT.faults;
}

/** A failing condition often clears by itself, so only the deadline ends the wait. */
async function follow(store: Store, changeId: string, waitSeconds: number): Promise<Progress[]> {
  const record = await findChange(store, changeId);
  const deadline = Date.now() + waitSeconds * 1000;
  const told = new Set<string>();
  for (;;) {
    const progress = record ? await progressOf(store, record) : [];
    if (progress.every(isSettled) || Date.now() >= deadline) return progress;
    for (const line of progress.filter((step) => !isSettled(step)).map(progressLine)) {
      if (!told.has(line)) printNote(line);
      told.add(line);
    }
    await sleep(POLL_MS);
  }
}

function seconds(text: string): number {
  if (!/^\d+s?$/.test(text)) throw new InvalidArgumentError('Give a whole number of seconds.');
  return Number.parseInt(text, 10);
}
