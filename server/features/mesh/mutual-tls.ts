// Follows buildUpstreamTLSSettings: https://github.com/istio/istio/blob/86c9f01fd735/pilot/pkg/networking/core/cluster_tls.go
import { Field } from '../../../common/field.ts';
import { describeObject, type KubeObject } from '../../../common/object.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { labelValue, selectorOfLabels, selects } from '../../model/kube/selector.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { validPoliciesIn } from './authorization/binding.ts';
import { meshConfigOf } from './config.ts';
import { isKeptFromSidecar, type MeshPod, TLS_MODE_LABEL } from './pods.ts';

/** What a proxy's DestinationRule says of TLS towards one port. */
export interface ClientTls {
  /** Undefined where it is left to Istio. */
  readonly mode: Field | undefined;
  /** A port's entry with no `tls` hid this mode of a broader level. */
  readonly hidden: Field | undefined;
}

export interface TlsFault {
  readonly status: 'BLOCKED' | 'UNKNOWN';
  /** A sentence. */
  readonly message: string;
  /** The setting to change. */
  readonly origin: Field;
}

export function clientTlsOf(
  subset: Field | undefined,
  trafficPolicy: Field | undefined,
  port: number | undefined,
): ClientTls {
  const levels = [subset?.at('trafficPolicy'), trafficPolicy].flatMap((policy) => {
    const ofPort = policy
      ?.at('portLevelSettings')
      .items()
      .find((it) => it.at('port', 'number').number() === port);
    return [
      ...(ofPort ? [{ tls: ofPort.at('tls'), isPort: true }] : []),
      ...(policy ? [{ tls: policy.at('tls'), isPort: false }] : []),
    ];
  });
  const first = levels.find(({ tls, isPort }) => tls.exists || isPort);
  const found = levels.find(({ tls }) => tls.exists)?.tls.at('mode');
  return first?.tls.exists ? { mode: found, hidden: undefined } : { mode: undefined, hidden: found };
}

/** Why a pod would not take what a caller sends to its `port`. `client` is undefined where no proxy of Istio's sends it. */
export function tlsFaultAt(
  snapshot: Snapshot,
  client: ClientTls | undefined,
  pod: MeshPod,
  port: number | undefined,
): TlsFault | undefined {
  if (pod.proxy === 'GATEWAY' || pod.proxy === 'AMBIENT') return undefined;
  const policy = peerModesOf(snapshot, pod, port).find(isSet);
  const accepted = pod.proxy === 'NONE' ? 'DISABLE' : (policy?.text() ?? 'PERMISSIVE');
  const sent = tlsSentTo(snapshot, client, pod, port);
  const pods = describeObject(pod.object);
  const status = pod.proxy === 'UNKNOWN' ? 'UNKNOWN' : 'BLOCKED';
  const doubt =
    pod.proxy === 'UNKNOWN' ? ` Whether it has a sidecar depends on its Namespace, which is not in view.` : '';
  if (accepted === 'STRICT' && policy && sent !== 'ISTIO_MUTUAL' && !(port && isKeptFromSidecar(pod, port))) {
    const what = sent === 'DISABLE' ? 'plain text' : `TLS in the mode ${sent}`;
    const message = `It is sent as ${what}, but ${describeObject(policy.object)} lets only Istio's mutual TLS reach ${pods}.${doubt}`;
    return { status: sent === 'MUTUAL' ? 'UNKNOWN' : status, message, origin: client?.mode ?? policy };
  }
  const origin = client?.mode ?? policy ?? pod.template.field;
  if (sent === 'ISTIO_MUTUAL' && (accepted === 'DISABLE' || (doubt && client?.mode))) {
    const why =
      pod.proxy === 'SIDECAR' && policy
        ? `${describeObject(policy.object)} turns that off for ${pods}`
        : `${pods} ${doubt ? 'may have' : 'has'} no sidecar`;
    return { status, message: `It is sent with Istio's mutual TLS, but ${why}.${doubt}`, origin };
  }
  if (sent !== 'SIMPLE' && sent !== 'MUTUAL') return undefined;
  return {
    status: 'UNKNOWN',
    message: `It is sent with TLS in the mode ${sent}, which the application in ${pods} must speak.`,
    origin,
  };
}

/** The TLS mode in which a caller sends to a pod's port. */
export function tlsSentTo(
  snapshot: Snapshot,
  client: ClientTls | undefined,
  pod: MeshPod,
  port: number | undefined,
): string {
  if (client?.mode) return client.mode.text() ?? 'DISABLE';
  return automaticMode(snapshot, client, pod, peerModesOf(snapshot, pod, port));
}

function automaticMode(
  snapshot: Snapshot,
  client: ClientTls | undefined,
  pod: MeshPod,
  levels: readonly Field[],
): string {
  const isOn = (some: readonly Field[]): boolean => some.find(isSet)?.text() !== 'DISABLE';
  const isWanted = client?.hidden ? client.hidden.text() === 'ISTIO_MUTUAL' : isOn(levels);
  const isLabelled = labelValue(pod.labels, TLS_MODE_LABEL) === 'istio' || pod.proxy === 'UNKNOWN';
  const broad = levels.filter(({ object }) => !hasSelector(object));
  return client && meshConfigOf(snapshot).autoMtls && isLabelled && isWanted && isOn(broad)
    ? 'ISTIO_MUTUAL'
    : 'DISABLE';
}

export function peerModeOf(
  snapshot: Snapshot,
  pod: Pick<MeshPod, 'namespace' | 'labels'>,
  port: number | undefined,
): string {
  return peerModesOf(snapshot, pod, port).find(isSet)?.text() ?? 'PERMISSIVE';
}

/** The PeerAuthentication modes over a pod's port, the most specific first. At each level only the oldest object counts. */
export function peerModesOf(
  snapshot: Snapshot,
  { namespace, labels }: Pick<MeshPod, 'namespace' | 'labels'>,
  port: number | undefined,
): Field[] {
  const policiesIn = (where: string): readonly KubeObject[] =>
    validPoliciesIn(snapshot, Kind.PeerAuthentication, where);
  const { rootNamespace } = meshConfigOf(snapshot);
  // In the root namespace, one with a selector is ignored.
  const own = (namespace === rootNamespace ? [] : policiesIn(namespace)).find(
    (it) => hasSelector(it) && selects(selectorOfLabels(selectorOf(it).textMap()), labels),
  );
  const broad = [namespace, rootNamespace].map((it) => policiesIn(it).find((policy) => !hasSelector(policy)));
  return [
    ...(own ? [Field.of(own, 'spec', 'portLevelMtls', `${port}`, 'mode')] : []),
    ...[own, ...broad].flatMap((policy) => (policy ? Field.of(policy, 'spec', 'mtls', 'mode') : [])),
  ];
}

function selectorOf(policy: KubeObject): Field {
  return Field.of(policy, 'spec', 'selector', 'matchLabels');
}

function hasSelector(policy: KubeObject): boolean {
  return selectorOf(policy).entries().length > 0;
}

function isSet(mode: Field): boolean {
  return mode.exists && mode.text() !== 'UNSET';
}
