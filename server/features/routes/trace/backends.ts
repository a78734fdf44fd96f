import { Field } from '../../../../common/field.ts';
import type { KindId, KubeObject } from '../../../../common/object.ts';
import { describeObject, namespaceOf } from '../../../../common/object.ts';
import { listed } from '../../../../common/text.ts';
import { hostOfService, type ServiceName, serviceNamedBy, serviceReachedAs } from '../../../model/kube/hosts.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { hasPlaceholder } from '../../../model/kube/placeholders.ts';
import { isGenerated } from '../../../model/provenance.ts';
import { isAbsent, mayBePlacedElsewhere, whyMayExist } from '../../../model/snapshot/presence.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { inClusterDomain, inUsualDomain } from '../../dns/cluster-domain.ts';
import { knativeGateways, knativeServiceNamed } from '../../knative/implied.ts';
import { type AppliedRules, appliedRules, subsetNamed } from '../../mesh/destination-rules.ts';
import { selectorOf } from '../../mesh/gateway-proxies.ts';
import { hostPortsOf } from '../../mesh/ports.ts';
import { isExportedTo, type Viewpoint } from '../../mesh/visibility.ts';
import { isGranted } from '../apis/gateway-api/attachment.ts';
import { gatewayBehind } from '../apis/istio/gateways.ts';
import { entryHostsFor, resolveName } from '../apis/istio/registry.ts';
import { serviceEntryFor } from '../table/services.ts';
import { hostOfTarget, isServiceImport } from '../table/targets.ts';
import { otherTraits, traitOf } from '../table/traits.ts';
import type { BackendRef } from '../table/types.ts';
import { whyElsewhere, whyUnread } from '../table/unread.ts';

export interface Backend {
  readonly namespace: string;
  /** A Service's name, or a ServiceEntry's host. */
  readonly service: string;
  readonly port: number | undefined;
  readonly subset: string | undefined;
}

/** Back into an Istio Gateway's server, or into whatever serves Knative's cluster-local hosts. */
export type Hop =
  { readonly type: 'gateway'; readonly gateway: string; readonly port: number } | { readonly type: 'knative' };

export type BackendFault =
  'not-found' | 'port-not-found' | 'subset-not-found' | 'not-permitted' | 'not-exported' | 'dangling';

export type Resolution =
  | {
      readonly state: 'backend';
      readonly backend: Backend;
      readonly assumption?: string;
      readonly traits: readonly string[];
    }
  | { readonly state: 'hop'; readonly hop: Hop; readonly through: ServiceName }
  | { readonly state: 'unusable'; readonly fault: BackendFault; readonly reason: string }
  | { readonly state: 'unknown'; readonly reason: string };

/** Istio gives a destination with no port the one that the request came in on. */
export interface Arrival {
  readonly port: number | undefined;
  readonly inMesh?: boolean;
  /** It does so even where the destination has only one port, and another. */
  readonly keepsPort?: boolean;
  readonly viewpoint?: Viewpoint | undefined;
}

const MAX_ALIASES = 8;

export function resolveBackend(snapshot: Snapshot, ref: BackendRef, arrival: Arrival): Resolution {
  const { target } = ref;
  if (target.type === 'other' && !isServiceImport(target)) {
    const what = `${target.kind} ${target.namespace}/${target.name}`;
    return isAbsent(snapshot, target.kind, target.namespace, target.name)
      ? unusable('not-found', `${what} is not a Service, and does not exist.`)
      : { state: 'unknown', reason: `The backend is ${what}, which is not modelled.` };
  }
  const refusal = ref.needsGrant && !arrival.inMesh && target.type !== 'host' && checkGrant(snapshot, ref, target);
  if (refusal) return refusal;
  if (target.type === 'other') {
    const assumption = `ServiceImport ${target.namespace}/${target.name} exists, and has endpoints: a controller makes it from other clusters' exports.`;
    return {
      ...reached(target, typeof ref.port === 'number' ? ref.port : undefined),
      assumption,
      traits: ['a ServiceImport'],
    };
  }

  const name = target.type === 'service' ? target : serviceAt(snapshot, ref, target.host);
  if (ref.isPassedThrough) return passedThrough(snapshot, ref, name);
  const isIstios = target.type === 'host';
  const host = hostOfTarget(target);
  const resolution =
    (arrival.viewpoint && asKnownTo(snapshot, arrival.viewpoint, ref, name, arrival)) ??
    (name && resolveService(snapshot, name, ref.port, isIstios ? arrival : undefined, 0)) ??
    resolveMissing(snapshot, ref, name, arrival);
  if (!isIstios || resolution.state === 'unusable' || resolution.state === 'unknown') return resolution;
  const namespace = resolution.state === 'hop' ? resolution.through.namespace : resolution.backend.namespace;
  return withRules(snapshot, resolution, host, ref.subset, appliedRules(snapshot, arrival.viewpoint, host, namespace));
}

