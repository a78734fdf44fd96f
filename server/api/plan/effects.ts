import { foldFindings } from '../../changes/findings.ts';
import type { EffectSummary } from '../../changes/history/record.ts';
import type { Report } from '../../changes/plan.ts';
import type { Finding } from '../../model/findings.ts';
import type { PlanEffect } from '../module.ts';

const MAX_RECORDED_SENTENCES = 50;

/** The effects in words, without the areas that have nothing to say. */
export function describeEffects(report: Report, effects: readonly PlanEffect[]): EffectSummary[] {
  const summaries = effects.map(({ title, describe }) => ({ title, sentences: [...describe(report)] }));
  return summaries.filter(({ sentences }) => sentences.length > 0);
}

/** What the history keeps of a plan. */
export function summarizeForHistory(report: Report, effects: readonly PlanEffect[]): EffectSummary[] {
  const inWords = (findings: readonly Finding[]): string[] =>
    foldFindings(findings).map(({ severity, message }) => `${severity}: ${message}`);
  return [
    ...describeEffects(report, effects),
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
