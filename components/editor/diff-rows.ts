import { structuredPatch } from 'diff';

export interface DiffSide {
  readonly number: number;
  readonly text: string;
}

export interface DiffRow {
  readonly left: DiffSide | undefined;
  readonly right: DiffSide | undefined;
  readonly isChange: boolean;
}

/** The hunks of a side-by-side diff: removed lines stand beside the lines that replace them. */
export function diffHunks(before: string, after: string, context: number): DiffRow[][] {
  return structuredPatch('', '', before, after, undefined, undefined, { context }).hunks.map((hunk) => {
    const rows: DiffRow[] = [];
    let [leftNumber, rightNumber] = [hunk.oldStart, hunk.newStart];
    let firstUnpaired = 0;
    for (const line of hunk.lines) {
      const [sign, text] = [line.charAt(0), line.slice(1)];
      if (sign === '\\') continue;
      const left = sign === '+' ? undefined : { number: leftNumber++, text };
      const right = sign === '-' ? undefined : { number: rightNumber++, text };
      if (sign === '+') {
        rows[firstUnpaired] = { left: rows[firstUnpaired]?.left, right, isChange: true };
        firstUnpaired += 1;
      } else {
        rows.push({ left, right, isChange: sign === '-' });
        if (sign === ' ') firstUnpaired = rows.length;
      }
    }
    return rows;
  });
}