function passedThrough(snapshot: Snapshot, { target, port }: BackendRef, name: ServiceName | undefined): Resolution {
  const resolution = name && resolveService(snapshot, name, port, undefined, 0);
  if (resolution && resolution.state !== 'unusable') return resolution;
  return reached(name ?? { namespace: '', name: hostOfTarget(target) }, typeof port === 'number' ? port : undefined);
}

/** What differs where the proxy's pod is known. Undefined for a Service that it sees as anyone would. */
function asKnownTo(
  snapshot: Snapshot,
  viewpoint: Viewpoint,
  ref: BackendRef,
  name: ServiceName | undefined,
  arrival: Arrival,
): Resolution | undefined {
  const { namespace, type } = viewpoint;
  const isKnown = (object: KubeObject): boolean =>
    isExportedTo(snapshot, object, namespace) || (type === 'SIDECAR' && namespaceOf(object) === namespace);
  const hidden = (object: KubeObject): Resolution =>
    unusable(
      'not-exported',
      `${describeObject(object)} is not exported to ${namespace}, where the ${type === 'GATEWAY' ? 'gateway' : 'caller'} runs.`,
    );
  const service = name && snapshot.get(Kind.Service, name.namespace, name.name);
  if (name && knativeServiceNamed(snapshot, name.namespace, name.name)) return undefined;
  if (service && !isKnown(service)) return hidden(service);
  const isAlias = service && Field.of(service, 'spec', 'externalName').exists;
  if (service && !isAlias) return undefined;

  const host = service
    ? resolveName(snapshot, hostOfService(service), undefined)
    : { name: hostOfTarget(ref.target), object: undefined };
  const offered = service && arrival.keepsPort ? hostPortsOf(service).map(({ number }) => number) : undefined;
  if (service && offered && !offered.includes(arrival.port ?? 0)) {
    return unusable(
      'port-not-found',
      `${describeObject(service)} is an ExternalName that does not list the port ${arrival.port}.`,
    );
  }
  if (host.object) return isKnown(host.object) ? undefined : hidden(host.object);
  const [anywhere] = entryHostsFor(snapshot, undefined, (it) => it.name === host.name);
  const entries = entryHostsFor(
    snapshot,
    namespace,
    (it) => it.name === host.name && !!it.object && isKnown(it.object),
  );
  const object = entries[0]?.object;
  if (!object && anywhere?.object) return hidden(anywhere.object);
  if (!object) {
    const isMissing =
      (isAlias || !name) &&
      !hasPlaceholder(host.name) &&
      !whyUnread(snapshot, Kind.ServiceEntry) &&
      !serviceNamedBy(host.name);
    return isMissing
      ? unusable(isAlias ? 'dangling' : 'not-found', `The host ${host.name} is no Service and no ServiceEntry host.`)
      : undefined;
  }
  const ports = entries.flatMap((it) => it.ports ?? []).map(({ number }) => number);
  const port =
    typeof ref.port === 'number' ? ref.port : (!arrival.keepsPort && ports.length === 1 && ports[0]) || arrival.port;
  return ports.includes(port ?? 0)
    ? reached({ namespace: namespaceOf(object), name: host.name }, port)
    : unusable('port-not-found', `${describeObject(object)} has no port ${port}.`);
}

/** A full name that is written with the usual domain is no Service's in a cluster with another. */
function serviceAt(snapshot: Snapshot, { origin }: BackendRef, host: string): ServiceName | undefined {
  const isSpelledOut = Field.of(origin.object, ...origin.path, 'host').text() === host && !isGenerated(origin.object);
  return isSpelledOut && inClusterDomain(snapshot, host) !== host
    ? undefined
    : serviceNamedBy(inUsualDomain(snapshot, host));
}

