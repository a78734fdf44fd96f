import { groupBy, perObject } from '../../common/collections.ts';
import { keyOf } from '../../common/object.ts';
import { byBytes } from '../../common/text.ts';
import { FEATURES } from '../features/index.ts';
import { preparingChecks, runChecks } from '../model/checks.ts';
import type { Catalogue, Finding, Severity } from '../model/findings.ts';
import { faultKeyOf, joinFindings } from '../model/folding.ts';
import { Pacer } from '../model/pacer.ts';
import { authoredOrigin } from '../model/provenance.ts';
import { derive } from '../model/snapshot/derive.ts';
import type { Snapshot } from '../model/snapshot/snapshot.ts';
import { sharedWork, type Work } from '../model/work.ts';
import { isSilenced } from './silence.ts';

export const CATALOGUE: Catalogue = Object.assign({}, ...FEATURES.map(({ catalogue }) => catalogue));

const CHECKS = FEATURES.flatMap(({ checks = [] }) => checks);
const SEVERITY_RANK: Readonly<Record<Severity, number>> = { ERROR: 0, WARNING: 1, INFO: 2 };

/** Silenced ones included. */
export const raisedFindings = derive((snapshot): readonly Finding[] =>
  runChecks(CHECKS, snapshot).sort(
    (a, b) => SEVERITY_RANK[a.severity] - SEVERITY_RANK[b.severity] || byBytes(a.code, b.code),
  ),
);

/** Every finding that is not silenced, the most severe first. */
export const findingsOf: (snapshot: Snapshot) => readonly Finding[] = derive((snapshot) =>
  raisedFindings(snapshot).filter((finding) => !isSilenced(snapshot, finding)),
);

const preparationOf = perObject((snapshot: Snapshot) => sharedWork(() => preparingChecks(CHECKS, snapshot)));

/** Runs the checks ahead of `findingsOf`. */
export function preparingFindings(snapshot: Snapshot): Work {
  return preparationOf(snapshot)();
}

/** The same for a server, which answers other requests meanwhile. */
export function prepareFindings(snapshot: Snapshot, signal?: AbortSignal): Promise<void> {
  return new Pacer(signal).run(preparingFindings(snapshot));
}

export async function pacedFindings(snapshot: Snapshot, signal?: AbortSignal): Promise<readonly Finding[]> {
  await prepareFindings(snapshot, signal);
  return findingsOf(snapshot);
}

/** One finding for each fault: it drops those that another code supersedes, and joins those that count once. */
export const foldFindings = perObject((findings: readonly Finding[]): readonly Finding[] => {
  const placeOf = (code: string | undefined, { origin }: Finding): string =>
    `${code} ${keyOf(authoredOrigin(origin).object)}`;
  const raised = new Set(findings.map((finding) => placeOf(finding.code, finding)));
  const kept = findings.filter((finding) => !raised.has(placeOf(CATALOGUE[finding.code]?.supersededBy, finding)));
  return [...groupBy(kept, (finding) => faultKeyOf(CATALOGUE, finding)).values()].map(joinFindings);
});
