import { perObject } from '../../common/collections.ts';
import { keyOf } from '../../common/object.ts';
import { byBytes } from '../../common/text.ts';
import { FEATURES } from '../features/index.ts';
import { runChecks } from '../model/checks.ts';
import type { Catalogue, Finding, Severity } from '../model/findings.ts';
import { Pacer } from '../model/pacer.ts';
import { authoredOrigin } from '../model/provenance.ts';
import { derive } from '../model/snapshot/derive.ts';
import type { Snapshot } from '../model/snapshot/snapshot.ts';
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

const prepared = new WeakSet<Snapshot>();

/** Runs the checks ahead of `findingsOf`, pausing between them so that a server can answer other requests. */
export async function prepareFindings(snapshot: Snapshot): Promise<void> {
  if (prepared.has(snapshot)) return;
  const pacer = new Pacer();
  for (const check of CHECKS) runChecks([check], await pacer.turn(snapshot));
  prepared.add(snapshot);
}

/** Drops a finding when its object also has the code that supersedes it, as both describe one fault. */
export const foldFindings = perObject((findings: readonly Finding[]): readonly Finding[] => {
  const placeOf = (code: string | undefined, { origin }: Finding): string =>
    `${code} ${keyOf(authoredOrigin(origin).object)}`;
  const raised = new Set(findings.map((finding) => placeOf(finding.code, finding)));
  return findings.filter((finding) => !raised.has(placeOf(CATALOGUE[finding.code]?.supersededBy, finding)));
});
