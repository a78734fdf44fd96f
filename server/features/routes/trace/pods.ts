import { Field } from '../../../../common/field.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { selectorOfLabels } from '../../../model/kube/selector.ts';
import { isComplete } from '../../../model/snapshot/coverage.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { knativeServiceNamed } from '../../knative/implied.ts';
import { selectPods } from '../../workloads/label-index.ts';
import { isPodReady } from '../../workloads/pods.ts';
import { type Backing, backingOf } from '../table/backing.ts';
import type { Backend } from './backends.ts';

export interface BackendPods {
  readonly ready: number;
  readonly total: number;
  /** Of the first few ready ones. */
  readonly names: readonly string[];
  /** Knative starts a pod on demand, so having none is no fault. */
  readonly scalesToZero: boolean;
}

const MAX_NAMES = 10;

/** Undefined where pods are not known: outside the cluster, not readable, or in a folder that holds none. */
export function podsOf(snapshot: Snapshot, { namespace, service: name, subset }: Backend): BackendPods | undefined {
  const isKnown = isComplete(snapshot.coverage(Kind.Pod, namespace)) && snapshot.namespacesWith(Kind.Pod).length > 0;
  if (!isKnown) return undefined;
  const knative = knativeServiceNamed(snapshot, namespace, name);
  if (knative) {
    const label = `serving.knative.dev/${knative.type === 'revision' ? 'revision' : 'service'}`;
    const owner = knative.type === 'revision' ? name : knative.object.metadata.name;
    const pods = selectPods(snapshot, namespace, selectorOfLabels({ [label]: owner }));
    return tally(
      pods.map((pod) => ({ pod, ready: isPodReady(pod) })),
      true,
    );
  }
  const service = snapshot.get(Kind.Service, namespace, name);
  if (!service || Field.of(service, 'spec', 'type').text() === 'ExternalName') return undefined;
  return tally(backingOf(snapshot, service, subset).endpoints, false);
}

function tally(endpoints: Backing['endpoints'], scalesToZero: boolean): BackendPods {
  const ready = endpoints.filter((endpoint) => endpoint.ready);
  const names = ready.flatMap(({ pod }) => pod?.metadata.name ?? []).slice(0, MAX_NAMES);
  return { ready: ready.length, total: endpoints.length, names, scalesToZero };
}
