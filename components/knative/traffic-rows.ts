export interface TrafficRow {
  /** Empty for the latest ready Revision. */
  readonly revisionName: string;
  readonly tag: string;
  readonly percent: number;
}

export function totalOf(rows: readonly TrafficRow[]): number {
  return rows.reduce((sum, { percent }) => sum + percent, 0);
}

/** Sets one row's percent. Of two rows, the other takes the rest, since no other split would be valid. */
export function withPercent(rows: readonly TrafficRow[], index: number, typed: number): TrafficRow[] {
  const percent = Math.min(100, Math.max(0, Math.round(typed) || 0));
  return rows.map((row, position) => {
    if (position === index) return { ...row, percent };
    return rows.length === 2 ? { ...row, percent: 100 - percent } : row;
  });
}
