import { groupBy, uniqueBy } from '../../../common/collections.ts';
import { keyOf } from '../../../common/object.ts';
import { listed, sortedUnique } from '../../../common/text.ts';
import { faultKeyOf, joinFindings } from '../../model/folding.ts';
import { authoredOrigin } from '../../model/provenance.ts';
import { bgpCatalogue } from './catalogue.ts';
import type { Fault } from './faults.ts';
import { type Conflict, type ConflictSide, isConflict } from './merge/agree.ts';

/** A neighbour whose two timers differ from those of two other configurations has four conflicts, but one cure. */
export function foldFaults(faults: Iterable<Fault>): Fault[] {
  return [...groupBy(faults, ({ finding }) => faultKeyOf(bgpCatalogue, finding)).values()].map((same) => {
    const conflicts = same.map(({ cause }) => cause).filter(isConflict);
    if (conflicts.length < 2) return same[0] as Fault;
    return {
      cause: joinConflicts(conflicts),
      finding: joinFindings(same.map(({ finding }) => finding)),
      nodes: sortedUnique(same.flatMap(({ nodes }) => nodes)),
    };
  });
}

function joinConflicts(conflicts: readonly Conflict[]): Conflict {
  const fieldNames = [...new Set(conflicts.map(({ fieldName }) => fieldName))];
  const stated = conflicts.flatMap(({ fieldName, sides }) => sides.map((side) => ({ ...side, fieldName })));
  const sides = [...groupBy(stated, entryOf).values()].map((ofEntry): ConflictSide => {
    const values = uniqueBy(ofEntry, ({ fieldName }) => fieldName);
    return {
      origin: (ofEntry[0] as ConflictSide).origin,
      value: values.map(({ fieldName, value }) => (fieldNames.length > 1 ? `${fieldName} ${value}` : value)).join(', '),
      isDefault: values.every(({ isDefault }) => isDefault),
    };
  });
  return { ...(conflicts[0] as Conflict), fieldName: listed(fieldNames), sides };
}

function entryOf({ origin }: ConflictSide): string {
  const { object, path } = authoredOrigin(origin);
  return `${keyOf(object)} ${path.slice(0, -1)}`;
}