export function portsOfService(service: KubeObject): Field[] {
  return Field.of(service, 'spec', 'ports').items();
}

function checkGrant(
  snapshot: Snapshot,
  { origin }: BackendRef,
  target: ServiceName & { kind?: KindId },
): Resolution | undefined {
  const from = namespaceOf(origin.object);
  if (target.namespace === from || isGranted(snapshot, origin.object, target, target.kind)) return undefined;
  const service = `${target.kind ? 'ServiceImport' : 'Service'} ${target.namespace}/${target.name}`;
  const unread = mayBePlacedElsewhere(snapshot, from)
    ? 'the route may get another namespace as it is deployed'
    : whyUnread(snapshot, Kind.ReferenceGrant, target.namespace);
  if (unread)
    return { state: 'unknown', reason: `Whether a ReferenceGrant allows ${service} is not known: ${unread}.` };
  return unusable(
    'not-permitted',
    `No ReferenceGrant in ${target.namespace} lets ${origin.object.kind}s of ${from} use ${service}.`,
  );
}

/** Undefined if there is no such Service. */
function resolveService(
  snapshot: Snapshot,
  name: ServiceName,
  wanted: number | string | undefined,
  arrival: Arrival | undefined,
  aliases: number,
): Resolution | undefined {
  const service = snapshot.get(Kind.Service, name.namespace, name.name);
  const knative = knativeServiceNamed(snapshot, name.namespace, name.name);
  const resolution = service && resolveHeld(snapshot, service, wanted, arrival, aliases);
  if (!knative) return resolution;
  if (knative.type === 'revision') {
    return resolution?.state === 'backend'
      ? resolution
      : reached(name, typeof wanted === 'number' ? wanted : knative.port);
  }
  const hasOwnPods = service && Object.keys(selectorOf(service)).length > 0;
  return resolution?.state === 'hop' || hasOwnPods
    ? resolution
    : { state: 'hop', hop: { type: 'knative' }, through: name };
}

function resolveHeld(
  snapshot: Snapshot,
  service: KubeObject,
  wanted: number | string | undefined,
  arrival: Arrival | undefined,
  aliases: number,
): Resolution {
  const name = { namespace: namespaceOf(service), name: service.metadata.name };
  const ports = portsOfService(service);
  const only = ports.length === 1 && !arrival?.keepsPort ? ports[0]?.at('port').number() : undefined;
  const asked = wanted ?? (arrival && (only ?? arrival.port));
  const port = ports.find(
    (it) => asked !== undefined && it.at(typeof asked === 'string' ? 'name' : 'port').value === asked,
  );
  const number = port?.at('port').number() ?? (typeof asked === 'number' ? asked : undefined);
  if (Field.of(service, 'spec', 'type').text() === 'ExternalName' && (port || typeof asked !== 'string')) {
    return followAlias(snapshot, service, name, number, aliases);
  }
  if (!port) {
    const has = listed(ports.map(describePort)) || 'none';
    const lack = asked === undefined ? 'needs a port to be named' : `has no port ${asked}`;
    return unusable('port-not-found', `Service ${name.namespace}/${name.name} ${lack}; it has ${has}.`);
  }
  const hop = hopBehind(snapshot, service, port);
  return hop ? { state: 'hop', hop, through: name } : reached(name, number);
}

function hopBehind(snapshot: Snapshot, service: KubeObject, port: Field): Hop | undefined {
  const behind = gatewayBehind(snapshot, service, port);
  if (behind) return { type: 'gateway', ...behind };
  const { namespace, name } = service.metadata;
  const isLocalGateway = knativeGateways(snapshot).some(
    (it) => it.visibility === 'ClusterLocal' && it.service.namespace === namespace && it.service.name === name,
  );
  return isLocalGateway ? { type: 'knative' } : undefined;
}

