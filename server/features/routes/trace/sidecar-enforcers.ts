// The pods behind a backend, as far as authorization cares.

import { uniqueBy } from '../../../../common/collections.ts';
import { Field } from '../../../../common/field.ts';
import { canonicalJson } from '../../../../common/json.ts';
import { describeObject, type KubeObject, type Labels, namespaceOf } from '../../../../common/object.ts';
import { hostOfService } from '../../../model/kube/hosts.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { selectorOfLabels } from '../../../model/kube/selector.ts';
import { derive } from '../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { knativeServiceNamed } from '../../knative/implied.ts';
import {
  type Enforcer,
  enforcerAt,
  enforcesNothing,
  mayEnforceIn,
  sidecarOf,
} from '../../mesh/authorization/enforcer.ts';
import type { Truth } from '../../mesh/authorization/facts.ts';
import { testsOf } from '../../mesh/authorization/policy.ts';
import { signatureOfEnforcer } from '../../mesh/authorization/terms.ts';
import { appliedRules, subsetNamed } from '../../mesh/destination-rules.ts';
import { selectorOf } from '../../mesh/gateway-proxies.ts';
import { clientTlsOf, tlsFaultAt, tlsSentTo } from '../../mesh/mutual-tls.ts';
import { meshPodOf } from '../../mesh/pods.ts';
import { hostPortsOf, type PortProtocol, targetPortOn } from '../../mesh/ports.ts';
import type { Viewpoint } from '../../mesh/visibility.ts';
import { selectPods } from '../../workloads/label-index.ts';
import { topLevelWorkloadOf } from '../../workloads/ownership.ts';
import { podAddressOf } from '../../workloads/pods.ts';
import { backingOf, comingPods } from '../table/backing.ts';
import { serviceEntryFor } from '../table/services.ts';
import type { Backend } from './backends.ts';

/** Pods behind one backend that judge alike. */
export interface ServerPods {
  /** Their workload, or a Pod that has none. Undefined where they are not in view. */
  readonly owner: KubeObject | undefined;
  /** Undefined where they have no sidecar. */
  readonly enforcer: Enforcer | undefined;
  readonly port: number | undefined;
  readonly protocol: PortProtocol;
  readonly address: string | undefined;
  /** Whether a proxy of Istio's calls them with mutual TLS. */
  readonly isMutual: Truth;
  readonly takesPlainText: boolean;
}

/** Empty where no policy bears on any of them. `viewpoint` is that of the proxy that calls. */
export function serversOf(
  snapshot: Snapshot,
  backend: Backend,
  viewpoint: Viewpoint | undefined,
): readonly ServerPods[] {
  if (!mayEnforceIn(snapshot, backend.namespace)) return [];
  return serversByKey(snapshot, canonicalJson(backend), viewpoint && canonicalJson(viewpoint));
}

const serversByKey = derive((snapshot, backendKey: string, viewpointKey: string | undefined): readonly ServerPods[] => {
  const servers = allServers(snapshot, JSON.parse(backendKey), viewpointKey && JSON.parse(viewpointKey));
  return servers.some(({ enforcer }) => enforcer && !enforcesNothing(enforcer)) ? servers : [];
});

function allServers(snapshot: Snapshot, backend: Backend, viewpoint: Viewpoint | undefined): ServerPods[] {
  const { namespace, service: name, subset } = backend;
  if (knativeServiceNamed(snapshot, namespace, name)) return [revisionServer(snapshot, backend)];
  const service = snapshot.get(Kind.Service, namespace, name);
  if (!service) return !namespace || serviceEntryFor(snapshot, name) ? [] : [unseenServer(snapshot, backend, {})];
  if (Field.of(service, 'spec', 'type').text() === 'ExternalName') return [];

  const port = hostPortsOf(service).find(({ number }) => number === backend.port);
  const protocol = port?.protocol ?? 'SNIFFED';
  const backing = backingOf(snapshot, service, subset, viewpoint);
  const pods = comingPods(snapshot, backing);
  if (pods.length === 0 && backing.state !== 'EMPTY') {
    const unseen = unseenServer(snapshot, backend, selectorOf(service));
    return [{ ...unseen, protocol, port: port && targetPortOn(undefined, port.field) }];
  }
  const rules = appliedRules(snapshot, viewpoint, hostOfService(service), namespaceOf(service));
  const client = clientTlsOf(subset ? subsetNamed(rules, subset) : undefined, rules.trafficPolicy, backend.port);
  const servers = pods.flatMap((pod): ServerPods[] => {
    const number = port ? targetPortOn(pod.template, port.field) : backend.port;
    if (port && number === undefined) return [];
    const owner = topLevelWorkloadOf(snapshot, pod.object) ?? pod.object;
    return [
      {
        owner,
        enforcer: sidecarOf(snapshot, pod, number, describeObject(owner)),
        port: number,
        protocol,
        address: podAddressOf(pod.object),
        isMutual: tlsSentTo(snapshot, client, pod, number) === 'ISTIO_MUTUAL',
        takesPlainText: !tlsFaultAt(snapshot, undefined, pod, number),
      },
    ];
  });
  return uniqueBy(servers, (server) => `${server.enforcer?.name} ${signatureOfServer(server)}`);
}

/** Equal for two sets of pods that are sure to judge every request alike. */
export function signatureOfServer({ enforcer, port, protocol, address, isMutual }: ServerPods): string {
  const tests = enforcer?.policies.flatMap(({ rules }) => rules.flatMap(testsOf)) ?? [];
  const ownAddress = tests.some(({ attribute }) => attribute === 'address') && address;
  return JSON.stringify([enforcer && signatureOfEnforcer(enforcer), port, protocol, ownAddress, isMutual]);
}

function unseenServer(snapshot: Snapshot, { namespace, service }: Backend, labels: Labels): ServerPods {
  const unseen = `the pods of ${namespace}/${service}`;
  const enforcer = enforcerAt(snapshot, 'SIDECAR', unseen, { namespace, labels, unseen });
  return {
    owner: undefined,
    enforcer: {
      ...enforcer,
      doubt: { status: 'UNKNOWN', about: `whether ${unseen}, which are not in view, have sidecars` },
    },
    port: undefined,
    protocol: 'SNIFFED',
    address: undefined,
    isMutual: true,
    takesPlainText: true,
  };
}

/** Knative puts its activator in the way when it sees fit, so that a Revision's caller is never certain. */
function revisionServer(snapshot: Snapshot, backend: Backend): ServerPods {
  const labels = { 'serving.knative.dev/revision': backend.service };
  const [running] = selectPods(snapshot, backend.namespace, selectorOfLabels(labels));
  const pod = running && meshPodOf(snapshot, running);
  return {
    ...unseenServer(snapshot, backend, labels),
    ...(pod && { enforcer: sidecarOf(snapshot, pod, undefined, `Revision ${backend.namespace}/${backend.service}`) }),
    protocol: 'HTTP',
    isMutual: { status: 'UNKNOWN', about: 'whether Knative’s activator passes the request on' },
  };
}
