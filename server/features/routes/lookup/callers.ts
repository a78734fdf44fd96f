// Who could fare differently when calling a host inside the cluster.

import { groupBy, perObject } from '../../../../common/collections.ts';
import { Field } from '../../../../common/field.ts';
import { type KubeObject, kindIdOf, namespaceOf, refOf } from '../../../../common/object.ts';
import { sortedUnique } from '../../../../common/text.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { derive } from '../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { callingPod } from '../../mesh/callers.ts';
import { ISTIO_NAMESPACE, meshConfigOf } from '../../mesh/config.ts';
import { destinationRulesFor, exportsOfRule } from '../../mesh/destination-rules.ts';
import { isGatewayProxy, type MeshPod, NEVER_INJECTED } from '../../mesh/pods.ts';
import { exportsOf } from '../../mesh/visibility.ts';
import { namespacesWithWorkloads, topLevelWorkloadOf, topLevelWorkloads } from '../../workloads/ownership.ts';
import { podTemplateOf } from '../../workloads/templates.ts';
import { parentRefsOf } from '../apis/gateway-api/attachment.ts';
import { connectionRoutesOf } from '../apis/istio/connections.ts';
import { boundGateways, MESH } from '../apis/istio/names.ts';
import { resolveName } from '../apis/istio/registry.ts';
import { lowerVirtualService } from '../apis/istio/virtual-service.ts';
import { serviceEntryFor } from '../table/services.ts';
import { hostOfTarget } from '../table/targets.ts';
import { formerCallerOf } from './former-callers.ts';
import { objectsCovering } from './route-index.ts';
import { rulesOf } from './route-objects.ts';

/** Callers that every rule for a host treats alike. */
export interface CallerGroup {
  /** The first stands for them all. */
  readonly members: readonly KubeObject[];
  /** In some of the states. */
  readonly hasSidecar: boolean;
  /** In some of the states, and not in others. */
  readonly changesSidecar: boolean;
}

export interface Callers {
  readonly groups: readonly CallerGroup[];
  /** False where a rule singles out a namespace that has no caller in view, or there are too many groups. */
  readonly isComplete: boolean;
}

const MAX_GROUPS = 24;

/** Those of the one state or, of two, those that stay or take on another's calls. Undefined where no pod has a sidecar. */
export function callersOf(states: readonly Snapshot[], host: string): Callers | undefined {
  const marks = states.map((state) => marksFor(state, host));
  const { groupsBy, homes } = populationOf(states[0] as Snapshot)(states.at(-1) as Snapshot);
  const groups = groupsBy(
    sortedUnique(marks.flatMap((it) => it.namespaces)),
    sortedUnique(marks.flatMap((it) => it.labelKeys)),
  );
  if (!groups.some(({ hasSidecar }) => hasSidecar)) return undefined;
  const isComplete = groups.length <= MAX_GROUPS && marks.flatMap((it) => it.singledOut).every((it) => homes.has(it));
  return { groups: groups.slice(0, MAX_GROUPS), isComplete };
}

/** A plan asks for the callers of every host, and the hosts of one namespace mostly tell them apart alike. */
const populationOf = perObject((before: Snapshot) =>
  perObject((after: Snapshot) => {
    const newcomers = before === after ? [] : possibleCallers(after).filter((it) => !before.find(refOf(it)));
    const all = [...possibleCallers(before), ...newcomers].flatMap((object) => {
      const [former, next] = [formerCallerOf([before, after], object), after.find(refOf(object))];
      return former && next ? { object, pods: [callingPod(before, former), callingPod(after, next)] } : [];
    });
    const known = new Map<string, readonly CallerGroup[]>();
    function groupsBy(namespaces: readonly string[], keys: readonly string[]): readonly CallerGroup[] {
      const markOf = (pod: MeshPod | undefined): unknown =>
        pod?.proxy === 'NONE'
          ? ''
          : [
              pod?.proxy,
              namespaces.includes(pod?.namespace ?? '') && pod?.namespace,
              keys.map((key) => pod?.labels[key]),
            ];
      const key = JSON.stringify([namespaces, keys]);
      const groups =
        known.get(key) ??
        [...groupBy(all, ({ pods }) => JSON.stringify(pods.map(markOf))).values()].map((alike) => {
          const proxies = alike[0]?.pods.map((pod) => pod?.proxy) ?? [];
          const hasSidecar = proxies.includes('SIDECAR');
          const members = alike.map(({ object }) => object);
          return { members, hasSidecar, changesSidecar: hasSidecar && proxies.includes('NONE') };
        });
      known.set(key, groups);
      return groups;
    }
    return { groupsBy, homes: new Set(all.map(({ object }) => namespaceOf(object))) };
  }),
);

