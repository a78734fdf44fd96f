import type { InputProblem } from '../../common/errors.ts';
import { listed } from '../../common/text.ts';
import { sarifOf } from '../answers/core/sarif.ts';
import type { Line } from '../answers/lines.ts';
import { planLines } from '../answers/plan/lines.ts';
import { markdownOf } from '../answers/plan/markdown.ts';
import type { Report } from '../changes/plan.ts';
import { failingReasons, type Gate, subjectsOf, type Verdict, verdictOf } from '../changes/verdict.ts';
import { noteIdleAcceptances } from './gate-options.ts';
import { printAnswer, printNote, printText } from './output.ts';

export const REPORT_FORMATS = ['text', 'json', 'yaml', 'markdown', 'sarif'] as const;

export type ReportFormat = (typeof REPORT_FORMATS)[number];

interface Extras {
  readonly gate: Gate;
  readonly json: (verdict: Verdict) => object;
  readonly problems?: readonly InputProblem[];
  readonly lastLines?: readonly Line[];
}

/** Returns whether the change passes the gate. */
export function printReport(
  output: ReportFormat,
  report: Report,
  { gate, json, problems, lastLines = [] }: Extras,
): boolean {
  const verdict = verdictOf(report, gate);
  if (output === 'markdown') printText(markdownOf(report, verdict, problems));
  else if (output === 'sarif') printSarif(report.findings.introduced, problems);
  else
    printAnswer(
      { output },
      () => json(verdict),
      () => [...planLines(report, verdict), ...lastLines],
    );
  return passesGate(verdict, gate);
}

/** Explains a failure on stderr, since the report may have gone to a file, or be SARIF, which has no verdict. */
export function passesGate(verdict: Verdict, gate: Gate): boolean {
  const failing = failingReasons(verdict, gate);
  const concerns = [...new Set(failing.map(({ concern }) => concern.toLowerCase()))];
  const outages = subjectsOf(failing.filter(({ concern }) => concern === 'OUTAGE'));
  noteIdleAcceptances(gate, verdict);
  if (concerns.some((concern) => concern !== 'error')) printNote(`Fails on ${listed(concerns)}. ${verdict.summary}`);
  if (outages.length > 0) printNote(`If it is meant, pass: --accept-outage '${outages.join()}'`);
  return failing.length === 0;
}

export function printSarif(...input: Parameters<typeof sarifOf>): void {
  printText(`${JSON.stringify(sarifOf(...input), null, 2)}\n`);
}
