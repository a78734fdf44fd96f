import type { Command } from 'commander';

export const commandsOf = (parent: Command): Command[] =>
  parent.commands.flatMap((command) => [command, ...commandsOf(command)]);

export const fullName = (command: Command): string =>
  command.parent ? `${fullName(command.parent)} ${command.name()}` : command.name();

/** One line for each flag, each default and each choice that a script may rely on. */
export const flagFacts = (program: Command): string[] =>
  commandsOf(program).flatMap((command) =>
    command.options.flatMap(({ short, long, defaultValue, defaultValueDescription, argChoices = [] }) =>
      [
        ...[short, long].filter(Boolean),
        ...(defaultValue === undefined ? [] : [`${long} defaults to ${defaultValueDescription ?? defaultValue}`]),
        ...argChoices.map((choice) => `${long} takes ${choice}`),
      ].map((fact) => `${fullName(command)} ${fact}`),
    ),
  );
