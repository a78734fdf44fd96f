// The Service that a forwardAuth Middleware asks. While it cannot answer, Traefik lets no request through.
import { Field } from '../../../../../common/field.ts';
import { type KubeObject, namespacedName } from '../../../../../common/object.ts';
import { serviceReachedAs } from '../../../../model/kube/hosts.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import { isKeptElsewhere } from '../../../../model/snapshot/presence.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { inUsualDomain } from '../../../dns/cluster-domain.ts';
import { USUAL_PORT } from '../../request.ts';
import { lacksEndpoints } from '../../table/backing.ts';
import type { BackendRef } from '../../table/types.ts';
import { MIDDLEWARE_KINDS } from './names.ts';

type ServiceRef = BackendRef & { readonly target: { readonly type: 'service' } };

const ADDRESS = /^(https?):\/\/([a-z\d.-]+)(?::(\d+))?(?:[/?]|$)/;

/** Undefined for any other Middleware, and for an address that is outside the cluster or out of view. */
export function loginServiceOf(snapshot: Snapshot, middleware: KubeObject): ServiceRef | undefined {
  const origin = Field.of(middleware, 'spec', 'forwardAuth', 'address');
  const [, scheme, host = '', port] = ADDRESS.exec(origin.text()?.toLowerCase() ?? '') ?? [];
  const service = scheme && serviceReachedAs(inUsualDomain(snapshot, host));
  if (!service) return undefined;
  const { namespace, name } = service;
  // A name of two labels may as well be a domain.
  const isMeant = host.split('.').length > 2 || snapshot.beforeDraft().get(Kind.Service, namespace, name);
  if (!isMeant || isKeptElsewhere(snapshot, Kind.Service, namespace, name)) return undefined;
  return {
    origin,
    target: { type: 'service', namespace, name },
    port: Number(port) || USUAL_PORT[scheme === 'https' ? 'https' : 'http'],
  };
}

/** Differs whenever one of them starts or stops answering, which may bear on any host. */
export function stateOfLoginServices(snapshot: Snapshot): unknown[] {
  return MIDDLEWARE_KINDS.flatMap((kind) => snapshot.list(kind)).flatMap((middleware) => {
    const target = loginServiceOf(snapshot, middleware)?.target;
    if (!target) return [];
    const service = snapshot.get(Kind.Service, target.namespace, target.name);
    const ports = service && Field.of(service, 'spec', 'ports').value;
    return [[namespacedName(middleware), ports ?? null, lacksEndpoints(snapshot, target.namespace, target.name)]];
  });
}
