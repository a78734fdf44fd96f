import { perObject } from '../../common/collections.ts';
import type { KindId } from '../../common/object.ts';
import type { Edit } from './claim.ts';
import type { Comparison } from './effect.ts';
import type { Snapshot } from './snapshot/snapshot.ts';

/** Predicts what a program in the cluster, or Signalbox itself, makes of the objects that people write. */
export interface Controller {
  /** The kinds that it generates. A preview shows those of their objects that a draft changes. */
  readonly generates: readonly KindId[];
  /**
   * `after` with the generated objects put in place, each with a provenance that leads back to its inputs. `before` is
   * what it was given without the draft, and the very same Snapshot where there is none. Live objects are the truth,
   * and must stay, while the draft leaves their inputs alone.
   */
  reconcile(after: Snapshot, before: Snapshot): Snapshot;
  /** The changes of generated objects that are accounted for as if a person had made them. */
  editsIn?(comparison: Comparison): readonly Edit[];
}

/** Runs controllers in their order, so that each sees what the earlier ones generated. */
export function chainOf(controllers: readonly Controller[]): (snapshot: Snapshot) => Snapshot {
  /** The input of each controller, and then the result. */
  const stepsOf = perObject((snapshot: Snapshot): readonly Snapshot[] => {
    const base = snapshot.beforeDraft();
    const baseSteps = base === snapshot ? undefined : stepsOf(base);
    const steps = [snapshot];
    let current = snapshot;
    for (const [index, controller] of controllers.entries()) {
      current = controller.reconcile(current, baseSteps?.[index] ?? current);
      steps.push(current);
    }
    const baseResult = baseSteps?.at(-1);
    return baseResult ? steps.with(-1, current.asDraftOf(baseResult)) : steps;
  });
  return (snapshot) => stepsOf(snapshot).at(-1) ?? snapshot;
}
