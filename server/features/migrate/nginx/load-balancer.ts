// What the load balancer before nginx does for a host, and the Gateway's is not known to do.
import { Field } from '../../../../common/field.ts';
import { sameJson } from '../../../../common/json.ts';
import { describeObject } from '../../../../common/object.ts';
import { listed, sortedUnique } from '../../../../common/text.ts';
import type { ServiceName } from '../../../model/kube/hosts.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { derive } from '../../../model/snapshot/derive.ts';
import { unrenderedReleases } from '../../../model/snapshot/releases.ts';
import { secretPresence } from '../../../model/snapshot/secret-presence.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { envoyProxiesOf } from '../../routes/apis/envoy-gateway/index.ts';
import { valuesAt } from '../../routes/apis/ingress/nginx/chart.ts';
import { type Front, frontAt, frontOf, frontsOf, offloadAt } from '../../routes/apis/ingress/nginx/load-balancers.ts';
import { itemsOf } from '../../routes/apis/ingress/nginx/values.ts';
import { traefiksIn } from '../../routes/apis/traefik/installations.ts';
import type { Sides } from '../../routes/compare/addresses.ts';
import { sourceRangeRole } from '../../routes/table/interceptor.ts';
import { isMadeFor } from '../../routes/trace/proxy-pods.ts';
import { servicesInFrontOf } from '../../workloads/services.ts';
import { type Dialect, dialectOfGateway } from '../dialect.ts';
import { type Task, taskAt } from '../task.ts';
import { certificateToMake, type NginxHost } from './hosts.ts';

/** One way in which a load balancer keeps callers out. */
interface Restriction {
  readonly origin: Field;
  /** Completes "The load balancer …". Equal for two that keep the same callers out. */
  readonly words: string;
}

/** Each fits `NAME=VALUE` of an annotation. */
const INTERNAL = [
  /(load-?balancer-internal|internal-load-balancer|lb-internal)=(true|0\.0\.0\.0\/0)$/i,
  /[-/.](scheme|load-balancer-type|network|ip-type|address-type)=(internal|private|intranet)$/i,
  /(internal-subnetid=.+|disable-public-network=true)$/i,
];
const SOURCE_RANGES = /\/(load-balancer-source-ranges|azure-allowed-ip-ranges)$/;
const FIREWALL =
  /(load-balancer-security-groups|allowed-service-tags|loadbalancer-(allow-rules|deny-rules|acl-id|firewall-(id|acl)))$/;

const WHERE: Readonly<Partial<Record<Dialect['id'], string>>> = {
  ENVOY_GATEWAY:
    'under `provider.kubernetes.envoyService` of an EnvoyProxy that the Gateway or its class names in `parametersRef`',
  TRAEFIK: 'on Traefik’s Service',
};

/** Where one of nginx's load balancers is open to all, the others guard nothing. */
export function lostRestrictions(
  [before, after]: Sides<Snapshot>,
  { controller }: NginxHost,
  gateway: string,
  dialect: Dialect,
): Task[] {
  const olds = frontsOf(before, controller.id)
    .filter(({ isLoadBalancer }) => isLoadBalancer)
    .map(restrictionsOf);
  if (olds.length === 0 || olds.some((own) => own.length === 0)) return [];
  const kept = restrictionsAt(after, gateway);
  const lost = olds.map((own) => own.filter(({ words }) => !kept.includes(words)));
  const where = WHERE[dialect.id] ?? 'on the Gateway’s Service, as through its `infrastructure.annotations`';
  if (lost.some((own) => own.length === 0)) return [];
  return lost.map((own) => {
    const { origin } = own[0] as Restriction;
    const does = own.map(({ words }) => words).join(' and ');
    return taskAt(
      origin,
      `The load balancer of ${describeObject(origin.object)} ${does}. Nothing in view says the same of Gateway ${gateway}, so the new rules answer every caller with an error.`,
      `Set the same ${where}. Add that manifest to your files or your draft, and migrate again.`,
      true,
    );
  });
}

/** `secrets` are those of the host's HTTPS listener. Behind a load balancer, no client has seen nginx's own. */
export function lostOffload(
  [before, after]: Sides<Snapshot>,
  host: NginxHost,
  secrets: readonly ServiceName[],
): Task[] {
  const offload = host.tables.length > 0 ? offloadAt(before, host.controller.id) : undefined;
  const isChosen = (secret: ServiceName): boolean =>
    !sameJson(secret, host.certificate?.secret) &&
    (!sameJson(secret, certificateToMake(host).secret) ||
      secretPresence(after, secret.namespace, secret.name).state === 'PRESENT');
  if (!offload || secrets.some(isChosen)) return [];
  const remedy =
    'Name a Secret with a certificate that clients accept on the host’s HTTPS listener, or have the Gateway’s load balancer end TLS in the same way.';
  return [taskAt(offload.origin, `${offload.fact}. The Gateway does not get that certificate.`, remedy)];
}

function restrictionsOf({ annotations, spec }: Front): Restriction[] {
  const all = annotations.entries();
  const internal = all.find(([name, { value }]) => INTERNAL.some((it) => it.test(`${name}=${value}`)))?.[1];
  const own = spec.at('loadBalancerSourceRanges');
  const origin = own.texts().length > 0 ? own : all.find(([name]) => SOURCE_RANGES.test(name))?.[1];
  const ranges = sortedUnique(itemsOf(origin === own ? own.texts().join() : origin?.text()));
  return [
    ...(internal ? [{ origin: internal, words: 'is internal' }] : []),
    ...(origin && ranges.length > 0 && sourceRangeRole(ranges).guard
      ? [{ origin, words: `admits only ${listed(ranges, 'and', ranges.length)}` }]
      : []),
    ...all
      .filter(([name, { value }]) => value && FIREWALL.test(name))
      .map(([, it]) => ({ origin: it, words: `has the firewall rules \`${it.value}\`` })),
  ];
}

const restrictionsAt = derive((snapshot, gateway: string): readonly string[] => {
  const [namespace = '', name = ''] = gateway.split('/');
  const object = snapshot.get(Kind.Gateway, namespace, name);
  if (!object) return [];
  if (dialectOfGateway(snapshot, gateway).id === 'TRAEFIK') return commonTo(traefikFronts(snapshot));
  const services = snapshot.list(Kind.Service).filter((it) => isMadeFor(it, gateway));
  // The Gateway's own EnvoyProxy displaces that of its class.
  const [proxy] = envoyProxiesOf(snapshot, object);
  const settings = [
    Field.of(object, 'spec', 'infrastructure'),
    ...(proxy ? [Field.of(proxy, 'spec', 'provider', 'kubernetes', 'envoyService')] : []),
  ];
  return [...commonTo(services.map(frontOf)), ...settings.flatMap((it) => commonTo([frontAt(it)]))];
});

function commonTo(fronts: readonly Front[]): string[] {
  const [first = [], ...others] = fronts.map((front) => restrictionsOf(front).map(({ words }) => words));
  return first.filter((words) => others.every((it) => it.includes(words)));
}

/** Traefik serves all of its Gateways through its own Service. */
function traefikFronts(snapshot: Snapshot): Front[] {
  return traefiksIn(snapshot).flatMap(({ source }) => {
    const release = unrenderedReleases(snapshot).find(({ object }) => object === source);
    if (release) return frontAt(valuesAt(release, 'service'));
    return (source ? servicesInFrontOf(snapshot, source) : [])
      .map(frontOf)
      .filter(({ spec }) => spec.at('type').text() === 'LoadBalancer');
  });
}
