import { Field } from '../../../common/field.ts';
import {
  describeRef,
  groupOf,
  type KubeObject,
  keyOfRef,
  kindIdOf,
  namespaceOf,
  type ObjectRef,
  refOf,
} from '../../../common/object.ts';
import { listed } from '../../../common/text.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { explainCoverage, isComplete } from '../../model/snapshot/coverage.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { clusterDomainOf } from '../dns/cluster-domain.ts';
import { isAddressable, reportedAddress } from './addressable.ts';
import { channelBackedBy } from './inventory.ts';
import { aliasedHost, hasScheme, hostOf, objectAt, type Place, pathOf, placeOf } from './uri.ts';

export const DESTINATION_STATES = [
  'RESOLVED',
  'INVALID',
  'NOT_FOUND',
  'NOT_ADDRESSABLE',
  'WRONG_PATH',
  'WRONG_PORT',
  'UNKNOWN',
] as const;
export type DestinationState = (typeof DESTINATION_STATES)[number];

export const REACHES = ['SAME_NAMESPACE', 'OTHER_NAMESPACE', 'OUTSIDE_CLUSTER', 'UNKNOWN'] as const;
export type Reach = (typeof REACHES)[number];

/** A `sink`, `subscriber`, `reply` or `deadLetterSink`, followed to its end. */
export interface Destination {
  readonly field: Field;
  readonly state: DestinationState;
  /** What `ref` names, or what `uri` was recognised as. */
  readonly ref?: ObjectRef | undefined;
  readonly object?: KubeObject | undefined;
  /** Unknown until the object reports an address. */
  readonly uri?: string | undefined;
  readonly reach: Reach;
  /** A clause, unless it is resolved. */
  readonly problem?: string;
}

export function resolveDestination(snapshot: Snapshot, field: Field): Destination {
  const problem = faultOf(field);
  if (problem) return { field, state: 'INVALID', reach: 'UNKNOWN', problem };
  const uri = field.at('uri').text() ?? '';
  // `//host/path` counts as relative, yet takes nothing from the ref but its scheme.
  const destination = field.at('ref').exists ? resolveRef(snapshot, field, uri) : undefined;
  if (destination && (destination.state !== 'RESOLVED' || !hostOf(uri))) return destination;
  return resolveUri(snapshot, field, destination?.uri ?? uri);
}

/** `Broker shop/default`, or a URI. */
export function describeDestination({ ref, uri }: Destination): string {
  return ref ? describeRef(ref) : (uri ?? 'an invalid destination');
}

/** Equal for destinations that end at the same object, or else at the same URI. */
export function destinationKey({ ref, uri, field }: Destination): string {
  return ref ? keyOfRef(ref) : (uri ?? `${keyOfRef(refOf(field.object))}#${field.path.join('.')}`);
}

function faultOf(field: Field): string | undefined {
  const [ref, uri] = [field.at('ref'), field.at('uri').text()];
  if (!field.exists) return 'it is missing';
  if (!ref.exists) {
    if (!uri) return 'it needs a ref or a uri';
    return hasScheme(uri) && hostOf(uri) ? undefined : `with no ref, the uri "${uri}" needs a scheme and a host`;
  }
  const missing = ['apiVersion', 'kind', 'name'].filter((key) => !ref.at(key).text());
  if (missing.length > 0) return `its ref has no ${listed(missing, 'or')}`;
  return uri && hasScheme(uri) ? `beside a ref the uri must be relative, and "${uri}" is not` : undefined;
}

function resolveUri(snapshot: Snapshot, field: Field, uri: string): Destination {
  const place = placeOf(snapshot, hostOf(uri) ?? '', namespaceOf(field.object));
  const object = objectAt(snapshot, uri, place);
  const reach = object ? reachOfObject(snapshot, field, object) : reachOfPlace(field, place);
  return { field, state: 'RESOLVED', ref: object && refOf(object), object, uri, reach };
}

