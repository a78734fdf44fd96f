import type { Command } from 'commander';

export const commandsOf = (parent: Command): Command[] =>
  parent.commands.flatMap((command) => [command, ...commandsOf(command)]);

export const fullName = (command: Command): string =>
  command.parent ? `${fullName(command.parent)} ${command.name()}` : command.name();
