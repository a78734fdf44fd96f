// The Gateways to which net-gateway-api attaches its HTTPRoutes.
import { Field } from '../../../common/field.ts';
import { type KubeObject, refOf } from '../../../common/object.ts';
import { Kind } from '../../model/kube/kinds.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { readEmbedded } from './config.ts';
import { isObstacle } from './generation.ts';
import { readConfigMap } from './installation.ts';

export const GATEWAY_API_VERSION = 'gateway.networking.k8s.io/v1';

export interface GatewayName {
  readonly namespace: string;
  readonly name: string;
}

const EXTERNAL = { key: 'external-gateways', usual: 'knative-gateway' };
const LOCAL = { key: 'local-gateways', usual: 'knative-local-gateway' };

/** The one that config-gateway names, else the default if that is in view. */
export function parentFor(snapshot: Snapshot, visibility: string): GatewayName | undefined {
  const config = readConfigMap(snapshot, 'config-gateway');
  if (isObstacle(config)) return undefined;
  const { key, usual } = visibility === 'ClusterLocal' ? LOCAL : EXTERNAL;
  // Older releases have one key for both sides.
  const [entry, item] = config.data.has(key) ? [config.data.get(key), 0] : [config.data.get('visibility'), visibility];
  if (!entry) return [{ namespace: 'istio-system', name: usual }].find((it) => isOrWasInView(snapshot, it));
  const parsed = readEmbedded(entry);
  const written = isObstacle(parsed) ? undefined : entry.holding(parsed.value).at(item, 'gateway').text();
  const [namespace, name] = written?.split('/') ?? [];
  return namespace && name ? { namespace, name } : undefined;
}

/** One that the draft deletes counts, so that its hosts are seen to go with it. */
export function isOrWasInView(snapshot: Snapshot, gateway: GatewayName): boolean {
  const ref = refOf({ apiVersion: GATEWAY_API_VERSION, kind: 'Gateway', metadata: { ...gateway } });
  return !!(snapshot.find(ref) ?? snapshot.findBeforeDraft(ref));
}

/** Whether the route's Gateway holds the listener that net-gateway-api adds for a host with `tls`. */
export function hasTlsListener(snapshot: Snapshot, route: KubeObject, host: string): boolean {
  const parent = Field.of(route, 'spec', 'parentRefs', 0);
  const namespace = parent.at('namespace').text() ?? route.metadata.namespace;
  const gateway = snapshot.get(Kind.Gateway, namespace, parent.at('name').text() ?? '');
  const listeners = gateway ? Field.of(gateway, 'spec', 'listeners').items() : [];
  return listeners.some((it) => it.at('protocol').text() === 'HTTPS' && it.at('hostname').text() === host);
}
