// A host's tables are built anew when one of its routes changes. This finds what is the same in them all the same.
import { isDeepStrictEqual } from 'node:util';
import { perObject } from '../../../../common/collections.ts';
import type { HostTable, Row } from '../table/types.ts';
import { keptPositions } from './alignment.ts';
import { SetIndex } from './set-index.ts';

export interface RowChanges {
  /** The rows that stay as they are and in their order, from the old table's to the new one's. */
  readonly kept: ReadonlyMap<Row, Row>;
  /** Of both tables: all other rows, and the kept ones that may share a request with those. */
  readonly disturbed: readonly Row[];
}

const changes = perObject((old: HostTable) => perObject((now: HostTable) => compareRows(old, now)));

/** Where the tables differ in more than their rows, none is kept. */
export function rowChanges(old: HostTable, now: HostTable): RowChanges {
  return changes(old)(now);
}

function compareRows(old: HostTable, now: HostTable): RowChanges {
  const setting = (table: HostTable): HostTable => ({ ...table, rows: [], leftOut: [] });
  const matchesOf = ({ rows }: HostTable): Row['match'][] => rows.map(({ match }) => match);
  const kept = new Map<Row, Row>();
  if (isDeepStrictEqual(setting(old), setting(now))) {
    for (const [from, to] of keptPositions(matchesOf(old), matchesOf(now))) {
      const [was, is] = [old.rows[from], now.rows[to]] as [Row, Row];
      if (isSameRow(was, is)) kept.set(was, is);
    }
  }
  const arrived = new Set(kept.values());
  const changed = [...old.rows.filter((row) => !kept.has(row)), ...now.rows.filter((row) => !arrived.has(row))];
  const index = new SetIndex(changed.map(({ match }) => match));
  return { kept, disturbed: [...changed, ...[...arrived].filter(({ match }) => index.near([match]).length > 0)] };
}

/** A rank may count the rows above. Only its first value, the host name, means more than the row's place. */
function isSameRow(was: Row, is: Row): boolean {
  return (
    was.owner === is.owner &&
    was.rank[0] === is.rank[0] &&
    isDeepStrictEqual({ ...was, rank: undefined }, { ...is, rank: undefined })
  );
}
