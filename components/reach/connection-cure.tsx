import type { ReactNode } from 'react';
import type { ConnectionFieldsFragment } from '@/client/generated/graphql';
import { useViewQuery } from '@/client/use-query';
import { describeEndpoint, readEndpoint } from '@/common/endpoint';
import { FixOffer } from '@/components/findings/finding-list';
import { TextLink } from '@/components/ui/text';
import { ReachQuery, reachHref } from './question';

/** For a trace that network policies stop: the rule that would let it through. */
export function ConnectionCure({ connection }: { connection: ConnectionFieldsFragment }): ReactNode {
  const [from = {}, to = {}] = [connection.from, connection.to].map((end) => readEndpoint(describeEndpoint(end)));
  const reach = useViewQuery(ReachQuery, { from, to, port: connection.port, protocol: 'TCP' }).data?.state.reach;
  return (
    <div className="mt-1 flex flex-col items-start gap-1">
      {reach?.fix && <FixOffer fix={reach.fix} />}
      {reach?.advice && <p>{reach.advice}</p>}
      <TextLink className="text-xs" href={reachHref(connection.from, connection.to, connection)}>
        See both ends in Reach
      </TextLink>
    </div>
  );
}
