import { presentGap } from '../answers/core/json.ts';
import type { Line } from '../answers/lines.ts';
import { sourceGapsOf } from '../changes/source-gaps.ts';
import type { Snapshot } from '../model/snapshot/snapshot.ts';
import type { Store } from '../stores/store.ts';
import type { OutputOptions } from './options.ts';
import { printAnswer } from './output.ts';

/** What a command has read. Files that were read by themselves have no store. */
export interface StateRead {
  readonly base: Snapshot;
  readonly store?: Store;
}

/** Prints an answer. Its JSON gains `sourceGaps`: the parts of the cluster or folder that were not seen. */
export function printAbout(
  state: StateRead,
  options: OutputOptions,
  json: () => object,
  text: () => readonly Line[] = () => [],
): void {
  printAnswer(options, () => withSourceGaps(state, json()), text);
}

export function withSourceGaps({ base, store }: StateRead, json: object): object {
  return { ...json, sourceGaps: sourceGapsOf(base, store).map(presentGap) };
}
