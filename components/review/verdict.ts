import type { Concern, VerdictFieldsFragment } from '@/client/generated/graphql';
import type { Tone } from '@/components/ui/tone';

type Reason = VerdictFieldsFragment['reasons'][number];

/** All that a change does to one host, address or object. */
export interface SubjectReasons {
  readonly subject: string;
  readonly messages: readonly string[];
}

export function reasonsBySubject(reasons: readonly Reason[], concern: 'OUTAGE' | 'EXPOSURE'): SubjectReasons[] {
  const messages = new Map<string, Set<string>>();
  for (const { subject, message } of reasons.filter((reason) => reason.concern === concern)) {
    if (subject) messages.set(subject, (messages.get(subject) ?? new Set<string>()).add(message));
  }
  return [...messages].map(([subject, all]) => ({ subject, messages: [...all] }));
}

/** `failOn` for an apply: outages, unless accepted by name, and any other concern that the user was not shown. */
export function gateFor(shown: readonly Concern[]): Concern[] {
  return ['OUTAGE', ...(['EXPOSURE', 'UNDECIDED'] as const).filter((concern) => !shown.includes(concern))];
}

const LEAD_TONES: Readonly<Record<string, Tone>> = {
  'Not safe': 'error',
  'Not known to be safe': 'warning',
  'Check first': 'warning',
  'Safe if meant': 'accent',
  Safe: 'ok',
};

/** A verdict's summary opens with its answer. The colour follows from those words, as the history keeps only them. */
export function readSummary(summary: string): { lead: string; rest: string; tone: Tone } {
  const [lead = ''] = summary.split(':');
  return { lead, rest: summary.slice(lead.length), tone: LEAD_TONES[lead] ?? 'neutral' };
}
