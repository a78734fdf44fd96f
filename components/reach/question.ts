import { graphql } from '@/client/generated';
import type { NetworkEndpoint, PortProtocol } from '@/client/generated/graphql';
import { hrefWith } from '@/client/refs';
import { describeEndpoint } from '@/common/endpoint';

graphql(`
  fragment EndpointFields on NetworkEndpoint { namespace kind name ip }
  fragment ConnectionFields on DeniedConnection { from { ...EndpointFields } to { ...EndpointFields } port }
  fragment ReachSideFields on ReachSide {
    verdict reason origin { ...OriginFields } nearMisses { message origin { ...OriginFields } }
  }
`);

export const ReachQuery = graphql(`
  query Reach($view: ViewInput!, $from: NetworkEndpointInput!, $to: NetworkEndpointInput!, $port: Int!, $protocol: PortProtocol!) {
    state(view: $view) {
      reach(from: $from, to: $to, port: $port, protocol: $protocol) {
        verdict summary assumptions advice fix { ...FixFields }
        pairs { from to port egress { ...ReachSideFields } ingress { ...ReachSideFields } }
      }
    }
  }
`);

type End = Pick<NetworkEndpoint, 'namespace' | 'kind' | 'name' | 'ip'>;

export function reachHref(from: End, to: End, { port, protocol }: { port: number; protocol?: PortProtocol }): string {
  return hrefWith('/reach/', {
    from: describeEndpoint(from),
    to: describeEndpoint(to),
    port: `${port}`,
    protocol: protocol === 'TCP' ? undefined : protocol,
  });
}
