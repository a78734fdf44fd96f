import { groupBy, without } from '../../common/collections.ts';
import { type Finding, identityOf } from '../model/findings.ts';
import type { Snapshot } from '../model/snapshot/snapshot.ts';
import { findingsOf, raisedFindings } from './findings.ts';
import { isSilenced } from './silence.ts';

export interface FindingChanges {
  readonly introduced: readonly Finding[];
  readonly fixed: readonly Finding[];
  /** Introduced but silenced, or newly silenced: a reviewer should know of both. */
  readonly silenced: readonly Finding[];
}

export function compareFindings(before: Snapshot, after: Snapshot): FindingChanges {
  const silencedIn = (snapshot: Snapshot): Finding[] =>
    raisedFindings(snapshot).filter((finding) => isSilenced(snapshot, finding));
  return {
    introduced: surplus(findingsOf(after), raisedFindings(before)),
    fixed: surplus(findingsOf(before), raisedFindings(after)),
    silenced: surplus(silencedIn(after), silencedIn(before)),
  };
}

/** The findings that `others` lacks. Repeats are counted, so a second fault of the same identity is still new. */
function surplus(findings: readonly Finding[], others: readonly Finding[]): Finding[] {
  // Most are remembered results that both sides share, and need no identity worked out.
  const unmatched = groupBy(without(others, findings), identityOf);
  return without(findings, others).filter((finding) => !unmatched.get(identityOf(finding))?.pop());
}
