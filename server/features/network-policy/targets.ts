// Policies see a connection after a Service has translated it.

import { Field } from '../../../common/field.ts';
import { describeObject, type KubeObject, namespaceOf } from '../../../common/object.ts';
import { labelsOfSelector } from '../../model/kube/selector.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import type { IpFamily } from '../bgp/address.ts';
import { knativePodLabelsOf } from '../workloads/expected.ts';
import { POD_TEMPLATE_HASH } from '../workloads/generated-keys.ts';
import { isPodReady } from '../workloads/pods.ts';
import { podsOfService, reachOf, serviceSelectorOf } from '../workloads/services.ts';
import { podTemplateOf } from '../workloads/templates.ts';
import { portsNamed } from './matching.ts';
import {
  isUnfinished,
  type KnownLabels,
  namespaceLabelsOf,
  type Party,
  type PodParty,
  partiesOf,
  podParty,
  unseenParty,
} from './parties.ts';
import { policiesSelecting } from './policies.ts';
import type { Port, Protocol } from './ports.ts';

export interface Target extends Port {
  readonly party: Party;
}

export function servicePortAt(service: KubeObject, { port, protocol }: Port): Field | undefined {
  return Field.of(service, 'spec', 'ports')
    .items()
    .find((it) => it.at('port').value === port && (it.at('protocol').text() ?? 'TCP') === protocol);
}

export function offeredPorts(service: KubeObject): Port[] {
  return Field.of(service, 'spec', 'ports')
    .items()
    .map((it) => ({ port: it.at('port').number() ?? 0, protocol: (it.at('protocol').text() ?? 'TCP') as Protocol }));
}

export function isOpenToOutside(service: KubeObject): boolean {
  return /^(LoadBalancer|NodePort)$/.test(Field.of(service, 'spec', 'type').text() ?? '');
}

export function familyOfService(service: KubeObject): IpFamily {
  return Field.of(service, 'spec', 'ipFamilies', 0).value === 'IPv6' ? 'ipv6' : 'ipv4';
}

/** Its ready pods, or else its unfinished ones; and the templates that stand for pods to come. */
export function partiesBehind(snapshot: Snapshot, service: KubeObject): PodParty[] {
  const templates = reachOf(snapshot, service)
    .filter(({ matchesTemplate }) => matchesTemplate)
    .flatMap(({ workload }) =>
      partiesOf(snapshot, workload).filter(({ template }) => template?.field.object.kind !== 'Pod'),
    );
  const pods = podsOfService(snapshot, service).filter(isUnfinished);
  const running = (pods.some(isPodReady) ? pods.filter(isPodReady) : pods).flatMap(
    (pod) => podParty(snapshot, pod) ?? [],
  );
  return [...running.filter(({ owner }) => !templates.some((it) => it.owner === owner)), ...templates];
}

/** Pods that lack a named targetPort are left out. */
export function targetsAmong(parties: readonly PodParty[], service: KubeObject, port: Port): Target[] {
  if (Field.of(service, 'spec', 'clusterIP').value === 'None') return parties.map((party) => ({ ...port, party }));
  const target = servicePortAt(service, port)?.at('targetPort');
  const name = target?.text();
  return parties.flatMap((party) => {
    const number = name
      ? portsNamed(party, name).find(({ protocol }) => protocol === port.protocol)?.port
      : target && (target.number() ?? port.port);
    return number ? { party, protocol: port.protocol, port: number } : [];
  });
}

export function targetsOf(snapshot: Snapshot, service: KubeObject, port: Port): Target[] {
  return targetsAmong(partiesBehind(snapshot, service), service, port);
}

/** For a Service whose pods are not in view: they have its selector's labels, and may have more. */
export function unseenBehind(snapshot: Snapshot, service: KubeObject): PodParty {
  const namespace = namespaceOf(service);
  const known = labelsOfSelector(serviceSelectorOf(service) ?? []) ?? {};
  const whyMore = `The pods of the Service ${namespace}/${service.metadata.name} are not in view.`;
  return unseenParty(namespace, namespaceLabelsOf(snapshot, namespace), { known, whyMore });
}

/** Knative's queue-proxy takes every request to a Revision here. */
const QUEUE_PROXY_PORT = 8012;

const KNATIVE_KEYS = [
  POD_TEMPLATE_HASH,
  ...['configurationGeneration', 'configurationUID', 'revisionUID', 'serviceUID'].map(
    (it) => `serving.knative.dev/${it}`,
  ),
];

export function knativeTarget(snapshot: Snapshot, object: KubeObject): Target {
  const namespace = namespaceOf(object);
  const whyMore = `Knative makes the pods of ${describeObject(object)}, and may call them through its activator.`;
  const partyWith = (labels: KnownLabels): PodParty => ({
    ...unseenParty(namespace, namespaceLabelsOf(snapshot, namespace), labels),
    name: `the pods of ${describeObject(object)}`,
  });
  // Their labels can rule a policy out. Whom one that selects them must admit depends on the activator.
  const labelled =
    podTemplateOf(object) && partyWith({ known: knativePodLabelsOf(snapshot, object), generated: KNATIVE_KEYS });
  const isUnguarded = labelled && policiesSelecting(snapshot, labelled, 'ingress').policies.length === 0;
  return { protocol: 'TCP', port: QUEUE_PROXY_PORT, party: isUnguarded ? labelled : partyWith({ known: {}, whyMore }) };
}
