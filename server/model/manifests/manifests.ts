import type { InputProblem } from '../../../common/errors.ts';
import { type FieldPath, formatPath, valueAt, withValueAt } from '../../../common/field.ts';
import { isRecord, type JsonRecord, type KubeObject, refOf } from '../../../common/object.ts';
import { nearMatch } from '../../../common/text.ts';
import type { SourceDocument } from '../../../common/yaml/documents.ts';
import { locateIn } from '../../../common/yaml/locate.ts';
import { silentMistake } from '../../../common/yaml/problems.ts';
import { requireHeap } from '../heap.ts';
import { withStandInName } from '../kube/generate-name.ts';
import { namespaceFor, type Scopes } from '../kube/scope.ts';
import { provenanceOf, withProvenance } from '../provenance.ts';
import { secretFault } from '../secrets/fault.ts';
import { asNotAnObject } from './not-objects.ts';
import type { UnreadFile } from './unread.ts';
import { parseWithinHeap, splitWithinHeap } from './within-heap.ts';

export interface Manifests {
  /** As written: `placeInNamespace` gives each its namespace. */
  readonly objects: KubeObject[];
  readonly problems: InputProblem[];
  /** The documents that those problems are in. */
  readonly unread: UnreadDocument[];
}

export interface UnreadDocument extends UnreadFile {
  readonly problems: readonly InputProblem[];
}

/** Reads YAML or JSON text as kubectl does. A document that cannot be read is a problem, and the others are kept. */
export function readManifests(file: string, text: string, parse = parseWithinHeap): Manifests {
  const manifests: Manifests = { objects: [], problems: [], unread: [] };
  for (const document of splitWithinHeap(file, text)) {
    const earlier = manifests.problems.length;
    const parsed = parse(document);
    const value = 'value' in parsed ? parsed.value : undefined;
    const problem = 'problem' in parsed ? parsed.problem : silentMistake(document);
    const { message, ...cause } = (!problem && asNotAnObject(value, document.text)) || {};
    if (problem) manifests.problems.push(problem);
    else if (message) manifests.problems.push({ message, location: locateIn(document, []) });
    else if (value !== undefined && value !== null) collect(value, document, [], manifests);
    const problems = manifests.problems.slice(earlier);
    if (problems.length > 0)
      manifests.unread.push({ file, text: document.text, why: 'UNREADABLE', ...cause, problems });
  }
  return manifests;
}

export function placeInNamespace(object: KubeObject, scopes: Scopes, defaultNamespace: string): KubeObject {
  const namespace = namespaceFor(refOf(object), scopes, defaultNamespace);
  if (namespace === object.metadata.namespace) return object;
  return withProvenance(withValueAt(object, ['metadata', 'namespace'], namespace), provenanceOf(object));
}

function collect(value: unknown, document: SourceDocument, path: FieldPath, into: Manifests): void {
  requireHeap();
  if (isList(value)) {
    // The API server leaves the type out of the items of a PodList.
    const implied = value.kind === 'List' ? {} : { apiVersion: value.apiVersion, kind: value.kind.slice(0, -4) };
    for (const [index, item] of (value.items ?? []).entries()) {
      collect(isRecord(item) ? { ...implied, ...item } : item, document, [...path, 'items', index], into);
    }
    return;
  }
  const named = withStandInName(value, into.objects);
  const fault = secretFault(named) ?? shapeFault(named);
  if (fault) into.problems.push({ message: fault.message, location: locateIn(document, [...path, ...fault.path]) });
  // A copy, since `parse` may hand the same value to another reading, whose provenance differs.
  else into.objects.push(withProvenance(withoutNulls({ ...(named as KubeObject) }), { type: 'text', document, path }));
}

function isList(value: unknown): value is { apiVersion?: unknown; kind: string; items?: unknown[] | null } {
  if (!isRecord(value) || typeof value.kind !== 'string' || !value.kind.endsWith('List')) return false;
  return Array.isArray(value.items) || value.items === null;
}

interface Fault {
  readonly message: string;
  readonly path: FieldPath;
}

function shapeFault(value: unknown): Fault | undefined {
  if (!isRecord(value)) return { message: 'Expected a Kubernetes object, with apiVersion and kind.', path: [] };
  const typeFault = missingText(value, [], 'apiVersion') ?? missingText(value, [], 'kind');
  if (typeFault) return typeFault;
  if (value.kind === 'List') return { message: 'A List needs a list of objects under "items".', path: ['items'] };
  if (`${value.apiVersion}`.startsWith('kustomize.config.k8s.io/')) {
    return { message: 'This is a kustomization, not an object. Render its folder with -k.', path: ['kind'] };
  }
  const { metadata } = value;
  if (metadata === undefined && nearMatch('metadata', Object.keys(value))) return missingText(value, [], 'metadata');
  if (!isRecord(metadata)) return { message: `This ${value.kind} has no metadata.name.`, path: ['metadata'] };
  return (
    missingText(metadata, ['metadata'], 'name') ??
    (metadata.namespace ? missingText(metadata, ['metadata'], 'namespace') : undefined) ??
    textMapFault(metadata, 'labels') ??
    textMapFault(metadata, 'annotations') ??
    ownersFault(metadata)
  );
}

function missingText(record: JsonRecord, parent: FieldPath, key: string): Fault | undefined {
  const value = record[key];
  if (typeof value === 'string' && value) return undefined;
  const path = [...parent, key];
  if (value !== undefined && value !== null && value !== '') return notText(path, value);
  const misspelt = nearMatch(key, Object.keys(record));
  const hint = misspelt ? ` "${misspelt}" looks like a misspelling of it.` : '';
  return { message: `${formatPath(path)} is missing.${hint}`, path: misspelt ? [...parent, misspelt] : path };
}

function textMapFault(metadata: JsonRecord, key: string): Fault | undefined {
  const map = metadata[key] ?? {};
  if (!isRecord(map)) return { message: `metadata.${key} must be a map.`, path: ['metadata', key] };
  const entry = Object.entries(map).find(([, value]) => typeof value !== 'string' && value !== null);
  return entry && notText(['metadata', key, entry[0]], entry[1]);
}

function ownersFault({ ownerReferences }: JsonRecord): Fault | undefined {
  const owners = ownerReferences ?? [];
  const isOwner = (owner: unknown): boolean =>
    isRecord(owner) && [owner.apiVersion, owner.kind, owner.name].every((part) => typeof part === 'string');
  if (Array.isArray(owners) && owners.every(isOwner)) return undefined;
  const message = 'metadata.ownerReferences must be a list of objects with apiVersion, kind and name.';
  return { message, path: ['metadata', 'ownerReferences'] };
}

function notText(path: FieldPath, value: unknown): Fault {
  const hint = typeof value === 'object' ? '' : `, but YAML reads it as the ${typeof value} ${value}. Put it in quotes`;
  return { message: `${formatPath(path)} must be text${hint}.`, path };
}

/** `creationTimestamp: null` and an empty `labels:` mean nothing. A label or annotation with no value is empty text. */
function withoutNulls(object: KubeObject): KubeObject {
  const nullsAt = (...path: string[]): FieldPath[] =>
    Object.entries(valueAt(object, path) ?? {}).flatMap(([key, value]) => (value === null ? [[...path, key]] : []));
  const emptied = [...nullsAt('metadata', 'labels'), ...nullsAt('metadata', 'annotations')].reduce(
    (result, path) => withValueAt(result, path, ''),
    object,
  );
  return nullsAt('metadata').reduce((result, path) => withValueAt(result, path, undefined), emptied);
}
