import type { Report } from '../changes/plan.ts';
import type { InputProblem } from '../model/errors.ts';
import { markdownOf } from './markdown.ts';
import { type Line, printAnswer, printText } from './output.ts';
import { planLines, summarizeReport } from './plan-lines.ts';
import { sarifOf } from './sarif.ts';

export const REPORT_FORMATS = ['text', 'json', 'yaml', 'markdown', 'sarif'] as const;

export type ReportFormat = (typeof REPORT_FORMATS)[number];

interface Extras {
  readonly json: () => unknown;
  readonly problems?: readonly InputProblem[];
  readonly lastLines?: readonly Line[];
}

export function printReport(output: ReportFormat, report: Report, { json, problems, lastLines = [] }: Extras): void {
  if (output === 'markdown') printText(markdownOf(report, problems));
  else if (output === 'sarif') printSarif(report.findings.introduced, problems);
  else printAnswer({ output }, json, () => [...planLines(report), summarizeReport(report), ...lastLines]);
}

export function printSarif(...input: Parameters<typeof sarifOf>): void {
  printText(`${JSON.stringify(sarifOf(...input), null, 2)}\n`);
}
