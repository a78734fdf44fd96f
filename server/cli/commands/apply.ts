import type { Command } from 'commander';
import { presentApplied } from '../../api/plan/json.ts';
import { applyPlan } from '../../changes/apply.ts';
import { makePlan } from '../../changes/plan.ts';
import { describeRef } from '../../model/object.ts';
import { type ViewOptions, viewCommand, withExamples } from '../options.ts';
import { printAnswer } from '../output.ts';
import { requireDraft, withView } from '../view.ts';

interface ApplyOptions extends ViewOptions {
  readonly planId?: string;
  readonly force: boolean;
  readonly forceConflicts: boolean;
}

const PAST_TENSE = { CREATE: 'created', UPDATE: 'updated', DELETE: 'deleted', NONE: 'unchanged' };

export function addApply(program: Command): void {
  const command = viewCommand(program, 'apply')
    .description('Write a draft, unless it introduces an ERROR.')
    .option('--plan-id <id>', 'apply only if nothing has changed since `signalbox plan` printed this id')
    .option('--force', 'apply although the draft introduces an ERROR', false)
    .option('--force-conflicts', 'take fields that another manager owns', false)
    .hook('preAction', (self) => requireDraft(self.opts()))
    .action((options: ApplyOptions) =>
      withView(options, async (view) => {
        const planId = options.planId ?? (await makePlan(view.backend, view)).id;
        const applied = await applyPlan(view.backend, view, { ...options, planId });
        printAnswer(
          options,
          () => presentApplied(applied),
          () => applied.changes.map(({ object, action }) => `${describeRef(object)} ${PAST_TENSE[action]}`),
        );
      }),
    );
  withExamples(command, [
    ['signalbox apply -f route.yaml --context staging', 'Apply a RouteDesign, or any manifests'],
    ['signalbox apply -f route.yaml --plan-id 3f9c…', 'Apply exactly what was reviewed'],
  ]);
}
