import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { BgpDaemonFieldsFragment } from '@/client/generated/graphql';
import { ObjectLink } from '@/components/ui/object-link';
import { Card } from '@/components/ui/page';
import { Facts } from '@/components/ui/text';
import { CodeList } from './code-list';

graphql(`
  fragment BgpDaemonFields on BgpDaemon { daemonSet { ...RefFields } namespace alwaysBlock }
`);

export function DaemonFacts({ daemon }: { daemon: BgpDaemonFieldsFragment }): ReactNode {
  const found = daemon.daemonSet ? <ObjectLink object={daemon.daemonSet} /> : 'None is in this view';
  return (
    <Card title="The daemon">
      <Facts
        facts={[
          ['Runs as', found],
          ['Reads', daemon.namespace ? `Only the namespace ${daemon.namespace}` : 'Every namespace, it is assumed'],
          ['Always blocks', <CodeList key="ranges" items={daemon.alwaysBlock} empty="Nothing" />],
        ]}
      />
    </Card>
  );
}
