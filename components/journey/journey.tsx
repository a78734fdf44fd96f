import { Boxes, DoorOpen, Globe, Layers, type LucideIcon, Network, Reply, Route, Router, Server } from 'lucide-react';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { JourneyFieldsFragment, JourneyStage, TraceFieldsFragment } from '@/client/generated/graphql';
import { hrefWith, objectHref } from '@/client/refs';
import { useViewQuery } from '@/client/use-query';
import { Graph, type GraphCard, type GraphLink } from '@/components/graph/graph';
import { formOf, requestOf } from '@/components/trace/request';
import { Card } from '@/components/ui/page';
import { Answer, Notice } from '@/components/ui/states';
import { Sentence } from '@/components/ui/text';
import { HEALTH_TONE } from '@/components/workloads/links';
import { workloadsHref } from '@/components/workloads/view';

graphql(`
  fragment JourneyFields on Journey {
    stops { id stage kind name detail absent path status { ...WorkloadStatusFields } object { ...RefFields } }
    legs { from to state reason percent }
    firstBreak { from to reason }
  }
`);

const JourneyQuery = graphql(`
  query RequestJourney($view: ViewInput!, $request: TraceRequestInput!) {
    state(view: $view) { journey(request: $request) { ...JourneyFields } }
  }
`);

const STAGE_ICON: Readonly<Record<JourneyStage, LucideIcon>> = {
  CLIENT: Globe,
  PEER: Router,
  SPEAKER: Server,
  GATEWAY: DoorOpen,
  RULE: Route,
  SERVICE: Network,
  WORKLOAD: Layers,
  PODS: Boxes,
  ANSWER: Reply,
};

/** A request's whole way, from the BGP peers to the pods, with the first broken link marked. */
export function Journey({ trace }: { trace: TraceFieldsFragment }): ReactNode {
  const router = useRouter();
  const result = useViewQuery(JourneyQuery, { request: requestOf(formOf(trace.request)) });
  return (
    <Card flush title="Journey">
      <Answer of={result}>
        {({ state: { journey } }) => (
          <>
            <Verdict journey={journey} trace={trace} />
            <Graph
              label="The journey of the request"
              cards={cardsOf(journey)}
              links={linksOf(journey)}
              onSelect={(id) => {
                const href = hrefOf(journey.stops.find((stop) => stop.id === id));
                if (href) router.push(href);
              }}
            />
          </>
        )}
      </Answer>
    </Card>
  );
}

function Verdict({ journey, trace }: { journey: JourneyFieldsFragment; trace: TraceFieldsFragment }): ReactNode {
  const { legs, firstBreak } = journey;
  // Guards and policies are no stops on the way, so only the trace knows of them.
  const doubt = legs.find(({ state }) => state === 'UNKNOWN')?.reason ?? trace.delivery?.reasons[0]?.message;
  const reason = firstBreak?.reason ?? doubt;
  if (!reason) return null;
  const [breakTone, breakTitle] =
    trace.outcome === 'UNKNOWN'
      ? (['warning', 'First link that looks broken'] as const)
      : (['error', 'First broken link'] as const);
  return (
    <div className="bg-canvas px-4 pt-3">
      <Notice tone={firstBreak ? breakTone : 'neutral'} title={firstBreak ? breakTitle : 'Not known to the end'}>
        <Sentence>{reason}</Sentence>
      </Notice>
    </div>
  );
}

function cardsOf({ stops, legs }: JourneyFieldsFragment): GraphCard[] {
  const broken = new Set(legs.flatMap(({ from, to, state }) => (state === 'BROKEN' ? [from, to] : [])));
  return stops.map(({ id, stage, kind, name, detail, status, absent }) => ({
    id,
    kind,
    name,
    detail,
    status: status?.text,
    tone: absent && broken.has(id) ? 'error' : HEALTH_TONE[status?.health ?? 'NEUTRAL'],
    icon: STAGE_ICON[stage],
    ghost: absent,
  }));
}

function linksOf({ legs, firstBreak }: JourneyFieldsFragment): GraphLink[] {
  return legs.map(({ from, to, state, reason, percent }) => {
    const share = percent && percent < 100 ? `${Number(percent.toFixed(1))}%` : undefined;
    const isFirstBreak = from === firstBreak?.from && to === firstBreak.to;
    return {
      from,
      to,
      title: reason,
      label: [isFirstBreak && 'breaks', share].filter(Boolean).join(' '),
      blocked: state === 'BROKEN',
      share: share ? percent : undefined,
      dashed: state !== 'OK',
    };
  });
}

function hrefOf(stop: JourneyFieldsFragment['stops'][number] | undefined): string | undefined {
  if (stop?.stage === 'PEER' || stop?.stage === 'SPEAKER') return hrefWith('/bgp/', { node: stop.object?.name });
  if (!stop?.object) return undefined;
  const isRouting = stop.stage === 'GATEWAY' || stop.stage === 'RULE';
  return isRouting ? objectHref(stop.object, stop.path ?? undefined) : workloadsHref(stop.object);
}
