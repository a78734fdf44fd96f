import type { Command, Option } from 'commander';
import { expect, test } from 'vitest';
import { createProgram } from './program.ts';
import { commandsOf, fullName } from './testing.ts';

const INTRODUCTION = `# Command line

<!-- Generated from the commands by \`npm run reference\`. -->

In a clone, \`node bin/signalbox.js\` is \`signalbox\`. Exit codes: 0 fine; 1 ERROR findings or a refused change; 2 bad
usage, unreadable input or no answer from the cluster. With \`-o json\` a command prints what its REST route answers.
`;

const commands = commandsOf(createProgram());
const isShared = ({ helpGroupHeading = 'Options:' }: Option) => helpGroupHeading !== 'Options:';

function examplesOf(command: Command) {
  let help = '';
  command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
  return help.split('\nExamples:\n')[1]?.replace(/^ {2}/gm, '').trim();
}

function optionTable(command: Command, options: readonly Option[]) {
  const cell = (text: string) => text.replaceAll('|', '\\|');
  const rows = options.map(
    (option) => `| \`${cell(option.flags)}\` | ${cell(command.createHelp().optionDescription(option))} |`,
  );
  return rows.length > 0 ? ['| Option | Meaning |', '| --- | --- |', ...rows, ''] : [];
}

test('every command has examples in its help', () => {
  expect(
    createProgram()
      .commands.filter((command) => ![command, ...command.commands].some(examplesOf))
      .map(fullName),
  ).toEqual([]);
});

test('docs/cli.md is the help', async () => {
  const shared = new Map(
    commands.flatMap((command) => command.options.filter(isShared).map((option) => [option.flags, option])),
  );
  const groupOf = (option: Option) => option.helpGroupHeading?.replace(':', '');
  const groups = [...new Set([...shared.values()].map(groupOf))];
  const lines = [
    INTRODUCTION,
    ...commands.flatMap((command) => {
      const taken = [...new Set(command.options.filter(isShared).map(groupOf))];
      const examples = examplesOf(command);
      return [
        `${command.parent?.parent ? '###' : '##'} ${[fullName(command), ...command.registeredArguments.map((argument) => argument.name().toUpperCase())].join(' ')}`,
        '',
        command.description(),
        '',
        ...command.registeredArguments
          .filter(({ description }) => description)
          .flatMap((argument) => [`\`${argument.name()}\`: ${argument.description}.`, '']),
        ...optionTable(
          command,
          command.options.filter((option) => !isShared(option)),
        ),
        ...(taken.length > 0 ? [`[Shared options](#shared-options): ${taken.join('; ').toLowerCase()}.`, ''] : []),
        ...(examples ? ['```sh', examples, '```', ''] : []),
      ];
    }),
    '## Shared options',
    '',
    ...groups.flatMap((group) => [
      `### ${group}`,
      '',
      ...optionTable(
        commands[0],
        [...shared.values()].filter((option) => groupOf(option) === group),
      ),
    ]),
  ];

  await expect(lines.join('\n')).toMatchFileSnapshot('../../docs/cli.md');
});
