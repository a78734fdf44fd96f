import type { DeliveryStatus, TraceFieldsFragment, TraceOutcome } from '@/client/generated/graphql';
import type { Tone } from '@/components/ui/tone';

type Trace = Pick<TraceFieldsFragment, 'outcome' | 'expected' | 'delivery' | 'headline' | 'endings'>;

/** How a request ends, by its routes and its delivery together. */
export interface Headline {
  readonly tone: Tone;
  readonly label: string;
  /** Undefined where the label says it all. */
  readonly text: string | undefined;
}

const OUTCOMES: Readonly<Record<TraceOutcome, readonly [Tone, string]>> = {
  FORWARD: ['ok', 'Forwarded'],
  REDIRECT: ['accent', 'Redirected'],
  RESPOND: ['warning', 'Answered by the proxy'],
  NO_ROUTE: ['error', 'No route'],
  UNKNOWN: ['warning', 'Unknown'],
};

const DELIVERIES: Readonly<Record<DeliveryStatus, readonly [Tone, string?]>> = {
  REACHES: ['ok'],
  CONDITIONAL: ['accent', 'if a guard lets it in'],
  UNKNOWN: ['warning', 'but may not get through'],
  BLOCKED: ['error', 'but blocked'],
};

const EXPECTATIONS: Readonly<Record<TraceOutcome, string>> = {
  FORWARD: 'Goes to',
  REDIRECT: 'Gets a',
  RESPOND: 'Gets',
  NO_ROUTE: 'Has',
  UNKNOWN: 'Is',
};

const MILDEST_FIRST: readonly Tone[] = ['ok', 'accent', 'warning', 'error'];

export function headlineOf(trace: Trace): Headline {
  const { outcome, expected, delivery } = trace;
  const [routeTone, word] = expected ? (['warning', 'Not certain'] as const) : OUTCOMES[outcome];
  const [deliveryTone, clause] = DELIVERIES[delivery?.status ?? 'REACHES'];
  const tones = [routeTone, deliveryTone, ...(delivery?.partial ? ['warning'] : [])];
  const isSure = outcome !== 'UNKNOWN';
  // A guard or a policy adds nothing to an answer that is in doubt already.
  const hindrance = isSure ? clause : delivery?.status === 'BLOCKED' && 'and blocked';
  const failures = delivery?.partial && (isSure && !hindrance ? 'but some requests fail' : 'and some requests fail');
  return {
    tone: MILDEST_FIRST.findLast((tone) => tones.includes(tone)) ?? routeTone,
    label: [word, hindrance, failures].filter(Boolean).join(', '),
    text: textOf(trace),
  };
}

function textOf({ outcome, expected, headline, endings }: Trace): string | undefined {
  if (expected) return `${EXPECTATIONS[expected]} ${headline}`;
  if (endings.length > 1) return headline;
  if (outcome === 'FORWARD') return `${EXPECTATIONS.FORWARD} ${headline}`;
  return outcome === 'NO_ROUTE' || outcome === 'UNKNOWN' ? undefined : headline;
}
