import { byBytes } from '../../../../common/text.ts';
import type { Criterion, HostTable, Row } from './types.ts';

type Rank = Row['rank'];

export const OLDER: Criterion = { reason: 'is in an older object', arbitrary: true };
export const FIRST_BY_NAME: Criterion = { reason: 'is in an object whose name sorts first', arbitrary: true };
export const LISTED_FIRST: Criterion = { reason: 'is listed first' };

export function compareRanks(a: Rank, b: Rank): number {
  const index = a.findIndex((value, at) => value !== b[at]);
  if (index < 0) return 0;
  const [left, right] = [a[index], b[index]];
  return typeof left === 'number' && typeof right === 'number' ? left - right : byBytes(`${left}`, `${right}`);
}

export function ranked(rows: readonly Row[]): Row[] {
  return rows.toSorted((a, b) => compareRanks(a.rank, b.rank));
}

/** Why one row of a table stands above another. A row with no rank was put ahead of them all. */
export function decidingCriterion(table: HostTable, winner: Row, loser: Row): Criterion {
  if (winner.rank.length === 0) return { reason: 'applies before any rule' };
  return table.criteria[winner.rank.findIndex((value, index) => value !== loser.rank[index])] ?? LISTED_FIRST;
}

/** Whether nothing settles which of two rows wins. The first criterion, the host name, always holds. */
export function areUnranked(a: Row, b: Row): boolean {
  return Boolean(a.unranked || b.unranked) && a.rank[0] === b.rank[0] && a.rule !== b.rule;
}

const HOST_FALLBACK = 'A broader hostname serves what the most specific one has no rule for; implementations differ.';

/** For ranked rows whose first criterion is the host name. */
export function withHostFallback(rows: readonly Row[]): Row[] {
  return rows.map((row) =>
    row.rank[0] === rows[0]?.rank[0] || row.rule.implicit
      ? row
      : { ...row, assumptions: [...(row.assumptions ?? []), HOST_FALLBACK] },
  );
}
