import { uniqueBy } from '../../../../../../common/collections.ts';
import { Field } from '../../../../../../common/field.ts';
import { type KubeObject, namespaceOf } from '../../../../../../common/object.ts';
import { listed } from '../../../../../../common/text.ts';
import type { Finding } from '../../../../../model/findings.ts';
import { fixBySetting } from '../../../../../model/fixes.ts';
import { hostsOf, overlap } from '../../../../../model/kube/hosts.ts';
import { Kind } from '../../../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../../../model/snapshot/snapshot.ts';
import { isExportedTo } from '../../../../mesh/visibility.ts';
import { report } from '../../../catalogue.ts';
import { nameOf } from '../../../wording.ts';
import { missingGateway } from '../../missing-gateway.ts';
import { type IstioGateway, isTakenToSee, istioGatewayNamed } from '../gateways.ts';
import { MESH, qualifyGateway } from '../names.ts';

/** Each Gateway that a VirtualService names exists, can see it, and takes one of its hosts. */
export function checkIstioBinding(snapshot: Snapshot, route: KubeObject): Finding[] {
  const bound = Field.of(route, 'spec', 'gateways').items();
  const inMatches = Field.of(route, 'spec', 'http')
    .items()
    .flatMap((rule) => rule.at('match').items())
    .flatMap((match) => match.at('gateways').items());
  const nameIn = (field: Field): string => qualifyGateway(field.text() ?? MESH, namespaceOf(route));
  return uniqueBy([...bound, ...inMatches], nameIn).flatMap((field) => {
    const name = nameIn(field);
    if (name === MESH) return [];
    const gateway = istioGatewayNamed(snapshot, name);
    if (!gateway) return [missingGateway(snapshot, Kind.IstioGateway, field, name)];
    const isJudged = gateway.source !== 'unread' && bound.includes(field) && hostsOf(route).length > 0;
    return isJudged ? [...checkExport(snapshot, route, gateway), ...checkHosts(route, gateway)] : [];
  });
}

function checkExport(snapshot: Snapshot, route: KubeObject, gateway: IstioGateway): Finding[] {
  const { name, podNamespaces } = gateway;
  if (isTakenToSee(gateway, route) || podNamespaces.some((namespace) => isExportedTo(snapshot, route, namespace)))
    return [];
  const exportTo = Field.of(route, 'spec', 'exportTo');
  const where = listed(podNamespaces);
  return [
    report('route/not-exported', exportTo, {
      subject: name,
      message: `${nameOf(route)} is not exported to ${where}, where the pods of Istio Gateway ${name} run, so they never see it.`,
      fixes: fixBySetting(`Export to ${where}`, 'Adds it to `exportTo`.', [
        exportTo,
        [...exportTo.texts(), ...podNamespaces],
      ]),
    }),
  ];
}

function checkHosts(route: KubeObject, { name, servers }: IstioGateway): Finding[] {
  const namespace = namespaceOf(route);
  const hosts = hostsOf(route);
  const all = servers.flatMap((server) => server.hosts);
  const offered = all.filter((it) => (it.namespace ?? namespace) === namespace).map(({ host }) => host);
  if (offered.some((pattern) => hosts.some((host) => overlap(pattern, host)))) return [];
  const offer = offered.length > 0 ? `only ${listed([...new Set(offered)])}` : 'no host';
  return [
    report('route/host-not-in-gateway', Field.of(route, 'spec', 'hosts'), {
      subject: name,
      message: `${nameOf(route)} serves ${listed(hosts)}, but Istio Gateway ${name} offers ${offer} to the namespace ${namespace}.`,
      related: servers.flatMap(({ origin }) => origin?.at('hosts') ?? []),
    }),
  ];
}
