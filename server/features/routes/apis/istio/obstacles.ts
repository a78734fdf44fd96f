import { Field } from '../../../../../common/field.ts';
import type { KubeObject } from '../../../../../common/object.ts';
import { listed, sortedUnique } from '../../../../../common/text.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import { hasPlaceholder } from '../../../../model/kube/placeholders.ts';
import { formatSelector, selectorOfLabels } from '../../../../model/kube/selector.ts';
import { explainCoverage } from '../../../../model/snapshot/coverage.ts';
import { unrenderedReleases } from '../../../../model/snapshot/releases.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { gatewayProxies, selectorOf } from '../../../mesh/gateway-proxies.ts';
import { certificateReasons, reasonAt } from '../../table/reasons.ts';
import type { DeliveryReason, HostTable } from '../../table/types.ts';
import { istioGatewayNamed } from './gateways.ts';
import { type PlacedServer, placedServersOf, whyRejected } from './listeners.ts';

/** Why no proxy serves one of a gateway's tables. */
export function obstaclesAtGateway(snapshot: Snapshot, { entry, listener }: HostTable): DeliveryReason[] {
  const gateway = istioGatewayNamed(snapshot, entry.gateway);
  const at =
    gateway &&
    placedServersOf(gateway).find(
      ({ placement, server }) =>
        placement.entry.id === entry.id && server.origin && `${server.origin.path}` === `${listener?.path}`,
    );
  return at ? obstaclesAtServer(snapshot, at) : [];
}

export function obstaclesAtServer(snapshot: Snapshot, at: PlacedServer): DeliveryReason[] {
  const { origin } = at.server;
  if (!origin) return [];
  const rejection = whyRejected(snapshot, at.listener);
  return [
    ...missingProxy(snapshot, at, origin.object),
    ...closedPort(at, origin),
    ...(rejection ? [reasonAt('BLOCKED', 'LISTENER', origin, rejection)] : []),
    ...missingCertificate(snapshot, at, origin.at('tls')),
  ];
}

function missingProxy(snapshot: Snapshot, { placement, gateway }: PlacedServer, object: KubeObject): DeliveryReason[] {
  if (placement.proxy) return [];
  const origin = Field.of(object, 'spec', 'selector');
  const wanted = `\`${formatSelector(selectorOfLabels(selectorOf(object)))}\``;
  const coverage = snapshot.coverage(Kind.Pod);
  if (coverage !== 'READ' && coverage !== 'NOT_READ') {
    return [
      reasonAt(
        'UNKNOWN',
        'PROXY',
        origin,
        `The pods of ${gateway.entry.label} were not found: ${explainCoverage(coverage, Kind.Pod)}.`,
      ),
    ];
  }
  const [other] = gatewayProxies(snapshot);
  const mayBeMade =
    coverage !== 'READ' ||
    unrenderedReleases(snapshot).some(({ names }) => names.some((name) => /gateway|istio/.test(name)));
  if (!other || mayBeMade)
    return [
      reasonAt('REACHES', 'PROXY', origin, `Gateway pods with ${wanted} exist, and serve ${gateway.entry.label}.`),
    ];
  const message = `${gateway.entry.label} selects ${wanted}, which no gateway's pods have. Those of ${other.name} have \`${formatSelector(selectorOfLabels(other.labels))}\`.`;
  return [reasonAt('BLOCKED', 'PROXY', origin, message)];
}

function closedPort(
  { placement: { proxy }, gateway, server, listenerPort }: PlacedServer,
  origin: Field,
): DeliveryReason[] {
  if (!proxy?.ports || proxy.ports.some(({ targetPort }) => targetPort === listenerPort)) return [];
  const offered = listed(sortedUnique(proxy.ports.map(({ port }) => `${port}`)));
  const message = `No Service of ${proxy.name} leads to the port ${server.port} of ${gateway.entry.label}. They offer ${offered}.`;
  return [reasonAt('BLOCKED', 'GATEWAY_PORT', origin.at('port', 'number'), message)];
}

/** The proxy looks in its own namespace, and not in the Gateway's. */
function missingCertificate(
  snapshot: Snapshot,
  { placement: { proxy }, server }: PlacedServer,
  tls: Field,
): DeliveryReason[] {
  const field = tls.at('credentialName');
  const written = field.text();
  const endsTls = server.scheme !== 'http' && server.scheme !== 'tcp' && !server.passesThrough;
  if (!proxy || !endsTls || !written || written.includes('://') || hasPlaceholder(written)) return [];
  const [name = '', namespace = proxy.namespace] = written.split('/').reverse();
  if (namespace === proxy.namespace) return certificateReasons(snapshot, field, namespace, name);
  const message = `The gateway's pods run in ${proxy.namespace}, and cannot load the Secret ${written} of another namespace.`;
  return [reasonAt('BLOCKED', 'CERTIFICATE', field, message)];
}
