import type { Command } from 'commander';
import { PLAN_EFFECTS } from '../../api/modules.ts';
import { presentPlan } from '../../api/plan/json.ts';
import { makePlan } from '../../changes/plan.ts';
import { EXIT, exitCodeFor } from '../exit-codes.ts';
import { type ViewOptions, viewCommand, withExamples } from '../options.ts';
import { printAnswer } from '../output.ts';
import { planLines } from '../plan-lines.ts';
import { requireDraft, withView } from '../view.ts';

export function addPlan(program: Command): void {
  const command = viewCommand(program, 'plan')
    .description('Show what applying a draft would do. Nothing is stored.')
    .hook('preAction', (self) => requireDraft(self.opts()))
    .action((options: ViewOptions) =>
      withView(options, async (view) => {
        const plan = await makePlan(view.backend, view);
        printAnswer(
          options,
          () => presentPlan(plan, PLAN_EFFECTS),
          () => [...planLines(plan), `Plan ${plan.id}`],
        );
        const isRejected = plan.changes.some(({ verdict }) => verdict === 'REJECTED');
        process.exitCode = isRejected ? EXIT.faults : exitCodeFor(plan.findings.introduced);
      }),
    );
  withExamples(command, [
    ['signalbox plan -f route.yaml --context staging', 'Compare a file with a live cluster'],
    ['signalbox plan --delete old-route.yaml --dir manifests/', 'See what a deletion would do to a folder'],
  ]);
}
