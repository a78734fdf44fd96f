import type { KubeObject } from '../../../common/object.ts';

export type UnreadCause =
  /** A Helm template, or any other file with template syntax. */
  | 'TEMPLATE'
  /** A chart's `Chart.yaml`, which names the charts that it brings along. */
  | 'CHART'
  /** The values of a chart, or the input of another renderer. */
  | 'VALUES'
  | 'KUSTOMIZATION'
  /** A patch, replacement or transformer that a kustomization names. */
  | 'PATCH'
  /** Jsonnet or CUE. */
  | 'PROGRAM'
  /** A document with no name that a tool turns into objects, as istioctl does an IstioOperator. */
  | 'TOOL_INPUT'
  | 'ENCRYPTED'
  /** Encrypted, name and all, but its keys show that it is a Secret. */
  | 'ENCRYPTED_SECRET'
  /** Not text, not YAML, or not an object. */
  | 'UNREADABLE';

/** A file, or one document of a file, that gave no object but could make or alter one. */
export interface UnreadFile {
  readonly file: string;
  /** Empty if it is encrypted. It may hold secrets, so it never leaves the server. */
  readonly text: string;
  readonly why: UnreadCause;
  /** Tells two versions apart where there is no text. */
  readonly digest?: string | undefined;
}

/** A definition of an object that is not in the Snapshot, because a later one of the same object is. */
export interface OtherDefinition {
  readonly object: KubeObject;
  readonly file: string;
  /** `keyOf` the object, and so of the one that is used. */
  readonly key: string;
  /** The file whose definition is used. */
  readonly usedFile: string;
}

/** What a Snapshot's files hold besides its objects. */
export interface LeftOut {
  readonly unreadFiles: readonly UnreadFile[];
  readonly otherDefinitions: readonly OtherDefinition[];
}