function followAlias(
  snapshot: Snapshot,
  service: KubeObject,
  name: ServiceName,
  port: number | undefined,
  aliases: number,
): Resolution {
  const externalName = (Field.of(service, 'spec', 'externalName').text() ?? '').toLowerCase().replace(/\.$/, '');
  const alias = `Service ${name.namespace}/${name.name} is another name for ${externalName}`;
  if (aliases >= MAX_ALIASES) return unusable('dangling', `${alias}, and the names go round in a circle.`);
  const usual = inUsualDomain(snapshot, externalName);
  const next = serviceReachedAs(usual);
  const resolution = next && resolveService(snapshot, next, port, undefined, aliases + 1);
  if (resolution?.state === 'hop') return { ...resolution, through: name };
  if (resolution?.state === 'unusable') return { ...resolution, fault: 'dangling' };
  if (resolution) return resolution;
  if (next && serviceNamedBy(usual) && isAbsent(snapshot, Kind.Service, next.namespace, next.name)) {
    return unusable('dangling', `${alias}, which does not exist.`);
  }
  return { ...reached(name, port), traits: [`external name ${externalName}`] };
}

function resolveMissing(
  snapshot: Snapshot,
  ref: BackendRef,
  name: ServiceName | undefined,
  arrival: Arrival,
): Resolution {
  const host = hostOfTarget(ref.target);
  const port = typeof ref.port === 'number' ? ref.port : undefined;
  const entry = serviceEntryFor(snapshot, host);
  if (entry) {
    const ports = portsOfService(entry);
    const only = ports.length === 1 ? ports[0]?.at('number').number() : undefined;
    return reached({ namespace: namespaceOf(entry), name: host }, port ?? only ?? arrival.port);
  }
  const what = name ? `Service ${name.namespace}/${name.name}` : `The host ${host}`;
  const unread = name
    ? (whyMayExist(snapshot, Kind.Service, name.namespace, name.name) ??
      whyUnread(snapshot, Kind.KnativeService, name.namespace) ??
      (ref.target.type === 'host' && whyElsewhere(snapshot, name.namespace, name.name)))
    : (hasPlaceholder(host) && 'it holds a variable') || whyUnread(snapshot, Kind.ServiceEntry);
  if (unread) {
    const assumed = name ?? { namespace: namespaceOf(ref.origin.object), name: host };
    return { ...reached(assumed, port), assumption: `${what} exists, with that port: ${unread}.` };
  }
  return unusable('not-found', `${what} ${name ? 'does not exist' : 'is no Service and no ServiceEntry host'}.`);
}

function withRules(
  snapshot: Snapshot,
  resolution: Extract<Resolution, { state: 'backend' | 'hop' }>,
  host: string,
  subset: string | undefined,
  rules: AppliedRules,
): Resolution {
  const definition = subset === undefined ? undefined : subsetNamed(rules, subset);
  if (subset !== undefined && rules.unknown) return { state: 'unknown', reason: rules.unknown };
  const unread =
    subset !== undefined &&
    !definition &&
    (whyUnread(snapshot, Kind.DestinationRule) ??
      (resolution.state === 'backend' &&
        whyElsewhere(snapshot, resolution.backend.namespace, resolution.backend.service)));
  if (subset !== undefined && !definition && !unread) {
    const elsewhere = subsetNamed(appliedRules(snapshot, undefined, host, ''), subset)?.object;
    const used = rules.objects[0] ? `uses ${describeObject(rules.objects[0])}` : 'does not get that rule';
    const reason = elsewhere
      ? `${describeObject(elsewhere)} defines the subset ${subset} of ${host}, but this proxy ${used}.`
      : `No DestinationRule for ${host} defines the subset ${subset}.`;
    return unusable('subset-not-found', reason);
  }
  if (resolution.state === 'hop') return resolution;
  // Spelled out, so that any change to them shows in a comparison.
  const traits = [
    ...resolution.traits,
    ...(rules.trafficPolicy ? [traitOf('trafficPolicy', rules.trafficPolicy)] : []),
    ...(definition ? otherTraits(definition, ['name']).map((trait) => `subset ${trait}`) : []),
  ];
  const assumed = unread && { assumption: `The subset ${subset} is defined: ${unread}.` };
  return { ...resolution, backend: { ...resolution.backend, subset }, traits, ...assumed };
}

function reached(
  { namespace, name }: ServiceName,
  port: number | undefined,
): Extract<Resolution, { state: 'backend' }> {
  return { state: 'backend', backend: { namespace, service: name, port, subset: undefined }, traits: [] };
}

function unusable(fault: BackendFault, reason: string): Resolution {
  return { state: 'unusable', fault, reason };
}

function describePort(port: Field): string {
  const name = port.at('name').text();
  return `${port.at('port').number()}${name ? ` (${name})` : ''}`;
}
