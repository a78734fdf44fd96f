import { withGenerated } from '../features/routes/generated.ts';
import { groupBy } from '../model/collections.ts';
import { sameJson } from '../model/digest.ts';
import type { InputProblem } from '../model/errors.ts';
import { authoredPart, type KubeObject, refOf } from '../model/object.ts';
import type { Snapshot } from '../model/snapshot.ts';
import { unsentChange } from './change.ts';
import { compareFindings } from './findings.ts';
import type { Report } from './plan.ts';
import { afterWrites } from './state.ts';

/** What a pull request does: two states read from files, compared as if the second were applied over the first. */
export function compareStates(old: Snapshot, proposed: Snapshot): Report {
  const objects = objectsOf(proposed);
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
  // Unchanged objects too, so that every new finding points into the new files.
  const after = afterWrites(old, { objects, deletions: deleted.map(refOf) });
  return { before, after, changes, findings: compareFindings(before, after), warnings: [] };
}

/** The problems that the old files did not have. `folders` are what each side's file names start with. */
export function newProblems(
  old: readonly InputProblem[],
  proposed: readonly InputProblem[],
  folders: readonly [old: string, proposed: string],
): InputProblem[] {
  const identity = ({ message, location }: InputProblem, folder: string): string => {
    const file = location?.file ?? '';
    const name = file.startsWith(`${folder}/`) || file === folder ? file.slice(folder.length + 1) : file;
    // A second place that a message names moves as files and lines do.
    return `${name} ${message.replace(/ at .*:\d+/, '')}`;
  };
  const known = groupBy(old, (problem) => identity(problem, folders[0]));
  return proposed.filter((problem) => !known.get(identity(problem, folders[1]))?.pop());
}

function objectsOf(snapshot: Snapshot): KubeObject[] {
  return snapshot.kinds().flatMap((kind) => snapshot.list(kind));
}
