import { Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import { draft } from '@/client/draft';
import { graphql } from '@/client/generated';
import type { VertexDetailsFragment, WorkloadCategory, WorkloadRole } from '@/client/generated/graphql';
import { plainRef } from '@/client/refs';
import { useViewQuery } from '@/client/use-query';
import { counted } from '@/common/text';
import { FindingList } from '@/components/findings/finding-list';
import { FindingsQuery } from '@/components/findings/findings';
import { Status } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Facts } from '@/components/ui/text';
import { LabelLinks, SelectorLink, VertexLink, VertexStatus } from '../links';
import { NearMisses } from '../near-misses';
import { Line, Section } from './section';

graphql(`
  fragment VertexDetails on WorkloadVertex {
    ...VertexName role presence note selector templateLabels
    status { ...WorkloadStatusFields }
    object { labels conditions { type status reason message } }
    revisions { label podCount status { ...WorkloadStatusFields } }
    endpoints(first: 20) { totalCount items { address ready note pod { ...VertexName } } }
    nearMisses { ...NearMissFields fix { ...FixFields } }
    selectedByGaps { reason }
    selectedBy { selector effect by { ...VertexName } }
    incoming(first: 10) { totalCount items { reason problem other: from { ...VertexName } } }
    outgoing(first: 10, types: [OWNS, INCLUDES, MATCHES_TEMPLATE, RUNS_ON, SCALES, APPLIES_TO, ROUTES_TO]) {
      totalCount items { reason problem other: to { ...VertexName } }
    }
  }
`);

const LIST_OF_ROLE: Readonly<Partial<Record<WorkloadRole, WorkloadCategory>>> = {
  POD: 'PODS',
  SERVICE: 'SERVICES',
  APPLICATION: 'APPLICATIONS',
};

interface Props {
  readonly vertex: VertexDetailsFragment;
}

export function StatusTab({ vertex }: Props): ReactNode {
  return (
    <div className="divide-y">
      <Summary vertex={vertex} />
      <SelectedBy vertex={vertex} />
      <ServiceNearMisses vertex={vertex} />
      <VertexFindings vertex={vertex} />
      <Revisions vertex={vertex} />
      <Endpoints vertex={vertex} />
      <Links title="Linked from" page={vertex.incoming} />
      <Links title="Links to" page={vertex.outgoing} />
      <Conditions vertex={vertex} />
    </div>
  );
}

function Summary({ vertex: { role, ref, status, note, selector, templateLabels, object } }: Props): ReactNode {
  const labels = (of: unknown, list: WorkloadCategory): ReactNode =>
    Object.keys(of ?? {}).length > 0 && <LabelLinks labels={of} list={list} />;
  return (
    <div className="px-4 py-3">
      <Facts
        facts={[
          ['Status', status.text ? <VertexStatus key="status" status={status} /> : null],
          ['Note', note],
          ['Namespace', ref.namespace],
          [
            'Selector',
            selector && (
              <SelectorLink key="selector" list="PODS" namespace={ref.namespace}>
                {selector}
              </SelectorLink>
            ),
          ],
          ['Labels', labels(object?.labels, LIST_OF_ROLE[role] ?? 'WORKLOADS')],
          ['Pod labels', labels(templateLabels, 'WORKLOADS')],
        ]}
      />
    </div>
  );
}

function ServiceNearMisses({ vertex: { nearMisses, endpoints, outgoing } }: Props): ReactNode {
  if (nearMisses.length === 0 || endpoints.totalCount + outgoing.totalCount > 0) return null;
  return (
    <Section title="Near misses">
      <NearMisses
        misses={nearMisses}
        actionFor={({ fix }) =>
          fix && (
            <Button small icon={Wrench} onClick={() => draft.add(fix)}>
              {fix.title}
            </Button>
          )
        }
      />
    </Section>
  );
}

function VertexFindings({ vertex: { ref, nearMisses } }: Props): ReactNode {
  const result = useViewQuery(FindingsQuery, { filter: { object: plainRef(ref), folded: true }, first: 10 });
  // The near misses above say that, and more.
  const findings = result.data?.state.findings.items.filter(
    ({ code }) => code !== 'workload/service-selects-nothing' || nearMisses.length === 0,
  );
  return findings?.length ? <FindingList findings={findings} /> : null;
}

function Revisions({ vertex: { revisions, ref } }: Props): ReactNode {
  if (revisions.length === 0) return null;
  return (
    <Section title="Pods by revision">
      {revisions.map(({ label, podCount, status }) => (
        <Line key={label} aside={<VertexStatus status={status} />}>
          {label ? (
            <SelectorLink list="PODS" namespace={ref.namespace}>
              {label}
            </SelectorLink>
          ) : (
            counted(podCount, 'pod')
          )}
        </Line>
      ))}
    </Section>
  );
}

function Endpoints({ vertex: { endpoints } }: Props): ReactNode {
  if (endpoints.totalCount === 0) return null;
  return (
    <Section title="Endpoints" page={endpoints}>
      {endpoints.items.map(({ pod, address, ready, note }) => (
        <Line
          key={pod?.id ?? address}
          aside={<Status tone={ready && !note ? 'ok' : 'warning'}>{note ?? 'Ready'}</Status>}
        >
          {pod && <VertexLink id={pod.id}>{pod.ref.name}</VertexLink>}
          <span className="font-mono text-muted text-xs">{address}</span>
        </Line>
      ))}
    </Section>
  );
}

const SEARCHED =
  'Only Services, workloads, NetworkPolicies, disruption budgets, PodMonitors and Istio’s kinds are searched.';

function SelectedBy({ vertex: { selectedBy, selectedByGaps, role, ref } }: Props): ReactNode {
  if (role !== 'POD') return null;
  return (
    <Section title="Selected by">
      {selectedBy.length === 0 && <p className="text-muted">None was found.</p>}
      {selectedBy.map(({ by, selector, effect }) => (
        <div key={by.id}>
          <Line aside={<span className="text-muted text-xs">{effect}</span>}>
            <VertexLink id={by.id} kind={by.ref.kindLabel}>
              {by.ref.name}
            </VertexLink>
          </Line>
          {selector ? (
            <SelectorLink list="PODS" namespace={ref.namespace}>
              {selector}
            </SelectorLink>
          ) : (
            <span className="text-muted text-xs">It selects every pod.</span>
          )}
        </div>
      ))}
      <p className="text-muted text-xs">{[SEARCHED, ...selectedByGaps.map(({ reason }) => reason)].join(' ')}</p>
    </Section>
  );
}

function Links({ title, page }: { title: string; page: VertexDetailsFragment['incoming'] }): ReactNode {
  if (page.totalCount === 0) return null;
  return (
    <Section title={title} page={page}>
      {page.items.map(({ other, reason, problem }) => (
        <div key={`${other.id} ${reason}`}>
          <Line aside={problem && <Status tone="warning">{problem}</Status>}>
            <VertexLink id={other.id} kind={other.ref.kindLabel}>
              {other.ref.name}
            </VertexLink>
          </Line>
          <p className="wrap-anywhere text-muted text-xs">{reason}</p>
        </div>
      ))}
    </Section>
  );
}

function Conditions({ vertex: { object } }: Props): ReactNode {
  if (!object?.conditions.length) return null;
  return (
    <Section title="Conditions">
      <Facts
        facts={object.conditions.map(({ type, status, reason, message }) => [
          type,
          [status, message ?? reason].filter(Boolean).join(': '),
        ])}
      />
    </Section>
  );
}
