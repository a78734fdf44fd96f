import { posix } from 'node:path';
import { groupBy } from '../../../common/collections.ts';
import { describeProblem, UserError } from '../../../common/errors.ts';
import { withValueAt } from '../../../common/field.ts';
import { canonicalJson, sameJson } from '../../../common/json.ts';
import { describeObject, type KubeObject, keyOf, kindIdOf } from '../../../common/object.ts';
import { fileStemFor, textOfNew } from '../../model/manifests/new-file.ts';
import { provenanceOf } from '../../model/provenance.ts';
import { layoutOf } from '../file-layout.ts';
import type { Write } from '../store.ts';
import type { Contents } from './contents.ts';
import { restoredDocumentOf, textWithout, textWithRestored, textWithUpdate, withServerFields } from './file-edits.ts';
import { type Definition, repetitions } from './repetitions.ts';
import { offsetFor, textsWithItem } from './restoring.ts';
import { fromText, type SourceFile } from './source-file.ts';

/** What a write does to the one file that it touches. */
export interface FileChange {
  readonly name: string;
  /** None if the file is new. */
  readonly file: SourceFile | undefined;
  /** Empty if the file is to be removed. */
  readonly text: string;
  readonly object: KubeObject | undefined;
}

/** Whether a new file could have this name. */
type IsFree = (name: string) => boolean;

const MAX_NAME_ATTEMPTS = 1_000;

export function fileChangeFor(write: Write, contents: Contents, isFree: IsFree): FileChange {
  const subject = write.action === 'CREATE' ? write.object : write.current;
  const places = contents.definitions.get(keyOf(subject)) ?? [];
  const [place] = places;
  if (places.length > 1) {
    throw new UserError('REJECTED', `${repetitions(places).map(describeProblem).join('\n')} Remove one first.`);
  }
  if (write.action === 'CREATE') {
    if (place) throw new UserError('STALE_PLAN', `${describeObject(subject)} already exists, in ${place.file.name}.`);
    return (
      restoration(write.object, contents, isFree) ??
      restorationToList(write.object, contents) ??
      creation(write.object, contents, isFree)
    );
  }
  if (!place) throw new UserError('STALE_PLAN', `${describeObject(subject)} has been deleted since it was read.`);
  const { file, object: stored } = place;
  if (!sameJson(stored, write.current)) {
    throw new UserError('STALE_PLAN', `${describeObject(subject)} has changed in ${file.name} since it was read.`);
  }
  const object = write.action === 'UPDATE' ? withServerFields(write.object, stored) : undefined;
  const text = object ? textWithUpdate(file.text, stored, object) : textWithout(file.text, stored);
  return verified({ name: file.name, file, text, object }, place);
}

function creation(object: KubeObject, contents: Contents, isFree: IsFree): FileChange {
  const { name, namespace = '' } = object.metadata;
  if ([name, namespace].some((part) => /[/%]|^\.\.?$/.test(part))) {
    const rule = 'a name or namespace may not be "." or "..", or contain "/" or "%"';
    throw new UserError('REJECTED', `${describeObject(object)} cannot be stored: ${rule}.`);
  }
  const folder = folderFor(object, contents);
  const stem = fileStemFor(object);
  const nameAt = (attempt: number): string => posix.join(folder, `${stem}${attempt > 1 ? `-${attempt}` : ''}.yaml`);
  let attempt = 1;
  while (!isFree(nameAt(attempt)) && attempt < MAX_NAME_ATTEMPTS) attempt += 1;
  return verified({ name: nameAt(attempt), file: undefined, text: textOfNew(object), object }, undefined);
}

/** Undoing a deletion returns the object to its file, which a kustomization may name. */
function restoration(object: KubeObject, contents: Contents, isFree: IsFree): FileChange | undefined {
  const document = restoredDocumentOf(object);
  if (!document) return undefined;
  const name = document.file;
  const file = [...contents.byFile.keys()].find((other) => other.name === name);
  if (!file && !isFree(name)) return undefined;
  const offset = file ? offsetFor(document, file, layoutOf(object)) : 0;
  const text = textWithRestored(file?.text ?? '', offset, document, object, contents.namespaceIn(name));
  return verified({ name, file, text, object }, undefined);
}

function restorationToList(object: KubeObject, contents: Contents): FileChange | undefined {
  const layout = layoutOf(object);
  const file = layout && [...contents.byFile.keys()].find(({ name }) => name === layout.file);
  if (!file) return undefined;
  const isImplied = layout.omitsNamespace && object.metadata.namespace === contents.namespaceIn(file.name);
  const written = isImplied ? withValueAt(object, ['metadata', 'namespace'], undefined) : object;
  for (const textOf of textsWithItem(file, layout, written)) {
    try {
      return verified({ name: file.name, file, text: textOf(), object }, undefined);
    } catch (error) {
      // The List has been laid out anew since, so the next way is tried, and last a file of its own.
      if (!(error instanceof UserError)) throw error;
    }
  }
  return undefined;
}

/** Beside most of its namespace's objects of that kind, else of any kind, else at the top. */
function folderFor(object: KubeObject, { snapshot, definitions }: Contents): string {
  const namespace = object.metadata.namespace ?? '';
  const ofKind = snapshot.list(kindIdOf(object), namespace);
  const neighbours = ofKind.length > 0 ? ofKind : snapshot.kinds().flatMap((kind) => snapshot.list(kind, namespace));
  const places = neighbours.flatMap((other) => definitions.get(keyOf(other)) ?? []);
  const byFolder = groupBy(places, ({ file }) => posix.dirname(file.name));
  return [...byFolder].sort(([, a], [, b]) => b.length - a.length)[0]?.[0] ?? '.';
}

/** Reads the new text back: it must hold the intended object, and all else that the file held. */
function verified(change: FileChange, replaced: Definition | undefined): FileChange {
  const { name, file, text, object } = change;
  const reread = fromText({ name, path: name }, text, file);
  const others = (file?.objects ?? []).filter(
    (other) => !replaced || provenanceOf(other) !== provenanceOf(replaced.object),
  );
  const newProblem = reread.problems[file?.problems.length ?? 0];
  if (!newProblem && sameJson(meaningOf(reread.objects), meaningOf(object ? [...others, object] : others)))
    return change;
  const cause = newProblem ? ` ${newProblem.message}` : '';
  throw new UserError('REJECTED', `${name} would not read back as intended, so it was left alone.${cause}`);
}

/** Namespaces are left out, as a file may leave them out. */
function meaningOf(objects: readonly KubeObject[]): string[] {
  return objects.map((object) => canonicalJson(withValueAt(object, ['metadata', 'namespace'], undefined))).sort();
}
