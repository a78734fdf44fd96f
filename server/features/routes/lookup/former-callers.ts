// A new workload has made no calls yet, but it will make those of the one that it replaces, or whose work it shares.
import { groupBy, perObject } from '../../../../common/collections.ts';
import { type KubeObject, keyOf, namespaceOf, refOf } from '../../../../common/object.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { identityOfPod } from '../../mesh/callers.ts';
import { meshPodOf } from '../../mesh/pods.ts';
import { templateOfWorkload, topLevelWorkloads } from '../../workloads/ownership.ts';
import { reachOf, servicesOfWorkload } from '../../workloads/services.ts';
import { successorOf } from '../../workloads/successors.ts';
import { isBatchWorkload } from '../../workloads/workload-kinds.ts';

type States = readonly [before: Snapshot, after: Snapshot];

/** One Service may gather several programs, as for their metrics. These labels tell them apart. */
const PROGRAM_LABELS = ['app', 'component', 'app.kubernetes.io/name', 'app.kubernetes.io/component'];

/** Who made a caller's calls before the change: itself, if it was there. */
export function formerCallerOf([before, after]: States, caller: KubeObject): KubeObject | undefined {
  return before.find(refOf(caller)) ?? formerCallersIn(before)(after)(namespaceOf(caller)).get(keyOf(caller));
}

/** All about its pods that decides who they are to others. */
export function credentialsOf(snapshot: Snapshot, caller: KubeObject | undefined): string | undefined {
  const pod = caller && meshPodOf(snapshot, caller);
  return pod && `${pod.proxy} ${identityOfPod(snapshot, pod)}`;
}

const formerCallersIn = perObject((before: Snapshot) =>
  perObject((after: Snapshot) => {
    const known = new Map<string, ReadonlyMap<string, KubeObject>>();
    return (namespace: string): ReadonlyMap<string, KubeObject> => {
      const pairs = known.get(namespace) ?? pairUp([before, after], namespace);
      known.set(namespace, pairs);
      return pairs;
    };
  }),
);

function pairUp([before, after]: States, namespace: string): Map<string, KubeObject> {
  const replaced = groupBy(topLevelWorkloads(before, namespace), (it) => successorOf({ before, after }, it));
  const newcomers = topLevelWorkloads(after, namespace).filter((it) => !before.find(refOf(it)));
  return new Map(
    newcomers.flatMap((newcomer): [string, KubeObject][] => {
      const isAlike = (it: KubeObject): boolean => credentialsOf(before, it) === credentialsOf(after, newcomer);
      const [merged = [], peers] = [replaced.get(newcomer), peersOf([before, after], newcomer)];
      // It must make the calls of all that it replaces, but only those of one of its peers.
      const former = merged.find((it) => !isAlike(it)) ?? merged[0] ?? peers.find(isAlike) ?? peers[0];
      return former ? [[keyOf(newcomer), former]] : [];
    }),
  );
}

/** The workloads that already serve the Services which it joins. */
function peersOf([before, after]: States, newcomer: KubeObject): KubeObject[] {
  const programOf = (snapshot: Snapshot, workload: KubeObject): string => {
    const labels = templateOfWorkload(snapshot, workload)?.labels;
    return JSON.stringify([isBatchWorkload(workload), PROGRAM_LABELS.map((key) => labels?.[key])]);
  };
  return servicesOfWorkload(after, newcomer)
    .flatMap((service) => before.find(refOf(service)) ?? [])
    .flatMap((service) => reachOf(before, service).map(({ workload }) => workload))
    .filter((peer) => programOf(before, peer) === programOf(after, newcomer));
}
