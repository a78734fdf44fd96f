// The listeners that hosts need. Those of an existing Gateway are used where they fit, and others are added.
import { Field, withValueAt } from '../../../../common/field.ts';
import { sameJson } from '../../../../common/json.ts';
import {
  authoredPart,
  type JsonRecord,
  type KubeObject,
  namespacedName,
  namespaceOf,
} from '../../../../common/object.ts';
import { byBytes, sortedUnique } from '../../../../common/text.ts';
import { breadth, covers, type ServiceName } from '../../../model/kube/hosts.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { NAMESPACE_NAME_LABEL } from '../../../model/kube/selector.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import {
  admissionOf,
  GATEWAY_API_GROUP,
  type Listener,
  listenersOf,
} from '../../routes/apis/gateway-api/attachment.ts';
import { wildcardOver } from '../../routes/apis/ingress/nginx/names.ts';
import { listenerPortFor } from '../../routes/apis/traefik/listeners.ts';
import { USUAL_PORT } from '../../routes/request.ts';
import { dialectOf } from '../dialect.ts';
import { freeName, slugOf } from './names.ts';
import { GATEWAY_API, type Output } from './output.ts';
import { ENVOY_API, referenceTo } from './policies.ts';
import type { Attached } from './routes.ts';
import type { DraftRule } from './rules.ts';

export interface Certificate {
  readonly secret: ServiceName;
  /** The broadest name that it is known to serve: the host, a wildcard, or `*`. */
  readonly hostname: string;
}

export interface HostRules {
  readonly host: string;
  readonly http: readonly DraftRule[];
  readonly https: readonly DraftRule[];
  readonly certificate: Certificate;
  /** Envoy must be told to take headers with `_` in their names. */
  readonly allowsUnderscores: boolean;
}

export interface Placed {
  readonly attached: readonly Attached[];
  /** By host, as `namespace/name`. */
  readonly gateways: ReadonlyMap<string, string>;
}

/** A Gateway as it stands, with all that has been added so far. */
interface Growing {
  readonly stored: KubeObject | undefined;
  object: KubeObject;
  readonly hosts: string[];
  /** By name, the listeners that ask for a client certificate. */
  readonly guarded: Map<string, { readonly ca: ServiceName; readonly host: string }>;
  readonly secrets: { readonly secret: ServiceName; readonly host: string }[];
}

type Web = 'http' | 'https';

const MAX_LISTENERS = 64;
const LISTED_NAMESPACES = ['allowedRoutes', 'namespaces', 'selector', 'matchExpressions'];

/** Hosts that do not fit on `first` go to `NAME-2` and so on. */
export function placeOnGateways(
  snapshot: Snapshot,
  output: Output,
  className: string,
  first: ServiceName,
  hosts: readonly HostRules[],
): Placed {
  const isLocal = hosts.every((it) =>
    [...it.http, ...it.https].every(({ owner }) => namespaceOf(owner) === first.namespace),
  );
  const ports = listenerPortsOf(snapshot, className);
  const all = [growing(snapshot, className, first)];
  const attached: Attached[] = [];
  const gateways = new Map<string, string>();
  const ownerOf = ({ http, https }: HostRules): string =>
    [...https, ...http].map(({ owner }) => namespacedName(owner))[0] ?? '';
  // The hosts of one Ingress stay on one Gateway, as far as they fit.
  const inOrder = hosts.toSorted((a, b) => byBytes(ownerOf(a), ownerOf(b)) || breadth(b.host) - breadth(a.host));
  const waiting = new Set(hosts.map(({ host }) => host));
  for (const own of inOrder) {
    waiting.delete(own.host);
    // A wildcard that is a host itself needs its name for a listener of its own.
    const isTakenLater = own.certificate.hostname !== '*' && waiting.has(own.certificate.hostname);
    const rules = isTakenLater ? { ...own, certificate: { ...own.certificate, hostname: own.host } } : own;
    const { host } = rules;
    let sections = attach(snapshot, all.at(-1) as Growing, rules, isLocal, ports);
    while (!sections) {
      const isTaken = (name: string): boolean =>
        all.some(({ object }) => object.metadata.name === name) ||
        hasOtherClass(snapshot, { ...first, name }, className);
      all.push(growing(snapshot, className, { ...first, name: freeName(first.name, isTaken) }));
      sections = attach(snapshot, all.at(-1) as Growing, rules, isLocal, ports);
    }
    const gateway = { ...first, name: (all.at(-1) as Growing).object.metadata.name };
    gateways.set(host, `${gateway.namespace}/${gateway.name}`);
    for (const [scheme, sectionName] of sections)
      attached.push({ host, scheme, parents: [{ ...gateway, sectionName }], rules: rules[scheme] });
  }
  for (const gateway of all)
    write(
      output,
      gateway,
      hosts.some(({ allowsUnderscores }) => allowsUnderscores),
    );
  return { attached, gateways };
}

