import type { Command } from 'commander';
import { presentPlan } from '../../answers/plan/json.ts';
import { downloadOf } from '../../changes/download.ts';
import { makePlan, type Plan } from '../../changes/plan.ts';
import { type Gate, verdictOf } from '../../changes/verdict.ts';
import type { View } from '../../changes/view.ts';
import { withSourceGaps } from '../answer.ts';
import { EXIT } from '../exit-codes.ts';
import { addGateOptions, type GateOptions, gateFrom } from '../gate-options.ts';
import { type DraftOptions, type SourceOptions, viewCommand, withExamples } from '../options.ts';
import { printNote, printText } from '../output.ts';
import { passesGate, printReport, REPORT_FORMATS, type ReportFormat } from '../report.ts';
import { requireDraft, withView } from '../view.ts';

interface PlanOptions extends GateOptions {
  readonly output: ReportFormat | 'manifests' | 'patch';
}

export function addPlan(program: Command): void {
  const command = addGateOptions(viewCommand(program, 'plan', { formats: [...REPORT_FORMATS, 'manifests', 'patch'] }))
    .description('Show what applying a draft would do. Nothing is stored.')
    .hook('preAction', (self) => requireDraft(self.opts()))
    .action((options: SourceOptions & DraftOptions & PlanOptions) =>
      withView(options, (view) => printPlan(view, options)),
    );
  withExamples(command, [
    ['signalbox plan -f route.yaml --merge --context staging', 'Compare a file with a live cluster'],
    ['signalbox plan --delete old-route.yaml --dir manifests/', 'See what a deletion would do to a folder'],
    ['signalbox plan -f route.yaml --dir . -o patch | git apply', 'Make the change through git'],
  ]);
}

export async function printPlan(view: View, options: PlanOptions): Promise<void> {
  const plan = await makePlan(view.store, view);
  const [{ output }, gate] = [options, gateFrom(options)];
  const passes =
    output === 'manifests' || output === 'patch'
      ? await printDownload(plan, output === 'patch' ? 'PATCH' : 'MANIFESTS', gate)
      : printReport(output, plan, {
          gate,
          json: (verdict) => withSourceGaps(view, presentPlan(plan, verdict)),
          lastLines: [`Plan ${plan.id}`],
        });
  const isRejected = plan.changes.some(({ verdict }) => verdict === 'REJECTED');
  process.exitCode = passes && !isRejected ? EXIT.fine : EXIT.faults;
}

async function printDownload(plan: Plan, format: 'PATCH' | 'MANIFESTS', gate: Gate): Promise<boolean> {
  const { text, notes } = await downloadOf(plan, format);
  printText(text);
  for (const note of notes) printNote(`note: ${note}`);
  return passesGate(verdictOf(plan, gate), gate);
}
