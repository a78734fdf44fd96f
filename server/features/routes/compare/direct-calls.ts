// Calls to a Service or ServiceEntry that no route names. They go nowhere else, but the mesh's settings can cut them off.

import { perObject } from '../../../../common/collections.ts';
import { Field } from '../../../../common/field.ts';
import { sameJson } from '../../../../common/json.ts';
import { authoredPart, type KubeObject, kindIdOf, namespaceOf, refOf } from '../../../../common/object.ts';
import { sortedUnique } from '../../../../common/text.ts';
import { covers, hostOfService, hostsOf, isWildcard } from '../../../model/kube/hosts.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { inClusterDomain } from '../../dns/cluster-domain.ts';
import { hasPolicies } from '../../mesh/authorization/binding.ts';
import { isMeshConfig, meshConfigOf } from '../../mesh/config.ts';
import { hostOfDestinationRule } from '../../mesh/destination-rules.ts';
import { podTemplateOf } from '../../workloads/templates.ts';
import { formerCallerOf } from '../lookup/former-callers.ts';
import { impactOf } from '../lookup/impact.ts';
import { changesCallers, servicesOver, servicesRejudged } from '../lookup/policy-reach.ts';
import { proxiesWithOtherReach } from '../lookup/provider-reach.ts';
import type { Sides } from './addresses.ts';

/** The hosts whose callers a change to the mesh's settings could cut off, or let in. */
export function hostsUnderMeshSettings(sides: Sides<Snapshot>, changed: readonly KubeObject[]): string[] {
  const settings = [...changed, ...settingsOverRelabelled(sides)];
  const hosts = sides.flatMap((side) => settings.flatMap((object) => hostsUnder(side, object)));
  return sortedUnique(hosts.filter((host) => !isWildcard(host)).map((host) => inClusterDomain(sides[1], host)));
}

/** The PeerAuthentications and Sidecars that may pick other pods, as a workload beside them gets other labels. */
export function settingsOverRelabelled(sides: Sides<Snapshot>): KubeObject[] {
  const isRelabelled = (object: KubeObject): boolean => {
    const labels = sides[1].find(refOf(object)) === object && podTemplateOf(object)?.labels;
    const former = labels && formerCallerOf(sides, object);
    return !!former && !sameJson(podTemplateOf(former)?.labels, labels);
  };
  const hasSelector = (it: KubeObject): boolean =>
    ['selector', 'workloadSelector'].some((key) => Field.of(it, 'spec', key).exists);
  return [Kind.PeerAuthentication, Kind.Sidecar].flatMap((kind) =>
    sides[1].namespacesWith(kind).flatMap((namespace) => {
      const selecting = sides[1].list(kind, namespace).filter(hasSelector);
      const isBeside = (it: KubeObject): boolean => namespaceOf(it) === namespace && isRelabelled(it);
      return selecting.length > 0 && impactOf(...sides).changed.some(isBeside) ? selecting : [];
    }),
  );
}

/** The hosts whose callers Istio's policies could judge differently. */
export function hostsRejudged(sides: Sides<Snapshot>, changed: readonly KubeObject[]): string[] {
  if (!sides.some(hasPolicies)) return [];
  // An object also counts as changed when only its status differs, or a draft repeats it.
  const edited = changed.filter((object) => {
    const [before, after] = sides.map((side) => side.find(refOf(object)));
    return !before || !after || !sameJson(authoredPart(before), authoredPart(after));
  });
  const lists = new Set(sides.flatMap((side) => edited.map((object) => servicesRejudged(sides, side, object))));
  const asking = proxiesWithOtherReach(...sides).map((it) => servicesOver(sides[1], it));
  return sortedUnique([...lists, ...asking].flat().map((service) => inClusterDomain(sides[1], hostOfService(service))));
}

export function callersChange([before, after]: Sides<Snapshot>): boolean {
  return callersChangeBetween(before)(after);
}

const callersChangeBetween = perObject((before: Snapshot) =>
  perObject((after: Snapshot) => impactOf(before, after).changed.some((it) => changesCallers([before, after], it))),
);

function hostsUnder(snapshot: Snapshot, object: KubeObject): readonly string[] {
  const services = (namespace?: string): string[] => snapshot.list(Kind.Service, namespace).map(hostOfService);
  const all = (): string[] => [...services(), ...snapshot.list(Kind.ServiceEntry).flatMap(hostsOf)];
  switch (kindIdOf(object)) {
    case Kind.PeerAuthentication:
      return services(namespaceOf(object) === meshConfigOf(snapshot).rootNamespace ? undefined : namespaceOf(object));
    case Kind.DestinationRule:
      return all().filter((host) => covers(hostOfDestinationRule(object), host));
    case Kind.ServiceEntry:
      return hostsOf(object);
    case Kind.Sidecar:
      return all();
    default:
      return isMeshConfig(object) ? all() : [];
  }
}
