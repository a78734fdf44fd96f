import { Field } from '../../../../common/field.ts';
import type { KubeObject } from '../../../../common/object.ts';
import { namespaceOf } from '../../../../common/object.ts';
import { listed } from '../../../../common/text.ts';
import { type ServiceName, serviceNamedBy, serviceReachedAs } from '../../../model/kube/hosts.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { hasPlaceholder } from '../../../model/kube/placeholders.ts';
import { isGenerated } from '../../../model/provenance.ts';
import { isAbsent, mayBePlacedElsewhere, whyMayExist } from '../../../model/snapshot/presence.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { inClusterDomain, inUsualDomain } from '../../dns/cluster-domain.ts';
import { knativeGateways, knativeServiceNamed } from '../../knative/implied.ts';
import { isGranted } from '../apis/gateway-api/attachment.ts';
import { gatewayBehind, selectorOf } from '../apis/istio/gateways.ts';
import { destinationTraits, findSubset } from '../apis/istio/subsets.ts';
import { serviceEntryFor } from '../table/services.ts';
import { hostOfTarget } from '../table/targets.ts';
import type { BackendRef } from '../table/types.ts';
import { whyUnread } from '../table/unread.ts';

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

export type BackendFault = 'not-found' | 'port-not-found' | 'subset-not-found' | 'not-permitted' | 'dangling';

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
  readonly inMesh: boolean;
}

const MAX_ALIASES = 8;

export function resolveBackend(snapshot: Snapshot, ref: BackendRef, arrival: Arrival): Resolution {
  const { target } = ref;
  if (target.type === 'other') {
    const what = `${target.kind} ${target.namespace}/${target.name}`;
    return snapshot.lacks(target.kind, target.namespace, target.name)
      ? unusable('not-found', `${what} is not a Service, and does not exist.`)
      : { state: 'unknown', reason: `The backend is ${what}, which is not modelled.` };
  }
  const refusal = ref.needsGrant && target.type === 'service' && checkGrant(snapshot, ref, target);
  if (refusal) return refusal;

  const name = target.type === 'service' ? target : serviceAt(snapshot, ref, target.host);
  const isIstios = target.type === 'host';
  const fallback = isIstios ? arrival : undefined;
  const resolution =
    (name && resolveService(snapshot, name, ref.port, fallback, 0)) ?? resolveMissing(snapshot, ref, name, arrival);
  const host = hostOfTarget(target);
  const result = ref.subset === undefined ? resolution : withSubset(snapshot, resolution, host, ref.subset);
  if (result.state !== 'backend' || !isIstios) return result;
  return { ...result, traits: [...result.traits, ...destinationTraits(snapshot, host, ref.subset)] };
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

function checkGrant(snapshot: Snapshot, { origin }: BackendRef, target: ServiceName): Resolution | undefined {
  const from = namespaceOf(origin.object);
  if (target.namespace === from || isGranted(snapshot, origin.object, target)) return undefined;
  const service = `Service ${target.namespace}/${target.name}`;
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
  const only = ports.length === 1 && !arrival?.inMesh ? ports[0]?.at('port').number() : undefined;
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
      whyUnread(snapshot, Kind.KnativeService, name.namespace))
    : (hasPlaceholder(host) && 'it holds a variable') || whyUnread(snapshot, Kind.ServiceEntry);
  if (unread) {
    const assumed = name ?? { namespace: namespaceOf(ref.origin.object), name: host };
    return { ...reached(assumed, port), assumption: `${what} exists, with that port: ${unread}.` };
  }
  return unusable('not-found', `${what} ${name ? 'does not exist' : 'is no Service and no ServiceEntry host'}.`);
}

function withSubset(snapshot: Snapshot, resolution: Resolution, host: string, subset: string): Resolution {
  if (resolution.state === 'unusable' || resolution.state === 'unknown') return resolution;
  const isDefined = findSubset(snapshot, host, subset) !== undefined;
  const unread = isDefined ? undefined : whyUnread(snapshot, Kind.DestinationRule);
  if (!isDefined && !unread)
    return unusable('subset-not-found', `No DestinationRule for ${host} defines the subset ${subset}.`);
  if (resolution.state === 'hop') return resolution;
  const assumed = unread && { assumption: `The subset ${subset} is defined: ${unread}.` };
  return { ...resolution, backend: { ...resolution.backend, subset }, ...assumed };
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
