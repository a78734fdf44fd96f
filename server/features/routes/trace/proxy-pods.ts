// The pods that send an entry point's requests on.

import { Field } from '../../../../common/field.ts';
import type { KubeObject, ObjectRef } from '../../../../common/object.ts';
import { refOf } from '../../../../common/object.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { selectorOfLabels, selects } from '../../../model/kube/selector.ts';
import { derive } from '../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { GATEWAY_NAME_LABEL } from '../../mesh/gateway-proxies.ts';
import { type PodParty, partiesIn, partiesOf } from '../../network-policy/parties.ts';
import { isNetworkComponent } from '../../workloads/network-components.ts';
import { podTemplateOf } from '../../workloads/templates.ts';
import type { HostTable } from '../table/types.ts';

/** As much of a table as says who sends its requests on. */
export type Sending = Pick<HostTable, 'entry' | 'viewpoint' | 'caller'>;

/** Empty where they are not in view. */
export function sendersAt(snapshot: Snapshot, { entry, viewpoint, caller }: Sending): readonly PodParty[] {
  if (viewpoint?.type === 'GATEWAY') {
    const selector = selectorOfLabels(viewpoint.labels);
    return partiesIn(snapshot, viewpoint.namespace).filter(({ labels }) => selects(selector, labels.known));
  }
  const refs = entry.type === 'MESH' ? [caller ?? []].flat() : proxiesOf(snapshot, entry.type, entry.gateway);
  return refs.flatMap((ref) => snapshot.find(ref) ?? []).flatMap((object) => partiesOf(snapshot, object));
}

const proxiesOf = derive((snapshot, type: string, gateway: string): readonly ObjectRef[] => {
  const workloads = [Kind.Deployment, Kind.DaemonSet].flatMap((kind) => snapshot.list(kind));
  if (type === 'GATEWAY')
    return workloads.filter((it) => isMadeFor(it, gateway, podTemplateOf(it)?.labels ?? {})).map(refOf);
  if (type !== 'INGRESS_CLASS') return [];
  const name = gateway.slice('ingress:'.length);
  const ingressClass = snapshot.get(Kind.IngressClass, undefined, name);
  const controller = ingressClass && Field.of(ingressClass, 'spec', 'controller').text();
  return workloads.filter((it) => isNetworkComponent(it) && servesClass(it, name, controller)).map(refOf);
});

/** Whether these labels, of a Service or of a workload's pods, say that it is a Gateway's. */
export function isMadeFor(object: KubeObject, gateway: string, labels = object.metadata.labels ?? {}): boolean {
  const ofEnvoy = ['namespace', 'name'].map((part) => labels[`gateway.envoyproxy.io/owning-gateway-${part}`]);
  const usual = [object.metadata.namespace, labels[GATEWAY_NAME_LABEL]];
  return [ofEnvoy, usual].some((parts) => parts.join('/') === gateway);
}

function servesClass(workload: KubeObject, name: string, controller: string | undefined): boolean {
  const containers = podTemplateOf(workload)?.spec.at('containers').items() ?? [];
  const flags = containers.flatMap((it) => it.at('args').texts()).map((it) => it.replace(/^-+/, ''));
  const isTraefik =
    controller?.startsWith('traefik.io/') && flags.some((it) => /^providers\.kubernetesingress\b/i.test(it));
  return isTraefik || flags.includes(controller ? `controller-class=${controller}` : `ingress-class=${name}`);
}
