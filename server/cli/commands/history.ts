import type { Command } from 'commander';
import { UserError } from '../../../common/errors.ts';
import { presentRecord } from '../../answers/history/json.ts';
import { historyLines, recordLines } from '../../answers/history/lines.ts';
import type { FollowUp } from '../../changes/history/follow-up.ts';
import { dismissChange, listChanges, requireChange } from '../../changes/history/history.ts';
import { progressOf } from '../../changes/progress.ts';
import { followUpView } from '../../changes/view.ts';
import { printAbout } from '../answer.ts';
import { type ApplyingOptions, addApplyingOptions, applyAndFollow } from '../applying.ts';
import { addSourceOptions, type OutputOptions, outputOption, type SourceOptions, withExamples } from '../options.ts';
import { withView } from '../view.ts';
import { printPlan } from './plan.ts';

type Options = SourceOptions & OutputOptions;

export function addHistory(program: Command): void {
  const history = program
    .command('history')
    .description('Show the changes that were applied, and settle unfinished ones.');
  withExamples(history, [
    ['signalbox history --context staging', 'List the changes'],
    ['signalbox history show 20260114-9f2c41aa', 'Show its effects, its diff, and how its objects are doing'],
    ['signalbox history finish 20260114-9f2c41aa', 'Write what a crash left unwritten'],
  ]);
  withOptions(history.command('list', { isDefault: true }))
    .description('List the changes, the newest first.')
    .action((options: Options) =>
      withView(options, async (view) => {
        const { store } = view;
        const records = await listChanges(store);
        printAbout(
          view,
          options,
          () => ({ changes: records.map(presentRecord) }),
          () => historyLines(records),
        );
      }),
    );
  withOptions(history.command('show <id>'))
    .description('Show one change, and how its objects are doing now.')
    .action((id: string, options: Options) =>
      withView(options, async (view) => {
        const { store } = view;
        const record = await requireChange(store, id);
        const progress = await progressOf(store, record);
        printAbout(
          view,
          options,
          () => ({ change: presentRecord(record), progress }),
          () => recordLines(record, progress),
        );
      }),
    );
  addFollowUp(history.command('finish <id>').description('Write the rest of an unfinished change.'), 'FINISH');
  withOptions(history.command('dismiss <id>'))
    .description('Leave an unfinished change as it stands.')
    .action((id: string, options: Options) =>
      withView(options, async (view) => {
        const { store } = view;
        const change = presentRecord(await dismissChange(store, id));
        printAbout(
          view,
          options,
          () => ({ change }),
          () => [`Change ${id} dismissed`],
        );
      }),
    );
  const undo = program.command('undo <id>').description('Put back what a change replaced.');
  withExamples(addFollowUp(undo, 'UNDO'), [
    ['signalbox undo 20260114-9f2c41aa --dry-run', 'See what undoing would do'],
    ['signalbox undo 20260114-9f2c41aa -m "Latency went up"', 'Undo it'],
  ]);
}

function withOptions(command: Command): Command {
  return addSourceOptions(command.addOption(outputOption(['text', 'json', 'yaml'])));
}

function addFollowUp(command: Command, purpose: FollowUp['purpose']): Command {
  return addApplyingOptions(withOptions(command))
    .option('--dry-run', 'print the plan, and write nothing')
    .action((id: string, options: SourceOptions & ApplyingOptions & { dryRun?: boolean }) =>
      withView(options, async ({ store, base }) => {
        const view = await followUpView(store, base, purpose, id);
        if (options.dryRun) return printPlan(view, options);
        const laterEdits = view.followUp?.warnings.map(({ message }) => message) ?? [];
        if (laterEdits.length > 0 && !options.planId) {
          const advice = "Review it with --dry-run, then pass that plan's id as --plan-id.";
          throw new UserError('STALE_PLAN', [...laterEdits, advice].join('\n'));
        }
        return applyAndFollow(view, options);
      }),
    );
}
