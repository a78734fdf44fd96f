// What the cluster's DNS server answers, by the Kubernetes DNS specification as CoreDNS serves it.

import { Field } from '../../../common/field.ts';
import { describeObject, type KindId, type KubeObject } from '../../../common/object.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { explainCoverage, isComplete } from '../../model/snapshot/coverage.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { type Endpoint, endpointsOf } from '../workloads/endpoints.ts';
import { podAddressOf } from '../workloads/pods.ts';
import { desiredReplicas } from '../workloads/workload-kinds.ts';

/** `NO_RECORD` is a name that exists but has no address. `OUTSIDE` is left to servers that we know nothing of. */
export const ANSWER_TYPES = ['ANSWERED', 'NO_SUCH_NAME', 'NO_RECORD', 'OUTSIDE', 'UNKNOWN'] as const;
export type AnswerType = (typeof ANSWER_TYPES)[number];

export interface DnsAnswer {
  readonly type: AnswerType;
  readonly explanation: string;
  readonly object?: KubeObject;
  /** Empty where they are not known, as for a Service that is yet to be applied. */
  readonly addresses?: readonly string[];
}

/** `labels` are those in front of the cluster's domain, in lower case. */
export function answerInZone(snapshot: Snapshot, labels: readonly string[]): DnsAnswer {
  const [type, namespace, name, endpoint, ...rest] = labels.toReversed();
  if (type !== undefined && type !== 'svc' && type !== 'pod') return noSuchName('The cluster has no such name.');
  if (namespace === undefined) return { type: 'NO_RECORD', explanation: 'This is a zone of the cluster, not a host.' };
  if (name === undefined) return answerForNamespace(snapshot, namespace);
  if (type === 'pod') return answerForPodAddress(snapshot, namespace, labels.slice(0, -2).join('.'));
  if (rest.length > 0) return noSuchName('No name of a Service or pod has so many labels.');

  const service = snapshot.get(Kind.Service, namespace, name);
  if (!service) return missing(snapshot, Kind.Service, namespace, `There is no Service ${namespace}/${name}.`);
  return endpoint === undefined ? answerForService(snapshot, service) : answerForEndpoint(snapshot, service, endpoint);
}

function answerForNamespace(snapshot: Snapshot, namespace: string): DnsAnswer {
  const exists =
    snapshot.get(Kind.Namespace, undefined, namespace) ||
    snapshot.kinds().some((kind) => snapshot.list(kind, namespace).length > 0);
  return exists
    ? { type: 'NO_RECORD', explanation: `${namespace} is a namespace: the name exists, but has no address.` }
    : missing(snapshot, Kind.Namespace, undefined, `There is no namespace ${namespace}.`);
}

function answerForService(snapshot: Snapshot, service: KubeObject): DnsAnswer {
  const spec = Field.of(service, 'spec');
  const name = describeObject(service);
  if (spec.at('type').text() === 'ExternalName') {
    return answered(service, [], `${name} is an alias of ${spec.at('externalName').text() ?? 'another name'}.`);
  }
  const clusterIP = spec.at('clusterIP').text();
  if (clusterIP !== 'None') {
    const addresses = new Set([clusterIP ?? [], spec.at('clusterIPs').texts()].flat().filter(Boolean));
    return answered(service, [...addresses], `${name} answers.`);
  }
  const endpoints = endpointsOf(snapshot, service);
  const ready = endpoints.filter((endpoint) => endpoint.ready);
  if (ready.length > 0) return answered(service, addressesOf(ready), `${name} is headless: its ready pods answer.`);
  if (!isLive(service)) return answered(service, [], `${name} is headless: its pods answer once they are ready.`);
  return noEndpoint(snapshot, service, `${name} is headless and has no ready pod.`);
}

function answerForEndpoint(snapshot: Snapshot, service: KubeObject, hostname: string): DnsAnswer {
  const name = describeObject(service);
  const endpoints = endpointsOf(snapshot, service).filter((endpoint) => hostnameOf(endpoint, service) === hostname);
  const ready = endpoints.filter((endpoint) => endpoint.ready);
  const pod = (ready[0] ?? endpoints[0])?.pod;
  if (ready.length > 0) {
    return answered(
      pod ?? service,
      addressesOf(ready),
      `${pod ? describeObject(pod) : hostname} answers, behind ${name}.`,
    );
  }
  const maker = isLive(service) ? undefined : (pod ?? statefulSetNaming(snapshot, service, hostname));
  if (maker) return answered(maker, [], `The pod ${hostname} answers, behind ${name}, once it is ready.`);
  return noEndpoint(snapshot, service, `${name} has no ready pod with the host name ${hostname}.`);
}

function answerForPodAddress(snapshot: Snapshot, namespace: string, label: string): DnsAnswer {
  const pod = snapshot.list(Kind.Pod, namespace).find((each) => dashed(podAddressOf(each)) === label);
  if (pod) return answered(pod, [podAddressOf(pod) ?? ''], `${describeObject(pod)} has this address.`);
  if (!/^[0-9a-f-]+-[0-9a-f]*$/.test(label)) return noSuchName(`"${label}" is not a pod’s address with dashes.`);
  return {
    type: 'UNKNOWN',
    explanation: 'No pod here has this address. CoreDNS answers anyway under "pods insecure".',
  };
}

function hostnameOf({ pod, address }: Endpoint, service: KubeObject): string | undefined {
  const spec = pod && Field.of(pod, 'spec').textMap();
  return spec?.hostname && spec.subdomain === service.metadata.name ? spec.hostname : dashed(address);
}

function statefulSetNaming(snapshot: Snapshot, service: KubeObject, hostname: string): KubeObject | undefined {
  const [, name = '', ordinal] = /^(.+)-(0|[1-9]\d*)$/.exec(hostname) ?? [];
  const set = snapshot.get(Kind.StatefulSet, service.metadata.namespace, name);
  if (!set || Field.of(set, 'spec', 'serviceName').text() !== service.metadata.name) return undefined;
  const position = Number(ordinal) - (Field.of(set, 'spec', 'ordinals', 'start').number() ?? 0);
  return position >= 0 && position < (desiredReplicas(set) ?? 0) ? set : undefined;
}

/** A manifest has no running pods to go by. */
function isLive(service: KubeObject): boolean {
  return service.metadata.uid !== undefined;
}

function noEndpoint(snapshot: Snapshot, service: KubeObject, explanation: string): DnsAnswer {
  if (Field.of(service, 'spec', 'selector').entries().length > 0) {
    return missing(snapshot, Kind.Pod, service.metadata.namespace, explanation);
  }
  return {
    type: 'UNKNOWN',
    explanation: `${describeObject(service)} has no selector: its endpoints are managed elsewhere.`,
  };
}

function missing(snapshot: Snapshot, kind: KindId, namespace: string | undefined, explanation: string): DnsAnswer {
  const coverage = snapshot.coverage(kind, namespace);
  if (isComplete(coverage)) return noSuchName(explanation);
  return { type: 'UNKNOWN', explanation: `${explainCoverage(coverage, kind, namespace)}.` };
}

function noSuchName(explanation: string): DnsAnswer {
  return { type: 'NO_SUCH_NAME', explanation };
}

function answered(object: KubeObject, addresses: readonly string[], explanation: string): DnsAnswer {
  return { type: 'ANSWERED', object, addresses, explanation };
}

function addressesOf(endpoints: readonly Endpoint[]): string[] {
  return endpoints.flatMap(({ address }) => address ?? []);
}

function dashed(address: string | undefined): string | undefined {
  return address?.replace(/[.:]/g, '-');
}
