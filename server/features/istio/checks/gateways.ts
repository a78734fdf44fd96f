import { groupBy, uniqueBy } from '../../../../common/collections.ts';
import { Field } from '../../../../common/field.ts';
import { describeObject, type KubeObject, type Labels, namespacedName } from '../../../../common/object.ts';
import { listed } from '../../../../common/text.ts';
import { placeOf } from '../../../model/checks.ts';
import type { Finding, Fix } from '../../../model/findings.ts';
import { fixBySetting } from '../../../model/fixes.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { formatLabels, selectorOfLabels, selects } from '../../../model/kube/selector.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { isUnrendered } from '../../mesh/admission-rules.ts';
import { type GatewayProxy, gatewayProxies, selectorOf } from '../../mesh/gateway-proxies.ts';
import { meshPodsIn } from '../../mesh/pods.ts';
import { istioGatewayNamed } from '../../routes/apis/istio/gateways.ts';
import {
  allPlacedServers,
  describeConflict,
  type PlacedServer,
  placedServersOf,
  serverConflicts,
} from '../../routes/apis/istio/listeners.ts';
import { obstaclesAtServer } from '../../routes/apis/istio/obstacles.ts';
import { describeServed, isJudgedServer, isUdp } from '../../routes/checks/conflicts.ts';
import type { DeliveryReason } from '../../routes/table/types.ts';
import { report } from '../catalogue.ts';
import { isIstioNamespace, namespacesWithPods } from '../evidence.ts';

/** An application's private proxy, which another Gateway selects, says nothing about the shared one. */
export function checkGatewaySelector(snapshot: Snapshot, gateway: KubeObject): Finding[] {
  const servers = serversOf(snapshot, gateway);
  const labels = selectorOf(gateway);
  if (!servers.some((at) => blockedBy(snapshot, at, 'PROXY')) || Object.values(labels).some(isUnrendered)) return [];
  const isTaken = (proxy: GatewayProxy): boolean =>
    snapshot.list(Kind.IstioGateway).some((it) => selects(selectorOfLabels(selectorOf(it)), proxy.labels));
  const candidates = gatewayProxies(snapshot).filter((it) => isIstioNamespace(it.namespace) || !isTaken(it));
  const fitsOtherPods = (namespace: string): boolean =>
    meshPodsIn(snapshot, namespace).some((pod) => selects(selectorOfLabels(labels), pod.labels));
  if (candidates.length === 0 || namespacesWithPods(snapshot).some(fitsOtherPods)) return [];
  const field = Field.of(gateway, 'spec', 'selector');
  const hosts = listed([...new Set(servers.flatMap(({ server }) => server.hosts.map(({ host }) => host)))]);
  const theirs = candidates.slice(0, 3).map((it) => `${it.name} has \`${formatLabels(it.labels)}\``);
  return [
    report('istio/gateway-selects-no-pods', field, {
      message: `${describeObject(gateway)} selects \`${formatLabels(labels)}\`, which no gateway's pods have, so nothing serves its requests for ${hosts}. ${listed(theirs)}.`,
      fixes: candidates.slice(0, 3).flatMap((proxy) => selectProxy(field, proxy)),
    }),
  ];
}

/** Clients can connect to each server, and start TLS with it. */
export function checkServers(snapshot: Snapshot, gateway: KubeObject): Finding[] {
  const byServer = groupBy(serversOf(snapshot, gateway).filter(isJudgedServer), ({ server }) => server);
  return [...byServer].flatMap(([server, placed]) => {
    const ports = placed.map((at) => blockedBy(snapshot, at, 'GATEWAY_PORT'));
    const closed = ports.every(Boolean) ? ports[0] : undefined;
    const certificate = placed.map((at) => blockedBy(snapshot, at, 'CERTIFICATE')).find(Boolean);
    const faults = [
      ['istio/gateway-port-not-exposed', closed, `${server.port}`],
      ['istio/credential-not-found', certificate, server.origin?.at('tls', 'credentialName').text()],
    ] as const;
    return faults.flatMap(([code, reason, subject = '']) =>
      reason?.origin && !isUnrendered(subject)
        ? report(code, reason.origin, {
            subject,
            message: `${reason.message} Connections for ${describeServed(server)} fail.`,
          })
        : [],
    );
  });
}

/** The servers of one listener get along. A repeated host is `route/gateway-conflict`. */
export function checkListeners(snapshot: Snapshot): Finding[] {
  const conflicts = serverConflicts(snapshot);
  const clashes = conflicts.flatMap((conflict) => {
    const { type, newer, older, host } = conflict;
    if (type === 'HOST' || !newer.server.origin || !isJudgedServer(newer) || isUdp(older)) return [];
    const isRejected = type === 'SNI';
    const loss = isRejected
      ? `Every host on port ${newer.server.port} is lost`
      : `It would serve ${describeServed(newer.server)}`;
    return report(isRejected ? 'istio/listener-rejected' : 'istio/gateway-protocol-conflict', newer.server.origin, {
      subject: `${host ?? newer.server.scheme}:${newer.server.port}`,
      message: `${describeConflict(conflict)} ${loss}.`,
      related: older.server.origin ? [older.server.origin] : [],
    });
  });
  const inConflict = new Set(conflicts.map(({ newer }) => newer.server));
  const served = allPlacedServers(snapshot).filter(({ server }) => !inConflict.has(server));
  return uniqueBy([...clashes, ...sharedCertificates(served)], placeOf);
}

function sharedCertificates(servers: readonly PlacedServer[]): Finding[] {
  const users = servers.flatMap((at) => {
    const field = at.server.origin?.at('tls', 'credentialName');
    return at.server.scheme === 'https' && field?.text() && isJudgedServer(at) ? { ...at, field } : [];
  });
  return [...groupBy(users, ({ listener, field }) => `${listener} ${field.value}`).values()].flatMap(
    ([first, ...others]) =>
      others.flatMap(({ server, gateway, field }) =>
        first
          ? report('istio/shared-certificate', field, {
              subject: `${field.value}:${server.port}`,
              message: `${gateway.entry.label} uses the certificate ${field.value} for ${describeServed(server)}, as another server, of ${first.gateway.entry.label}, does for ${describeServed(first.server)}. A browser that reuses its connection to one gets 404 for the other.`,
              related: [first.field],
            })
          : [],
      ),
  );
}

function serversOf(snapshot: Snapshot, object: KubeObject): PlacedServer[] {
  const gateway = istioGatewayNamed(snapshot, namespacedName(object));
  return gateway ? placedServersOf(gateway) : [];
}

function blockedBy(snapshot: Snapshot, at: PlacedServer, cause: DeliveryReason['cause']): DeliveryReason | undefined {
  return obstaclesAtServer(snapshot, at).find((it) => it.status === 'BLOCKED' && it.cause === cause);
}

/** By the keys that were written where the proxy has them, else by the one that is usual. */
function selectProxy(field: Field, { name, labels }: GatewayProxy): Fix[] {
  const written = Object.keys(field.textMap()).filter((key) => key in labels);
  const keys = written.length > 0 ? written : ['istio', 'app'].filter((key) => key in labels).slice(0, 1);
  const selector: Labels = Object.fromEntries(keys.map((key) => [key, labels[key] ?? '']));
  return keys.length > 0
    ? fixBySetting(`Select ${name}`, `Sets the selector to ${formatLabels(selector)}.`, [field, selector])
    : [];
}