export function hasOtherClass(snapshot: Snapshot, { namespace, name }: ServiceName, className: string): boolean {
  const stored = snapshot.get(Kind.Gateway, namespace, name);
  return stored !== undefined && Field.of(stored, 'spec', 'gatewayClassName').text() !== className;
}

export function secretsOf({ origin }: Pick<Listener, 'origin'>): ServiceName[] {
  return origin
    .at('tls', 'certificateRefs')
    .items()
    .map((it) => ({
      namespace: it.at('namespace').text() ?? namespaceOf(it.object),
      name: it.at('name').text() ?? '',
    }));
}

/** Traefik wants the ports of its entry points, to which its Service leads the usual ones. */
function listenerPortsOf(snapshot: Snapshot, className: string): Record<Web, number> {
  const gatewayClass = snapshot.get(Kind.GatewayClass, undefined, className);
  if (!gatewayClass || dialectOf(gatewayClass).id !== 'TRAEFIK') return USUAL_PORT;
  const inUse = snapshot
    .list(Kind.Gateway)
    .filter((it) => Field.of(it, 'spec', 'gatewayClassName').text() === className)
    .flatMap((it) => listenersOf(it).map(({ port }) => port));
  return {
    http: listenerPortFor(snapshot, USUAL_PORT.http, inUse),
    https: listenerPortFor(snapshot, USUAL_PORT.https, inUse),
  };
}

function growing(snapshot: Snapshot, gatewayClassName: string, { namespace, name }: ServiceName): Growing {
  const found = snapshot.get(Kind.Gateway, namespace, name);
  const stored = found && authoredPart(found);
  const fresh = { apiVersion: GATEWAY_API, kind: 'Gateway', metadata: { name, namespace }, spec: { gatewayClassName } };
  return { stored, object: stored ?? fresh, hosts: [], guarded: new Map(), secrets: [] };
}

/** The names of the host's listeners. Undefined, with nothing changed, if the Gateway has no room for them. */
function attach(
  snapshot: Snapshot,
  gateway: Growing,
  rules: HostRules,
  isLocal: boolean,
  ports: Record<Web, number>,
): [Web, string][] | undefined {
  const { host, certificate } = rules;
  const ca = rules.https.flatMap(({ guards }) => guards).find((guard) => guard.type === 'CLIENT_CERTIFICATE')?.ca;
  const sections: [Web, string][] = [];
  let { object } = gateway;
  let isNewOnHttps = false;
  for (const scheme of (['https', 'http'] as const).filter((it) => rules[it].length > 0)) {
    const namespaces = sortedUnique(rules[scheme].map(({ owner }) => namespaceOf(owner)));
    const onPort = listenersOf(object).filter(({ port }) => port === ports[scheme]);
    const [best] = onPort
      .filter((it) => covers(it.hostname, host))
      .sort((a, b) => breadth(a.hostname) - breadth(b.hostname));
    const widened = best?.protocol === scheme.toUpperCase() ? admitting(snapshot, best, namespaces) : undefined;
    const isFit = best && widened && (scheme === 'http' || (!ca && servesCertificate(gateway, best, rules)));
    // Two listeners cannot have one hostname, so if the host's own does not fit, the comparison says what fails.
    if (best && (isFit || best.hostname === host)) {
      object = widened ?? object;
      sections.push([scheme, best.name]);
      continue;
    }
    const shared = scheme === 'http' ? '*' : certificate.hostname;
    // Beside a listener that covers the host already, a shared one would lose it, or take others away.
    const hostname = best || (scheme === 'https' && ca) ? host : shared;
    const name = freeName(hostname === '*' ? scheme : `${scheme}-${slugOf(hostname)}`, (it) =>
      listenersOf(object).some((listener) => listener.name === it),
    );
    const listener = {
      name,
      protocol: scheme.toUpperCase(),
      port: ports[scheme],
      ...(hostname !== '*' && { hostname }),
      ...(scheme === 'https' && { tls: { certificateRefs: [referenceTo(certificate.secret, namespaceOf(object))] } }),
      ...(!isLocal && { allowedRoutes: allowing(namespaces) }),
    };
    object = withValueAt(
      object,
      ['spec', 'listeners'],
      [...listenersOf(object).map(({ origin }) => origin.value), listener],
    );
    isNewOnHttps ||= scheme === 'https';
    sections.push([scheme, name]);
  }
  if (listenersOf(object).length > MAX_LISTENERS) return undefined;
  gateway.object = object;
  gateway.hosts.push(host);
  const secure = sections.find(([scheme]) => scheme === 'https')?.[1];
  if (ca && secure) gateway.guarded.set(secure, { ca, host });
  if (isNewOnHttps) gateway.secrets.push({ secret: certificate.secret, host });
  return sections;
}

