import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { DnsSupport, DnsVerdictFieldsFragment } from '@/client/generated/graphql';
import { objectHref } from '@/client/refs';
import { useViewQuery } from '@/client/use-query';
import { keyOfRef } from '@/common/object';
import { counted } from '@/common/text';
import { SourceGaps } from '@/components/gaps/source-gaps';
import { Status } from '@/components/ui/badge';
import { Answer, Empty } from '@/components/ui/states';
import { Pager, Table, usePaging } from '@/components/ui/table';
import { TextLink } from '@/components/ui/text';
import type { Tone } from '@/components/ui/tone';
import { Meter } from './meters';
import { PodLink } from './pod-table';

graphql(`
  fragment DnsVerdictFields on DnsVersionVerdict { version support reason }
`);

const DependentsQuery = graphql(`
  query DnsDependents($view: ViewInput!, $first: Int!, $after: String) {
    state(view: $view) {
      dnsAudit {
        analysisGaps { ...GapFields }
        dependents(first: $first, after: $after) {
          totalCount nextCursor
          items { object { ...RefFields } legacy { ...DnsUsageFields } refusedByLegacyApi podCount }
        }
      }
    }
  }
`);

const NodesQuery = graphql(`
  query DnsAuditedNodes($view: ViewInput!, $first: Int!, $after: String) {
    state(view: $view) {
      dnsAudit {
        nodeCount
        nodes(first: $first, after: $after) {
          totalCount nextCursor
          items { node { ...RefFields } runtime { ...DnsVerdictFields } kubelet { ...DnsVerdictFields } pods { ...RefFields } }
        }
      }
    }
  }
`);

const SUPPORT: Readonly<Record<DnsSupport, readonly [string, Tone]>> = {
  SUPPORTED: ['Can', 'ok'],
  UNSUPPORTED: ['Cannot', 'error'],
  UNKNOWN: ['Unknown', 'warning'],
};

const PODS_NAMED = 3;

export function Audit(): ReactNode {
  return (
    <>
      <h2 className="px-4 pt-4 font-semibold">What depends on the expanded limits</h2>
      <Dependents />
      <h2 className="border-t px-4 pt-4 font-semibold">Nodes that cannot serve them, or may not</h2>
      <Nodes />
    </>
  );
}

function Dependents(): ReactNode {
  const paging = usePaging(undefined);
  return (
    <Answer of={useViewQuery(DependentsQuery, paging.variables)}>
      {({ state: { dnsAudit } }) => (
        <>
          {dnsAudit.analysisGaps.length > 0 && (
            <div className="px-4 py-2">
              <SourceGaps isOpen gaps={dnsAudit.analysisGaps} />
            </div>
          )}
          <Table
            label="What depends on the expanded limits"
            rows={dnsAudit.dependents.items}
            keyOf={({ object }) => keyOfRef(object)}
            empty={<Empty icon={CircleCheck} title="Every search list here fits the legacy limits" />}
            columns={[
              { title: 'Name', cell: ({ object }) => <PodLink pod={object} /> },
              { title: 'Kind', cell: ({ object }) => object.kindLabel, className: 'text-muted' },
              { title: 'Namespace', cell: ({ object }) => object.namespace },
              {
                title: 'Search domains',
                cell: ({ legacy }) => <Meter label="Search domains" meter={legacy.searches} isInForce={false} />,
              },
              {
                title: 'Characters',
                cell: ({ legacy }) => <Meter label="Characters" meter={legacy.characters} isInForce={false} />,
              },
              {
                title: 'Under the legacy limits',
                cell: ({ legacy, refusedByLegacyApi }) =>
                  refusedByLegacyApi ? 'The API server refuses it' : `Loses ${counted(legacy.lost.length, 'domain')}`,
              },
              { title: 'Pods', cell: ({ podCount }) => podCount, className: 'text-right tabular-nums' },
            ]}
          />
          <Pager paging={paging} page={dnsAudit.dependents} />
        </>
      )}
    </Answer>
  );
}

function Nodes(): ReactNode {
  const paging = usePaging(undefined);
  return (
    <Answer of={useViewQuery(NodesQuery, paging.variables)}>
      {({ state: { dnsAudit } }) => (
        <>
          <Table
            label="Nodes that cannot serve the expanded limits"
            rows={dnsAudit.nodes.items}
            keyOf={({ node }) => node.name}
            empty={
              dnsAudit.nodeCount > 0 ? (
                <Empty icon={CircleCheck} title={`Every node can: ${counted(dnsAudit.nodeCount, 'node')} checked`} />
              ) : (
                <Empty title="There are no Nodes in this view" />
              )
            }
            columns={[
              { title: 'Node', cell: ({ node }) => <TextLink href={objectHref(node)}>{node.name}</TextLink> },
              { title: 'Runtime', cell: ({ runtime }) => <Verdict verdict={runtime} /> },
              { title: 'Kubelet', cell: ({ kubelet }) => <Verdict verdict={kubelet} /> },
              {
                title: 'Pods that depend on them',
                cell: ({ pods }) => (
                  <>
                    {pods.slice(0, PODS_NAMED).map((pod) => (
                      <PodLink key={keyOfRef(pod)} pod={pod} />
                    ))}
                    {pods.length > PODS_NAMED && `and ${pods.length - PODS_NAMED} more`}
                    {pods.length === 0 && <span className="text-muted">None</span>}
                  </>
                ),
              },
            ]}
          />
          <Pager paging={paging} page={dnsAudit.nodes} />
        </>
      )}
    </Answer>
  );
}

function Verdict({ verdict: { version, support, reason } }: { verdict: DnsVerdictFieldsFragment }): ReactNode {
  return (
    <>
      <Status tone={SUPPORT[support][1]}>
        {SUPPORT[support][0]} <span className="font-mono text-xs">{version}</span>
      </Status>
      {support !== 'SUPPORTED' && <p className="max-w-sm text-muted text-xs">{reason}</p>}
    </>
  );
}
