import { uniqueBy } from '../../../../common/collections.ts';
import { Field } from '../../../../common/field.ts';
import { type JsonRecord, type KubeObject, type Labels, namespaceOf } from '../../../../common/object.ts';
import { sortedUnique } from '../../../../common/text.ts';
import { childOf } from '../../../model/children.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { isDnsLabel } from '../../../model/kube/selector.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { type Generation, generates } from '../generation.ts';
import { type IngressTls, readIngressSpec } from '../ingress.ts';
import { ISTIO_API_VERSION, Label, MAX_NAME_LENGTH } from '../names.ts';
import type { KnativeGateway } from './gateways.ts';

const USUAL_SELECTOR: Labels = { istio: 'ingressgateway' };

/** The Gateways that replace the shared external ones for an Ingress with TLS or an HTTPS redirect. */
export function generateOwnGateways(
  snapshot: Snapshot,
  ingress: KubeObject,
  external: readonly KnativeGateway[],
): Generation {
  const { rules, tls, httpOption } = readIngressSpec(ingress);
  const publicRules = rules.filter(({ visibility }) => visibility === 'ExternalIP');
  const certificates = tls.filter((entry) =>
    publicRules.some(({ hosts }) => hosts.every((host) => entry.hosts.includes(host))),
  );
  const redirects = httpOption === 'Redirected';
  if (certificates.length === 0 && !(redirects && publicRules.length > 0)) return generates([]);

  const httpServer = {
    port: { name: 'http-server', number: 80, protocol: 'HTTP' },
    hosts: sortedUnique(publicRules.flatMap(({ hosts }) => hosts)),
    ...(redirects && { tls: { httpsRedirect: true } }),
  };
  const gateways = uniqueBy(external, serviceNameOf);
  const objects = gateways.map((gateway) =>
    childOf(ingress, {
      apiVersion: ISTIO_API_VERSION,
      kind: 'Gateway',
      name: gatewayName(ingress, gateway),
      labels: { [Label.ingress]: ingress.metadata.name },
      spec: {
        selector: podSelectorOf(snapshot, gateway) ?? USUAL_SELECTOR,
        servers: [...certificates.map((one, index) => httpsServer(snapshot, ingress, gateway, one, index)), httpServer],
      },
      originOf: () => ['spec', certificates.length > 0 ? 'tls' : 'httpOption'],
    }),
  );
  return generates(objects, [
    ...gateways
      .filter((gateway) => !podSelectorOf(snapshot, gateway))
      .map((gateway) => `The gateway's Service ${serviceNameOf(gateway)} is taken to select istio=ingressgateway.`),
    ...certificates.map(
      ({ secretNamespace, secretName }) =>
        `Secret ${secretNamespace}/${secretName} is taken to exist, and to hold no wildcard certificate.`,
    ),
  ]);
}

/** The labels of a gateway's pods, from its Service or else from its Istio Gateway. */
export function podSelectorOf(snapshot: Snapshot, { namespace, name, service }: KnativeGateway): Labels | undefined {
  return [snapshot.get(Kind.Service, service.namespace, service.name), snapshot.get(Kind.IstioGateway, namespace, name)]
    .map((object) => (object ? Field.of(object, 'spec', 'selector').textMap() : {}))
    .find((selector) => Object.keys(selector).length > 0);
}

function serviceNameOf({ service }: KnativeGateway): string {
  return `${service.namespace}/${service.name}`;
}

function shortNameOf({ metadata: { name } }: KubeObject): string {
  return isDnsLabel(name) ? name : String(adler32(name));
}

function gatewayName(ingress: KubeObject, gateway: KnativeGateway): string {
  const suffix = `-${adler32(serviceNameOf(gateway))}`;
  return shortNameOf(ingress).slice(0, MAX_NAME_LENGTH - suffix.length) + suffix;
}

function httpsServer(
  snapshot: Snapshot,
  ingress: KubeObject,
  gateway: KnativeGateway,
  { hosts, secretName, secretNamespace }: IngressTls,
  index: number,
): JsonRecord {
  // net-istio copies a Secret into the gateway's namespace, under a name made from its uid.
  const uid = snapshot.get(Kind.Secret, secretNamespace, secretName)?.metadata.uid;
  const isCopied = uid && secretNamespace !== gateway.service.namespace;
  return {
    port: { name: `${namespaceOf(ingress)}/${shortNameOf(ingress)}:${index}`, number: 443, protocol: 'HTTPS' },
    hosts,
    tls: { mode: 'SIMPLE', credentialName: isCopied ? `${ingress.metadata.name}-${uid}` : secretName },
  };
}

/** Node's zlib offers only CRC-32. */
function adler32(text: string): number {
  const modulus = 65_521;
  let [low, high] = [1, 0];
  for (const byte of Buffer.from(text)) {
    low = (low + byte) % modulus;
    high = (high + low) % modulus;
  }
  return high * 0x1_00_00 + low;
}
