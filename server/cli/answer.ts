import { presentGap } from '../answers/core/json.ts';
import type { Line } from '../answers/lines.ts';
import { sourceGapsOf } from '../changes/source-gaps.ts';
import type { Snapshot } from '../model/snapshot/snapshot.ts';
import type { Store } from '../stores/store.ts';
import type { OutputOptions } from './options.ts';
import { printAnswer } from './output.ts';

/** What a command has read. Files that were read by themselves have no store. */
export interface Source {
  readonly base: Snapshot;
  readonly store?: Store;
}

/** Prints an answer whose JSON also says what of the source it could not see. */
export function printAbout(
  source: Source,
  options: OutputOptions,
  json: () => object,
  text: () => readonly Line[] = () => [],
): void {
  printAnswer(options, () => withSourceGaps(source, json()), text);
}

export function withSourceGaps({ base, store }: Source, json: object): object {
  return { ...json, sourceGaps: sourceGapsOf(base, store).map(presentGap) };
}
