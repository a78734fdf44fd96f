// Requests are compared for the callers in view. What a pod's mutual TLS mode means for all others is told here.
import { groupBy, uniqueBy } from '../../../../common/collections.ts';
import { Field } from '../../../../common/field.ts';
import {
  describeObject,
  type KubeObject,
  keyOf,
  kindIdOf,
  namespacedName,
  namespaceOf,
  refOf,
} from '../../../../common/object.ts';
import { counted, listed, sortedUnique } from '../../../../common/text.ts';
import type { Comparison, Effect, Regression } from '../../../model/effect.ts';
import type { Gap } from '../../../model/gap.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { peerModeOf } from '../../mesh/mutual-tls.ts';
import { isKeptFromSidecar, type MeshPod, meshPodsIn } from '../../mesh/pods.ts';
import { isOpenToOutside, partiesBehind } from '../../network-policy/targets.ts';
import { usesOfService } from '../../routes/lookup/backend-uses.ts';
import { hostsServedBy } from '../../routes/lookup/served-hosts.ts';
import { tablesFor } from '../../routes/lookup/tables.ts';
import { gatewayPodsOf } from '../../routes/trace/gateway-enforcers.ts';
import { webhooksServedBy } from '../network/webhooks.ts';
import { isInRoot, type KeptSidecar, keptSidecars, settingsAtStake } from './sites.ts';

/** Pods whose mode goes from one to another. */
export interface ModeChange {
  readonly from: string;
  readonly to: string;
  /** What an exposure is known by. */
  readonly subject: string;
  /** Workloads, each with its port if that has a mode of its own, and then the scopes whose default changes. */
  readonly names: readonly string[];
  readonly services: readonly KubeObject[];
}

/** The weakest first. */
const MODES = ['DISABLE', 'PERMISSIVE', 'STRICT'];

export const mutualTlsEffect: Effect<ModeChange> = {
  id: 'mutualTls',
  title: 'Mutual TLS',
  compare: modeChanges,
  headline: (changes) => counted(changes.length, 'mode of mutual TLS changes', 'modes of mutual TLS change'),
  describe: (changes) => changes.map(describeChange),
  regressions: (changes) =>
    changes
      .filter(({ from, to }) => MODES.indexOf(to) < MODES.indexOf(from))
      .map((it): Regression => ({ concern: 'EXPOSURE', subject: it.subject, message: describeChange(it) })),
  gaps: (changes, { after }) =>
    [...new Set(changes.flatMap(({ to, services }) => (to === 'STRICT' ? services : [])))].flatMap((service) =>
      outsideCallersOf(after, service),
    ),
};

function modeChanges(comparison: Comparison): ModeChange[] {
  const { before, after } = comparison;
  const policies = settingsAtStake(comparison, Kind.PeerAuthentication);
  const lasting = policies.filter((it) => isInRoot(after, it) || !isGone(comparison, namespaceOf(it)));
  const ofScopes = uniqueBy(lasting, namespaceOf).map((policy): ModeChange => {
    const namespace = namespaceOf(policy);
    const [from = '', to = ''] = [before, after].map((side) => peerModeOf(side, { namespace, labels: {} }, undefined));
    const scope = isInRoot(after, policy) ? 'the mesh' : `the namespace ${namespace}`;
    return { from, to, subject: `${namespace}/*`, names: [`by default in ${scope}`], services: [] };
  });
  const ofPods = keptSidecars(comparison, policies).flatMap((it) => changesAt(comparison, it));
  const changes = [...ofPods, ...ofScopes].filter(({ from, to }) => from !== to);
  return [...groupBy(changes, ({ from, to }) => `${from} ${to}`).values()].map((alike) => {
    const [scopes, pods] = [alike.filter((it) => ofScopes.includes(it)), alike.filter((it) => !ofScopes.includes(it))];
    const workloads = listed(sortedUnique(pods.flatMap(({ names }) => names)));
    return {
      ...((scopes[0] ?? pods[0]) as ModeChange),
      names: [...(workloads ? [`for ${workloads}`] : []), ...scopes.flatMap(({ names }) => names)],
      services: uniqueBy(
        pods.flatMap(({ services }) => services),
        keyOf,
      ),
    };
  });
}

