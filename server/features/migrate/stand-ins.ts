// While a backend is missing, its requests fail alike whatever the rules say. That proves nothing about the day on
// which it is back, or about a folder that holds only the Ingresses. So such a host is also compared with stand-ins.
import { groupBy, perObject, uniqueBy } from '../../../common/collections.ts';
import { withValueAt } from '../../../common/field.ts';
import type { KubeObject } from '../../../common/object.ts';
import { Kind } from '../../model/kube/kinds.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { rulesAsRead } from '../routes/lookup/whole-proxies.ts';
import { hostOfTarget } from '../routes/table/targets.ts';
import type { BackendRef } from '../routes/table/types.ts';
import { portsOfService, resolveBackend } from '../routes/trace/backends.ts';

/** Why a backend cannot be used, as a sentence. */
export function whyMissing(snapshot: Snapshot, backend: BackendRef): string | undefined {
  const resolution = resolveBackend(snapshot, backend, { port: undefined });
  return resolution.state === 'unusable' ? resolution.reason : undefined;
}

/** The state with each Service and port that an Ingress names. */
export const withStandIns = perObject((snapshot: Snapshot): Snapshot => {
  const missing = snapshot
    .list(Kind.Ingress)
    .flatMap((ingress) => rulesAsRead(snapshot, ingress).flatMap(({ backendRefs }) => backendRefs))
    .filter((it) => typeof it.port === 'number' && whyMissing(snapshot, it));
  const standIns = [...groupBy(missing, ({ target }) => hostOfTarget(target)).values()].flatMap((alike) => {
    const { target } = alike[0] as BackendRef;
    if (target.type !== 'service') return [];
    const { namespace, name } = target;
    const service: KubeObject = snapshot.get(Kind.Service, namespace, name) ?? {
      apiVersion: 'v1',
      kind: 'Service',
      metadata: { namespace, name },
    };
    const ports = [
      ...portsOfService(service).map(({ value }) => value),
      ...uniqueBy(alike, ({ port }) => port).map(({ port }) => ({ port })),
    ];
    return withValueAt(service, ['spec', 'ports'], ports);
  });
  return snapshot.edit(standIns);
});
