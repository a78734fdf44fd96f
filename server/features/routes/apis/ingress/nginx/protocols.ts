// Whether a backend's port evidently serves the protocol that nginx speaks to it.

import type { Snapshot } from '../../../../../model/snapshot/snapshot.ts';
import { protocolsServedAt } from '../../../table/port-protocols.ts';
import { destinationOf, portsOf } from './backends.ts';
import { backendsOf, type NginxIngress, type NginxPath } from './ingresses.ts';

/** For an edit that gives some port another protocol, or some protocol another port. It completes "…, and". */
export function doubtAboutProtocol(snapshot: Snapshot, was: NginxIngress, is: NginxIngress): string | undefined {
  if (is.isCanary) return undefined;
  const protocol = protocolOf(is);
  const isChanged = protocolOf(was) !== protocol;
  const known = new Set(isChanged ? [] : backendsOf(was).map(({ upstream }) => upstream));
  for (const path of backendsOf(is).filter(({ upstream }) => !known.has(upstream))) {
    const { target, port } = destinationOf(snapshot, path);
    if (target.type !== 'service') continue;
    const served = protocolsBehind(snapshot, path);
    // Plain HTTP to a new backend is the everyday case, so it takes a sign of TLS to doubt it.
    const isDoubted = protocol === 'HTTP' && !isChanged ? served.includes('HTTPS') : !served.includes(protocol);
    if (isDoubted)
      return `nginx would speak ${protocol} to port ${port} of Service ${target.namespace}/${target.name}, whose name, appProtocol and number do not say that it serves that`;
  }
  return undefined;
}

function protocolOf({ inForce }: NginxIngress): string {
  return (inForce.get('backend-protocol')?.value ?? 'HTTP').toUpperCase().replace('AUTO_', '');
}

function protocolsBehind(snapshot: Snapshot, path: NginxPath): readonly string[] {
  const { target, port } = destinationOf(snapshot, path);
  const ports = target.type === 'service' ? portsOf(snapshot, target.namespace, target.name) : [];
  return protocolsServedAt(ports.find((it) => it.at('port').number() === port) ?? port);
}
