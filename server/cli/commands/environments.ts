import type { Command } from 'commander';
import { toYamlDocuments } from '../../../common/yaml/read.ts';
import { presentGap } from '../../answers/core/json.ts';
import { table } from '../../answers/lines.ts';
import { TYPE_NAMES } from '../../answers/repository/text.ts';
import { environmentSides } from '../../changes/diff/environment-sides.ts';
import { describeGap } from '../../model/gap.ts';
import { maskSecrets } from '../../model/secrets/secrets.ts';
import { environmentsOf } from '../../stores/repository/discovery.ts';
import { pickEnvironments, pickOne } from '../../stores/repository/environment.ts';
import { gapsOf, objectsOf, render } from '../../stores/repository/rendering.ts';
import { addGateOptions, type GateOptions, gateFrom } from '../gate-options.ts';
import {
  addSettingsOptions,
  excludeOption,
  type OutputOptions,
  outputOption,
  type SettingsOptions,
  settingsFrom,
  withExamples,
} from '../options.ts';
import { printAnswer, printNote, printText } from '../output.ts';
import { REPORT_FORMATS, type ReportFormat } from '../report.ts';
import {
  type Assignment,
  addRepositoryOptions,
  moreAssignments,
  type RepositoryFlags,
  requireRepository,
} from '../repository-options.ts';
import { printRepositoryReport } from '../repository-report.ts';
import { clustersOnDemand } from '../stores.ts';

interface CompareOptions extends RepositoryFlags, SettingsOptions, GateOptions {
  readonly output: ReportFormat;
  readonly dir: string;
  readonly kubeconfig?: string;
  readonly mapNamespace?: readonly Assignment[];
  readonly mapHost?: readonly Assignment[];
}

export function addEnvironments(program: Command): void {
  const command = (name: string, formats: readonly string[] = ['text', 'json', 'yaml']): Command =>
    addRepositoryOptions(program.command(name).addOption(outputOption(formats)).addOption(excludeOption()));
  withExamples(
    command('envs')
      .description("List a repository's environments, the likeliest first.")
      .argument('[path]', 'the repository, or a folder of it', '.')
      .action(list),
    [['signalbox envs', 'List the environments in and below this folder']],
  );
  withExamples(
    command('render')
      .description('Print what an environment deploys, with Secrets masked, and name what could not be rendered.')
      .argument('[path]', 'the repository, or a folder of it', '.')
      .action(print),
    [
      ['signalbox render --env production', 'Print the manifests of clusters/production'],
      [
        'signalbox render --env production --pull --var DOMAIN=example.com',
        'Fetch its charts, and fill in a secret variable',
      ],
    ],
  );
  const comparing = command('compare', REPORT_FORMATS)
    .description('Show what would change if one environment, or a live cluster, became like another.')
    .argument('<from>', 'an environment, or cluster:CONTEXT')
    .argument('<to>', 'the same')
    .option('--dir <folder>', 'the repository', '.')
    .option('--kubeconfig <file>', 'for a side that is a cluster')
    .option(
      '--map-namespace <from=to>',
      'a namespace of the first side, and its name in the second; repeatable',
      moreAssignments,
    )
    .option('--map-host <from=to>', 'the same for a host, or a domain with all its hosts; repeatable', moreAssignments);
  withExamples(addSettingsOptions(addGateOptions(comparing)).action(compare), [
    [
      'signalbox compare staging production --map-host staging.example.com=example.com',
      'See how two environments differ',
    ],
    ['signalbox compare cluster:prod production', 'See what a cluster lacks of its environment'],
  ]);
}

async function list(path: string, options: RepositoryFlags & OutputOptions): Promise<void> {
  const environments = pickEnvironments(await environmentsOf(requireRepository(path, options)), options.env);
  printAnswer(
    options,
    () => ({ environments: environments.map(({ name, type }) => ({ name, type })) }),
    () =>
      table(
        ['name', 'type'],
        environments.map(({ name, type }) => [name, TYPE_NAMES[type]]),
      ),
  );
}

async function print(path: string, options: RepositoryFlags & OutputOptions): Promise<void> {
  const repository = requireRepository(path, options);
  const rendering = await render(repository, pickOne(await environmentsOf(repository), options.env));
  const [objects, gaps] = [objectsOf(rendering).map(maskSecrets), gapsOf(rendering)];
  const notes = rendering.parts.flatMap(({ ledger }) => [...ledger.notes]);
  if (options.output !== 'text')
    return printAnswer(
      options,
      () => ({ objects, gaps: gaps.map(presentGap), notes }),
      () => [],
    );
  printText(toYamlDocuments(objects));
  for (const line of [...gaps.map((gap) => `warning: ${describeGap(gap)}`), ...notes.map((note) => `note: ${note}`)])
    printNote(line);
}

async function compare(from: string, to: string, options: CompareOptions): Promise<void> {
  const question = { from, to, namespaces: options.mapNamespace, hosts: options.mapHost };
  const clusters = clustersOnDemand([], options.kubeconfig);
  try {
    const sides = await environmentSides(
      requireRepository(options.dir, options),
      question,
      settingsFrom(options),
      clusters.open,
    );
    printRepositoryReport(options.output, { environments: [sides], gaps: [], notes: [] }, gateFrom(options));
  } finally {
    await clusters.close();
  }
}
