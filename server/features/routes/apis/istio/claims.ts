import type { KubeObject } from '../../../../../common/object.ts';
import { type Claim, type Edit, versionsOf } from '../../../../model/claim.ts';
import type { Comparison } from '../../../../model/effect.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { hostOfDestinationRule } from '../../../mesh/destination-rules.ts';
import { hostOfTarget } from '../../table/targets.ts';
import {
  CHECK_CERTIFICATE,
  CHECK_DNS,
  changesOtherProtocols,
  EXTERNAL_DNS,
  hasNoRoutes,
  lacksGateway,
} from '../claims.ts';
import { isModelledFilter } from './envoy-filters.ts';
import { istioGatewayNamed } from './gateways.ts';
import { boundGateways, MESH } from './names.ts';
import { readVirtualService } from './virtual-service.ts';

export const virtualServiceClaim: Claim = {
  kinds: [Kind.VirtualService],
  analysed: ['spec.hosts|gateways|http|tcp|tls|exportTo'],
  withWhole: [EXTERNAL_DNS],
  doubt: (edit, comparison) => lacksGateway(edit, comparison, gatewaysOf, isOutOfView),
  advice: CHECK_DNS,
};

export const istioClaims: readonly Claim[] = [
  {
    kinds: [Kind.IstioGateway],
    analysed: ['spec.servers.*.hosts', 'spec.servers.*.port.number|protocol', 'spec.servers.*.tls.httpsRedirect'],
    harmless: ['spec.servers.*.name', 'spec.servers.*.port.name'],
    withWhole: ['spec.selector', 'spec.servers.*.tls', EXTERNAL_DNS],
    namedAt: /gateway/i,
    doubt: (edit, { before }) =>
      changesOtherProtocols(edit, 'servers', ['port', 'protocol']) ??
      hasNoRoutes(edit, before.list(Kind.VirtualService), gatewaysOf),
    advice: {
      ...CHECK_DNS,
      'spec.selector': 'Check that it still selects the proxies to which DNS leads.',
      'spec.servers.*.tls': CHECK_CERTIFICATE,
    },
  },
  { kinds: [Kind.DestinationRule], analysed: ['spec.host|subsets|trafficPolicy'], doubt: hasNoCallers },
  { kinds: [Kind.EnvoyFilter], when: isModelledFilter, analysed: ['spec.configPatches|workloadSelector'] },
];

function gatewaysOf(route: KubeObject): string[] {
  return boundGateways(route).filter((name) => name !== MESH);
}

function isOutOfView(snapshot: Snapshot, name: string): boolean {
  return (istioGatewayNamed(snapshot, name)?.source ?? 'elsewhere') === 'elsewhere';
}

function hasNoCallers(edit: Edit, { before, after }: Comparison): string | undefined {
  const called = [before, after]
    .flatMap((side) => side.list(Kind.VirtualService))
    .flatMap(readVirtualService)
    .flatMap(({ rule }) => rule.backendRefs.map(({ target }) => hostOfTarget(target)));
  return versionsOf(edit).every((version) => called.includes(hostOfDestinationRule(version)))
    ? undefined
    : 'no route in view sends to its host, so its callers’ requests were not compared';
}
