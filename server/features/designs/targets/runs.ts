import { sameJson } from '../../../../common/json.ts';
import type { JsonRecord } from '../../../../common/object.ts';
import type { Branch } from '../branches.ts';

export interface Run {
  readonly rule: number;
  readonly action: JsonRecord;
  readonly branches: Branch[];
}

/** Neighbouring branches of one rule that do the same, and so can share an entry. */
export function runsOf(
  branches: readonly Branch[],
  actionOf: (branch: Branch) => JsonRecord,
  mayShare: (branch: Branch) => boolean = () => true,
): Run[] {
  const runs: Run[] = [];
  for (const branch of branches) {
    const [last, action] = [runs.at(-1), actionOf(branch)];
    if (last?.rule === branch.rule && mayShare(branch) && sameJson(last.action, action)) last.branches.push(branch);
    else runs.push({ rule: branch.rule, action, branches: [branch] });
  }
  return runs;
}
