// Neither kustomize nor helm says which line made a field, so the field is looked for in what they were given.
import { type FieldPath, valueAt } from '../../../common/field.ts';
import { sameJson } from '../../../common/json.ts';
import { isRecord, type KubeObject } from '../../../common/object.ts';
import { type Place, placeOf, withProvenance } from '../../model/provenance.ts';
import { type File, textOf, type Written, writtenIn } from './files.ts';

/** Something that may have set a field: a patch, a file of values, or a part of the deploying object. */
export interface Layer {
  readonly value: unknown;
  placeOf(path: FieldPath): Place | undefined;
}

export interface Sources {
  /** The manifest that the object began as. Helm's objects have none. */
  readonly manifest?: Layer | undefined;
  /** The strongest first. */
  readonly layers: readonly Layer[];
  /** What is named where nothing else is found. */
  readonly fallback: Place | undefined;
}

/** `find` is called when a place is first asked for, which for most objects is never. */
export function withSources(object: KubeObject, file: string | undefined, find: () => Sources): KubeObject {
  let sources: Sources | undefined;
  const place = (path: FieldPath): Place | undefined => {
    sources ??= find();
    return placeAmong(sources, object, path);
  };
  return withProvenance(object, { type: 'rendered', file, placeOf: place });
}

export function layerOf({ document, value }: Written, prefix: FieldPath = []): Layer {
  return {
    value: valueAt(value, prefix),
    placeOf: (path) => ({ document, path: [...prefix, ...path] }),
  };
}

export function layersIn(files: readonly File[]): Layer[] {
  return files.flatMap(writtenIn).map((written) => layerOf(written));
}

export function layerAt(object: KubeObject, ...prefix: FieldPath): Layer {
  return { value: valueAt(object, prefix), placeOf: (path) => placeOf({ object, path: [...prefix, ...path] }) };
}

export function topOf(file: File): Place {
  return { document: { file: file.name, text: '', offset: 0, line: 1 }, path: [] };
}

/** Of the objects in a file, the one that most likely became `object`, which may have gained a prefix or a namespace. */
export function manifestIn(file: File, { kind, metadata }: KubeObject): Layer | undefined {
  const candidates = writtenIn(file)
    .flatMap((written) => {
      const items = valueAt(written.value, ['items']);
      return Array.isArray(items) ? items.map((_, index) => layerOf(written, ['items', index])) : layerOf(written);
    })
    .filter(({ value }) => valueAt(value, ['kind']) === kind);
  const likeness = ({ value }: Layer): number => {
    const name = `${valueAt(value, ['metadata', 'name'])}`;
    const isInNamespace = valueAt(value, ['metadata', 'namespace']) === metadata.namespace;
    return (metadata.name.includes(name) ? 2 * name.length : Number(name.includes('${'))) + Number(isInNamespace) / 2;
  };
  return textOf(file) ? candidates.sort((a, b) => likeness(b) - likeness(a))[0] : undefined;
}

function placeAmong({ manifest, layers, fallback }: Sources, object: KubeObject, path: FieldPath): Place | undefined {
  const value = valueAt(object, path);
  if (path.length === 0 || value === undefined) return manifest ? manifest.placeOf(path) : fallback;
  const written = valueAt(manifest?.value, path);
  const standsIn = (layer: Layer): boolean => sameJson(valueAt(layer.value, path), value);
  const isOwnPatch = (layer: Layer): boolean =>
    valueAt(layer.value, ['kind']) === object.kind &&
    object.metadata.name.includes(`${valueAt(layer.value, ['metadata', 'name'])}`);
  const exact = [...layers.filter(isOwnPatch), ...(manifest ? [manifest] : [])].find(standsIn);
  if (exact) return exact.placeOf(path);
  // Of a list or a map, only what the manifest does not explain is looked for.
  const sought = leavesOf(value).filter((leaf) => valueAt(written, leaf.path) !== leaf.value);
  for (const leaf of sought.slice(0, 20)) {
    const key = [...path, ...leaf.path].findLast((step) => typeof step === 'string');
    const found = mentionIn(layers, leaf.value, key);
    if (found) return found;
  }
  return manifest ? manifest.placeOf(path) : fallback;
}

/** A number, or a short word, is too common to be recognised without its key. */
function mentionIn(layers: readonly Layer[], value: unknown, key: unknown): Place | undefined {
  const isTelling = typeof value === 'string' && value.length > 2;
  const tests = [
    (leaf: Leaf) => leaf.value === value && (isTelling || leaf.path.includes(`${key}`)),
    (leaf: Leaf) =>
      isTelling && typeof leaf.value === 'string' && leaf.value.includes('\n') && leaf.value.includes(value),
  ];
  for (const layer of layers) {
    const leaves = leavesOf(layer.value).filter(
      ({ path }) => !['apiVersion', 'kind', 'metadata'].includes(`${path[0]}`),
    );
    const matches = tests.flatMap((test) => leaves.filter(test));
    const best = matches.find(({ path }) => path.includes(`${key}`)) ?? matches[0];
    if (best) return layer.placeOf(best.path);
  }
  return undefined;
}

interface Leaf {
  readonly path: FieldPath;
  readonly value: unknown;
}

export function leavesOf(value: unknown, path: FieldPath = []): Leaf[] {
  if (Array.isArray(value)) return value.flatMap((item, index) => leavesOf(item, [...path, index]));
  if (isRecord(value)) return Object.entries(value).flatMap(([key, member]) => leavesOf(member, [...path, key]));
  return [{ path, value }];
}
