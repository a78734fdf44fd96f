'use client';

import { Waypoints } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { graphql } from '@/client/generated';
import type { CallerFieldsFragment, TraceFieldsFragment } from '@/client/generated/graphql';
import { hrefWith } from '@/client/refs';
import { useViewQuery } from '@/client/use-query';
import { SourceGaps } from '@/components/gaps/source-gaps';
import { Journey } from '@/components/journey/journey';
import { Button } from '@/components/ui/button';
import { OriginLink } from '@/components/ui/object-link';
import { Card, Page } from '@/components/ui/page';
import { Answer, Empty } from '@/components/ui/states';
import { CopyButton } from '@/components/ui/take-away';
import { AuthorizationRemedy } from './authorization-remedy';
import { CallerGroups } from './caller-groups';
import { Assumptions, ForwardedRequest, Shares } from './endings';
import { formatPercent } from './outcome';
import { TraceQuery } from './query';
import { hasHalfACaller, hasHalfAToken, lacksUrl, paramsOf, type RequestForm, requestOf } from './request';
import { RequestFields } from './request-fields';
import { SaveAsTest } from './save-as-test';
import { SharingNote } from './sharing-note';
import { StepRules, stepKey, stepTitle } from './step';
import { TraceSummary } from './summary';
import { useRequestForm } from './use-request-form';
import { type SharedRequest, useSharedRequest } from './use-shared-request';

const HostNamesQuery = graphql(`
  query RouteHostNames($view: ViewInput!, $text: String) {
    state(view: $view) { routeHosts(filter: { text: $text }, first: 20) { items { host } } }
  }
`);

export function TracePage(): ReactNode {
  const { form, change, publish } = useRequestForm();
  const isBlank = lacksUrl(form);
  const pause = isBlank || hasHalfACaller(form) || hasHalfAToken(form);
  const result = useViewQuery(TraceQuery, { request: requestOf(form) }, { pause });
  const shared = useSharedRequest(form, result.data?.state.trace);
  const sharedText = JSON.stringify(shared.form);
  useEffect(() => publish(JSON.parse(sharedText)), [publish, sharedText]);
  const typedHost = /^(?:\w+:\/\/)?([\w.${}-]*)/.exec(form.url)?.[1];
  const hosts = useViewQuery(HostNamesQuery, { text: typedHost }).data?.state.routeHosts.items ?? [];
  const suggestions = hosts.filter(({ host }) => !host.startsWith('*')).map(({ host }) => `http://${host}/`);
  return (
    <Page title="Trace" description="Where a request would go, and why. No traffic is sent.">
      <Card>
        <RequestFields form={form} onChange={change} suggestions={suggestions} />
      </Card>
      {isBlank && (
        <Card>
          <Empty
            icon={Waypoints}
            title="Type a URL, or paste a curl line"
            action={suggestions.slice(0, 2).map((url) => (
              <Button key={url} small onClick={() => change({ ...form, url })}>
                {url}
              </Button>
            ))}
          >
            The answer follows each keystroke, and includes your draft.
          </Empty>
        </Card>
      )}
      {!pause && (
        <Answer of={result}>
          {({ state }) => (
            <>
              <SourceGaps gaps={state.sourceGaps} />
              <TraceView trace={state.trace} form={form} shared={shared} onChange={change} />
            </>
          )}
        </Answer>
      )}
      {result.data && <Journey trace={result.data.state.trace} />}
    </Page>
  );
}

function forwardedTitle({ backends, outcome, delivery }: TraceFieldsFragment): string {
  const isSure = outcome === 'FORWARD' && delivery?.status !== 'BLOCKED';
  return `${backends.length > 1 ? 'The first backend' : 'The backend'} ${isSure ? 'receives' : 'would receive'}`;
}

interface TraceViewProps {
  readonly trace: TraceFieldsFragment & { callers: readonly CallerFieldsFragment[] };
  readonly form: RequestForm;
  readonly shared: SharedRequest;
  readonly onChange: (form: RequestForm) => void;
}

function TraceView({ trace, form, shared, onChange }: TraceViewProps): ReactNode {
  return (
    <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,2fr)_minmax(0,3fr)]">
      <div className="flex flex-col gap-4">
        <Card
          title="Outcome"
          actions={
            <CopyButton label="Copy link" text={window.location.origin + hrefWith('/trace/', paramsOf(shared.form))} />
          }
        >
          <div className="flex flex-col gap-3">
            <CallerGroups callers={trace.callers} onChoose={(from) => onChange({ ...form, from })} />
            <TraceSummary trace={trace} offersFixes />
            <AuthorizationRemedy trace={trace} />
            <Shares trace={trace} />
            <SaveAsTest trace={trace} test={shared.test} />
            <SharingNote shared={shared} />
          </div>
        </Card>
        {trace.assumptions.length > 0 && (
          <Card title="Assumed">
            <Assumptions assumptions={trace.assumptions} />
            {trace.alternatives.length > 0 && (
              <div className="mt-3 flex flex-wrap gap-2">
                {trace.alternatives.map(({ gateway, label }) => (
                  <Button key={gateway} small onClick={() => onChange({ ...form, gateway })}>
                    {`Trace through ${label}`}
                  </Button>
                ))}
              </div>
            )}
          </Card>
        )}
      </div>
      <div className="flex flex-col gap-4">
        {trace.steps.map((step, index) => (
          <Card
            key={stepKey(step, index)}
            flush
            title={stepTitle(step)}
            description={step.percent < 100 && `${formatPercent(step.percent)} of requests`}
          >
            <div className="flex flex-col gap-0.5 border-b px-4 py-2.5">
              <p className="wrap-anywhere">
                <span className="font-mono text-xs">{step.host + step.path}</span>
                <span className="text-muted">
                  {` on ${step.scheme.toUpperCase()} port ${step.port}${step.virtualHost.startsWith('*') ? `, served as ${step.virtualHost}` : ''}`}
                </span>
              </p>
              {step.listener && <OriginLink origin={step.listener} />}
            </div>
            <StepRules step={step} />
          </Card>
        ))}
        {trace.forwarded && (
          <Card title={forwardedTitle(trace)}>
            <ForwardedRequest forwarded={trace.forwarded} url={trace.request.url} />
          </Card>
        )}
      </div>
    </div>
  );
}
