import type { Location } from '../../common/errors.ts';
import type { FieldPath, Origin } from '../../common/field.ts';
import type { KubeObject } from '../../common/object.ts';
import type { SourceDocument } from '../../common/yaml/documents.ts';
import { locateIn } from '../../common/yaml/locate.ts';
import { requireHeap } from './heap.ts';

/** A field of a document. */
export interface Place {
  readonly document: SourceDocument;
  readonly path: FieldPath;
}

/** `output` is set on an object that deploys others, where we have tried to render those. */
export type Provenance = Derivation & { readonly output?: 'RENDERED' | 'UNKNOWN' };

type Derivation =
  /** Printed by kustomize or helm. `placeOf` finds the manifest, patch or value behind a field. */
  | {
      readonly type: 'rendered';
      readonly file: string | undefined;
      readonly placeOf: (path: FieldPath) => Place | undefined;
    }
  /**
   * `path` leads to the object within the document: empty, or `items[3]` in a List. With `isRestored`, the document
   * is one that the folder used to hold, and writing the object puts it back.
   */
  | { readonly type: 'text'; readonly document: SourceDocument; readonly path: FieldPath; readonly isRestored?: true }
  /** Compiled or predicted by us. `originOf` maps a field of the result to the field that caused it, in `from` or in any other input. */
  | {
      readonly type: 'generated';
      readonly from: KubeObject;
      readonly originOf?: (path: FieldPath) => Origin;
      /** `from` is this very object, before a controller overwrote some of it. */
      readonly isOverwritten?: true;
    };

// Kept beside the objects, so that they stay plain JSON that can be compared, copied and sent as it is.
const provenances = new WeakMap<KubeObject, Provenance>();

export function withProvenance(object: KubeObject, provenance: Provenance | undefined): KubeObject {
  if (provenance) provenances.set(object, provenance);
  return object;
}

export function provenanceOf(object: KubeObject): Provenance | undefined {
  return provenances.get(object);
}

/** Whether we compiled or predicted it, as against read it. */
export function isGenerated(object: KubeObject): boolean {
  return provenanceOf(object)?.type === 'generated';
}

/** An object as it is stored or drafted, without what a controller is predicted to overwrite in it. */
export function asWritten(object: KubeObject): KubeObject {
  const provenance = provenanceOf(object);
  return provenance?.type === 'generated' && provenance.isOverwritten ? provenance.from : object;
}

/** The file that an object was read from. */
export function fileOf(object: KubeObject): string | undefined {
  const provenance = provenanceOf(object);
  if (provenance?.type === 'rendered') return provenance.file;
  return provenance?.type === 'text' ? provenance.document.file : undefined;
}

/** Follows generated objects back to the one that a person wrote. */
export function authoredOrigin(origin: Origin): Origin {
  const provenance = provenanceOf(origin.object);
  if (provenance?.type !== 'generated') return origin;
  return authoredOrigin(provenance.originOf?.(origin.path) ?? { object: provenance.from, path: [] });
}

/** The line of a field, or of its nearest parent that is written down. */
export function locate(origin: Origin): Location | undefined {
  requireHeap();
  const place = placeOf(origin);
  return place && locateIn(place.document, place.path);
}

/** Where a person wrote a field. */
export function placeOf(origin: Origin): Place | undefined {
  const { object, path } = authoredOrigin(origin);
  const provenance = provenanceOf(object);
  if (provenance?.type === 'rendered') return provenance.placeOf(path);
  return provenance?.type === 'text'
    ? { document: provenance.document, path: [...provenance.path, ...path] }
    : undefined;
}

/** Whether the objects that this one deploys are in the Snapshot. */
export function isOutputRendered(object: KubeObject): boolean {
  return provenanceOf(object)?.output === 'RENDERED';
}
