import { groupBy, perObject, without } from '../../common/collections.ts';
import { describeObject, keyOf, keyOfRef, type ObjectRef } from '../../common/object.ts';
import { byBytes } from '../../common/text.ts';
import { FEATURES } from '../features/index.ts';
import { runChecks } from '../model/checks.ts';
import { type Catalogue, type Finding, identityOf, type Severity } from '../model/findings.ts';
import { Pacer } from '../model/pacer.ts';
import { authoredOrigin } from '../model/provenance.ts';
import { derive } from '../model/snapshot/derive.ts';
import type { Snapshot } from '../model/snapshot/snapshot.ts';
import { isSilenced } from './silence.ts';

export const CATALOGUE: Catalogue = Object.assign({}, ...FEATURES.map(({ catalogue }) => catalogue));

const CHECKS = FEATURES.flatMap(({ checks = [] }) => checks);
const SEVERITY_RANK: Readonly<Record<Severity, number>> = { ERROR: 0, WARNING: 1, INFO: 2 };

const raisedFindings = derive((snapshot): readonly Finding[] =>
  runChecks(CHECKS, snapshot).sort(
    (a, b) => SEVERITY_RANK[a.severity] - SEVERITY_RANK[b.severity] || byBytes(a.code, b.code),
  ),
);

/** Every finding that is not silenced, the most severe first. */
export const findingsOf: (snapshot: Snapshot) => readonly Finding[] = derive((snapshot) =>
  raisedFindings(snapshot).filter((finding) => !isSilenced(snapshot, finding)),
);

const prepared = new WeakSet<Snapshot>();

/** Runs the checks with pauses between them, for a server's other requests. `findingsOf` then finds them remembered. */
export async function prepareFindings(snapshot: Snapshot): Promise<void> {
  if (prepared.has(snapshot)) return;
  const pacer = new Pacer();
  for (const check of CHECKS) runChecks([check], await pacer.turn(snapshot));
  prepared.add(snapshot);
}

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

/** Counted, so that a second fault of the same identity is still new. */
function surplus(findings: readonly Finding[], others: readonly Finding[]): Finding[] {
  // Most are remembered results that both sides share, and need no identity worked out.
  const unmatched = groupBy(without(others, findings), identityOf);
  return without(findings, others).filter((finding) => !unmatched.get(identityOf(finding))?.pop());
}

/** Where two codes describe one fault of an object, keeps one. */
export const foldFindings = perObject((findings: readonly Finding[]): readonly Finding[] => {
  const placeOf = (code: string | undefined, { origin }: Finding): string =>
    `${code} ${keyOf(authoredOrigin(origin).object)}`;
  const raised = new Set(findings.map((finding) => placeOf(finding.code, finding)));
  return findings.filter((finding) => !raised.has(placeOf(CATALOGUE[finding.code]?.supersededBy, finding)));
});

export interface FindingFilter {
  readonly areas?: readonly string[] | null;
  readonly severity?: Severity | null;
  readonly namespace?: string | null;
  readonly object?: ObjectRef | null;
  readonly text?: string | null;
  readonly folded?: boolean | null;
}

export function filterFindings(findings: readonly Finding[], filter: FindingFilter): Finding[] {
  const { areas, severity, namespace, object, text, folded } = filter;
  return (folded ? foldFindings(findings) : findings).filter((finding) => {
    const authored = authoredOrigin(finding.origin).object;
    return (
      (!areas || areas.includes(areaOf(finding))) &&
      (!severity || finding.severity === severity) &&
      (!namespace || authored.metadata.namespace === namespace) &&
      (!object || [authored, finding.origin.object].map(keyOf).includes(keyOfRef(object))) &&
      (!text ||
        `${finding.code} ${describeObject(authored)} ${finding.message}`.toLowerCase().includes(text.toLowerCase()))
    );
  });
}

export interface FindingCount {
  readonly errors: number;
  readonly warnings: number;
  readonly infos: number;
}

export function countFindings(findings: readonly Finding[]): FindingCount {
  const count = (severity: Severity): number => findings.filter((finding) => finding.severity === severity).length;
  return { errors: count('ERROR'), warnings: count('WARNING'), infos: count('INFO') };
}

export function countByArea(findings: readonly Finding[]): (FindingCount & { area: string })[] {
  return [...groupBy(findings, areaOf)].map(([area, ofArea]) => ({ area, ...countFindings(ofArea) }));
}

function areaOf({ code }: Finding): string {
  return code.slice(0, code.indexOf('/'));
}
