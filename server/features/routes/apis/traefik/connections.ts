// How Traefik connects to a backend. Whether the pods speak that protocol is in no object, so a change is undecided.
import { Field, type Origin } from '../../../../../common/field.ts';
import { kindIdOf } from '../../../../../common/object.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import { hasPlaceholder } from '../../../../model/kube/placeholders.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { type Interceptor, interceptor } from '../../table/interceptor.ts';
import type { BackendRef } from '../../table/types.ts';
import { INGRESS_ANNOTATIONS, TRANSPORT_KINDS } from './names.ts';
import type { Resolver } from './references.ts';

export interface Protocol {
  /** Undefined for one that Traefik refuses. */
  readonly scheme: 'http' | 'https' | 'h2c' | undefined;
  /** The setting that decides it. */
  readonly origin: Field;
}

const SCHEMES = ['http', 'https', 'h2c'] as const;
const APP_PROTOCOLS: ReadonlyMap<string, Protocol['scheme']> = new Map([
  ['http', 'http'],
  ['https', 'https'],
  ['kubernetes.io/ws', 'http'],
  ['kubernetes.io/wss', 'https'],
  ['kubernetes.io/h2c', 'h2c'],
]);

export const SPOKEN = { http: 'plain HTTP', https: 'TLS', h2c: 'HTTP/2 without TLS' } as const;

/** For a backend of an HTTPRoute. */
export function gatewayProtocolOf(snapshot: Snapshot, backend: BackendRef): Protocol {
  const origin = servicePortOf(snapshot, backend)?.at('appProtocol');
  const written = origin?.text();
  return origin && written && !hasPlaceholder(written)
    ? { scheme: APP_PROTOCOLS.get(written.toLowerCase()), origin }
    : protocolByPort(snapshot, backend);
}

export function speaking({ scheme, origin }: Protocol): Interceptor[] {
  return scheme && scheme !== 'http' ? [connection(`${SPOKEN[scheme]} to the backend`, origin, scheme)] : [];
}

/** For a backend of an IngressRoute, or of an Ingress, which has these settings on the Service. */
export function noteConnection(resolver: Resolver, backend: BackendRef, entry: Field): void {
  const { snapshot, faults, connections } = resolver;
  if (backend.target.type !== 'service') return;
  const { namespace, name: serviceName } = backend.target;
  const service = kindIdOf(entry.object) === Kind.Ingress && snapshot.get(Kind.Service, namespace, serviceName);
  const settingAt = (field: string, annotation: string): Field =>
    service
      ? Field.of(service, 'metadata', 'annotations', `${INGRESS_ANNOTATIONS}service.${annotation}`)
      : entry.at(field);
  const [origin, transport] = [settingAt('scheme', 'serversscheme'), settingAt('serversTransport', 'serverstransport')];
  const written = origin.text();
  const scheme = SCHEMES.find((it) => it === written);
  if (!written || scheme)
    connections.push(...speaking(scheme ? { scheme, origin } : protocolByPort(snapshot, backend)));
  else if (service || hasPlaceholder(written)) connections.push(connection(`the scheme ${written}`, origin, written));
  else {
    const reason = `The scheme ${written} is none of http, https and h2c.`;
    faults.push({ code: 'traefik/route-not-served', origin, subject: written, reason });
  }

  const name = transport.text();
  if (!name) return;
  const found = resolver.follow(TRANSPORT_KINDS, { origin: transport, name, ...(!service && { namespace }) }, []);
  if (found)
    connections.push(connection(`the transport ${name}`, transport, typeof found === 'string' ? name : found.spec));
}

function protocolByPort(snapshot: Snapshot, backend: BackendRef): Protocol {
  const port = servicePortOf(snapshot, backend);
  const [number, name] = port ? [port.at('port').number(), port.at('name').text()] : [backend.port, `${backend.port}`];
  const origin = port ?? Field.of(backend.origin.object, ...backend.origin.path);
  return { scheme: number === 443 || name?.startsWith('https') ? 'https' : 'http', origin };
}

function servicePortOf(snapshot: Snapshot, { target, port }: BackendRef): Field | undefined {
  const service = target.type === 'service' ? snapshot.get(Kind.Service, target.namespace, target.name) : undefined;
  const ports = service ? Field.of(service, 'spec', 'ports').items() : [];
  return ports.find((it) => it.at(typeof port === 'string' ? 'name' : 'port').value === port);
}

function connection(name: string, origin: Origin, setting: unknown): Interceptor {
  return interceptor(name, origin, {}, setting ?? null);
}
