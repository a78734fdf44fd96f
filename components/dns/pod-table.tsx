import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { DnsPodRowFragment, DnsUsageFieldsFragment, RefFieldsFragment } from '@/client/generated/graphql';
import { useViewQuery } from '@/client/use-query';
import { keyOfRef } from '@/common/object';
import { counted } from '@/common/text';
import { SEVERITY_TONE } from '@/components/findings/finding-list';
import { Status } from '@/components/ui/badge';
import { Answer, CoverageNotice, Empty } from '@/components/ui/states';
import { type Column, Pager, Table, usePaging } from '@/components/ui/table';
import { Name, TextLink } from '@/components/ui/text';
import { podDnsHref } from './links';
import { Meter } from './meters';

graphql(`
  fragment DnsPodRow on DnsPod {
    object { ref { ...RefFields } }
    settings { policy hostNetwork }
    kubelet { limits }
    usage { ...DnsUsageFields }
    findings(folded: true) { severity type { title } }
  }
`);

const PodsQuery = graphql(`
  query DnsPods($view: ViewInput!, $namespace: String, $search: String, $first: Int!, $after: String) {
    state(view: $view) {
      coverage(kind: "Deployment.apps", namespace: $namespace)
      dnsPods(namespace: $namespace, search: $search, problemsFirst: true, first: $first, after: $after) {
        totalCount nextCursor items { ...DnsPodRow }
      }
    }
  }
`);

export function PodLink({ pod }: { pod: RefFieldsFragment }): ReactNode {
  return (
    <TextLink href={podDnsHref(pod)} className="flex max-w-72 whitespace-nowrap">
      <Name>{pod.name}</Name>
    </TextLink>
  );
}

const meterColumn = (title: string, which: 'searches' | 'characters'): Column<DnsPodRowFragment> => ({
  title,
  className: 'w-28',
  cell: (pod) => {
    const usage = usageInForce(pod);
    return usage && <Meter label={title} meter={usage[which]} />;
  },
});

const COLUMNS: readonly Column<DnsPodRowFragment>[] = [
  { title: 'Name', cell: ({ object }) => <PodLink pod={object.ref} /> },
  { title: 'Kind', cell: ({ object }) => object.ref.kindLabel, className: 'whitespace-nowrap text-muted' },
  { title: 'Namespace', cell: ({ object }) => object.ref.namespace, className: 'whitespace-nowrap' },
  {
    title: 'Policy',
    cell: ({ settings }) => `${settings.policy ?? 'ClusterFirst'}${settings.hostNetwork ? ', host network' : ''}`,
  },
  meterColumn('Search domains', 'searches'),
  meterColumn('Characters', 'characters'),
  { title: 'Findings', cell: (pod) => <Gravest findings={pod.findings} /> },
];

export function PodTable({ namespace, search }: { namespace: string; search: string }): ReactNode {
  const paging = usePaging([namespace, search]);
  const result = useViewQuery(PodsQuery, { namespace: namespace || null, search, ...paging.variables });
  return (
    <Answer of={result}>
      {({ state: { dnsPods, coverage } }) => (
        <>
          <div className="p-3 empty:hidden">
            <CoverageNotice what="Workloads" coverage={coverage} />
          </div>
          <Table
            label="Pods and pod templates"
            columns={COLUMNS}
            rows={dnsPods.items}
            keyOf={({ object }) => keyOfRef(object.ref)}
            empty={<Empty title={namespace || search ? 'Nothing matches these filters' : 'No pods or workloads'} />}
          />
          <Pager paging={paging} page={dnsPods} />
        </>
      )}
    </Answer>
  );
}

function usageInForce({ usage, kubelet }: DnsPodRowFragment): DnsUsageFieldsFragment | undefined {
  return usage.find(({ limits }) => limits === kubelet.limits);
}

function Gravest({ findings }: Pick<DnsPodRowFragment, 'findings'>): ReactNode {
  const [gravest] = ['ERROR', 'WARNING', 'INFO'].flatMap((level) =>
    findings.filter(({ severity }) => severity === level),
  );
  if (!gravest) return null;
  return (
    <Status tone={SEVERITY_TONE[gravest.severity]} title={counted(findings.length, 'finding')}>
      <span className="whitespace-normal">{gravest.type.title}</span>
      {findings.length > 1 && <span className="text-muted">{`+${findings.length - 1}`}</span>}
    </Status>
  );
}
