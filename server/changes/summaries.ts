import type { Finding } from '../model/findings.ts';
import { assessmentsOf } from './effects.ts';
import { foldFindings } from './findings.ts';
import type { EffectSummary } from './history/record.ts';
import type { Report } from './plan.ts';
import type { Concern, Reason, Verdict } from './verdict.ts';

const MAX_RECORDED_SENTENCES = 50;

/** A change in words, by heading: the verdict's reasons, then each effect. No sentence is said twice. */
export function summariesOf(report: Report, { reasons, accepted }: Verdict): EffectSummary[] {
  const messagesOf = (some: readonly Reason[]): string[] => [...new Set(some.map(({ message }) => message))];
  const about = (concern: Concern): string[] => messagesOf(reasons.filter((reason) => reason.concern === concern));
  const concerns = [
    { title: 'Outages', sentences: about('OUTAGE') },
    { title: 'Outages that were accepted', sentences: messagesOf(accepted) },
    { title: 'Protection that is lost', sentences: about('EXPOSURE') },
    { title: 'Not decided', sentences: about('UNDECIDED') },
  ];
  const said = new Set(concerns.flatMap(({ sentences }) => sentences));
  const effects = assessmentsOf(report).map(({ title, sentences }) => ({
    title,
    sentences: sentences.filter((sentence) => !said.has(sentence)),
  }));
  return [...concerns, ...effects].filter(({ sentences }) => sentences.length > 0);
}

/** What the history keeps of a plan. */
export function summarizeForHistory(report: Report, verdict: Verdict): EffectSummary[] {
  const inWords = (findings: readonly Finding[]): string[] =>
    foldFindings(findings).map(({ severity, message }) => `${severity}: ${message}`);
  return [
    { title: 'Verdict', sentences: [verdict.summary] },
    ...summariesOf(report, verdict),
    { title: 'Findings introduced', sentences: inWords(report.findings.introduced) },
    { title: 'Findings fixed', sentences: inWords(report.findings.fixed) },
  ]
    .filter(({ sentences }) => sentences.length > 0)
    .map(({ title, sentences }) => ({ title, sentences: abridged(sentences, MAX_RECORDED_SENTENCES) }));
}

export function abridged(sentences: readonly string[], limit: number): string[] {
  return sentences.length > limit
    ? [...sentences.slice(0, limit), `And ${sentences.length - limit} more.`]
    : [...sentences];
}
