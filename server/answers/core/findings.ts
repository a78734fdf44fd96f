import { z } from 'zod';
import { groupBy } from '../../../common/collections.ts';
import { describeObject, keyOf, keyOfRef } from '../../../common/object.ts';
import { foldFindings } from '../../changes/findings.ts';
import { refFrom } from '../../changes/input.ts';
import type { Finding, Severity } from '../../model/findings.ts';
import { authoredOrigin } from '../../model/provenance.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import type { Answer } from '../answer.ts';
import { findingJson, presentFinding, problemJson, refInputJson } from './json.ts';

export const checkJson = z.object({
  findings: z.array(findingJson),
  problems: z.array(problemJson).describe('Files and documents of a folder that could not be read.'),
});

export function presentCheck(snapshot: Snapshot, findings: readonly Finding[]): z.infer<typeof checkJson> {
  return { findings: findings.map(presentFinding), problems: [...snapshot.problems()] };
}

export const findingFilterJson = z.strictObject({
  areas: z.array(z.string()).nullish().describe('Any of these areas: the part of a code before the slash.'),
  severity: findingJson.shape.severity.nullish(),
  namespace: z.string().nullish(),
  object: refInputJson.nullish().describe('Findings on this object, or on what is generated from it.'),
  text: z.string().nullish().describe("Looked for in the code, the message and the object's name."),
  folded: z.boolean().nullish().describe('Leaves out a finding where another code describes the same fault.'),
});

type FindingFilter = Answer<typeof findingFilterJson>;

export function filterFindings(findings: readonly Finding[], filter: FindingFilter): Finding[] {
  const { areas, severity, namespace, object, text, folded } = filter;
  return (folded ? foldFindings(findings) : findings).filter((finding) => {
    const authored = authoredOrigin(finding.origin).object;
    return (
      (!areas || areas.includes(areaOf(finding))) &&
      (!severity || finding.severity === severity) &&
      (!namespace || authored.metadata.namespace === namespace) &&
      (!object || [authored, finding.origin.object].map(keyOf).includes(keyOfRef(refFrom(object)))) &&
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
