// Our own, as the library for Commander (@bomb.sh/tab) never offers file names, and most of our arguments are files.
import type { Command, Option } from 'commander';
import { sortedUnique } from '../../common/text.ts';
import { CATALOGUE } from '../changes/findings.ts';
import { CONCERN_NAMES } from './gate-options.ts';

export interface Suggestion {
  readonly word: string;
  readonly description?: string;
}

/** The names of the contexts in a kubeconfig, or in the default ones. */
export type ContextLister = (kubeconfig: string | undefined) => Promise<readonly string[]>;

const CODES = Object.keys(CATALOGUE);

/** The items of options that take several, separated by commas. Commander's `choices` would refuse a list. */
const LIST_ITEMS: Readonly<Record<string, readonly string[]>> = {
  '--fail-on': CONCERN_NAMES,
  '--ignore': sortedUnique([...CODES, ...CODES.map((code) => code.replace(/\/.*/, '/*'))]),
};

const TAKES_CONTEXT = ['--context', '--compare-context'];

/** What the last of `words` could become. Where there is nothing, a shell offers file names. */
export async function suggest(
  program: Command,
  words: readonly string[],
  contexts: ContextLister,
): Promise<Suggestion[]> {
  const typed = words.at(-1) ?? '';
  const { command, operands, values, awaited } = readSoFar(program, words.slice(0, -1));
  const [, flag] = /^(--[^=]+)=/.exec(typed) ?? [];
  const option = flag ? optionNamed(command, flag) : awaited;

  async function candidates(): Promise<Suggestion[]> {
    if (!option) return typed.startsWith('-') ? flagsOf(command) : operandsOf(command, operands);
    const { long = '', argChoices } = option;
    const isList = long in LIST_ITEMS;
    const kept = typed.slice(0, Math.max(flag ? flag.length + 1 : 0, isList ? typed.lastIndexOf(',') + 1 : 0));
    const items = TAKES_CONTEXT.includes(long) ? await contexts(values.get('--kubeconfig')) : LIST_ITEMS[long];
    return (argChoices ?? items ?? []).map((item) => ({ word: kept + item }));
  }
  return (await candidates()).filter(({ word }) => word.startsWith(typed));
}

interface SoFar {
  readonly command: Command;
  /** How many arguments of that command have been given. */
  readonly operands: number;
  /** By the option's long name. */
  readonly values: ReadonlyMap<string | undefined, string>;
  /** The option whose value comes next. */
  readonly awaited: Option | undefined;
}

function readSoFar(program: Command, words: readonly string[]): SoFar {
  const values = new Map<string | undefined, string>();
  let command = program;
  let operands = 0;
  let awaited: Option | undefined;
  for (const word of words) {
    if (awaited) {
      values.set(awaited.long, word);
      awaited = undefined;
    } else if (word.startsWith('-') && word !== '-') {
      const [flag = '', ...value] = word.split('=');
      const option = optionNamed(command, flag);
      if (value.length > 0) values.set(option?.long, value.join('='));
      else if (option?.required) awaited = option;
    } else {
      const subcommand = command.commands.find((it) => [it.name(), ...it.aliases()].includes(word));
      if (subcommand) command = subcommand;
      else operands += 1;
    }
  }
  return { command, operands, values, awaited };
}

/** With no subcommand, `signalbox bgp` takes the options of its default one. Commander has no getter for that. */
function optionsOf(command: Command): Option[] {
  const { _defaultCommandName: name } = command as { _defaultCommandName?: string };
  return command.createHelp().visibleOptions(command.commands.find((it) => it.name() === name) ?? command);
}

function optionNamed(command: Command, flag: string): Option | undefined {
  return optionsOf(command).find(({ long, short }) => flag === long || flag === short);
}

function flagsOf(command: Command): Suggestion[] {
  return optionsOf(command).flatMap(({ long, description }) => (long ? [{ word: long, description }] : []));
}

function operandsOf(command: Command, given: number): Suggestion[] {
  const subcommands = given === 0 ? command.commands : [];
  return [
    ...subcommands.map((it) => ({ word: it.name(), description: it.description() })),
    ...(command.registeredArguments[given]?.argChoices ?? []).map((word) => ({ word })),
  ];
}
