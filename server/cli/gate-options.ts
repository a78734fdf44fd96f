import { type Command, InvalidArgumentError, Option } from 'commander';
import { didYouMean, listed } from '../../common/text.ts';
import { CONCERNS, type Concern, type Gate, subjectsOf, type Verdict } from '../changes/verdict.ts';
import { commaSeparated } from './options.ts';
import { printNote } from './output.ts';

export interface GateOptions {
  readonly failOn: readonly Concern[];
  readonly acceptOutage?: readonly string[];
}

export const CONCERN_NAMES = [...CONCERNS.map((concern) => concern.toLowerCase()), 'never'];
const BY_DEFAULT: readonly Concern[] = ['ERROR'];

export function addGateOptions(command: Command): Command {
  const failOn = new Option(
    '--fail-on <concerns>',
    `what fails it, separated by commas: ${listed(CONCERN_NAMES, 'or', 6)}`,
  );
  return command
    .addOption(failOn.argParser(concernsIn).default(BY_DEFAULT, 'error'))
    .option(
      '--accept-outage <names>',
      'outages that are meant, by host, address or namespace/name, separated by commas; repeatable',
      (value: string, earlier: readonly string[] = []) => [...earlier, ...commaSeparated(value)],
    );
}

export function gateFrom({ failOn, acceptOutage }: GateOptions): Gate {
  return { failOn, acceptOutages: acceptOutage };
}

/** Warns of an `--accept-outage` that matches nothing: it is misspelt, or would hide a later outage. */
export function noteIdleAcceptances({ acceptOutages }: Gate, { accepted, reasons }: Verdict): void {
  const used = subjectsOf(accepted).map((subject) => subject.toLowerCase());
  const open = subjectsOf(reasons.filter(({ concern }) => concern === 'OUTAGE'));
  for (const name of acceptOutages ?? []) {
    if (!used.includes(name.toLowerCase()))
      printNote(`note: There is no outage of "${name}" to accept.${didYouMean(name, open)}`);
  }
}

function concernsIn(value: string): Concern[] {
  const names = commaSeparated(value.toLowerCase());
  const wrong = names.length === 0 ? '' : names.find((name) => !CONCERN_NAMES.includes(name));
  if (wrong !== undefined) {
    throw new InvalidArgumentError(
      `Allowed choices are ${CONCERN_NAMES.join(', ')}.${didYouMean(wrong, CONCERN_NAMES)}`,
    );
  }
  if (names.includes('never') && names.length > 1) throw new InvalidArgumentError('"never" stands alone.');
  return CONCERNS.filter((concern) => names.includes(concern.toLowerCase()));
}
