import { Shield } from 'lucide-react';
import type { ReactNode } from 'react';
import type {
  PortProtocol,
  ReachQuery as ReachAnswer,
  ReachSideFieldsFragment,
  ReachVerdict,
} from '@/client/generated/graphql';
import { useViewQuery } from '@/client/use-query';
import { useUrlChoice, useUrlState } from '@/client/use-url-state';
import { readEndpoint } from '@/common/endpoint';
import { FixOffer } from '@/components/findings/finding-list';
import { Badge } from '@/components/ui/badge';
import { EndpointField } from '@/components/ui/endpoint-field';
import { type Choice, Input, Labelled, Select } from '@/components/ui/fields';
import { OriginLink } from '@/components/ui/object-link';
import { Answer, Empty, Notice } from '@/components/ui/states';
import type { Tone } from '@/components/ui/tone';
import { ReachQuery } from './question';

const PROTOCOLS = (['TCP', 'UDP', 'SCTP'] as const).map((value): Choice<PortProtocol> => ({ value, label: value }));

const VERDICTS: Readonly<Record<ReachVerdict, readonly [Tone, string]>> = {
  ALLOWED: ['ok', 'Allowed'],
  DENIED: ['error', 'Denied'],
  UNKNOWN: ['warning', 'Not known'],
};

export function Pair(): ReactNode {
  const [fromText, setFrom] = useUrlState('from');
  const [toText, setTo] = useUrlState('to');
  const [portText, setPort] = useUrlState('port');
  const [protocol, setProtocol] = useUrlChoice('protocol', PROTOCOLS, 'TCP');
  const [from, to] = [readEndpoint(fromText.trim()), readEndpoint(toText.trim())];
  const port = /^\d{1,9}$/.test(portText.trim()) ? Number(portText) : undefined;
  const isAsked = !!from && !!to && port !== undefined;
  const answer = useViewQuery(
    ReachQuery,
    { from: from ?? {}, to: to ?? {}, port: port ?? 0, protocol },
    { pause: !isAsked },
  );
  return (
    <div className="flex flex-col gap-4 p-4">
      <div className="flex flex-wrap items-start gap-3">
        <EndpointField
          label="From"
          className="min-w-56 flex-1"
          placeholder="A pod, workload or address"
          value={fromText}
          onChange={setFrom}
        />
        <EndpointField
          label="To"
          className="min-w-56 flex-1"
          placeholder="A pod, workload, Service or address"
          takesServices
          value={toText}
          onChange={setTo}
        />
        <Labelled label="Port" className="w-24" hint={portText !== '' && port === undefined && 'Type a number.'}>
          <Input mono inputMode="numeric" placeholder="8080" value={portText} onChange={setPort} />
        </Labelled>
        <Labelled label="Protocol" className="w-24">
          <Select value={protocol} onChange={setProtocol} choices={PROTOCOLS} />
        </Labelled>
      </div>
      {isAsked ? (
        <Answer of={answer}>{({ state }) => <Explanation reach={state.reach} />}</Answer>
      ) : (
        <Empty icon={Shield} title="May one connect to the other?">
          Name both ends and a port. The answer shows the rule that decides at each end.
        </Empty>
      )}
    </div>
  );
}

function Explanation({ reach }: { reach: ReachAnswer['state']['reach'] }): ReactNode {
  const { verdict, summary, pairs, fix, advice, assumptions } = reach;
  return (
    <section aria-label="Answer" className="flex flex-col gap-4">
      <Notice tone={VERDICTS[verdict][0]} title={summary}>
        {advice}
      </Notice>
      {fix && <FixOffer fix={fix} />}
      {pairs.map(({ from, to, port, egress, ingress }) => (
        <div key={`${from} ${to} ${port}`} className="grid gap-3 lg:grid-cols-2">
          <Side title={`Out of ${from}`} side={egress} />
          <Side title={`Into ${to}, on ${port}`} side={ingress} />
        </div>
      ))}
      <p className="text-muted text-xs">{`Assumed: ${assumptions.join(' ')}`}</p>
    </section>
  );
}

function Side({ title, side }: { title: string; side: ReachSideFieldsFragment }): ReactNode {
  const [tone, word] = VERDICTS[side.verdict];
  return (
    <section aria-label={title} className="flex min-w-0 flex-col gap-2 rounded-lg border p-3">
      <div className="flex items-start justify-between gap-2">
        <h2 className="wrap-anywhere font-semibold">{title}</h2>
        <Badge tone={tone}>{word}</Badge>
      </div>
      <p className="wrap-anywhere">{side.reason}</p>
      {side.origin && <OriginLink origin={side.origin} />}
      {side.nearMisses.map(({ message, origin }) => (
        <div key={message} className="flex flex-col gap-1 border-t pt-2">
          <p className="wrap-anywhere">
            <span className="font-medium">Near miss: </span>
            {message}
          </p>
          <OriginLink origin={origin} />
        </div>
      ))}
    </section>
  );
}