function resolveRef(snapshot: Snapshot, field: Field, relative: string): Destination {
  const { apiVersion = '', kind = '', name = '', namespace, address } = field.at('ref').textMap();
  const ref = { apiVersion, kind, name, namespace: namespace || namespaceOf(field.object) };
  const found = snapshot.find(ref);
  if (!found) {
    const coverage = snapshot.coverage(kindIdOf(ref), ref.namespace);
    const reach = reachOfNamespace(field, ref.namespace);
    if (isComplete(coverage)) return { field, ref, reach, state: 'NOT_FOUND', problem: 'it does not exist' };
    return { field, ref, reach, state: 'UNKNOWN', problem: explainCoverage(coverage, kindIdOf(ref), ref.namespace) };
  }

  const object = channelBackedBy(snapshot, found);
  const known = { field, ref: refOf(object), object, reach: reachOfObject(snapshot, field, object) };
  if (!isAddressable(snapshot, found)) return { ...known, ...whyNotAddressable(snapshot, found) };
  const base =
    kindIdOf(found) === Kind.Service ? serviceAddress(snapshot, field, ref) : reportedAddress(found, address);
  const uri = base && join(base, relative);
  if (kindIdOf(found) === Kind.Broker && !hostOf(relative)) {
    const ingress = base ?? `http://broker/${ref.namespace}/${name}`;
    const [own, actual] = [pathOf(ingress), pathOf(join(ingress, relative))];
    const problem = `the uri turns the Broker’s path ${own} into ${actual || '/'}`;
    if (own !== '' && own !== actual) return { ...known, uri, state: 'WRONG_PATH', problem };
  }
  const problem = kindIdOf(found) === Kind.Service && !hostOf(relative) && missingPortOf(found, field);
  return problem ? { ...known, uri, state: 'WRONG_PORT', problem } : { ...known, uri, state: 'RESOLVED' };
}

/** Knative addresses a Service with no port. The name of a headless one or of an alias leads past its ports. */
function missingPortOf(service: KubeObject, field: Field): string | undefined {
  const spec = Field.of(service, 'spec');
  const ports = spec
    .at('ports')
    .items()
    .flatMap((it) => it.at('port').number() ?? []);
  const wanted = field.at('CACerts').text() ? 443 : 80;
  const isOnlyAName = spec.at('type').text() === 'ExternalName' || spec.at('clusterIP').text() === 'None';
  return isOnlyAName || ports.length === 0 || ports.includes(wanted)
    ? undefined
    : `Knative sends to its port ${wanted}, and it has only ${listed(ports.map(String))}`;
}

function whyNotAddressable(snapshot: Snapshot, object: KubeObject): Pick<Destination, 'state' | 'problem'> {
  const crds = snapshot.coverage(Kind.CustomResourceDefinition);
  const group = groupOf(object.apiVersion);
  const isCustom = group.includes('.') && !group.endsWith('.k8s.io');
  return isCustom && !isComplete(crds)
    ? {
        state: 'UNKNOWN',
        problem: `it has no address yet, and ${explainCoverage(crds, Kind.CustomResourceDefinition)}`,
      }
    : { state: 'NOT_ADDRESSABLE', problem: 'it has no address to send events to' };
}

/** With no port, whatever the Service exposes. */
function serviceAddress(snapshot: Snapshot, field: Field, { name, namespace }: ObjectRef): string {
  return `${field.at('CACerts').text() ? 'https' : 'http'}://${name}.${namespace}.svc.${clusterDomainOf(snapshot)}`;
}

function join(base: string, relative: string): string {
  return relative !== '' && URL.canParse(relative, base) ? new URL(relative, base).href : base;
}

function reachOfObject(snapshot: Snapshot, field: Field, object: KubeObject): Reach {
  const { namespace = '' } = object.metadata;
  // Knative's own ExternalName Services lead to its gateway, and from there back to the same namespace.
  const alias = object.metadata.labels?.['serving.knative.dev/route'] ? undefined : aliasedHost(object);
  return alias ? reachOfPlace(field, placeOf(snapshot, alias, namespace)) : reachOfNamespace(field, namespace);
}

function reachOfPlace(field: Field, place: Place): Reach {
  if (place.type === 'service') return reachOfNamespace(field, place.namespace);
  return place.type === 'outside' ? 'OUTSIDE_CLUSTER' : 'UNKNOWN';
}

function reachOfNamespace(field: Field, namespace: string): Reach {
  return namespace === namespaceOf(field.object) ? 'SAME_NAMESPACE' : 'OTHER_NAMESPACE';
}
