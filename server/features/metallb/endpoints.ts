import { Field } from '../../../common/field.ts';
import { type KubeObject, namespaceOf, refOf } from '../../../common/object.ts';
import { sortedUnique } from '../../../common/text.ts';
import type { Controller } from '../../model/controller.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { isGenerated, withProvenance } from '../../model/provenance.ts';
import { isComplete } from '../../model/snapshot/coverage.ts';
import { derive } from '../../model/snapshot/derive.ts';
import { isChangedByDraft } from '../../model/snapshot/draft.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { endpointOfPod, SERVICE_NAME_LABEL, slicesOf } from '../workloads/endpoints.ts';
import { type PodMove, podMoves } from '../workloads/pod-moves.ts';
import { podStateOf } from '../workloads/pods.ts';
import { podsOfService, reachOf } from '../workloads/services.ts';
import { desiredReplicas } from '../workloads/workload-kinds.ts';
import { isLoadBalancer, requestOf } from './request.ts';
import { usesMetalLb } from './setup.ts';

/**
 * The nodes from which a Service's endpoints let it be announced: all, none or, with the policy `Local`, a list of
 * names. It is `ASSUMED` where no endpoint is in view or placed yet, as in a repository.
 */
export type Serving = 'ALL' | 'NONE' | 'ASSUMED' | readonly string[];

/** Endpoints come and go all the time, and nothing else is worked out again while this answer stays. */
const servingByName = derive((snapshot: Snapshot, namespace: string, name: string): Serving => {
  const service = snapshot.get(Kind.Service, namespace, name);
  const nodes = service ? nodesOfEndpoints(snapshot, service) : [];
  if (!service || !nodes) return 'ASSUMED';
  if (nodes.length === 0) return 'NONE';
  return requestOf(service).isLocal ? sortedUnique(nodes.flatMap((node) => node ?? [])) : 'ALL';
});

export function servingOf(snapshot: Snapshot, service: KubeObject): Serving {
  return servingByName(snapshot, namespaceOf(service), service.metadata.name);
}

/** For each endpoint that can serve, its node. Undefined if they are not known. */
function nodesOfEndpoints(snapshot: Snapshot, service: KubeObject): (string | undefined)[] | undefined {
  const slices = slicesOf(snapshot, service);
  if (slices.length > 0) {
    const endpoints = slices.flatMap((slice) => Field.of(slice, 'endpoints').items());
    const nodes = endpoints.filter(canServe).map((endpoint) => endpoint.at('nodeName').text());
    return slices.some(isGenerated) && nodes.includes(undefined) ? undefined : nodes;
  }
  const pods = podsOfService(snapshot, service).filter((pod) => podStateOf(pod) !== 'UNKNOWN');
  if (pods.length > 0) return readyNodes(service, pods);
  const workloads = reachOf(snapshot, service).map(({ workload }) => workload);
  if (workloads.length > 0) return workloads.every((it) => desiredReplicas(it) === 0) ? [] : undefined;
  const namespace = namespaceOf(service);
  const isLive = (snapshot.get(Kind.Namespace, undefined, namespace) ?? service).metadata.uid !== undefined;
  const seesAll = [Kind.Pod, Kind.EndpointSlice].every((kind) => isComplete(snapshot.coverage(kind, namespace)));
  return isLive && seesAll ? [] : undefined;
}

function canServe(endpoint: Field): boolean {
  const conditions = endpoint.at('conditions');
  return (conditions.at('ready').boolean() ?? true) || conditions.at('serving').boolean() === true;
}

function readyNodes(service: KubeObject, pods: readonly KubeObject[]): (string | undefined)[] {
  return pods.map((pod) => endpointOfPod(service, pod)).flatMap(({ ready, nodeName }) => (ready ? [nodeName] : []));
}

/** Replaces the EndpointSlices of the LoadBalancer Services whose pods a draft moves, as Kubernetes would. */
export const endpointSliceController: Controller = {
  generates: [],
  reconcile(after, before): Snapshot {
    if (after === before || !usesMetalLb(after)) return after;
    const moved = podMoves(before, after).flatMap((move) => {
      const service = after.find(refOf(move.service));
      if (!service || !isLoadBalancer(service)) return [];
      // A draft that brings the slices too was exported from a cluster.
      const isExported = slicesOf(after, service).some((slice) => isChangedByDraft(after, slice));
      return isExported ? [] : { service, slice: sliceAfter(after, service, move) };
    });
    const outdated = moved.flatMap(({ service }) => slicesOf(after, service));
    return after.edit(
      moved.map(({ slice }) => slice),
      outdated.map(refOf),
    );
  },
};

function sliceAfter(snapshot: Snapshot, service: KubeObject, move: PodMove): KubeObject {
  const lost = new Set(move.lost.map(({ pod }) => pod.metadata.name));
  const staying = podsOfService(snapshot, service).filter(({ metadata }) => !lost.has(metadata.name));
  const nodes = readyNodes(service, staying);
  const awaitsPods = move.templatesGained.length > 0 || move.gained.some(({ byRollout }) => byRollout);
  const isUnplaced =
    !move.leftEmpty &&
    (awaitsPods ||
      (nodes.length === 0 && (staying.length === 0 || staying.some((pod) => podStateOf(pod) === 'UNKNOWN'))));
  const { name, namespace } = service.metadata;
  const slice = {
    apiVersion: 'discovery.k8s.io/v1',
    kind: 'EndpointSlice',
    metadata: { name: `${name}-predicted`, namespace, labels: { [SERVICE_NAME_LABEL]: name } },
    endpoints: [...nodes.map((nodeName) => ({ nodeName })), ...(isUnplaced ? [{}] : [])],
  };
  return withProvenance(slice, { type: 'generated', from: service });
}
