import { presentGap } from '../api/core/json.ts';
import type { Backend } from '../backends/backend.ts';
import { sourceGapsOf } from '../changes/source-gaps.ts';
import type { Snapshot } from '../model/snapshot.ts';
import type { OutputOptions } from './options.ts';
import { type Line, printAnswer } from './output.ts';

/** What a command has read. Files that were read by themselves have no backend. */
export interface Source {
  readonly base: Snapshot;
  readonly backend?: Backend;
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

export function withSourceGaps({ base, backend }: Source, json: object): object {
  return { ...json, sourceGaps: sourceGapsOf(base, backend).map(presentGap) };
}
