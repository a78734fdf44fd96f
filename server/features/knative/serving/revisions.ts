import { Field } from '../../../../common/field.ts';
import type { KubeObject, Labels } from '../../../../common/object.ts';
import { namespaceOf } from '../../../../common/object.ts';
import { didYouMean } from '../../../../common/text.ts';
import { conditionOf, isObserved } from '../../../model/kube/conditions.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { type Obstacle, unreadable } from '../generation.ts';
import { childName, Header, Label } from '../names.ts';

/** A Revision that exists, or one that a Knative Service is about to make. */
export interface Revision {
  readonly name: string;
  /** The Revision, or the Service whose template it will be made from. */
  readonly object: KubeObject;
  readonly assumed: boolean;
  /** The Knative Service that it belongs to. */
  readonly service: string | undefined;
  /** The port of its Kubernetes Service, without system-internal-tls. */
  readonly port: number;
}

/** How the activator tells which Revision to wake, when there are no pods. */
export function revisionHeaders(namespace: string, name: string): Labels {
  return { [Header.namespace]: namespace, [Header.revision]: name };
}

/** The Revision that a Service has yet to make: its first, or one that its template newly names. */
function comingRevision(snapshot: Snapshot, service: KubeObject): Revision | undefined {
  const [namespace, { name }] = [namespaceOf(service), service.metadata];
  const template = Field.of(service, 'spec', 'template');
  const given = template.at('metadata', 'name').text();
  const coming = { object: service, assumed: true, service: name, port: portOf(template) };
  if (snapshot.lacks(Kind.KnativeConfiguration, namespace, name)) {
    return { ...coming, name: given || childName(name, '-00001') };
  }
  return given && snapshot.lacks(Kind.KnativeRevision, namespace, given) ? { ...coming, name: given } : undefined;
}

export function revisionsIn(snapshot: Snapshot, namespace: string): Revision[] {
  const coming = snapshot.list(Kind.KnativeService, namespace).flatMap((one) => comingRevision(snapshot, one) ?? []);
  const names = new Set(coming.map(({ name }) => name));
  const stored = snapshot.list(Kind.KnativeRevision, namespace).filter(({ metadata }) => !names.has(metadata.name));
  return [...stored.map(storedRevision), ...coming];
}

export function findRevision(snapshot: Snapshot, namespace: string, name: string): Revision | Obstacle {
  const stored = snapshot.get(Kind.KnativeRevision, namespace, name);
  if (stored && conditionOf(stored, 'Ready')) return storedRevision(stored);
  const known = revisionsIn(snapshot, namespace);
  const found = known.find((revision) => revision.name === name);
  if (found) return found;
  if (!snapshot.lacks(Kind.KnativeRevision, namespace, name))
    return unreadable(snapshot, Kind.KnativeRevision, namespace);
  const hint = didYouMean(
    name,
    known.map((revision) => revision.name),
  );
  return { type: 'NOT_FOUND', reason: `Revision ${namespace}/${name} does not exist`, subject: name, hint };
}

export function latestRevision(snapshot: Snapshot, namespace: string, name: string): Revision | Obstacle {
  const configuration = snapshot.get(Kind.KnativeConfiguration, namespace, name);
  if (configuration) {
    const latest = Field.of(configuration, 'status', 'latestReadyRevisionName').text();
    if (latest) return findRevision(snapshot, namespace, latest);
    const type = conditionOf(configuration, 'Ready')?.status === 'False' ? 'FAILED' : 'NOT_READY';
    return { type, reason: `Configuration ${namespace}/${name} has no ready Revision`, subject: name };
  }
  if (!snapshot.lacks(Kind.KnativeConfiguration, namespace, name)) {
    return unreadable(snapshot, Kind.KnativeConfiguration, namespace);
  }
  const service = snapshot.get(Kind.KnativeService, namespace, name);
  const missing = `Configuration ${namespace}/${name} does not exist`;
  return (service && comingRevision(snapshot, service)) ?? { type: 'NOT_FOUND', reason: missing, subject: name };
}

export function whyNotReady({ name, object, assumed }: Revision): Obstacle | undefined {
  const ready = conditionOf(object, 'Ready');
  if (assumed || (ready?.status === 'True' && isObserved(object))) return undefined;
  const revision = `Revision ${namespaceOf(object)}/${name}`;
  if (ready?.status !== 'False') return { type: 'NOT_READY', reason: `${revision} is not ready`, subject: name };
  return { type: 'FAILED', reason: `${revision} has failed${ready.reason ? ` (${ready.reason})` : ''}`, subject: name };
}

function storedRevision(object: KubeObject): Revision {
  const { name, labels } = object.metadata;
  return { name, object, assumed: false, service: labels?.[Label.service], port: portOf(Field.of(object)) };
}

function portOf(revision: Field): number {
  const containers = revision.at('spec', 'containers').items();
  return containers.some((container) => container.at('ports', 0, 'name').text() === 'h2c') ? 81 : 80;
}
