import type { Command } from 'commander';
import type { View } from '../../api/context.ts';
import { PLAN_EFFECTS } from '../../api/modules.ts';
import { presentPlan } from '../../api/plan/json.ts';
import { downloadOf } from '../../changes/download.ts';
import { makePlan } from '../../changes/plan.ts';
import { EXIT, exitCodeFor } from '../exit-codes.ts';
import { type DraftOptions, type SourceOptions, viewCommand, withExamples } from '../options.ts';
import { printNote, printText } from '../output.ts';
import { printReport, REPORT_FORMATS, type ReportFormat } from '../report.ts';
import { requireDraft, withView } from '../view.ts';

type PlanFormat = ReportFormat | 'manifests' | 'patch';

export function addPlan(program: Command): void {
  const command = viewCommand(program, 'plan', { formats: [...REPORT_FORMATS, 'manifests', 'patch'] })
    .description('Show what applying a draft would do. Nothing is stored.')
    .hook('preAction', (self) => requireDraft(self.opts()))
    .action((options: SourceOptions & DraftOptions & { output: PlanFormat }) =>
      withView(options, (view) => printPlan(view, options.output)),
    );
  withExamples(command, [
    ['signalbox plan -f route.yaml --context staging', 'Compare a file with a live cluster'],
    ['signalbox plan --delete old-route.yaml --dir manifests/', 'See what a deletion would do to a folder'],
    ['signalbox plan -f route.yaml --dir . -o patch | git apply', 'Make the change through git'],
  ]);
}

export async function printPlan(view: View, output: PlanFormat): Promise<void> {
  const plan = await makePlan(view.backend, view);
  if (output === 'manifests' || output === 'patch') {
    const { text, notes } = downloadOf(plan, output === 'patch' ? 'PATCH' : 'MANIFESTS');
    printText(text);
    for (const note of notes) printNote(`note: ${note}`);
  } else {
    printReport(output, plan, { json: () => presentPlan(plan, PLAN_EFFECTS), lastLines: [`Plan ${plan.id}`] });
  }
  const isRejected = plan.changes.some(({ verdict }) => verdict === 'REJECTED');
  process.exitCode = isRejected ? EXIT.faults : exitCodeFor(plan.findings.introduced);
}
