// The workloads that a policy can bind, each with its ports and with all that it enforces.
import { uniqueBy } from '../../../../common/collections.ts';
import {
  describeObject,
  type KindId,
  type KubeObject,
  kindIdOf,
  namespacedName,
  namespaceOf,
} from '../../../../common/object.ts';
import { listed } from '../../../../common/text.ts';
import type { Comparison } from '../../../model/effect.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { selectorOfLabels, selects } from '../../../model/kube/selector.ts';
import { derive } from '../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { isSelected, namespacesWithPods } from '../../istio/evidence.ts';
import { binds, placingOfPod } from '../../mesh/authorization/binding.ts';
import { type Enforcer, enforcerAt } from '../../mesh/authorization/enforcer.ts';
import { callingPod } from '../../mesh/callers.ts';
import { meshConfigOf } from '../../mesh/config.ts';
import { GATEWAY_NAME_LABEL, listenerPortOf, selectorOf, servicePortsOf } from '../../mesh/gateway-proxies.ts';
import { type MeshPod, meshPodsIn } from '../../mesh/pods.ts';
import { hostPortsOf, targetPortOn } from '../../mesh/ports.ts';
import { istioGatewayNamed } from '../../routes/apis/istio/gateways.ts';
import { settingsOverRelabelled } from '../../routes/compare/direct-calls.ts';
import { formerCallerOf } from '../../routes/lookup/former-callers.ts';
import { impactOf } from '../../routes/lookup/impact.ts';
import { isConnection } from '../../routes/request.ts';
import { podsOfGateway } from '../../routes/trace/gateway-enforcers.ts';
import { topLevelWorkloadOf } from '../../workloads/ownership.ts';
import { serviceSelectorOf } from '../../workloads/services.ts';

export interface Site {
  /** A workload, a Pod that has none, or a Gateway API Gateway whose pods are not in view. */
  readonly owner: KubeObject;
  readonly pod: MeshPod | undefined;
  readonly proxy: MeshPod['proxy'];
  /** What its proxy enforces, or would if it had one. */
  readonly enforcer: Enforcer;
  /** Those to which a Service leads. */
  readonly ports: readonly SitePort[];
}

export interface SitePort {
  readonly service: KubeObject;
  readonly servicePort: number;
  /** On the pod. */
  readonly port: number;
  /** Declared as something other than HTTP. */
  readonly isTcp: boolean;
}

export const sitesIn = derive((snapshot, namespace: string): readonly Site[] => {
  const ownerOf = ({ object }: MeshPod): KubeObject => topLevelWorkloadOf(snapshot, object) ?? object;
  const pods = uniqueBy(meshPodsIn(snapshot, namespace), (pod) => `${describeObject(ownerOf(pod))} ${pod.proxy}`);
  const seen = pods.map((pod): Site => {
    const owner = ownerOf(pod);
    const type = pod.proxy === 'GATEWAY' ? 'GATEWAY' : 'SIDECAR';
    const enforcer = enforcerAt(snapshot, type, describeObject(owner), placingOfPod(pod));
    return { owner, pod, proxy: pod.proxy, enforcer, ports: portsOf(snapshot, pod) };
  });
  const unseen = snapshot
    .list(Kind.Gateway, namespace)
    .filter(({ metadata }) => !pods.some(({ labels }) => labels[GATEWAY_NAME_LABEL] === metadata.name))
    .flatMap((owner): Site[] => {
      const enforcer = podsOfGateway(snapshot, namespacedName(owner))?.enforcer;
      return enforcer ? [{ owner, pod: undefined, proxy: 'GATEWAY', enforcer, ports: [] }] : [];
    });
  return [...seen, ...unseen];
});

export function allSites(snapshot: Snapshot): Site[] {
  const namespaces = new Set([...namespacesWithPods(snapshot), ...snapshot.namespacesWith(Kind.Gateway)]);
  return [...namespaces].flatMap((namespace) => sitesIn(snapshot, namespace));
}

export function isInRoot(snapshot: Snapshot, policy: KubeObject): boolean {
  return namespaceOf(policy) === meshConfigOf(snapshot).rootNamespace;
}

/** Those that its selector or target picks, with a proxy or without. */
export function sitesOf(snapshot: Snapshot, policy: KubeObject): Site[] {
  const inScope = isInRoot(snapshot, policy) ? allSites(snapshot) : sitesIn(snapshot, namespaceOf(policy));
  return inScope.filter(({ enforcer }) => binds(snapshot, policy, enforcer) === true);
}

/** Those of them that have a proxy, or may. */
export function proxiesOf(snapshot: Snapshot, policy: KubeObject): Site[] {
  return sitesOf(snapshot, policy).filter(({ proxy }) => proxy !== 'NONE' && proxy !== 'AMBIENT');
}

/** A workload that has a sidecar before a change and after it. */
export interface KeptSidecar {
  readonly site: Site;
  readonly was: MeshPod;
  readonly is: MeshPod;
}

/** The objects of a kind that change, or that may pick other pods than they did. */
export function settingsAtStake({ before, after }: Comparison, kind: KindId): KubeObject[] {
  const all = [...impactOf(before, after).changed, ...settingsOverRelabelled([before, after])];
  return all.filter((it) => kindIdOf(it) === kind);
}

/** Those in the namespaces of these objects or, for one in the root namespace, all. */
export function keptSidecars({ before, after }: Comparison, objects: readonly KubeObject[]): KeptSidecar[] {
  const sites = objects.some((it) => isInRoot(after, it))
    ? allSites(after)
    : [...new Set(objects.map(namespaceOf))].flatMap((namespace) => sitesIn(after, namespace));
  return sites.flatMap((site) => {
    const former = formerCallerOf([before, after], site.owner);
    const [was, is] = [former && callingPod(before, former), site.pod];
    return was?.proxy === 'SIDECAR' && is?.proxy === 'SIDECAR' ? { site, was, is } : [];
  });
}

export function describeSites(sites: readonly Site[]): string {
  return listed([...new Set(sites.map(({ owner }) => describeObject(owner)))], 'and', 3);
}

function portsOf(snapshot: Snapshot, pod: MeshPod): SitePort[] {
  const services = snapshot.list(Kind.Service, pod.namespace).filter((service) => {
    const selector = serviceSelectorOf(service);
    return selector !== undefined && isSelected(selector, pod);
  });
  const tcpListeners = pod.proxy === 'GATEWAY' ? tcpListenersOf(snapshot, pod, services) : undefined;
  return services.flatMap((service) =>
    hostPortsOf(service).flatMap(({ field, number, protocol }) => {
      const port = targetPortOn(pod.template, field);
      if (port === undefined) return [];
      const isTcp = tcpListeners?.includes(port) ?? (protocol === 'TCP' || protocol === 'TLS');
      return { service, servicePort: number, port, isTcp };
    }),
  );
}

/** At a gateway it is the server's protocol that counts, and not the name of the Service's port. */
function tcpListenersOf(snapshot: Snapshot, pod: MeshPod, services: readonly KubeObject[]): number[] {
  const ports = servicePortsOf(services, pod.object);
  return snapshot
    .list(Kind.IstioGateway)
    .filter((gateway) => selects(selectorOfLabels(selectorOf(gateway)), pod.labels))
    .flatMap((gateway) => istioGatewayNamed(snapshot, namespacedName(gateway))?.servers ?? [])
    .flatMap(({ scheme, port }) => (port && isConnection(scheme) ? listenerPortOf(ports, port) : []));
}
