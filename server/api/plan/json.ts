import { z } from 'zod';
import type { AppliedChange } from '../../changes/apply.ts';
import { diffOf, type ObjectChange } from '../../changes/change.ts';
import type { Plan } from '../../changes/plan.ts';
import { findingJson, objectRefJson, presentFinding } from '../core/json.ts';
import type { PlanEffect } from '../module.ts';

const changeJson = z
  .object({
    action: z.enum(['CREATE', 'UPDATE', 'DELETE', 'NONE']),
    object: objectRefJson,
    diff: z.string().describe('Unified text.'),
    file: z.string().optional().describe('The file that is written, in a folder.'),
    verdict: z.enum(['ACCEPTED', 'UNVERIFIED', 'REJECTED']).describe('What the dry run said.'),
    reason: z.string().optional().describe('Why it is unverified or rejected.'),
    conflicts: z.array(z.object({ manager: z.string(), field: z.string() })),
  })
  .meta({ id: 'ObjectChange' });

export const planJson = z.object({
  id: z.string().describe('What apply takes as planId.'),
  changes: z.array(changeJson),
  findings: z.object({ introduced: z.array(findingJson), fixed: z.array(findingJson) }),
});

export const appliedJson = z.object({ changeId: z.string(), changes: z.array(changeJson) });

export function presentPlan(plan: Plan, effects: readonly PlanEffect[]): z.infer<typeof planJson> {
  const { introduced, fixed } = plan.findings;
  return {
    id: plan.id,
    changes: plan.changes.map(presentChange),
    findings: { introduced: introduced.map(presentFinding), fixed: fixed.map(presentFinding) },
    ...Object.assign({}, ...effects.map((effect) => effect.present(plan))),
  };
}

export function presentApplied({ changeId, changes }: AppliedChange): z.infer<typeof appliedJson> {
  return { changeId, changes: changes.map(presentChange) };
}

function presentChange(change: ObjectChange): z.infer<typeof changeJson> {
  const { action, object, file, verdict, reason, conflicts } = change;
  return { action, object, diff: diffOf(change), file, verdict, reason, conflicts: [...conflicts] };
}
