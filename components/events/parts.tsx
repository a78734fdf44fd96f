import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type {
  EventAssessment,
  EventDestinationFieldsFragment,
  EventDestinationState,
  EventReadiness,
} from '@/client/generated/graphql';
import { Badge, Status } from '@/components/ui/badge';
import { ObjectLink } from '@/components/ui/object-link';
import type { Tone } from '@/components/ui/tone';

graphql(`
  fragment EventDestinationFields on EventDestination { state ref { ...RefFields } uri reach problem }
`);

export const READINESS: Readonly<Record<EventReadiness, readonly [string, Tone]>> = {
  READY: ['Ready', 'ok'],
  NOT_READY: ['Not ready', 'error'],
  UNKNOWN: ['Unknown', 'warning'],
  NO_STATUS: ['No status', 'neutral'],
};

const ASSESSMENTS: Readonly<Record<EventAssessment, readonly [string, Tone]>> = {
  FINE: ['Fine', 'ok'],
  CONCERN: ['Concern', 'warning'],
  UNKNOWN: ['Unknown', 'neutral'],
};

const FAULTS: Readonly<Record<Exclude<EventDestinationState, 'RESOLVED'>, string>> = {
  INVALID: 'Invalid',
  NOT_FOUND: 'Not found',
  NOT_ADDRESSABLE: 'Has no address',
  WRONG_PATH: 'Wrong path',
  WRONG_PORT: 'Wrong port',
  UNKNOWN: 'Unknown',
};

export function Readiness({
  status,
}: {
  status: { readiness: EventReadiness; explanation?: string | null };
}): ReactNode {
  const [word, tone] = READINESS[status.readiness];
  return (
    <Status tone={tone} title={status.explanation ?? undefined}>
      {word}
    </Status>
  );
}

export function Assessment({ of }: { of: { assessment: EventAssessment; summary: string } }): ReactNode {
  const [word, tone] = ASSESSMENTS[of.assessment];
  return (
    <Badge tone={tone} title={of.summary}>
      {word}
    </Badge>
  );
}

export function Destination({ to: { state, ref, uri, problem } }: { to: EventDestinationFieldsFragment }): ReactNode {
  return (
    <span className="inline-flex max-w-full flex-wrap items-baseline gap-x-2">
      {ref ? <ObjectLink object={ref} /> : uri && <span className="wrap-anywhere font-mono text-xs">{uri}</span>}
      {state !== 'RESOLVED' && (
        <Badge tone={state === 'UNKNOWN' ? 'neutral' : 'error'} title={problem ?? undefined}>
          {FAULTS[state]}
        </Badge>
      )}
    </span>
  );
}
