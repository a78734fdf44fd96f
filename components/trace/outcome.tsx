import type { ReactNode } from 'react';
import type { BackendPodsFieldsFragment } from '@/client/generated/graphql';
import { Status } from '@/components/ui/badge';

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
