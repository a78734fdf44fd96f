import { perObject } from '../../../common/collections.ts';
import { sameJson } from '../../../common/json.ts';
import { type KubeObject, keyOf, kindIdOf, refOf } from '../../../common/object.ts';
import { byBytes } from '../../../common/text.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { scopesFrom } from '../../model/kube/scope.ts';
import { placeInNamespace } from '../../model/manifests/manifests.ts';
import type { LeftOut } from '../../model/manifests/unread.ts';
import { provenanceOf, withProvenance } from '../../model/provenance.ts';
import { sameAnswer } from '../../model/snapshot/reads.ts';
import { Snapshot } from '../../model/snapshot/snapshot.ts';
import { allButLast, type Definition, mistakenRepetitions } from './repetitions.ts';
import type { SourceFile } from './source-file.ts';
import type { OnFileRead, Tree } from './tree.ts';

export interface ReadOptions {
  /** The files are only part of a cluster, so nothing is "not found". */
  readonly partial?: boolean | undefined;
  /** For objects that name none; `default` if not given. */
  readonly namespace?: string | undefined;
  /** In gitignore's syntax: what to leave out of folders. */
  readonly exclude?: readonly string[] | undefined;
  /** Called during a folder's first reading. */
  readonly onFileRead?: OnFileRead | undefined;
}

export interface Contents {
  readonly snapshot: Snapshot;
  /** By object key. Of several, the last is in the Snapshot, as it would be after `kubectl apply`. */
  readonly definitions: ReadonlyMap<string, readonly Definition[]>;
  /** The definitions, by file. */
  readonly byFile: ReadonlyMap<SourceFile, readonly Definition[]>;
  /** The namespace of a file's objects that name none. */
  readonly namespaceIn: (file: string) => string;
}

const crdsIn = perObject(({ objects }: SourceFile) =>
  objects.filter((object) => kindIdOf(object) === Kind.CustomResourceDefinition),
);

/** Looks only at the files that differ from those of `previous`. */
export function contentsOf(
  tree: Pick<Tree, 'manifests' | 'namespaces' | 'problems' | 'unread'>,
  options: ReadOptions,
  previous: Contents = emptyContents(options),
): Contents {
  const namespaceIn = namespaceFinder(tree.namespaces, options);
  const [crds, earlierCrds] = [tree.manifests.flatMap(crdsIn), [...previous.byFile.keys()].flatMap(crdsIn)];
  const keepsScopes = crds.length === earlierCrds.length && crds.every((crd, index) => crd === earlierCrds[index]);
  const scopes = scopesFrom(crds);
  const byFile = new Map(
    tree.manifests.map((file) => {
      const namespace = namespaceIn(file.name);
      const kept = keepsScopes && namespace === previous.namespaceIn(file.name) ? previous.byFile.get(file) : undefined;
      return [
        file,
        kept ?? file.objects.map((object) => ({ file, object: placeInNamespace(object, scopes, namespace) })),
      ];
    }),
  );
  const { definitions, touched } = redefined(previous, byFile);
  const repeated = [...definitions]
    .filter(([, places]) => places.length > 1)
    .sort(([a], [b]) => byBytes(a, b))
    .map(([, places]) => places);
  const problems = [
    ...tree.problems,
    ...tree.manifests.flatMap((file) => file.problems),
    ...mistakenRepetitions(repeated, tree),
  ];
  const edited = withDefinitions(previous.snapshot, touched, definitions);
  const snapshot = withLeftOut(sameJson(problems, edited.problems()) ? edited : edited.withProblems(problems), {
    unreadFiles: [...tree.unread, ...tree.manifests.flatMap((file) => file.unread)],
    otherDefinitions: repeated.flatMap(allButLast),
  });
  return { snapshot, definitions, byFile, namespaceIn };
}

/** Keeps what has not changed, so that remembered results stay valid. */
function withLeftOut(snapshot: Snapshot, { unreadFiles, otherDefinitions }: LeftOut): Snapshot {
  const partsOf = (others: LeftOut['otherDefinitions']): unknown[] =>
    others.flatMap(({ object, usedFile }) => [object, usedFile]);
  const changes = {
    ...(!sameAnswer(unreadFiles, snapshot.unreadFiles()) && { unreadFiles }),
    ...(!sameAnswer(partsOf(otherDefinitions), partsOf(snapshot.otherDefinitions())) && { otherDefinitions }),
  };
  return Object.keys(changes).length > 0 ? snapshot.withLeftOut(changes) : snapshot;
}

/** Apart from `contentsOf`, where the closure would keep `previous`, and so every earlier Contents, in memory. */
function namespaceFinder(namespaces: Tree['namespaces'], options: ReadOptions): Contents['namespaceIn'] {
  return (file) => namespaces.get(file) ?? options.namespace ?? 'default';
}

function emptyContents({ partial }: ReadOptions): Contents {
  const snapshot = partial ? Snapshot.empty.withCoverage(() => 'NOT_READ') : Snapshot.empty;
  return { snapshot, definitions: new Map(), byFile: new Map(), namespaceIn: () => 'default' };
}

/** `touched` has one object for each key whose definitions have changed. */
function redefined(
  previous: Contents,
  byFile: Contents['byFile'],
): { definitions: Contents['definitions']; touched: ReadonlyMap<string, KubeObject> } {
  const definitions = new Map(previous.definitions);
  const touched = new Map<string, KubeObject>();
  const order = new Map([...byFile.keys()].map((file, index) => [file, index]));
  const onlyIn = (ours: Contents['byFile'], theirs: Contents['byFile']): Definition[] =>
    [...ours].flatMap(([file, defined]) => (theirs.get(file) === defined ? [] : defined));

  function update({ object }: Definition, change: (places: readonly Definition[]) => Definition[]): void {
    const key = keyOf(object);
    const places = change(definitions.get(key) ?? []);
    touched.set(key, object);
    if (places.length > 0) definitions.set(key, places);
    else definitions.delete(key);
  }

  for (const gone of onlyIn(previous.byFile, byFile))
    update(gone, (places) => places.filter((place) => place !== gone));
  for (const added of onlyIn(byFile, previous.byFile)) {
    update(added, (places) => [...places, added].sort((a, b) => (order.get(a.file) ?? 0) - (order.get(b.file) ?? 0)));
  }
  return { definitions, touched };
}

/** An object whose content is unchanged keeps its identity, so that remembered results stay valid. */
function withDefinitions(
  snapshot: Snapshot,
  touched: ReadonlyMap<string, KubeObject>,
  definitions: Contents['definitions'],
): Snapshot {
  const changed: KubeObject[] = [];
  const removed: KubeObject[] = [];
  for (const [key, subject] of touched) {
    const object = definitions.get(key)?.at(-1)?.object;
    const known = snapshot.find(refOf(subject));
    if (!object) removed.push(subject);
    else if (known && sameJson(known, object)) withProvenance(known, provenanceOf(object));
    // A copy, because the line above may later change its provenance, and the file's own object must keep its own.
    else changed.push(withProvenance({ ...object }, provenanceOf(object)));
  }
  return snapshot.edit(changed, removed.map(refOf));
}
