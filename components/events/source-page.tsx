'use client';

import { FileCode, Pencil, Route } from 'lucide-react';
import { useSearchParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { EventSourceFieldsFragment } from '@/client/generated/graphql';
import { objectHref, plainRef, type Ref, refFromParams, refName } from '@/client/refs';
import { useViewQuery } from '@/client/use-query';
import { keyOfRef } from '@/common/object';
import { FindingList } from '@/components/findings/finding-list';
import { ButtonLink } from '@/components/ui/button';
import { Card, Page } from '@/components/ui/page';
import { Answer, Empty } from '@/components/ui/states';
import { EVENTS_PAGE, eventTraceHref, formHref } from './links';
import { ConfinementCard, ExposureCard, RightsCard } from './safety';
import { ConditionsCard, DeliveryCard } from './source-status';

graphql(`
  fragment EventSourceFields on EventSource {
    status { readiness explanation isBehind conditions { type status reason message meaning } failing { type } }
    sink { ...EventDestinationFields }
    reportedSinkUri
    adapter { type explanation workloads { ...RefFields } pods { ...RefFields } }
    emissions { label }
    schedule { timezone nextRuns }
    rights { assessment summary accounts { ...EventAccountFields } }
    confinement { assessment summary violations { standard text origin { ...OriginFields } } }
    exposure { assessment summary destinations { ...EventDestinationFields } }
    findings { ...FindingFields }
  }
`);

const SourceQuery = graphql(`
  query EventSource($view: ViewInput!, $ref: ObjectRefInput!) {
    state(view: $view) { eventSource(ref: $ref) { ...EventSourceFields } }
  }
`);

export function SourcePage(): ReactNode {
  const ref = refFromParams(useSearchParams());
  if (ref) return <Source key={keyOfRef(ref)} source={ref} />;
  return (
    <Page title="Event source" parent={EVENTS_PAGE}>
      <Empty title="This address names no source" />
    </Page>
  );
}

function Source({ source }: { source: Ref }): ReactNode {
  const result = useViewQuery(SourceQuery, { ref: plainRef(source) });
  const actions = (
    <>
      <ButtonLink icon={Route} href={eventTraceHref(source)}>
        Trace its events
      </ButtonLink>
      <ButtonLink icon={FileCode} href={objectHref(source)}>
        YAML
      </ButtonLink>
      <ButtonLink icon={Pencil} href={formHref(source)}>
        Edit
      </ButtonLink>
    </>
  );
  return (
    <Page
      title={`${source.kind} ${refName(source)}`}
      parent={EVENTS_PAGE}
      actions={result.data?.state.eventSource && actions}
    >
      <Answer of={result}>
        {({ state: { eventSource } }) =>
          eventSource ? (
            <Details source={eventSource} />
          ) : (
            <Empty title="Not in this view">It does not exist, or may not be read.</Empty>
          )
        }
      </Answer>
    </Page>
  );
}

function Details({ source }: { source: EventSourceFieldsFragment }): ReactNode {
  return (
    <div className="grid items-start gap-4 lg:grid-cols-2">
      <div className="flex min-w-0 flex-col gap-4">
        <ConditionsCard status={source.status} />
        <DeliveryCard source={source} />
        {source.findings.length > 0 && (
          <Card flush title="Findings">
            <FindingList findings={source.findings} />
          </Card>
        )}
      </div>
      <div className="flex min-w-0 flex-col gap-4">
        <RightsCard rights={source.rights} />
        <ConfinementCard confinement={source.confinement} />
        <ExposureCard exposure={source.exposure} />
      </div>
    </div>
  );
}
