import type { ReactNode } from 'react';
import type { BackendPodsFieldsFragment, TraceOutcome } from '@/client/generated/graphql';
import { Badge, Status } from '@/components/ui/badge';
import type { Tone } from '@/components/ui/tone';

const OUTCOMES: Readonly<Record<TraceOutcome, readonly [Tone, string]>> = {
  FORWARD: ['ok', 'Forwarded'],
  REDIRECT: ['accent', 'Redirected'],
  RESPOND: ['warning', 'Answered by the proxy'],
  NO_ROUTE: ['error', 'No route'],
  UNKNOWN: ['warning', 'Unknown'],
};

export function OutcomeBadge({ outcome }: { outcome: TraceOutcome }): ReactNode {
  const [tone, word] = OUTCOMES[outcome];
  return <Badge tone={tone}>{word}</Badge>;
}

export function formatPercent(percent: number): string {
  return `${Number(percent.toFixed(2))}%`;
}

export function ReadyPods({ pods }: { pods: BackendPodsFieldsFragment | null | undefined }): ReactNode {
  if (!pods) return null;
  const { ready, total, names, scalesToZero } = pods;
  if (total === 0)
    return <Status tone={scalesToZero ? 'neutral' : 'error'}>{scalesToZero ? 'Scaled to zero' : 'No pods'}</Status>;
  const someMissing = ready > 0 ? 'warning' : 'error';
  return (
    <Status tone={ready === total ? 'ok' : someMissing} title={names.join('\n')}>
      {`${ready}/${total} ready`}
    </Status>
  );
}
