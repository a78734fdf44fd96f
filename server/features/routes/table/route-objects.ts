import { perObject } from '../../../../common/collections.ts';
import { Field } from '../../../../common/field.ts';
import { type KindId, type KubeObject, kindIdOf } from '../../../../common/object.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { hostnamesOf, parentRefsOf } from './gateway-api/attachment.ts';
import { readHttpRoute } from './gateway-api/http-route.ts';
import { serviceHost } from './hosts.ts';
import { readIngress } from './ingress.ts';
import { readRule } from './istio/actions.ts';
import { hostsOf, serverHosts } from './istio/names.ts';
import { readKnativeIngress } from './knative-ingress.ts';
import type { Rule } from './types.ts';

/** The kinds that hold rules. */
export const ROUTE_KINDS: readonly KindId[] = [Kind.VirtualService, Kind.HttpRoute, Kind.Ingress, Kind.KnativeIngress];

/** The kinds that name hosts. */
export const HOST_KINDS: readonly KindId[] = [...ROUTE_KINDS, Kind.IstioGateway, Kind.GrpcRoute, Kind.TlsRoute];

/** An object's own rules, as written and wherever they apply. */
export const rulesOf = perObject((object: KubeObject): readonly Rule[] => {
  switch (kindIdOf(object)) {
    case Kind.VirtualService:
      return ['http', 'tls', 'tcp']
        .flatMap((protocol) => Field.of(object, 'spec', protocol).items())
        .map((rule) => readRule(rule));
    case Kind.HttpRoute:
      return readHttpRoute(object).map(({ rule }) => rule);
    case Kind.Ingress:
      return readIngress(object).map(({ rule }) => rule);
    case Kind.KnativeIngress:
      return readKnativeIngress(object).map(({ rule }) => rule);
    default:
      return [];
  }
});

/** The hosts and wildcards that an object asks for, `*` where it names none. */
export const hostsNamedBy = perObject((object: KubeObject): readonly string[] => [...new Set(writtenHosts(object))]);

function writtenHosts(object: KubeObject): readonly string[] {
  switch (kindIdOf(object)) {
    case Kind.VirtualService:
      return hostsOf(object);
    case Kind.IstioGateway:
      return Field.of(object, 'spec', 'servers')
        .items()
        .flatMap(serverHosts)
        .map(({ host }) => host);
    case Kind.Ingress:
      return readIngress(object).map(({ host }) => host);
    case Kind.KnativeIngress:
      return readKnativeIngress(object).flatMap(({ hosts }) => hosts);
    default:
      return parentRefsOf(object).flatMap((parent) =>
        parent.kind === Kind.Service ? [serviceHost(parent)] : hostnamesOf(object),
      );
  }
}
