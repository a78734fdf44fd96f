import { Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { VertexPanelFragment } from '@/client/generated/graphql';
import { objectHref } from '@/client/refs';
import { useViewQuery } from '@/client/use-query';
import { useUrlState } from '@/client/use-url-state';
import { DnsTab } from '@/components/dns/dns-tab';
import { CodeEditor } from '@/components/editor/code-editor';
import { ButtonLink } from '@/components/ui/button';
import { Card } from '@/components/ui/page';
import { Tabs } from '@/components/ui/tabs';
import { PreviewTab } from './preview-tab';
import { StatusTab } from './status-tab';
import { WireTab } from './wire-tab';

graphql(`
  fragment VertexPanel on WorkloadVertex { ...VertexName ...VertexDetails object { yaml } }
`);

const PanelQuery = graphql(`
  query VertexPanelData($view: ViewInput!, $id: ID!) { state(view: $view) { workloadVertex(id: $id) { ...VertexPanel } } }
`);

interface Tab {
  readonly value: string;
  readonly label: string;
  readonly content: ReactNode;
}

/** The graph beside it says when the vertex is loading, missing or refused. */
export function SidePanel({ id }: { id: string }): ReactNode {
  const vertex = useViewQuery(PanelQuery, { id }).data?.state.workloadVertex;
  const [wanted, setTab] = useUrlState('panel', 'status');
  if (!vertex) return null;
  const tabs = tabsFor(vertex);
  const tab = tabs.find(({ value }) => value === wanted) ?? tabs[0];
  const edit = vertex.presence === 'PRESENT' && (
    <ButtonLink small icon={Pencil} href={objectHref(vertex.ref)}>
      Edit
    </ButtonLink>
  );
  return (
    <Card
      flush
      title={vertex.ref.name}
      description={vertex.ref.kindLabel}
      actions={edit}
      className="max-lg:order-first"
    >
      <Tabs label="Details" value={tab?.value ?? ''} onChange={setTab} tabs={tabs}>
        <div key={vertex.id}>{tab?.content}</div>
      </Tabs>
    </Card>
  );
}

function tabsFor(vertex: VertexPanelFragment): Tab[] {
  const { id, role, object, presence } = vertex;
  const canBeWired = (role === 'WORKLOAD' || role === 'COMPONENT' || role === 'REVISION') && presence !== 'MISSING';
  const hasPodSpec = presence === 'PRESENT' && (role === 'POD' || (role === 'WORKLOAD' && !!vertex.templateLabels));
  return [
    { value: 'status', label: 'Status', content: <StatusTab vertex={vertex} /> },
    canBeWired && { value: 'wire', label: 'Wire up', content: <WireTab id={id} /> },
    role === 'APPLICATION' && object && { value: 'preview', label: 'Preview', content: <PreviewTab id={id} /> },
    hasPodSpec && { value: 'dns', label: 'DNS', content: <DnsTab object={vertex.ref} /> },
    object && {
      value: 'yaml',
      label: 'YAML',
      content: (
        <div className="h-[max(20rem,calc(100dvh-21rem))]">
          <CodeEditor label="Object YAML" value={object.yaml} />
        </div>
      ),
    },
  ].filter((tab) => !!tab);
}
