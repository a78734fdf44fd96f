// Follows ConvertProtocol: https://github.com/istio/istio/blob/86c9f01fd735/pkg/config/kube/conversion.go
import { Field } from '../../../common/field.ts';
import type { KubeObject } from '../../../common/object.ts';
import { declaredPorts, type PodTemplate } from '../workloads/templates.ts';

/** A proxy looks at the first bytes on a `SNIFFED` port to tell HTTP from anything else. */
export type PortProtocol = 'HTTP' | 'TLS' | 'TCP' | 'SNIFFED';

export interface HostPort {
  readonly field: Field;
  readonly number: number;
  readonly protocol: PortProtocol;
}

const NAMES: Readonly<Record<Exclude<PortProtocol, 'SNIFFED'>, readonly string[]>> = {
  HTTP: ['http', 'http2', 'http_proxy', 'grpc', 'kubernetes.io/h2c', 'kubernetes.io/ws'],
  TLS: ['https', 'tls', 'kubernetes.io/wss'],
  TCP: ['tcp', 'mongo', 'mysql', 'redis'],
};

/** Servers on these speak first, so a proxy that waited to sniff would hang. */
const SERVER_FIRST_PORTS = [25, 53, 3306, 27017];

export function protocolNamed(text: string): PortProtocol | undefined {
  const [name = ''] = text.toLowerCase().split('-');
  return (['HTTP', 'TLS', 'TCP'] as const).find((protocol) => NAMES[protocol].includes(name));
}

/** The TCP ports of a Service or a ServiceEntry. */
export function hostPortsOf(host: KubeObject): HostPort[] {
  return Field.of(host, 'spec', 'ports')
    .items()
    .filter((field) => !/^(UDP|SCTP)$/i.test(field.at('protocol').text() ?? ''))
    .map((field) => {
      if (host.kind === 'ServiceEntry') {
        const protocol = protocolNamed(field.at('protocol').text() ?? '') ?? 'TCP';
        return { field, number: field.at('number').number() ?? 0, protocol };
      }
      const number = field.at('port').number() ?? 0;
      const named = protocolNamed(field.at('appProtocol').text() ?? field.at('name').text() ?? '');
      return { field, number, protocol: named ?? (SERVER_FIRST_PORTS.includes(number) ? 'TCP' : 'SNIFFED') };
    });
}

/** The number on a pod to which a Service's port leads; undefined for a name that the pod does not declare. */
export function targetPortOn(template: PodTemplate | undefined, port: Field): number | undefined {
  const name = port.at('targetPort').text();
  if (!name) return port.at('targetPort').number() ?? port.at('port').number();
  return template && declaredPorts(template).find((it) => it.name === name)?.port;
}
