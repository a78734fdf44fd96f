import { Field } from '../../../../common/field.ts';
import { describeObject, describeRef, type KubeObject, kindIdOf, type ObjectRef } from '../../../../common/object.ts';
import { nearMatch } from '../../../../common/text.ts';
import type { Finding, Fix } from '../../../model/findings.ts';
import { fixBySetting } from '../../../model/fixes.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { clusterDomainOf } from '../../dns/cluster-domain.ts';
import { addressableKinds } from '../addressable.ts';
import { report } from '../catalogue.ts';
import type { Destination } from '../destination.ts';
import { sourcesIn, subscribablesIn } from '../inventory.ts';
import { ownDeadLetterOf, sinkOf, subscriptionsIn } from '../subscriptions.ts';
import { hostOf } from '../uri.ts';

export function checkDestinations(snapshot: Snapshot, namespace: string): Finding[] {
  const subscriptions = subscriptionsIn(snapshot, namespace);
  const withDelivery = [...subscribablesIn(snapshot, namespace), ...subscriptions.map(({ object }) => object)];
  return [
    ...sourcesIn(snapshot, namespace).map((source) => sinkOf(snapshot, source)),
    ...subscriptions.flatMap(({ subscriber, reply }) => [subscriber, reply]),
    ...withDelivery.map((object) => ownDeadLetterOf(snapshot, object)),
  ].flatMap((destination) => (destination ? findingsOf(snapshot, destination) : []));
}

function findingsOf(snapshot: Snapshot, destination: Destination): Finding[] {
  const { field, state, problem } = destination;
  if (state === 'INVALID') {
    const message = `The ${roleOf(field)} of ${describeObject(field.object)} is invalid: ${problem}.`;
    return [report('events/sink-invalid', field, { message, subject: roleOf(field) })];
  }
  return [
    ...targetTakesEvents(snapshot, destination),
    ...staysInNamespace(destination),
    ...uriHasNamespace(snapshot, field),
  ];
}

function targetTakesEvents(snapshot: Snapshot, destination: Destination): Finding[] {
  const { field, state, ref, object, problem } = destination;
  if (!ref || state === 'RESOLVED' || state === 'UNKNOWN') return [];
  const subject = `${roleOf(field)} ${describeRef(ref)}`;
  const fault = `The ${roleOf(field)} of ${describeObject(field.object)} is ${describeRef(ref)}, but ${problem}.`;
  const related = object ? [Field.of(object)] : [];
  if (state === 'WRONG_PATH') {
    const fixes = fixBySetting('Remove the uri', 'Sends events to the Broker’s own address.', [
      field.at('uri'),
      undefined,
    ]);
    return [report('events/sink-path-replaced', field.at('uri'), { message: fault, subject, related, fixes })];
  }
  if (state === 'WRONG_PORT') {
    const fixes = object ? addressByPort(destination, object) : [];
    return [report('events/sink-port-missing', field.at('ref'), { message: fault, subject, related, fixes })];
  }
  const meant = likelyTarget(snapshot, ref);
  const message = meant ? `${fault} Did you mean ${describeObject(meant)}?` : fault;
  const details = { message, subject, related, fixes: meant ? pointAt(field, meant) : [] };
  if (state === 'NOT_ADDRESSABLE') return [report('events/sink-not-addressable', field.at('ref'), details)];
  const code = roleOf(field) === 'deadLetterSink' ? 'events/dead-letter-not-found' : 'events/sink-not-found';
  return [report(code, field.at('ref'), details)];
}

function staysInNamespace({ field }: Destination): Finding[] {
  const written = field.at('ref', 'namespace');
  const namespace = written.text();
  if (!namespace || namespace === field.object.metadata.namespace) return [];
  const message = `The ${roleOf(field)} of ${describeObject(field.object)} is in another namespace, ${namespace}, so its events go there.`;
  return [report('events/sink-cross-namespace', written, { message, subject: `${roleOf(field)} ${namespace}` })];
}

function uriHasNamespace(snapshot: Snapshot, destination: Field): Finding[] {
  const field = destination.at('uri');
  const uri = field.text() ?? '';
  const [name, ...rest] = (hostOf(uri) ?? '').split('.');
  if (!['svc', 'svc.cluster.local', `svc.${clusterDomainOf(snapshot)}`].includes(rest.join('.'))) return [];
  const mended = uri.replace(/\.svc\b/i, `.${field.object.metadata.namespace}.svc`);
  const message = `The ${roleOf(destination)} of ${describeObject(field.object)} is ${uri}, which names the Service ${name} but no namespace, and will not resolve. Did you mean ${mended}?`;
  const fixes = fixBySetting('Add the namespace', `Sets the uri to ${mended}.`, [field, mended]);
  return [report('events/sink-uri-no-namespace', field, { message, subject: roleOf(destination), fixes })];
}

/** An addressable object of the same name, or else one of the same kind with nearly that name. */
function likelyTarget(snapshot: Snapshot, ref: ObjectRef): KubeObject | undefined {
  const kinds = addressableKinds(snapshot);
  const [namesake] = kinds.flatMap((kind) => snapshot.get(kind, ref.namespace, ref.name) ?? []);
  if (namesake || !kinds.includes(kindIdOf(ref))) return namesake;
  const names = snapshot.list(kindIdOf(ref), ref.namespace).map(({ metadata }) => metadata.name);
  return snapshot.find({ ...ref, name: nearMatch(ref.name, names) ?? ref.name });
}

function pointAt(field: Field, target: KubeObject): Fix[] {
  const { apiVersion, kind, metadata } = target;
  const ref = { ...field.at('ref').record(), apiVersion, kind, name: metadata.name };
  return fixBySetting(`Use ${describeObject(target)}`, `Points the ${roleOf(field)} at it.`, [field.at('ref'), ref]);
}

/** A `ref` cannot name a port, and a `uri` can. */
function addressByPort({ field, uri = '' }: Destination, service: KubeObject): Fix[] {
  const [only, another] = Field.of(service, 'spec', 'ports').items();
  if (!only || another) return [];
  const mended = uri.replace(/^\w+:\/\/[^/?#]+/, (origin) => `${origin}:${only.at('port').number()}`);
  return fixBySetting(
    `Send to ${mended}`,
    'Replaces the ref by a uri with the port.',
    [field.at('ref'), undefined],
    [field.at('uri'), mended],
  );
}

function roleOf(field: Field): string {
  return String(field.path.at(-1));
}
