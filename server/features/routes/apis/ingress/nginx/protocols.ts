// Whether a backend's port evidently serves the protocol that nginx speaks to it.
import type { Snapshot } from '../../../../../model/snapshot/snapshot.ts';
import { destinationOf, portsOf } from './backends.ts';
import { backendsOf, type NginxIngress, type NginxPath } from './ingresses.ts';

/** The first that fits holds. Names come before numbers, which are only a custom. */
const SIGNS: readonly (readonly [sign: RegExp, protocols: readonly string[]])[] = [
  [/\bgrpcs\b/, ['GRPCS']],
  [/\b(https|tls|ssl|wss|websecure)\b/, ['HTTPS', 'GRPCS']],
  [/\b(grpc|h2c|http2)\b/, ['GRPC']],
  [/\b(fcgi|fastcgi|fpm)\b/, ['FCGI']],
  [/\b(http|web|ws)\b/, ['HTTP']],
  [/^8?443$/, ['HTTPS', 'GRPCS']],
  [/^(80|8080)$/, ['HTTP']],
];

/** For an edit that gives some port another protocol, or some protocol another port. It completes "…, and". */
export function doubtAboutProtocol(snapshot: Snapshot, was: NginxIngress, is: NginxIngress): string | undefined {
  if (is.isCanary) return undefined;
  const protocol = protocolOf(is);
  const isChanged = protocolOf(was) !== protocol;
  const known = new Set(isChanged ? [] : backendsOf(was).map(({ upstream }) => upstream));
  for (const path of backendsOf(is).filter(({ upstream }) => !known.has(upstream))) {
    const { target, port } = destinationOf(snapshot, path);
    if (target.type !== 'service') continue;
    const served = protocolsServedAt(snapshot, path);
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

function protocolsServedAt(snapshot: Snapshot, path: NginxPath): readonly string[] {
  const { target, port } = destinationOf(snapshot, path);
  const ports = target.type === 'service' ? portsOf(snapshot, target.namespace, target.name) : [];
  const field = ports.find((it) => it.at('port').number() === port);
  const words = field ? ['appProtocol', 'name', 'targetPort', 'port'].map((key) => field.at(key).value) : [port];
  return words.flatMap((word) => SIGNS.filter(([sign]) => sign.test(`${word}`.toLowerCase())))[0]?.[1] ?? [];
}