/** A namespace that is only emptied keeps its default for the pods to come. */
function isGone({ before, after }: Comparison, namespace: string): boolean {
  const isIn = (side: Snapshot): boolean =>
    !!side.get(Kind.Namespace, undefined, namespace) || meshPodsIn(side, namespace).length > 0;
  return isIn(before) && !isIn(after);
}

function changesAt({ before, after }: Comparison, { site, was, is }: KeptSidecar): ModeChange[] {
  const modesOn = (port: number | undefined): Pick<ModeChange, 'from' | 'to'> => ({
    from: peerModeOf(before, was, port),
    to: peerModeOf(after, is, port),
  });
  const usual = modesOn(undefined);
  const own = [...new Set([...portsWithModes(before, was), ...portsWithModes(after, is)])].filter(
    (port) => modesOn(port).from !== usual.from || modesOn(port).to !== usual.to,
  );
  const name = describeObject(site.owner);
  const captured = site.ports.filter(({ port }) => !isKeptFromSidecar(is, port));
  return [undefined, ...own].map((port) => ({
    ...modesOn(port),
    subject: namespacedName(site.owner),
    names: [port ? `port ${port} of ${name}` : `${own.length > 0 ? 'the other ports of ' : ''}${name}`],
    services: captured.filter((it) => (port ? it.port === port : !own.includes(it.port))).map((it) => it.service),
  }));
}

function portsWithModes(snapshot: Snapshot, { namespace }: MeshPod): number[] {
  return snapshot
    .list(Kind.PeerAuthentication, namespace)
    .flatMap((policy) => Object.keys(Field.of(policy, 'spec', 'portLevelMtls').record() ?? {}).map(Number));
}

function describeChange({ from, to, names }: ModeChange): string {
  return `Mutual TLS goes from ${from} to ${to} ${names.join(', and ')}. ${consequenceOf(from, to)}`;
}

function consequenceOf(from: string, to: string): string {
  if (to === 'STRICT')
    return 'Callers with no sidecar are refused, also those that are not in view, such as a scraper of metrics or the API server.';
  if (to === 'DISABLE') return 'All calls arrive in plain text, and no caller has an identity.';
  return from === 'STRICT'
    ? 'Callers with no sidecar may connect, in plain text and with no identity.'
    : 'Callers with a sidecar use it, and others still get through.';
}

/** Signs of a caller from outside the mesh, whose requests are not compared. */
function outsideCallersOf(snapshot: Snapshot, service: KubeObject): Gap[] {
  const routes = usesOfService(snapshot, { namespace: namespaceOf(service), name: service.metadata.name }).map(
    ({ origin }) => origin.object,
  );
  const isForeign = (route: KubeObject): boolean => {
    if (kindIdOf(route) === Kind.VirtualService) return false;
    const tables = hostsServedBy(snapshot, route).flatMap((host) => tablesFor(snapshot, host));
    return tables.length === 0 || tables.some((it) => it.entry.type !== 'MESH' && !gatewayPodsOf(snapshot, it));
  };
  const route = routes.find(isForeign);
  const webhook = partiesBehind(snapshot, service)
    .flatMap((pod) => webhooksServedBy(snapshot, pod))
    .find(({ field }) => field.at('clientConfig', 'service', 'name').text() === service.metadata.name);
  const sign =
    (route && `the proxy that serves ${describeObject(route)} may have no sidecar`) ??
    (webhook && `the API server calls them for ${describeObject(webhook.field.object)}`) ??
    (isOpenToOutside(service) && 'it takes connections from outside the cluster');
  if (!sign) return [];
  return [
    {
      cause: 'NOT_MODELLED',
      reason: `The pods of ${describeObject(service)} would take only mutual TLS, and ${sign}.`,
      remedy: 'Check who calls, or keep the port PERMISSIVE with `portLevelMtls`.',
      object: refOf(service),
    },
  ];
}
