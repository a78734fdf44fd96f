import type { ReactNode } from 'react';
import type { EventSourceFieldsFragment } from '@/client/generated/graphql';
import { refName } from '@/client/refs';
import { keyOfRef } from '@/common/object';
import { counted } from '@/common/text';
import { Status } from '@/components/ui/badge';
import { Card } from '@/components/ui/page';
import { Notice } from '@/components/ui/states';
import { Table } from '@/components/ui/table';
import { Facts, Name, TextLink } from '@/components/ui/text';
import type { Tone } from '@/components/ui/tone';
import { workloadsHref } from '@/components/workloads/view';
import { NextRuns } from './next-runs';
import { Destination, Readiness } from './parts';

const CONDITION_TONES: Readonly<Record<string, Tone>> = { True: 'ok', False: 'error' };
const PODS_NAMED = 5;

export function ConditionsCard({ status }: Pick<EventSourceFieldsFragment, 'status'>): ReactNode {
  return (
    <Card flush title="Conditions" actions={<Readiness status={status} />}>
      <div className="flex flex-col gap-2 px-4 pt-3 empty:hidden">
        {status.explanation && (
          <Notice tone={status.readiness === 'NOT_READY' ? 'error' : 'warning'}>{status.explanation}</Notice>
        )}
        {status.isBehind && <Notice>Its controller has not yet seen the latest change.</Notice>}
      </div>
      <Table
        label="Conditions"
        rows={status.conditions}
        keyOf={({ type }) => type}
        empty={<p className="p-4 text-muted">No controller has reported on it. A manifest or a draft has no status.</p>}
        columns={[
          { title: 'Condition', cell: ({ type }) => type },
          {
            title: 'Status',
            cell: (condition) => <Status tone={CONDITION_TONES[condition.status]}>{condition.status}</Status>,
          },
          { title: 'When true', cell: ({ meaning }) => meaning, className: 'text-muted' },
          { title: 'Reason', cell: ({ reason, message }) => <span title={message ?? undefined}>{reason}</span> },
        ]}
      />
    </Card>
  );
}

export function DeliveryCard({ source }: { source: EventSourceFieldsFragment }): ReactNode {
  const { sink, reportedSinkUri, adapter, emissions, schedule } = source;
  const mono = (text: string): ReactNode => (
    <p key={text} className="font-mono text-xs leading-5">
      {text}
    </p>
  );
  return (
    <Card title="Delivery">
      <Facts
        facts={[
          ['Sink', <Destination key="sink" to={sink} />],
          ['Resolves to', sink.ref && sink.uri && mono(sink.uri)],
          ['Reported sink', reportedSinkUri && reportedSinkUri !== sink.uri && mono(reportedSinkUri)],
          ['Sends', emissions.map(({ label }) => mono(label))],
          ['Next runs', schedule && <NextRuns schedule={schedule} />],
          ['Adapter', <Adapter key="adapter" adapter={adapter} />],
        ]}
      />
    </Card>
  );
}

function Adapter({ adapter: { workloads, pods, explanation } }: Pick<EventSourceFieldsFragment, 'adapter'>): ReactNode {
  return (
    <>
      {workloads.map((workload) => (
        <p key={keyOfRef(workload)}>
          <span className="text-muted">{workload.kindLabel}</span>{' '}
          <TextLink href={workloadsHref(workload)}>{refName(workload)}</TextLink>
        </p>
      ))}
      {pods.slice(0, PODS_NAMED).map((pod) => (
        <p key={pod.name} className="flex gap-1">
          <span className="text-muted">Pod</span>
          <TextLink href={workloadsHref(pod)} className="flex min-w-0">
            <Name>{pod.name}</Name>
          </TextLink>
        </p>
      ))}
      <p className="text-muted">
        {workloads.length > 0 && (pods.length === 0 || pods.length > PODS_NAMED) && `${counted(pods.length, 'pod')}. `}
        {explanation}
      </p>
    </>
  );
}
