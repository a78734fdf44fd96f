import clsx from 'clsx';
import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { RefFieldsFragment, WorkloadEffectsFragment } from '@/client/generated/graphql';
import { refName } from '@/client/refs';
import { counted } from '@/common/text';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/page';
import { Table } from '@/components/ui/table';
import { TextLink } from '@/components/ui/text';
import { workloadsHref } from './view';

graphql(`
  fragment WorkloadEffects on Plan {
    pods {
      service { ...RefFields }
      gained { name byRollout }
      lost { name byRollout }
      templatesGained { ...RefFields }
      templatesLost { ...RefFields }
      podsBefore podsAfter leftEmpty analysisGaps { reason }
    }
  }
`);

type Move = WorkloadEffectsFragment['pods'][number];

const MAX_NAMES = 5;

export function WorkloadEffects({ plan: { pods } }: { plan: WorkloadEffectsFragment }): ReactNode {
  if (pods.length === 0) return null;
  return (
    <Card flush title="Pods gained and lost" description={counted(pods.length, 'Service')}>
      <Table
        label="Pods gained and lost"
        rows={pods}
        keyOf={({ service }) => refName(service)}
        columns={[
          {
            title: 'Service',
            cell: ({ service }) => <TextLink href={workloadsHref(service)}>{refName(service)}</TextLink>,
          },
          { title: 'Pods', cell: (move) => <Balance move={move} /> },
          { title: 'Gains', cell: (move) => <Moved sign="+" pods={move.gained} templates={move.templatesGained} /> },
          { title: 'Loses', cell: (move) => <Moved sign="−" pods={move.lost} templates={move.templatesLost} /> },
        ]}
      />
    </Card>
  );
}

function Balance({ move: { podsBefore, podsAfter, leftEmpty, analysisGaps } }: { move: Move }): ReactNode {
  return (
    <span className="flex items-baseline gap-2 whitespace-nowrap tabular-nums">
      {podsBefore + podsAfter > 0 && `${podsBefore} → ${podsAfter}`}
      {leftEmpty && <Badge tone="error">Left with no pods</Badge>}
      {analysisGaps.length > 0 && (
        <Badge tone="warning" title={analysisGaps.map(({ reason }) => reason).join(' ')}>
          Not all pods could be read
        </Badge>
      )}
    </span>
  );
}

interface MovedProps {
  readonly sign: '+' | '−';
  readonly pods: Move['gained'];
  readonly templates: readonly RefFieldsFragment[];
}

function Moved({ sign, pods, templates }: MovedProps): ReactNode {
  const lines = [
    ...pods.map(({ name, byRollout }) => ({ name, note: byRollout ? 'by rollout' : '' })),
    ...templates.map(({ kindLabel, name }) => ({ name: `${kindLabel} ${name}`, note: 'by its pod template' })),
  ];
  const items = lines.map(({ name, note }) => (
    <p key={name}>
      <span className={clsx('mr-1 font-mono', sign === '+' ? 'text-ok' : 'text-error')}>{sign}</span>
      {name} <span className="text-muted text-xs">{note}</span>
    </p>
  ));
  return (
    <>
      {items.slice(0, MAX_NAMES)}
      {items.length > MAX_NAMES && (
        <details>
          <summary className="w-fit text-muted">{`${items.length - MAX_NAMES} more`}</summary>
          {items.slice(MAX_NAMES)}
        </details>
      )}
    </>
  );
}
