import { groupBy } from '../../model/collections.ts';
import { sameJson } from '../../model/digest.ts';
import type { InputProblem } from '../../model/errors.ts';
import { placeInNamespace } from '../../model/manifests.ts';
import { describeObject, type KubeObject, keyOf, refOf } from '../../model/object.ts';
import { locate, provenanceOf, withProvenance } from '../../model/provenance.ts';
import { scopesFrom } from '../../model/scope.ts';
import { Snapshot } from '../../model/snapshot.ts';
import { kustomizeNamespaces } from './kustomization.ts';
import { reasonsToPassOver } from './other-files.ts';
import { loadFile, type SourceFile } from './source-file.ts';
import { type PassedOver, walk } from './walk.ts';

export interface ReadOptions {
  /** The files are only part of a cluster, so nothing is "not found". */
  readonly partial?: boolean | undefined;
  /** For objects that name none; `default` if not given. */
  readonly namespace?: string | undefined;
}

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

export interface Definition {
  readonly object: KubeObject;
  readonly file: SourceFile;
}

export interface Contents {
  readonly snapshot: Snapshot;
  /** By object key. Of several, the last is in the Snapshot, as it would be after `kubectl apply`. */
  readonly definitions: ReadonlyMap<string, readonly Definition[]>;
  /** The namespace of a file's objects that name none. */
  readonly namespaceIn: (file: string) => string;
}

/** Parses only the files that differ from those of `previous`. */
export function readTree(root: string, rootName = '', previous?: Tree): Tree {
  const listing = walk(root, rootName);
  const files = listing.files.map((found) => loadFile(found, previous?.loaded.get(found.name)));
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

function emptyContents({ partial }: ReadOptions): Omit<Contents, 'namespaceIn'> {
  return { snapshot: partial ? Snapshot.empty.withCoverage(() => 'NOT_READ') : Snapshot.empty, definitions: new Map() };
}

/** An object that means what it did in `previous` stays the same object, so that remembered results stay valid. */
export function contentsOf(
  tree: Pick<Tree, 'manifests' | 'namespaces' | 'problems'>,
  options: ReadOptions,
  previous = emptyContents(options),
): Contents {
  const scopes = scopesFrom(tree.manifests.flatMap(({ objects }) => objects));
  const namespaceIn = (file: string): string => tree.namespaces.get(file) ?? options.namespace ?? 'default';
  const all = tree.manifests.flatMap((file) =>
    file.objects.map((object) => ({ file, object: placeInNamespace(object, scopes, namespaceIn(file.name)) })),
  );
  const definitions = groupBy(all, ({ object }) => keyOf(object));
  const changed: KubeObject[] = [];
  for (const places of definitions.values()) {
    const { object } = places.at(-1) as Definition;
    const known = previous.snapshot.find(refOf(object));
    if (known && (provenanceOf(known) === provenanceOf(object) || sameJson(known, object)))
      withProvenance(known, provenanceOf(object));
    else changed.push(object);
  }
  const removed = [...previous.definitions].filter(([key]) => !definitions.has(key));
  const removals = removed.flatMap(([, places]) => places.map(({ object }) => refOf(object)));
  const problems = [
    ...tree.problems,
    ...tree.manifests.flatMap((file) => file.problems),
    ...[...definitions.values()].flatMap(repetitions),
  ];
  const snapshot = previous.snapshot.edit(changed, removals);
  return {
    definitions,
    namespaceIn,
    snapshot: sameJson(problems, snapshot.problems()) ? snapshot : snapshot.withProblems(problems),
  };
}

export function repetitions([first, ...others]: readonly Definition[]): InputProblem[] {
  return others.map(({ object }) => {
    const other = first && locate({ object: first.object, path: [] });
    const message = `${describeObject(object)} is defined twice: here and at ${other?.file}:${other?.line}.`;
    return { message, location: locate({ object, path: [] }) };
  });
}
