import { perObject } from '../../../../common/collections.ts';
import type { Origin } from '../../../../common/field.ts';
import type { KubeObject } from '../../../../common/object.ts';
import { type ServiceName, serviceHost } from '../../../model/kube/hosts.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { serviceBehind } from '../table/targets.ts';
import { objectsSendingTo } from './route-index.ts';
import { hostsNamedBy, writtenRulesOf } from './route-objects.ts';

/** One mention of a Service as a backend or mirror. */
export interface BackendUse extends ServiceName {
  /** In the route object itself, which may be generated: `writtenOrigin` leads to what a person wrote. */
  readonly origin: Origin;
  readonly hosts: readonly string[];
  readonly port: number | string | undefined;
}

/** The Services that a route names. */
export const backendUsesOf = perObject((route: KubeObject): readonly BackendUse[] =>
  writtenRulesOf(route).flatMap(({ rule, hosts = hostsNamedBy(route) }) =>
    rule.backendRefs.flatMap(({ origin, target, port }) => {
      const service = serviceBehind(target);
      return service
        ? { namespace: service.namespace, name: service.name, origin, hosts: [...new Set(hosts)], port }
        : [];
    }),
  ),
);

export function usesOfService(snapshot: Snapshot, service: ServiceName): BackendUse[] {
  return objectsSendingTo(snapshot, serviceHost(service))
    .flatMap(backendUsesOf)
    .filter(({ namespace, name }) => namespace === service.namespace && name === service.name);
}
