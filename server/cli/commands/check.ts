import { type Command, Option } from 'commander';
import { groupBy } from '../../../common/collections.ts';
import { listed } from '../../../common/text.ts';
import { findingLines, summarizeFindings } from '../../answers/core/finding-lines.ts';
import { presentCheck } from '../../answers/core/findings.ts';
import { type Line, styled } from '../../answers/lines.ts';
import { amountRead, describeAmount } from '../../changes/amount-read.ts';
import { findingsOf } from '../../changes/findings.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { repetitionGaps } from '../../stores/file-rules.ts';
import type { SyncStatus } from '../../stores/store.ts';
import { printAbout, type StateRead } from '../answer.ts';
import { EXIT, exitCodeFor } from '../exit-codes.ts';
import { problemErrors } from '../notes.ts';
import { type ViewOptions, viewCommand, withExamples } from '../options.ts';
import { printNote } from '../output.ts';
import { printSarif } from '../report.ts';
import { stateOfPaths, withStateToCheck } from '../view.ts';

type CheckOptions = Omit<ViewOptions, 'output'> & { readonly output: ViewOptions['output'] | 'sarif' };

interface Checked extends StateRead {
  readonly snapshot: Snapshot;
  readonly passedOver?: SyncStatus['passedOver'];
}

export function addCheck(program: Command): void {
  const command = viewCommand(program, 'check', { formats: ['text', 'json', 'yaml', 'sarif'] })
    .description('List the findings of files, a folder or a cluster.')
    .argument('[paths...]', 'files or folders to check by themselves, or - for stdin')
    .addOption(new Option('--no-cluster', 'check what -f and -k name by itself').conflicts(['kubeconfig', 'context']))
    .action(async (paths: string[], options: CheckOptions) => {
      if (paths.length > 0) report(await stateOfPaths(paths, options), options);
      else await withStateToCheck(options, (state) => report(state, options));
    });
  withExamples(command, [
    ['signalbox check manifests/', 'Check a folder'],
    ['helm template ./chart | signalbox check - --partial', 'Check a chart that relies on objects kept elsewhere'],
    ['signalbox check -k overlays/prod --no-cluster', 'Check an overlay by itself, whatever kubectl points at'],
    ['signalbox check --context prod -f route.yaml -o json', 'Check a cluster with a draft laid over it'],
  ]);
}

function report(checked: Checked, { output }: CheckOptions): void {
  const { snapshot, store } = checked;
  const passedOver = (checked.passedOver ?? store?.status().passedOver ?? []).map(({ file, reason }) => ({
    file,
    reason,
  }));
  const findings = findingsOf(snapshot);
  const read = amountRead(snapshot);
  if (output === 'sarif') printSarif(findings, snapshot.problems());
  else
    printAbout(
      checked,
      { output },
      () => ({ ...presentCheck(snapshot, findings), passedOver, read }),
      () => [
        ...passedOverLines(passedOver),
        ...findingLines(findings),
        ...repetitionGaps(snapshot).flatMap(({ reason, remedy }) => [`${reason} ${remedy}`, '']),
        ...(read.objects > 0
          ? [`Read ${describeAmount(read)}.`, summarizeFindings(findings)]
          : ['No Kubernetes objects were read.']),
      ],
    );
  for (const line of problemErrors(snapshot.problems())) printNote(line);
  process.exitCode = snapshot.problems().length > 0 ? EXIT.unusable : exitCodeFor(findings);
}

function passedOverLines(passedOver: SyncStatus['passedOver']): Line[] {
  const lines = [...groupBy(passedOver, ({ reason }) => reason)].map(([reason, entries]) =>
    styled(
      'dim',
      `Passed over ${listed(
        entries.map(({ file }) => file),
        'and',
        3,
      )}: ${reason}`,
    ),
  );
  return lines.length > 0 ? [...lines, ''] : [];
}
