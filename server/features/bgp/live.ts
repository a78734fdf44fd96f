import { groupBy } from '../../../common/collections.ts';
import { Field } from '../../../common/field.ts';
import type { KubeObject } from '../../../common/object.ts';
import type { Finding } from '../../model/findings.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { maskSecrets } from '../../model/secrets/secrets.ts';
import { derive } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { canonicalAddress, canonicalPeer, parseAddress } from './address.ts';
import { report } from './catalogue.ts';
import { daemonOf } from './daemon.ts';
import { neighborName, quoted } from './wording.ts';

/** What the daemon last reported. Each result is `success`, or the error. */
export interface NodeState {
  readonly conversion: string | undefined;
  readonly reload: string | undefined;
  /** FRR reorders and rewrites what it is given, so this cannot be compared as text with what we render. */
  readonly runningConfig: string | undefined;
}

export interface Session {
  readonly object: KubeObject;
  readonly node: string;
  /** In canonical spelling. */
  readonly peer: string;
  readonly vrf: string;
  /** FRR's word, such as `Established` or `Active`. */
  readonly bgpStatus: string | undefined;
  readonly bfdStatus: string | undefined;
}

export function nodeStateOf(snapshot: Snapshot, node: string): NodeState | undefined {
  const object = snapshot.get(Kind.FrrNodeState, undefined, node);
  if (!object) return undefined;
  const status = Field.of(maskSecrets(object), 'status');
  const textOf = (key: string): string | undefined => status.at(key).text() || undefined;
  return {
    conversion: textOf('lastConversionResult'),
    reload: textOf('lastReloadResult'),
    runningConfig: textOf('runningConfig'),
  };
}

const sessionsByNode = derive((snapshot: Snapshot): ReadonlyMap<string, readonly Session[]> => {
  const objects = snapshot.list(Kind.BgpSessionState, daemonOf(snapshot).namespace);
  return groupBy(objects.map(readSession), ({ node }) => node);
});

function readSession(object: KubeObject): Session {
  const textOf = (key: string): string | undefined => Field.of(object, 'status', key).text() || undefined;
  const peer = textOf('peer') ?? '';
  // The daemon writes an IPv6 address with dashes, to suit a label.
  const address = parseAddress(peer.replaceAll('-', ':'));
  return {
    object,
    node: textOf('node') ?? '',
    peer: address ? canonicalAddress(address) : peer,
    vrf: textOf('vrf') ?? '',
    bgpStatus: textOf('bgpStatus'),
    bfdStatus: textOf('bfdStatus') === 'N/A' ? undefined : textOf('bfdStatus'),
  };
}

export function sessionsOf(snapshot: Snapshot, node: string): readonly Session[] {
  return sessionsByNode(snapshot).get(node) ?? [];
}

export function sessionWith(
  snapshot: Snapshot,
  node: string,
  neighbor: { readonly peer: string; readonly vrf: string },
): Session | undefined {
  const sessions = sessionsOf(snapshot, node);
  if (sessions.length === 0) return undefined;
  const peer = canonicalPeer(neighbor.peer);
  return sessions.find((session) => session.peer === peer && session.vrf === frrVrf(neighbor.vrf));
}

/** To FRR, a VRF named `default` is the default one. */
export function frrVrf(vrf: string): string {
  return vrf === 'default' ? '' : vrf;
}

export function isEstablished(session: Session): boolean {
  return session.bgpStatus === 'Established';
}

export function checkReloads(snapshot: Snapshot): Finding[] {
  return snapshot.list(Kind.FrrNodeState).flatMap((object) => {
    const field = Field.of(object, 'status', 'lastReloadResult');
    if (!field.text() || field.text() === 'success') return [];
    const message = `FRR on node ${object.metadata.name} did not take its last configuration: ${quoted(field.value)}.`;
    return [report('bgp/reload-failed', field, { message })];
  });
}

export function checkSessions(snapshot: Snapshot): Finding[] {
  return [...sessionsByNode(snapshot).values()]
    .flat()
    .filter((session) => session.bgpStatus && !isEstablished(session))
    .map((session) =>
      report('bgp/session-down', Field.of(session.object, 'status', 'bgpStatus'), {
        message: `The session of node ${session.node} with ${neighborName(session)} is ${session.bgpStatus}, not Established.`,
      }),
    );
}
