import { Field } from '../../../../common/field.ts';
import { describeObject, type JsonRecord, type KubeObject, kindIdOf } from '../../../../common/object.ts';
import { listed } from '../../../../common/text.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { HASH_KEYS } from '../generated-keys.ts';
import { reachOf, serviceSelectorOf, servicesInFrontOf } from '../services.ts';
import { freshMetadata, type Offer, offer } from './offer.ts';
import { serviceOffer } from './service.ts';

/** A design and the kinds that it compiles to. Its name must be free in all of them. */
const DESIGN_KINDS = [Kind.RouteDesign, Kind.HttpRoute, Kind.VirtualService, Kind.Ingress, Kind.KnativeIngress];
const PLACEHOLDER_DOMAIN = 'example.com';

interface Entry {
  readonly target: 'gateway-api' | 'istio' | 'ingress' | 'knative';
  readonly gateway?: KubeObject;
  /** The domain of the gateway's wildcard host. */
  readonly domain?: string | undefined;
}

/** A RouteDesign to the workload's own Service, which is made too if there is none. */
export function routeOffer(snapshot: Snapshot, workload: KubeObject, host: string | undefined): Offer {
  const usable = servicesInFrontOf(snapshot, workload).filter(
    (service) =>
      httpPortOf(service) !== undefined && !serviceSelectorOf(service)?.some(({ key }) => HASH_KEYS.includes(key)),
  );
  const othersBehind = (service: KubeObject): string[] =>
    reachOf(snapshot, service).flatMap((reach) => (reach.workload === workload ? [] : describeObject(reach.workload)));
  // A Service of the workload's own name is its own, even if a canary shares it.
  const existing =
    usable.find((service) => othersBehind(service).length === 0) ??
    usable.find(({ metadata }) => metadata.name === workload.metadata.name);
  const fresh = existing ? undefined : serviceOffer(snapshot, workload);
  const service = existing ?? fresh?.objects[0];
  if (!service) return offer('ROUTE', workload, 'Route', `It needs a Service. ${fresh?.description}`);
  const port = httpPortOf(service);
  if (port === undefined) return offer('ROUTE', workload, 'Route', 'Its pods declare no TCP port.');
  const { name } = service.metadata;
  const destination = `${existing ? '' : 'a new '}Service ${name}:${port}`;
  const route = designOffer(
    snapshot,
    workload,
    entryFor(snapshot, workload),
    host,
    { service: name, port },
    destination,
  );
  const shared = existing ?? usable[0];
  const others = shared ? listed(othersBehind(shared)) : '';
  return {
    ...route,
    description: route.description + (others && ` Service ${shared?.metadata.name} also reaches ${others}.`),
    objects: existing ? route.objects : [service, ...route.objects],
  };
}

export function knativeRouteOffer(snapshot: Snapshot, owner: KubeObject, host: string | undefined): Offer {
  const key = kindIdOf(owner) === Kind.KnativeService ? 'knativeService' : 'revision';
  return designOffer(
    snapshot,
    owner,
    { target: 'knative' },
    host,
    { [key]: owner.metadata.name },
    describeObject(owner),
  );
}

function designOffer(
  snapshot: Snapshot,
  workload: KubeObject,
  { target, gateway, domain }: Entry,
  chosenHost: string | undefined,
  to: JsonRecord,
  destination: string,
): Offer {
  const kinds = target === 'knative' ? [...DESIGN_KINDS, Kind.KnativeService] : DESIGN_KINDS;
  const metadata = freshMetadata(snapshot, kinds, workload, target === 'knative' ? '-route' : '');
  const host = chosenHost || `${metadata.name}.${domain ?? PLACEHOLDER_DOMAIN}`;
  const gateways = gateway && [`${gateway.metadata.namespace}/${gateway.metadata.name}`];
  const spec = { target, hosts: [host], ...(gateways && { gateways }), rules: [{ to: [to] }] };
  const design = { apiVersion: 'signalbox.dev/v1alpha1', kind: 'RouteDesign', metadata, spec };
  const way = gateway ? describeObject(gateway) : `${target === 'knative' ? 'a Knative' : 'an'} Ingress`;
  return offer('ROUTE', workload, 'Route', `Sends all of ${host} to ${destination}, through ${way}.`, [design]);
}

function httpPortOf(service: KubeObject): number | undefined {
  const ports = Field.of(service, 'spec', 'ports')
    .items()
    .filter((port) => (port.at('protocol').text() ?? 'TCP') === 'TCP');
  const web = ports.find((port) => /^(http|web)($|-)/.test(port.at('name').text() ?? ''));
  return (web ?? ports[0])?.at('port').number();
}

/** A gateway that takes routes from the workload's namespace: one with a wildcard host first, then one close by. */
function entryFor(snapshot: Snapshot, { metadata: { namespace } }: KubeObject): Entry {
  const listeners = snapshot.list(Kind.Gateway).flatMap((gateway) =>
    Field.of(gateway, 'spec', 'listeners')
      .items()
      .filter((listener) => listener.at('protocol').text()?.startsWith('HTTP'))
      .filter(
        (each) =>
          gateway.metadata.namespace === namespace || each.at('allowedRoutes', 'namespaces', 'from').text() === 'All',
      )
      .map((listener) => ({ target: 'gateway-api' as const, gateway, host: listener.at('hostname').text() ?? '*' })),
  );
  const servers = snapshot
    .list(Kind.IstioGateway)
    .filter(({ metadata }) => !metadata.name.startsWith('knative-') && !metadata.ownerReferences)
    .flatMap((gateway) =>
      Field.of(gateway, 'spec', 'servers')
        .items()
        .flatMap((server) => server.at('hosts').texts())
        .map((written) => (written.includes('/') ? written.split('/') : ['*', written]))
        .filter(([from]) => from === '*' || (from === '.' ? gateway.metadata.namespace : from) === namespace)
        .map(([, host = '']) => ({ target: 'istio' as const, gateway, host })),
    );
  const rank = ({ gateway, host }: { gateway: KubeObject; host: string }): number =>
    Number(!host.startsWith('*')) * 2 + Number(gateway.metadata.namespace !== namespace);
  const [best] = [...listeners, ...servers].sort((a, b) => rank(a) - rank(b));
  return best ? { ...best, domain: /^\*\.(.+)/.exec(best.host)?.[1] } : { target: 'ingress' };
}
