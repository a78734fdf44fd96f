import { Field } from '../../../../../common/field.ts';
import { namespacedName } from '../../../../../common/object.ts';
import { hostsOf } from '../../../../model/kube/hosts.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { knativeGateways } from '../../../knative/implied.ts';
import { isControllerGenerated } from '../../../knative/ownership.ts';
import type { RouteApi, RouteKind } from '../../table/extension-points.ts';
import { clientCertificateGuard } from '../../table/interceptor.ts';
import { withInterceptors } from '../../table/rows.ts';
import type { HostTable } from '../../table/types.ts';
import { knativeClassOf } from '../knative/paths.ts';
import { checkIstioBinding } from './checks/binding.ts';
import { checkDelegates } from './checks/delegates.ts';
import { checkRegexes } from './checks/regexes.ts';
import { istioClaims, virtualServiceClaim } from './claims.ts';
import { delegatesOf } from './delegates.ts';
import { istioGatewayTables } from './gateway-tables.ts';
import { istioGatewayNamed } from './gateways.ts';
import { MESH_ENTRY } from './mesh-tables.ts';
import { boundGateways, MESH, serverHosts } from './names.ts';
import { obstaclesAtGateway } from './obstacles.ts';
import { readVirtualService } from './virtual-service.ts';

export const virtualService: RouteKind = {
  kind: Kind.VirtualService,
  api: 'ISTIO',
  hostsOf,
  rulesOf: readVirtualService,
  delegatesOf,
  claims: [virtualServiceClaim],
  checks: [checkIstioBinding, checkDelegates, checkRegexes],
};

/** It has no rules, but a server that redirects to HTTPS answers for its hosts by itself. */
export const istioGateway: RouteKind = {
  kind: Kind.IstioGateway,
  api: 'ISTIO',
  hostsOf: (gateway) =>
    Field.of(gateway, 'spec', 'servers')
      .items()
      .flatMap(serverHosts)
      .map(({ host }) => host),
};

export const istioApi: RouteApi = {
  name: 'ISTIO',
  analyses: [Kind.IstioGateway, Kind.DestinationRule, Kind.ServiceEntry, Kind.EnvoyFilter],
  reads: [Kind.Sidecar, Kind.PeerAuthentication, Kind.Namespace, Kind.WasmPlugin],
  writeStages: { SERVICES: [Kind.ServiceEntry], GATEWAYS: [Kind.IstioGateway, Kind.DestinationRule, Kind.EnvoyFilter] },
  claims: istioClaims,
  tablesOf: (snapshot, host, routes) => istioGatewayTables(snapshot, host, routes).map(withClientCertificates),
  obstaclesAt: obstaclesAtGateway,
  entryPointsIn: (snapshot) => [
    ...gatewayNamesIn(snapshot).flatMap((name) => istioGatewayNamed(snapshot, name)?.entry ?? []),
    MESH_ENTRY,
  ],
  gatewayHostsOf: (snapshot, route) =>
    boundGateways(route)
      .flatMap((name) => (name === MESH ? [] : (istioGatewayNamed(snapshot, name)?.servers ?? [])))
      .flatMap(({ hosts }) => hosts.map(({ host }) => host)),
};

function withClientCertificates(table: HostTable): HostTable {
  const mode = table.listener && Field.of(table.listener.object, ...table.listener.path, 'tls', 'mode');
  const isMutual = mode?.text() === 'MUTUAL' || mode?.text() === 'ISTIO_MUTUAL';
  return mode && isMutual ? withInterceptors(table, () => [clientCertificateGuard(mode)]) : table;
}

/** A Knative Ingress's own Gateway is left out, as it shares the pods of one that is listed. */
function gatewayNamesIn(snapshot: Snapshot): string[] {
  const usesKnative = snapshot.list(Kind.KnativeIngress).some((it) => knativeClassOf(it) === 'istio');
  return [
    ...snapshot
      .list(Kind.IstioGateway)
      .filter((it) => !isControllerGenerated(it))
      .map(namespacedName),
    ...(usesKnative ? knativeGateways(snapshot) : []).map((it) => `${it.namespace}/${it.name}`),
  ];
}
