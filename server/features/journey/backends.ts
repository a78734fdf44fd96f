import { groupBy } from '../../../common/collections.ts';
import { Field } from '../../../common/field.ts';
import { describeObject, type KubeObject, kindLabel, refOf } from '../../../common/object.ts';
import { counted, listed, sortedUnique } from '../../../common/text.ts';
import { conditionOf } from '../../model/kube/conditions.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import type { Viewpoint } from '../mesh/visibility.ts';
import { type Backing, backingOf } from '../routes/table/backing.ts';
import { serviceEntryFor } from '../routes/table/services.ts';
import type { Backend } from '../routes/trace/backends.ts';
import { backendVertex, workloadGraphOf } from '../routes/workload-graph.ts';
import { statusOf, statusOfPods } from '../workloads/graph/status.ts';
import { type Vertex, vertexOf } from '../workloads/graph/vertices.ts';
import { topLevelWorkloadOf } from '../workloads/ownership.ts';
import { nodeNameOf } from '../workloads/pods.ts';
import type { Drawing, Stage, Stop } from './drawing.ts';
import type { Obstacle } from './obstacle.ts';

const NO_PODS = { stage: 'PODS', kind: 'Pods', name: 'No pods' } as const;

/** The requests that a rule sends to one backend. */
interface Share {
  readonly backend: Backend;
  readonly percent: number;
  /** Of the proxy that sends them, which decides what a subset is. */
  readonly viewpoint: Viewpoint | undefined;
  readonly obstacle: Obstacle | undefined;
}

/** Draws rule → Service → workloads → pods on their nodes. */
export function drawBackend(
  drawing: Drawing,
  snapshot: Snapshot,
  rule: string,
  { backend, percent, viewpoint, obstacle }: Share,
): void {
  const { namespace, service: name, port, subset } = backend;
  const vertex = backendVertex(snapshot, { namespace, name });
  const { object } = vertex;
  const stop: Stop = {
    ...stopFor(snapshot, vertex, 'SERVICE'),
    id: `backend ${namespace}/${name} ${subset ?? ''}`,
    name,
  };
  const arrive = (changes: Partial<Stop>): string => {
    const id = drawing.add({ ...stop, ...changes });
    const plain = `The rule sends requests to ${name}${port === undefined ? '' : ` on port ${port}`}.`;
    drawing.join(rule, id, obstacle?.reason ?? plain, { state: obstacle?.state ?? 'OK', percent });
    return id;
  };
  const external = object ? undefined : serviceEntryFor(snapshot, name);
  const externalName = object && Field.of(object, 'spec', 'externalName').text();
  if (external || externalName || !namespace) {
    const owner = external ?? object;
    arrive({
      kind: 'Outside the cluster',
      status: undefined,
      detail: externalName,
      object: owner && refOf(owner),
    });
  } else if (!object) {
    const reason = vertex.note ?? '';
    drawing.breakOff(arrive({ absent: true }), { ...NO_PODS, name: 'Not known' }, reason, { state: 'UNKNOWN' });
  } else if (vertex.role === 'SERVICE') {
    const backing = backingOf(snapshot, object, subset, viewpoint);
    const subsetStatus = backing.pods.length > 0 ? statusOfPods(backing.pods) : undefined;
    drawBacking(
      drawing,
      snapshot,
      arrive(subset ? { kind: `Service · subset ${subset}`, status: subsetStatus } : {}),
      backing,
    );
  } else {
    drawRevision(drawing, snapshot, arrive({ kind: 'Knative Revision' }), vertex, object);
  }
}

function stopFor(snapshot: Snapshot, vertex: Vertex, stage: Stage): Stop {
  const { id, ref } = vertex;
  return {
    id,
    stage,
    kind: kindLabel(ref),
    name: ref.name,
    status: statusOf(workloadGraphOf(snapshot), vertex),
    object: ref,
  };
}

function drawBacking(
  drawing: Drawing,
  snapshot: Snapshot,
  service: string,
  { state, reason, pods, podless }: Backing,
): void {
  const lastLeg = { state: state === 'UNREADY' ? 'BROKEN' : 'OK', reason } as const;
  drawPods(drawing, snapshot, service, pods, lastLeg);
  const workloads = podless.map((workload) => {
    const id = drawing.add(stopFor(snapshot, vertexOf(workload), 'WORKLOAD'));
    drawing.join(service, id, 'It has no pods here, so this goes by its pod template, which the selector matches.');
    return id;
  });
  if (state === 'EMPTY') drawing.breakOff(workloads[0] ?? service, NO_PODS, reason, { state: 'BROKEN' });
  if (state === 'UNKNOWN') drawing.breakOff(service, { ...NO_PODS, name: 'Not known' }, reason, { state: 'UNKNOWN' });
  if (state === 'UNREADY' && pods.length === 0) drawing.breakOff(service, NO_PODS, reason, { state: 'BROKEN' });
}

/** No pods is normal here: Knative's activator holds the request and starts one. */
function drawRevision(drawing: Drawing, snapshot: Snapshot, from: string, vertex: Vertex, object: KubeObject): void {
  // A Knative Service stands in for a Revision that it has yet to make, and its present pods are not that one's.
  const pods =
    vertex.role === 'REVISION'
      ? workloadGraphOf(snapshot)
          .podsOf(vertex)
          .flatMap((pod) => pod.object ?? [])
      : [];
  const ready = vertex.role === 'REVISION' ? conditionOf(object, 'Ready') : undefined;
  const hasFailed = ready?.status === 'False';
  const reason = `${describeObject(object)} is not ready: ${ready?.message ?? ready?.reason ?? 'no reason is given'}`;
  if (pods.length > 0) drawPods(drawing, snapshot, from, pods, { state: hasFailed ? 'BROKEN' : 'OK', reason });
  else if (hasFailed) drawing.breakOff(from, NO_PODS, reason, { state: 'BROKEN' });
  else
    drawing.breakOff(from, { ...NO_PODS, name: 'Started on demand' }, 'Knative starts a pod when a request comes.', {
      state: 'OK',
    });
}

function drawPods(
  drawing: Drawing,
  snapshot: Snapshot,
  service: string,
  pods: readonly KubeObject[],
  { state, reason }: { readonly state: 'OK' | 'BROKEN'; readonly reason: string },
): void {
  for (const [workload, own] of groupBy(pods, (pod) => topLevelWorkloadOf(snapshot, pod))) {
    const from = workload ? drawing.add(stopFor(snapshot, vertexOf(workload), 'WORKLOAD')) : service;
    if (workload)
      drawing.join(service, from, `It reaches ${counted(own.length, 'pod')} of ${describeObject(workload)}.`);
    const nodes = sortedUnique(own.flatMap((pod) => nodeNameOf(pod) ?? []));
    const [first] = own;
    const to = drawing.add({
      id: `pods ${from} ${own.length} ${first?.metadata.name}`,
      stage: 'PODS',
      kind: nodes.length > 0 ? `${counted(own.length, 'pod')} on` : 'Pods',
      name: nodes.length > 2 ? counted(nodes.length, 'node') : nodes.join(', ') || counted(own.length, 'pod'),
      status: statusOfPods(own),
      object: refOf(workload ?? (first as KubeObject)),
    });
    const names = listed(
      own.map(({ metadata }) => metadata.name),
      'and',
      4,
    );
    drawing.join(
      from,
      to,
      state === 'BROKEN' ? reason : `${names}${nodes.length > 0 ? `, on ${listed(nodes)}` : ''}.`,
      {
        state,
      },
    );
  }
}
