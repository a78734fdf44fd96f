// Routes whose parent is a Service.

import { groupBy, uniqueBy } from '../../../../../common/collections.ts';
import { Field } from '../../../../../common/field.ts';
import { type KindId, type KubeObject, kindIdOf, namespaceOf } from '../../../../../common/object.ts';
import { serviceHost } from '../../../../model/kube/hosts.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { podTemplateOf } from '../../../workloads/templates.ts';
import type { RouteFinder } from '../../table/extension-points.ts';
import { GATEWAY_ROUTE_KINDS, type ParentRef, parentRefsOf } from './attachment.ts';
import { influencesAt, interceptorsAt } from './filters.ts';
import { inOrderOfAge } from './gateways.ts';
import { GUARD_POLICY_KINDS } from './policies.ts';
import { type RankedRows, rankedRows } from './ranked-rows.ts';
import { specification } from './specification.ts';

const OF_GATEWAYS = GUARD_POLICY_KINDS.filter((kind) => !kind.endsWith('.linkerd.io'));
const LINKERD_INJECT = 'linkerd.io/inject';
const CILIUM = 'io.cilium/gateway-controller';

/** The routes that rank together: those of one kind and namespace that name the Service with the same port, or none. */
export interface ServiceRoutes extends RankedRows {
  readonly kind: KindId;
  readonly oldest: KubeObject;
}

/** For one port of a Service. A route in another namespace than the Service's serves only the callers there. */
export function routesOnService(
  snapshot: Snapshot,
  finder: RouteFinder,
  { host, port, caller }: { host: string; port: number | undefined; caller: string | undefined },
  isSeen: (route: KubeObject) => boolean,
): ServiceRoutes[] {
  const attachments = inOrderOfAge(finder.naming(host).filter((route) => finder.kindOf(route)?.api === 'GATEWAY_API'))
    .flatMap((route) => parentRefsOf(route).map((parent) => ({ route, parent })))
    .filter(({ parent }) => parent.kind === Kind.Service && serviceHost(parent) === host)
    .filter(({ parent }) => (parent.port ?? port) === port && fitsSection(snapshot, parent, port))
    .filter(({ route, parent }) => [parent.namespace, caller].includes(namespaceOf(route)) && isSeen(route));
  return [...groupBy(attachments, ({ route }) => namespaceOf(route)).values()].flatMap((inNamespace) => {
    const kind = GATEWAY_ROUTE_KINDS.find((it) => inNamespace.some(({ route }) => kindIdOf(route) === it)) ?? '';
    const ofKind = inNamespace.filter(({ route }) => kindIdOf(route) === kind);
    return [...groupBy(ofKind, ({ parent }) => parent.port).values()].map((group) => {
      const routes = uniqueBy(group, ({ route }) => route).map(({ route }) => {
        const rules = finder.kindOf(route)?.rulesOf?.(route) ?? [];
        const attached = { route, rules, listener: undefined, hostname: host, virtualHost: host };
        const rows = specification.rowsOf(snapshot, attached).map((row) => ({
          ...row,
          interceptors: interceptorsAt(snapshot, undefined, row, OF_GATEWAYS),
          influences: influencesAt(snapshot, undefined, row, OF_GATEWAYS),
        }));
        return { ...attached, rows };
      });
      return { kind, oldest: group[0]?.route as KubeObject, ...rankedRows(routes, specification) };
    });
  });
}

/** A mesh other than Istio that takes a pod's calls, and so applies the routes on Services to them. */
export function otherMeshOf(snapshot: Snapshot, caller: KubeObject | undefined): string | undefined {
  const template = caller && podTemplateOf(caller);
  if (!template) return undefined;
  const namespace = snapshot.get(Kind.Namespace, undefined, namespaceOf(caller));
  const injection =
    template.field.at('metadata', 'annotations', LINKERD_INJECT).text() ??
    namespace?.metadata.annotations?.[LINKERD_INJECT];
  if (injection === 'enabled' || injection === 'ingress') return 'Linkerd';
  const classes = snapshot.list(Kind.GatewayClass);
  return classes.some((it) => Field.of(it, 'spec', 'controllerName').text() === CILIUM) ? 'Cilium' : undefined;
}

/** A Service's sections are its ports' names. */
function fitsSection(
  snapshot: Snapshot,
  { namespace, name, sectionName }: ParentRef,
  port: number | undefined,
): boolean {
  const service = sectionName === undefined ? undefined : snapshot.get(Kind.Service, namespace, name);
  const ports = service && Field.of(service, 'spec', 'ports').items();
  return ports?.some((it) => it.at('name').text() === sectionName && it.at('port').number() === port) ?? true;
}
