// The Services before a controller. Their load balancers may end TLS, or keep callers out, before nginx sees a request.
import { Field } from '../../../../../../common/field.ts';
import { describeObject, type KubeObject } from '../../../../../../common/object.ts';
import { Kind } from '../../../../../model/kube/kinds.ts';
import { derive, deriveSummary } from '../../../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../../../model/snapshot/snapshot.ts';
import { targetPortOn } from '../../../../mesh/ports.ts';
import { servicesInFrontOf } from '../../../../workloads/services.ts';
import { podTemplateOf } from '../../../../workloads/templates.ts';
import { USUAL_PORT } from '../../../request.ts';
import { CHART } from './chart.ts';
import { controllerNamed, controllersIn } from './controllers.ts';
import { itemsOf } from './values.ts';

/** A Service, or the settings from which one is made. */
export interface Front {
  readonly annotations: Field;
  /** What holds its `type` and `loadBalancerSourceRanges`. */
  readonly spec: Field;
}

interface NginxFront extends Front {
  readonly isLoadBalancer: boolean;
  /** Undefined if it has no port 443. `toPlain` is the setting that sends that to nginx's HTTP port. */
  readonly https: { readonly name: string | undefined; readonly toPlain: Field | undefined } | undefined;
}

/** TLS ends before nginx. */
export interface Offload {
  readonly origin: Field;
  /** A sentence, less its full stop. */
  readonly fact: string;
  /** nginx gets those requests as plain HTTP. */
  readonly isPlain: boolean;
  /** The load balancer is known to speak HTTP, and so to set X-Forwarded-Proto. */
  readonly tellsScheme: boolean;
}

const AWS = 'service.beta.kubernetes.io/aws-load-balancer-';
const CERTIFICATE =
  /(load-?balancer|elb)[-.](ssl-cert|ssl|cert-id|certificate-(ids?|name)|tls-secret)$|\/(http-certificates|http-managed-certificate-domains|default-tls-container-ref)$/;
const LINODE_PORT = /linode-loadbalancer-port-443$/;

export const frontsOf = derive((snapshot, id: string): readonly NginxFront[] => {
  const { installation, settings } = controllerNamed(snapshot, id) ?? {};
  const plainPort = Number(settings?.flags.get('http-port') ?? USUAL_PORT.http);
  if (installation?.values) return frontsOfChart(installation.values.at('service'), plainPort);
  const template = installation && podTemplateOf(installation.object);
  return servicesBefore(snapshot, id).map((service) => {
    const front = frontOf(service);
    const port = front.spec
      .at('ports')
      .items()
      .find((it) => it.at('port').number() === USUAL_PORT.https);
    const target = port?.at('targetPort');
    const isPlain = port && isPlainPort(targetPortOn(template, port) ?? target?.value, plainPort);
    return {
      ...front,
      isLoadBalancer: front.spec.at('type').text() === 'LoadBalancer',
      https: port && { name: port.at('name').text(), toPlain: isPlain ? target : undefined },
    };
  });
});

/** A summary, so that the tables outlast a change to a pod or to another Service. */
const servicesBefore = deriveSummary((snapshot, id: string): readonly KubeObject[] => {
  const workload = controllerNamed(snapshot, id)?.installation?.object;
  return workload && podTemplateOf(workload) ? servicesInFrontOf(snapshot, workload) : byLabel(snapshot);
});

export function frontOf(service: KubeObject): Front {
  return { annotations: Field.of(service, 'metadata', 'annotations'), spec: Field.of(service, 'spec') };
}

/** In a chart's values and in an EnvoyProxy, annotations stand beside the other settings. */
export function frontAt(settings: Field): Front {
  return { annotations: settings.at('annotations'), spec: settings };
}

export function offloadAt(snapshot: Snapshot, id: string): Offload | undefined {
  return frontsOf(snapshot, id).flatMap((front) => offloadOf(front) ?? [])[0];
}

function offloadOf({ annotations, https, isLoadBalancer }: NginxFront): Offload | undefined {
  if (!https) return undefined;
  const ports = itemsOf(`${annotations.at(`${AWS}ssl-ports`).value ?? '*'}`);
  const isOnHttps = isLoadBalancer && ports.some((it) => ['*', `${USUAL_PORT.https}`, https.name].includes(it));
  const [name, certificate] =
    annotations
      .entries()
      .find(([key, { value }]) => isOnHttps && value && (CERTIFICATE.test(key) || isLinodeTls(key, value))) ?? [];
  const origin = certificate ?? https.toPlain;
  if (!origin) return undefined;
  const sign = name ? `has the annotation ${name}` : 'sends port 443 to nginx’s HTTP port';
  return {
    origin,
    fact: `${describeObject(origin.object)} ${sign}, so TLS ends at a load balancer before nginx`,
    isPlain: https.toPlain !== undefined,
    tellsScheme: annotations.at(`${AWS}backend-protocol`).text() === 'http' && !annotations.at(`${AWS}type`).exists,
  };
}

function isLinodeTls(key: string, value: unknown): boolean {
  return LINODE_PORT.test(key) && `${value}`.includes('tls-secret-name');
}

function isPlainPort(target: unknown, plainPort: number): boolean {
  return target === 'http' || Number(target) === plainPort;
}

/** With no workload in view, the chart's label marks the Service, unless there are several controllers. */
function byLabel(snapshot: Snapshot): KubeObject[] {
  return (controllersIn(snapshot).length === 1 ? snapshot.list(Kind.Service) : []).filter(
    (it) => Field.of(it, 'spec', 'selector', 'app.kubernetes.io/name').text() === CHART,
  );
}

/** The chart makes its second Service only if that has annotations. */
function frontsOfChart(service: Field, plainPort: number): NginxFront[] {
  if (service.at('enabled').boolean() === false) return [];
  const internal = service.at('internal');
  const made = [
    ...(service.at('external', 'enabled').boolean() === false ? [] : [service]),
    ...(internal.at('enabled').boolean() && internal.at('annotations').entries().length > 0 ? [internal] : []),
  ];
  return made.map((own) => {
    const setting = (...path: string[]): Field => (own.at(...path).exists ? own : service).at(...path);
    const target = setting('targetPorts', 'https');
    const https = { name: 'https', toPlain: isPlainPort(target.value, plainPort) ? target : undefined };
    return {
      ...frontAt(own),
      isLoadBalancer: (setting('type').text() ?? 'LoadBalancer') === 'LoadBalancer',
      https: service.at('enableHttps').boolean() === false ? undefined : https,
    };
  });
}
