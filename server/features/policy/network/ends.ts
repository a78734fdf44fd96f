// What a user names as one end of a connection, turned into pods and addresses.

import type { Endpoint } from '../../../../common/endpoint.ts';
import { UserError } from '../../../../common/errors.ts';
import { Field } from '../../../../common/field.ts';
import { describeObject, type KubeObject, kindIdOf } from '../../../../common/object.ts';
import { serviceReachedAs } from '../../../model/kube/hosts.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { findNamed, isSpeltAs } from '../../../model/snapshot/find-named.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { type IpFamily, type Prefix, parseAddress, samePrefix } from '../../bgp/address.ts';
import { inUsualDomain } from '../../dns/cluster-domain.ts';
import { findPodAt } from '../../mesh/callers.ts';
import {
  addressParty,
  isOnHostNetwork,
  isUnfinished,
  type Party,
  partiesOf,
  podParty,
} from '../../network-policy/parties.ts';
import { describePort, type Port } from '../../network-policy/ports.ts';
import { familyOfService, servicePortAt, type Target, targetsOf } from '../../network-policy/targets.ts';
import { SERVICE_NAME_LABEL } from '../../workloads/endpoints.ts';
import { topLevelWorkloadOf } from '../../workloads/ownership.ts';
import { serviceSelectorOf } from '../../workloads/services.ts';

export interface End {
  readonly parties: readonly Party[];
  /** Set by an address. */
  readonly family?: IpFamily | undefined;
  /** It is one pod, and not a workload. */
  readonly isSingle: boolean;
}

export interface Destination extends Omit<End, 'parties'> {
  readonly targets: readonly Target[];
  /** Why there are none. */
  readonly problem?: string;
}

export function endAt(snapshot: Snapshot, endpoint: Endpoint): End {
  // It also refuses an endpoint that is malformed or unknown.
  const found = findPodAt(snapshot, endpoint)?.object;
  const address = parseAddress(endpoint.ip ?? '');
  if (address) return { parties: [partyAt(snapshot, address)], family: address.family, isSingle: true };
  const pod = found as KubeObject;
  const isSingle = kindIdOf(pod) === Kind.Pod && pod.metadata.name === endpoint.name;
  return { parties: partiesOf(snapshot, isSingle ? pod : (topLevelWorkloadOf(snapshot, pod) ?? pod)), isSingle };
}

export function isService({ kind }: Endpoint): boolean {
  return !!kind && isSpeltAs(Kind.Service, kind.toLowerCase());
}

export function destinationAt(snapshot: Snapshot, endpoint: Endpoint, port: Port): Destination {
  const { namespace = 'default', name = '', ip = '' } = endpoint;
  const address = parseAddress(ip);
  const service = isService(endpoint)
    ? findNamed(snapshot, [Kind.Service], { kind: 'Service', namespace, name })
    : address && snapshot.list(Kind.Service).find((it) => clusterIpsOf(it).some((own) => samePrefix(own, address)));
  if (service) return behindService(snapshot, service, port, address?.family);
  const { parties, ...end } = endAt(snapshot, endpoint);
  return { ...end, targets: parties.map((party) => ({ ...port, party })) };
}

export function sourceAt(snapshot: Snapshot, endpoint: Endpoint): End {
  if (isService(endpoint))
    throw new UserError('BAD_INPUT', 'A Service makes no connections. Name a pod, a workload or an address.');
  return endAt(snapshot, endpoint);
}

function partyAt(snapshot: Snapshot, address: Prefix): Party {
  const pods = snapshot
    .list(Kind.Pod)
    .filter(isUnfinished)
    .flatMap((pod) => podParty(snapshot, pod) ?? []);
  const holder = pods.find((pod) => !isOnHostNetwork(pod) && pod.addresses.some((own) => samePrefix(own, address)));
  return holder ?? addressParty(address);
}

function behindService(snapshot: Snapshot, named: KubeObject, port: Port, family: IpFamily | undefined): Destination {
  const alias = Field.of(named, 'spec', 'externalName').text();
  const meant = alias && serviceReachedAs(inUsualDomain(snapshot, alias.replace(/\.$/, '')));
  const service = (meant && snapshot.get(Kind.Service, meant.namespace, meant.name)) || named;
  const targets = serviceSelectorOf(service)
    ? targetsOf(snapshot, service, port)
    : listedTargets(snapshot, service, port);
  const why = servicePortAt(service, port) ? 'leads to no pod or address in view on' : 'has no port';
  const problem = `${describeObject(service)} ${alias && service === named ? `stands for ${alias}, whose address is not known, so nothing is said of` : why} ${describePort(port)}.`;
  return {
    targets,
    family: family ?? familyOfService(service),
    isSingle: false,
    ...(targets.length === 0 && { problem }),
  };
}

/** A Service with no selector leads to the addresses in its EndpointSlices. */
function listedTargets(snapshot: Snapshot, service: KubeObject, port: Port): Target[] {
  const entry = servicePortAt(service, port);
  return (entry ? snapshot.list(Kind.EndpointSlice, service.metadata.namespace) : [])
    .filter(({ metadata }) => metadata.labels?.[SERVICE_NAME_LABEL] === service.metadata.name)
    .flatMap((slice) => {
      const own = Field.of(slice, 'ports')
        .items()
        .find((it) => (it.at('name').text() ?? '') === (entry?.at('name').text() ?? ''));
      const number = own?.at('port').number();
      const addresses = Field.of(slice, 'endpoints')
        .items()
        .flatMap((it) => parseAddress(it.at('addresses', 0).text() ?? '') ?? []);
      return number ? addresses.map((address) => ({ ...port, port: number, party: partyAt(snapshot, address) })) : [];
    });
}

function clusterIpsOf(service: KubeObject): Prefix[] {
  const spec = Field.of(service, 'spec');
  return [spec.at('clusterIP').text() ?? '', ...spec.at('clusterIPs').texts()].flatMap((it) => parseAddress(it) ?? []);
}
