import { randomUUID } from 'node:crypto';
import type { Backend } from '../backends/backend.ts';
import { UserError } from '../model/errors.ts';
import { describeRef } from '../model/object.ts';
import { counted } from '../model/text.ts';
import type { ObjectChange } from './change.ts';
import { makePlan, type Plan } from './plan.ts';
import type { State } from './state.ts';

export interface ApplyOptions {
  readonly planId: string;
  /** Overrides findings, and nothing else. */
  readonly force: boolean;
  readonly forceConflicts: boolean;
}

export interface AppliedChange {
  readonly changeId: string;
  readonly changes: readonly ObjectChange[];
}

export async function applyPlan(backend: Backend, state: State, options: ApplyOptions): Promise<AppliedChange> {
  const plan = await makePlan(backend, state);
  refuseUnlessSafe(plan, options);
  for (const { write } of plan.changes) {
    if (write) await backend.write(write, options);
  }
  return { changeId: randomUUID(), changes: plan.changes };
}

function refuseUnlessSafe({ id, changes, findings }: Plan, { planId, force, forceConflicts }: ApplyOptions): void {
  if (id !== planId) {
    throw new UserError('STALE_PLAN', 'The draft, or an object that it touches, has changed since the plan was made.');
  }
  const errors = findings.introduced.filter(({ severity }) => severity === 'ERROR');
  if (errors.length > 0 && !force) {
    const lines = errors.map(({ code, message }) => `${code}: ${message}`);
    throw new UserError(
      'INTRODUCES_ERRORS',
      [`This introduces ${counted(errors.length, 'error')}.`, ...lines].join('\n'),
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
