import { groupBy } from '../../../common/collections.ts';
import type { InputProblem } from '../../../common/errors.ts';
import { sameJson } from '../../../common/json.ts';
import { authoredPart, type KubeObject, refOf } from '../../../common/object.ts';
import { listed, sortedUnique } from '../../../common/text.ts';
import { withGenerated } from '../../features/index.ts';
import { EXCLUDED } from '../../model/manifests/tool-settings.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { unsentChange } from '../change.ts';
import { compareFindings } from '../finding-changes.ts';
import type { Report } from '../plan.ts';
import { afterWrites } from '../state.ts';
import type { PlanWarning } from '../warnings.ts';
import { fileGaps, nameWithin, type Side } from './changed-files.ts';

/** What a pull request does: two states read from files, compared as if the second were applied over the first. */
export function compareSides(oldSide: Side, proposedSide: Side, states = statesOf(oldSide, proposedSide)): Report {
  return {
    ...states,
    findings: compareFindings(states.before, states.after),
    warnings: exclusionWarnings(oldSide, proposedSide),
    fileGaps: fileGaps(oldSide, proposedSide),
  };
}

export function statesOf(oldSide: Side, proposedSide: Side): Pick<Report, 'before' | 'after' | 'changes'> {
  const proposed = proposedSide.snapshot;
  const byChange = groupBy(objectsOf(proposed), (it) => !sameJson(oldSide.snapshot.find(refOf(it)) ?? null, it));
  const objects = byChange.get(true) ?? [];
  // Both states share the new side's copy of what is unchanged: analyses skip it, and findings point into the new files.
  const old = oldSide.snapshot.edit(byChange.get(false) ?? []);
  const deleted = objectsOf(old).filter((object) => !proposed.find(refOf(object)));
  const changes = [
    ...objects.flatMap((object) => {
      const current = old.find(refOf(object));
      return current && sameJson(authoredPart(current), authoredPart(object))
        ? []
        : unsentChange(current ? { action: 'UPDATE', current, object } : { action: 'CREATE', object });
    }),
    ...deleted.map((current) => unsentChange({ action: 'DELETE', current })),
  ];
  const before = withGenerated(old);
  const leftOut = { unreadFiles: proposed.unreadFiles(), otherDefinitions: proposed.otherDefinitions() };
  const after = afterWrites(old.withLeftOut(leftOut).withRenderGaps(proposed.renderGaps()), {
    objects,
    deletions: deleted.map(refOf),
  });
  return { before, after, changes };
}

/** A reader of the report must see that it does not cover everything. */
function exclusionWarnings(...sides: Side[]): PlanWarning[] {
  const names = sides.flatMap((side) =>
    side.passedOver.flatMap(({ file, reason }) => (reason === EXCLUDED ? nameWithin(side, file) : [])),
  );
  if (names.length === 0) return [];
  return [
    {
      code: 'BLIND_SPOT',
      message: `Exclusions leave out ${listed(sortedUnique(names))}, where changes were not looked for.`,
    },
  ];
}

/** The problems that the old files did not have. */
export function newProblems(old: Side, proposed: Side): InputProblem[] {
  // A message may name a second file and line, which can move while the problem stays the same.
  const identity = (side: Side, { message, location }: InputProblem): string =>
    `${nameWithin(side, location?.file ?? '')} ${message.replace(/ at .*:\d+/, '')}`;
  const known = groupBy(old.snapshot.problems(), (problem) => identity(old, problem));
  return proposed.snapshot.problems().filter((problem) => !known.get(identity(proposed, problem))?.pop());
}

function objectsOf(snapshot: Snapshot): KubeObject[] {
  return snapshot.kinds().flatMap((kind) => snapshot.list(kind));
}