/** Whether anything could make two sidecars treat a host differently. */
export function dependsOnCaller(snapshot: Snapshot, host: string): boolean {
  const { singledOut, labelKeys } = marksFor(snapshot, host);
  return singledOut.length + labelKeys.length + snapshot.list(Kind.Sidecar).length > 0;
}

/** The Service or ServiceEntry of a host, and of each that its rules send to. Undefined for one that is not in view. */
export function destinationsOf(snapshot: Snapshot, host: string): readonly (KubeObject | undefined)[] {
  return marksFor(snapshot, host).destinations;
}

/** Kubernetes' and Istio's own pods never have sidecars, and are no clients of applications. */
export const possibleCallers = derive((snapshot): readonly KubeObject[] =>
  sortedUnique([...namespacesWithWorkloads(snapshot), ...snapshot.namespacesWith(Kind.Pod)])
    .filter((it) => it !== ISTIO_NAMESPACE && !NEVER_INJECTED.includes(it))
    .flatMap((it) => possibleCallersIn(snapshot, it)),
);

const possibleCallersIn = derive((snapshot, namespace: string): readonly KubeObject[] =>
  [
    ...topLevelWorkloads(snapshot, namespace),
    ...snapshot.list(Kind.Pod, namespace).filter((pod) => !topLevelWorkloadOf(snapshot, pod)),
  ].filter((object) => podTemplateOf(object) && !isGatewayProxy(object)),
);

/** The namespaces and labels by which the rules for a host, and for its destinations, tell callers apart. */
const marksFor = derive((snapshot, host: string) => {
  const called = resolveName(snapshot, host, undefined);
  const routes = objectsCovering(snapshot, called.name).filter(
    (it) => kindIdOf(it) !== Kind.VirtualService || boundGateways(it).includes(MESH),
  );
  const matches = routes.flatMap((it) =>
    kindIdOf(it) === Kind.VirtualService
      ? [
          ...lowerVirtualService(snapshot, it).routes,
          ...connectionRoutesOf(it, 'tcp'),
          ...connectionRoutesOf(it, 'tls'),
        ]
      : [],
  );
  const names = [
    called.name,
    ...routes.flatMap(rulesOf).flatMap(({ backendRefs }) => backendRefs.map(({ target }) => hostOfTarget(target))),
  ];
  const hosts = sortedUnique(names).map((name) => ({
    name,
    object: resolveName(snapshot, name, undefined).object ?? serviceEntryFor(snapshot, name),
  }));
  const rules = hosts.flatMap(({ name, object }) =>
    destinationRulesFor(snapshot, name).map((rule) => ({
      rule,
      isAtHome: [object && namespaceOf(object), meshConfigOf(snapshot).rootNamespace].includes(namespaceOf(rule)),
    })),
  );
  const objects = [...routes, ...hosts.flatMap(({ object }) => object ?? [])];
  const sidecars = snapshot.list(Kind.Sidecar);
  const singledOut = [
    ...objects.flatMap((it) => exportsOf(snapshot, it)),
    ...routes
      .filter((it) =>
        parentRefsOf(it).some((parent) => parent.kind === Kind.Service && parent.namespace !== namespaceOf(it)),
      )
      .map(namespaceOf),
    ...rules.flatMap(({ rule, isAtHome }) => [...exportsOfRule(rule), ...(isAtHome ? [] : [namespaceOf(rule)])]),
    ...matches.flatMap(({ sourceNamespace }) => sourceNamespace ?? []),
  ].filter((it) => it !== '*' && it !== '~');
  const selectors = [
    ...matches.map(({ sourceLabels }) => sourceLabels),
    ...rules.map(({ rule }) => Field.of(rule, 'spec', 'workloadSelector', 'matchLabels').textMap()),
    ...sidecars.map((it) => Field.of(it, 'spec', 'workloadSelector', 'labels').textMap()),
  ];
  return {
    destinations: hosts.map(({ object }) => object),
    singledOut,
    namespaces: [...singledOut, ...[...objects, ...sidecars].map(namespaceOf)],
    labelKeys: selectors.flatMap(Object.keys),
  };
});
