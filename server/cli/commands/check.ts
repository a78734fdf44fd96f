import { type Command, Option } from 'commander';
import { groupBy } from '../../../common/collections.ts';
import { counted, listed } from '../../../common/text.ts';
import { findingLines, summarizeFindings } from '../../answers/core/finding-lines.ts';
import { presentCheck } from '../../answers/core/findings.ts';
import { type Line, styled } from '../../answers/lines.ts';
import { checkRepository, presentRepositoryCheck, repositoryCheckLines } from '../../answers/repository/check.ts';
import { amountRead, describeAmount } from '../../changes/amount-read.ts';
import { findingsOf } from '../../changes/findings.ts';
import { forOneSnapshot } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { repetitionGaps } from '../../stores/file-rules.ts';
import { environmentsOf } from '../../stores/repository/discovery.ts';
import { pickEnvironments } from '../../stores/repository/environment.ts';
import { type Rendering, renderCluster, snapshotOf } from '../../stores/repository/rendering.ts';
import type { Repository } from '../../stores/repository/repository.ts';
import type { SyncStatus } from '../../stores/store.ts';
import { printAbout, type StateRead } from '../answer.ts';
import { EXIT, exitCodeFor } from '../exit-codes.ts';
import { problemErrors } from '../notes.ts';
import { type ViewOptions, viewCommand, withExamples } from '../options.ts';
import { printAnswer, printNote } from '../output.ts';
import { showProgress } from '../progress.ts';
import { printSarif } from '../report.ts';
import { refuseRepositoryFlags, repositoryAt } from '../repository-options.ts';
import { stateOfPaths, stateWithDraft, withStateToCheck } from '../view.ts';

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
      const [folder, ...others] = paths.length > 0 ? paths : [options.dir];
      const repository =
        folder !== undefined &&
        others.length === 0 &&
        (await repositoryAt(folder, options, paths.length > 0 ? undefined : ''));
      if (repository) return reportOnRepository(repository, options);
      refuseRepositoryFlags(options);
      if (paths.length > 0) report(await stateOfPaths(paths, options), options);
      else await withStateToCheck({ ...options, raw: true }, (state) => report(state, options));
    });
  withExamples(command, [
    ['signalbox check manifests/', 'Check a folder'],
    ['signalbox check . --pull', 'Check every environment of a GitOps repository, with its charts'],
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
  const hasDraft = snapshot.beforeDraft() !== snapshot;
  const findings = hasDraft ? findingsOf(snapshot) : forOneSnapshot(() => findingsOf(snapshot));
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

async function reportOnRepository(repository: Repository, options: CheckOptions): Promise<void> {
  const environments = pickEnvironments(await environmentsOf(repository), options.env);
  showProgress(`Rendering ${counted(environments.length, 'environment')}…`);
  const checked = checkRepository(
    await Promise.all(
      environments.map(async (environment) => {
        const renderings = await renderCluster(repository, environment);
        return { rendering: renderings[0] as Rendering, state: await stateWithDraft(snapshotOf(renderings), options) };
      }),
    ),
  );
  const { output } = options;
  const findings = checked.findings.map(({ finding }) => finding);
  if (output === 'sarif') printSarif(findings, checked.problems);
  else
    printAnswer(
      { output },
      () => presentRepositoryCheck(checked),
      () => repositoryCheckLines(checked),
    );
  for (const line of problemErrors(checked.problems)) printNote(line);
  process.exitCode = checked.problems.length > 0 ? EXIT.unusable : exitCodeFor(findings);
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
