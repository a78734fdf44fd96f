import type { InputProblem } from '../../model/errors.ts';
import { kustomizeNamespaces } from './kustomization.ts';
import { reasonsToPassOver } from './other-files.ts';
import { loadFile, type SourceFile } from './source-file.ts';
import { type PassedOver, walk } from './walk.ts';

export interface Tree {
  /** Every file that was read, passed over or not. */
  readonly loaded: ReadonlyMap<string, SourceFile>;
  readonly manifests: readonly SourceFile[];
  readonly passedOver: readonly PassedOver[];
  /** By file name: the namespace that a kustomization gives to objects that name none. */
  readonly namespaces: ReadonlyMap<string, string>;
  /** Those of no one file. */
  readonly problems: readonly InputProblem[];
}

export type OnFileRead = (done: number, total: number) => void;

interface TreeOptions {
  readonly rootName?: string;
  /** Only the files that differ from these are parsed. */
  readonly previous?: Tree;
  readonly onFileRead?: OnFileRead | undefined;
}

export function readTree(root: string, { rootName = '', previous, onFileRead }: TreeOptions = {}): Tree {
  const listing = walk(root, rootName);
  const files = listing.files.map((found, index) => {
    const file = loadFile(found, previous?.loaded.get(found.name));
    onFileRead?.(index + 1, listing.files.length);
    return file;
  });
  const reasonFor = reasonsToPassOver(files);
  const manifests: SourceFile[] = [];
  for (const file of files) {
    const reason = reasonFor(file);
    if (reason) listing.passedOver.push({ file: file.name, reason });
    else manifests.push(file);
  }
  const loaded = new Map(files.map((file) => [file.name, file]));
  return {
    loaded,
    manifests,
    namespaces: kustomizeNamespaces(files),
    passedOver: listing.passedOver,
    problems: listing.problems,
  };
}
