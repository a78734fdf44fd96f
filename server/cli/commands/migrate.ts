import type { Command } from 'commander';
import { counted } from '../../../common/text.ts';
import { toYamlDocuments } from '../../../common/yaml/read.ts';
import { filesOf } from '../../answers/migrate/files.ts';
import { presentMigration } from '../../answers/migrate/json.ts';
import { migrationLines, migrationMarkdown, summaryOf } from '../../answers/migrate/report.ts';
import type { State } from '../../changes/state.ts';
import { type Migration, type MigrationQuestion, migrate } from '../../features/migrate/migrate.ts';
import { printAbout } from '../answer.ts';
import { writeNewFiles } from '../new-files.ts';
import { repeatable, type ViewOptions, viewCommand, withExamples } from '../options.ts';
import { printNote, printText } from '../output.ts';
import { withState } from '../view.ts';

interface MigrateOptions extends Omit<ViewOptions, 'output'>, Omit<MigrationQuestion, 'hosts'> {
  readonly output: ViewOptions['output'] | 'markdown';
  readonly host?: readonly string[];
  readonly out?: string;
}

export function addMigrate(program: Command): void {
  const command = viewCommand(program, 'migrate', { formats: ['text', 'json', 'yaml', 'markdown'] })
    .description('Write Gateway API routes for the hosts of ingress-nginx, and say which requests would differ.')
    .requiredOption('--gateway-class <name>', 'the GatewayClass to move to')
    .option(
      '--gateway <namespace/name>',
      'a Gateway of that class, or one to make; by default a new one for each controller',
    )
    .option('--ingress-class <name>', 'only the hosts of this class’s controller')
    .option('--ingress-namespace <name>', 'only the hosts that this namespace’s Ingresses name')
    .option('--host <host>', 'only this host; repeatable', repeatable)
    .option(
      '--plain <host>',
      'write this host with plain rules, though some requests then differ; repeatable',
      repeatable,
    )
    .option('--out <folder>', 'write the objects there, one file for each host')
    .action(({ output, ...options }: MigrateOptions) =>
      withState(options, (state) => {
        const migration = migrate(state.snapshot, { ...options, hosts: options.host });
        if (options.out) writeFiles(options.out, migration);
        print(state, migration, output);
      }),
    );
  withExamples(command, [
    ['signalbox migrate --gateway-class envoy', 'Give each host of the cluster a verdict'],
    ['signalbox migrate --gateway-class envoy --host shop.example.com -o yaml', 'Print one host’s objects'],
    ['signalbox migrate --gateway-class envoy -f routes.yaml', 'Compare routes that were written by hand'],
    ['signalbox migrate --gateway-class envoy --dir . --out gateway/ -o markdown', 'Write files, and print the report'],
  ]);
}

function writeFiles(folder: string, migration: Migration): void {
  const files = filesOf(migration);
  writeNewFiles(folder, files);
  printNote(`Wrote ${counted(files.length, 'file')} to ${folder}.`);
}

function print(state: State, migration: Migration, output: MigrateOptions['output']): void {
  if (output === 'markdown') printText(migrationMarkdown(migration));
  else if (output === 'yaml') {
    printText(toYamlDocuments(migration.objects));
    printNote(summaryOf(migration));
  } else
    printAbout(
      state,
      { output },
      () => presentMigration(migration),
      () => migrationLines(migration),
    );
}
