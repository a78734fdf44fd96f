// The hosts that Istio knows: Services, and those of ServiceEntries.

import { groupBy } from '../../../../../common/collections.ts';
import { Field } from '../../../../../common/field.ts';
import { type KubeObject, namespaceOf } from '../../../../../common/object.ts';
import { hostOfService, hostsOf, serviceHost, serviceReachedAs } from '../../../../model/kube/hosts.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import { derive } from '../../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { covers as coversAddress, parseAddress, parseRange } from '../../../bgp/address.ts';
import { inUsualDomain } from '../../../dns/cluster-domain.ts';
import { knativeServiceNamed } from '../../../knative/implied.ts';
import { type HostPort, hostPortsOf } from '../../../mesh/ports.ts';
import { oldestFirst } from '../../../mesh/visibility.ts';
/** What a name stands for. */
export interface MeshHost {
  /** A Service's full name, or a host as its ServiceEntry or VirtualService writes it. */
  readonly name: string;
  /** The Service, the Knative object that it is made for, or the ServiceEntry. */
  readonly object: KubeObject | undefined;
  /** Undefined where they are not known, so that any port is taken for an HTTP one. */
  readonly ports: readonly HostPort[] | undefined;
}

const MAX_ALIASES = 8;

/** The Service that a pod's DNS leads to, past any ExternalName; or else the name outside that it comes to. */
export function resolveName(snapshot: Snapshot, sent: string, namespace: string | undefined, aliases = 0): MeshHost {
  const host = inUsualDomain(snapshot, sent.replace(/\.$/, ''));
  const name = host.includes('.') || !namespace ? serviceReachedAs(host) : { namespace, name: host };
  const knative = name && knativeServiceNamed(snapshot, name.namespace, name.name)?.object;
  const service = (name && snapshot.get(Kind.Service, name.namespace, name.name)) ?? serviceWithAddress(snapshot, host);
  if (name && knative) return { name: serviceHost(name), object: service ?? knative, ports: undefined };
  if (!service)
    return { name: name && /\.svc$/.test(host) ? serviceHost(name) : host, object: undefined, ports: undefined };
  const target = Field.of(service, 'spec', 'externalName').text()?.toLowerCase();
  if (target && aliases < MAX_ALIASES) return resolveName(snapshot, target, undefined, aliases + 1);
  return { name: hostOfService(service), object: service, ports: hostPortsOf(service) };
}

function serviceWithAddress(snapshot: Snapshot, host: string): KubeObject | undefined {
  const isAt = (service: KubeObject): boolean => Field.of(service, 'spec', 'clusterIP').text() === host;
  return parseAddress(host) && snapshot.list(Kind.Service).find(isAt);
}

/** Of several entries for one host, one in the caller's namespace wins whole, ports included. */
export function entryHostsFor(
  snapshot: Snapshot,
  namespace: string | undefined,
  isSeen: (host: MeshHost) => boolean,
): MeshHost[] {
  return [...groupBy(entryHosts(snapshot).filter(isSeen), ({ name }) => name).values()].flatMap((rivals) => {
    const own = rivals.filter(({ object }) => object && namespaceOf(object) === namespace);
    return own.length > 0 ? own : rivals;
  });
}

const entryHosts = derive((snapshot): readonly MeshHost[] =>
  oldestFirst(snapshot.list(Kind.ServiceEntry)).flatMap((object) =>
    hostsOf(object).map((name) => ({ name, object, ports: hostPortsOf(object) })),
  ),
);

export function addressesOfEntry({ object }: MeshHost): string[] {
  return object ? Field.of(object, 'spec', 'addresses').texts() : [];
}

export function hasAddress(entry: MeshHost, text: string): boolean {
  const address = parseAddress(text);
  return addressesOfEntry(entry).some((range) => {
    const prefix = parseRange(range);
    return !!address && !!prefix && coversAddress(prefix, address);
  });
}

/** The Services that have this port as HTTP. */
export const servicesWithHttpOn = derive((snapshot, port: string): readonly KubeObject[] =>
  snapshot
    .list(Kind.Service)
    .filter((service) =>
      hostPortsOf(service).some(({ number, protocol }) => `${number}` === port && protocol === 'HTTP'),
    ),
);
