import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { BgpNodeFieldsFragment } from '@/client/generated/graphql';
import { useViewQuery } from '@/client/use-query';
import { useUrlChoice } from '@/client/use-url-state';
import { counted } from '@/common/text';
import { SourceGaps } from '@/components/gaps/source-gaps';
import { Card, Page } from '@/components/ui/page';
import { Answer, Empty, Notice } from '@/components/ui/states';
import { Tabs } from '@/components/ui/tabs';
import { CopyButton, DownloadButton } from '@/components/ui/take-away';
import { FaultList } from '../faults';
import { BGP_PAGE, ConfigurationLinks, StateStatus } from '../parts';
import { Compare } from './compare';
import { ConfigView } from './config-view';
import { Labels } from './labels';
import { Peers } from './peers';
import { Reported } from './reported';

graphql(`
  fragment BgpNodeFields on BgpNode {
    name config isStandIn configurations { ...RefFields }
    group { state nodeCount analysisGaps { ...GapFields } faults(folded: true) { ...BgpFaultFields } }
    peers { ...BgpPeerFields bfdProfile advertised accepted }
    reported { conversion reload runningConfig }
  }
`);

const NodeQuery = graphql(`
  query BgpNode($view: ViewInput!, $name: String!) {
    state(view: $view) { bgp { node(name: $name) { ...BgpNodeFields } } }
  }
`);

const TABS = [
  { value: 'config', label: 'frr.conf' },
  { value: 'peers', label: 'Peers and prefixes' },
  { value: 'reported', label: 'Live state' },
  { value: 'compare', label: 'Compare' },
  { value: 'labels', label: 'Labels' },
];

export function NodePage({ name }: { name: string }): ReactNode {
  const result = useViewQuery(NodeQuery, { name });
  return (
    <Page fill title={name} parent={BGP_PAGE}>
      <Answer of={result}>{({ state }) => <NodeView node={state.bgp.node} />}</Answer>
    </Page>
  );
}

function NodeView({ node }: { node: BgpNodeFieldsFragment }): ReactNode {
  const [tab, setTab] = useUrlChoice('tab', TABS, 'config');
  const { name, config, group } = node;
  return (
    <>
      <div className="-mt-2 flex flex-wrap items-baseline gap-x-5 gap-y-1">
        <StateStatus state={group.state} />
        <span>
          <span className="mr-2 text-muted">Selected by</span>
          <ConfigurationLinks refs={node.configurations} />
        </span>
        {group.nodeCount > 1 && (
          <span className="text-muted">The same on {counted(group.nodeCount - 1, 'other node')}</span>
        )}
      </div>
      {group.state === 'FAILS' && (
        <Notice tone="error">
          {group.faults.some(({ finding }) => finding.code.startsWith('metallb/'))
            ? 'MetalLB refuses its configuration on this node, so it keeps the old one.'
            : 'frr-k8s refuses these configurations, so the node keeps its previous one.'}
        </Notice>
      )}
      <SourceGaps isOpen gaps={group.analysisGaps} />
      <Card flush className="min-h-96 grow basis-0">
        <Tabs
          label="Node views"
          className="h-full"
          value={tab}
          onChange={setTab}
          tabs={TABS}
          actions={
            tab === 'config' &&
            config && (
              <>
                <CopyButton text={config} />
                <DownloadButton text={config} fileName={`${name}.frr.conf`} />
              </>
            )
          }
        >
          <div className="h-full overflow-y-auto">
            {tab === 'config' &&
              (config ? <ConfigView name={name} config={config} /> : <FaultList faults={group.faults} />)}
            {tab === 'peers' && <Peers node={node} />}
            {tab === 'reported' && <Reported node={node} />}
            {tab === 'compare' && <Compare name={name} />}
            {tab === 'labels' &&
              (node.isStandIn ? (
                <Empty title="This node is made up, so it cannot be relabelled" />
              ) : (
                <Labels name={name} />
              ))}
          </div>
        </Tabs>
      </Card>
    </>
  );
}
