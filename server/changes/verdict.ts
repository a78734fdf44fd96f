import { uniqueBy } from '../../common/collections.ts';
import { describeRef } from '../../common/object.ts';
import { counted, listed } from '../../common/text.ts';
import type { Regression } from '../model/effect.ts';
import { describeGap } from '../model/gap.ts';
import { assessmentsOf, gapsOf } from './effects.ts';
import { foldFindings } from './findings.ts';
import type { Report } from './plan.ts';

/** The gravest first. */
export const CONCERNS = ['OUTAGE', 'EXPOSURE', 'ERROR', 'UNDECIDED', 'WARNING'] as const;

export type Concern = (typeof CONCERNS)[number];

export interface Reason {
  readonly concern: Concern;
  /** For an outage or an exposure: the host, address or `namespace/name` that suffers it. */
  readonly subject?: string | undefined;
  readonly message: string;
}

/** Whether a change is safe. The all-clear is no effect and no concern. */
export interface Verdict {
  readonly hasEffects: boolean;
  readonly concerns: readonly Concern[];
  /** One line, whose first words are the answer. */
  readonly summary: string;
  readonly reasons: readonly Reason[];
  /** Outages that were accepted by name, and so are no concern. */
  readonly accepted: readonly Reason[];
}

/** What makes a command fail, or an apply refuse. */
export interface Gate {
  readonly failOn?: readonly Concern[] | null | undefined;
  readonly acceptOutages?: readonly string[] | null | undefined;
}

export function verdictOf(report: Report, { acceptOutages }: Gate = {}): Verdict {
  const assessments = assessmentsOf(report);
  const regressions = uniqueBy(
    assessments.flatMap((it) => it.regressions),
    (regression) => JSON.stringify(regression),
  );
  const isAccepted = ({ concern, subject }: Regression): boolean =>
    concern === 'OUTAGE' && !!acceptOutages?.some((name) => name.toLowerCase() === subject.toLowerCase());
  const reasons = [
    ...regressions.filter((regression) => !isAccepted(regression)),
    ...faultsOf(report),
    ...gapsOf(report).map((gap): Reason => ({ concern: 'UNDECIDED', message: describeGap(gap) })),
  ].sort((a, b) => CONCERNS.indexOf(a.concern) - CONCERNS.indexOf(b.concern));
  const concerns = CONCERNS.filter((concern) => reasons.some((reason) => reason.concern === concern));
  const headlines = assessments.flatMap(({ headline }) => headline ?? []);
  const verdict = { hasEffects: headlines.length > 0, concerns, reasons, accepted: regressions.filter(isAccepted) };
  return { ...verdict, summary: summarize(verdict, headlines) };
}

/** The reasons for which a gate stays shut. Whoever fails on warnings fails on errors too. */
export function failingReasons({ reasons }: Verdict, { failOn }: Gate): Reason[] {
  return reasons.filter(
    ({ concern }) => failOn?.includes(concern) || (concern === 'ERROR' && failOn?.includes('WARNING')),
  );
}

export function subjectsOf(reasons: readonly Reason[]): string[] {
  return [...new Set(reasons.flatMap(({ subject }) => subject ?? []))];
}

function faultsOf({ changes, findings }: Report): Reason[] {
  const refused = changes.filter(({ verdict }) => verdict === 'REJECTED');
  return [
    ...refused.map(
      ({ object, reason }): Reason => ({
        concern: 'ERROR',
        message: `${describeRef(object)} would be refused: ${reason}`,
      }),
    ),
    ...foldFindings(findings.introduced).flatMap(({ severity, message }) =>
      severity === 'INFO' ? [] : { concern: severity, message },
    ),
  ];
}

const LEADS: Readonly<Record<Concern, string>> = {
  OUTAGE: 'Not safe',
  EXPOSURE: 'Not safe',
  ERROR: 'Not safe',
  UNDECIDED: 'Not known to be safe',
  WARNING: 'Check first',
};

const CLAUSES: Readonly<Record<Concern, (reasons: readonly Reason[]) => string>> = {
  OUTAGE: (reasons) => `an outage of ${namesIn(reasons)}`,
  EXPOSURE: (reasons) => `less protection for ${namesIn(reasons)}`,
  ERROR: ({ length }) => counted(length, 'new error'),
  UNDECIDED: ({ length }) => `${counted(length, 'thing')} could not be decided`,
  WARNING: ({ length }) => counted(length, 'new warning'),
};

function summarize({ concerns, reasons, accepted }: Omit<Verdict, 'summary'>, headlines: readonly string[]): string {
  const [gravest] = concerns;
  if (!gravest && headlines.length === 0) return 'Safe: no request moves, and every change is accounted for.';
  const clauses = [
    ...concerns.map((concern) => CLAUSES[concern](reasons.filter((reason) => reason.concern === concern))),
    ...(accepted.length > 0 ? [`the outage of ${namesIn(accepted)} is accepted`] : []),
    ...(gravest === 'OUTAGE' ? [] : headlines),
  ];
  return `${gravest ? LEADS[gravest] : 'Safe if meant'}: ${clauses.join('; ')}.`;
}

function namesIn(reasons: readonly Reason[]): string {
  return listed(
    subjectsOf(reasons).map((it) => (it === '*' ? 'any host (*)' : it)),
    'and',
    3,
  );
}