/** A stored listener for the wildcard over the host is taken to have a certificate for that wildcard. */
function servesCertificate(
  { stored, guarded }: Growing,
  listener: Listener,
  { host, certificate }: HostRules,
): boolean {
  const isStored = stored !== undefined && listenersOf(stored).some(({ name }) => name === listener.name);
  return (
    !guarded.has(listener.name) &&
    (secretsOf(listener).some((it) => sameJson(it, certificate.secret)) ||
      (isStored && listener.hostname === wildcardOver(host)))
  );
}

/** The Gateway, with these namespaces added to the listener's list of them. Undefined if it refuses one and has no list. */
function admitting(snapshot: Snapshot, listener: Listener, namespaces: readonly string[]): KubeObject | undefined {
  const { object } = listener.origin;
  const [list, another] = listener.origin.at(...LISTED_NAMESPACES).items();
  if (list?.at('key').text() === NAMESPACE_NAME_LABEL && list.at('operator').text() === 'In' && !another) {
    const values = list.at('values');
    const lacking = namespaces.filter((it) => !values.texts().includes(it));
    return lacking.length > 0
      ? withValueAt(object, values.path, sortedUnique([...values.texts(), ...lacking]))
      : object;
  }
  const isAdmitted = (namespace: string): boolean =>
    admissionOf(snapshot, listener, { apiVersion: GATEWAY_API, kind: 'HTTPRoute', metadata: { name: '', namespace } })
      .state === 'admitted';
  return namespaces.every(isAdmitted) ? object : undefined;
}

function allowing(values: readonly string[]): JsonRecord {
  return {
    namespaces: {
      from: 'Selector',
      selector: { matchExpressions: [{ key: NAMESPACE_NAME_LABEL, operator: 'In', values }] },
    },
  };
}

function write(output: Output, { stored, object, hosts, guarded, secrets }: Growing, allowsUnderscores: boolean): void {
  const [namespace, { name }] = [namespaceOf(object), object.metadata];
  if (object !== stored && listenersOf(object).length > 0) output.put(object, hosts);
  for (const { secret, host } of secrets) output.grant(object, 'Secret', secret, [host]);
  const headers = allowsUnderscores && { headers: { withUnderscoresAction: 'Allow' } };
  // A stored Gateway may have other hosts, and a policy of its own.
  if (headers && !stored && listenersOf(object).length > 0) {
    const targetRefs = [{ group: GATEWAY_API_GROUP, kind: 'Gateway', name }];
    output.add(ENVOY_API, 'ClientTrafficPolicy', { namespace, name }, { targetRefs, ...headers }, hosts);
  }
  for (const [sectionName, { ca, host }] of guarded) {
    const spec = {
      targetRefs: [{ group: GATEWAY_API_GROUP, kind: 'Gateway', name, sectionName }],
      tls: { clientValidation: { caCertificateRefs: [{ kind: 'Secret', ...referenceTo(ca, namespace) }] } },
      // A listener's policy displaces the whole of the Gateway's.
      ...headers,
    };
    const policy = output.add(ENVOY_API, 'ClientTrafficPolicy', { namespace, name: `${name}-${sectionName}` }, spec, [
      host,
    ]);
    output.grant(policy, 'Secret', ca, [host]);
  }
}
