import { perObject } from '../../../common/collections.ts';
import type { InputProblem } from '../../../common/errors.ts';
import type { UnreadCause, UnreadFile } from '../../model/manifests/unread.ts';
import type { Parser } from '../../model/manifests/within-heap.ts';
import { kustomizeNamespaces } from './kustomization.ts';
import { amongInputs, partsPassedOver, reasonsToPassOver } from './other-files.ts';
import { loadFile, type SourceFile } from './source-file.ts';
import { type PassedOver, walk } from './walk.ts';

export interface Tree {
  /** Every file that was read, passed over or not. */
  readonly loaded: ReadonlyMap<string, SourceFile>;
  readonly manifests: readonly SourceFile[];
  readonly folders: readonly string[];
  readonly passedOver: readonly PassedOver[];
  /** Of the files that are passed over, those that could make or alter an object. */
  readonly unread: readonly UnreadFile[];
  /** The names of the YAML and JSON files that are passed over and whose purpose we do not know. */
  readonly data: readonly string[];
  /** By file name: the namespace that a kustomization gives to objects that name none. */
  readonly namespaces: ReadonlyMap<string, string>;
  /** The problems that belong to no single file. */
  readonly problems: readonly InputProblem[];
}

export type OnFileRead = (done: number, total: number) => void;

interface TreeOptions {
  readonly rootName?: string;
  readonly exclude?: readonly string[] | undefined;
  /** Only the files that differ from these are parsed. */
  readonly previous?: Tree;
  readonly onFileRead?: OnFileRead | undefined;
  readonly parse?: Parser | undefined;
}

export function readTree(
  root: string,
  { rootName = '', exclude, previous, onFileRead, parse }: TreeOptions = {},
): Tree {
  const listing = walk(root, rootName, exclude);
  const files = listing.files.map((found, index) => {
    const file = loadFile(found, previous?.loaded.get(found.name), parse);
    onFileRead?.(index + 1, listing.files.length);
    return file;
  });
  files.push(...amongInputs(listing.others, files).map((found) => loadFile(found, previous?.loaded.get(found.name))));
  const reasonFor = reasonsToPassOver(files);
  const manifests: SourceFile[] = [];
  const unread: UnreadFile[] = [];
  const data: string[] = [];
  for (const file of files) {
    const passed = reasonFor(file);
    if (!passed) manifests.push(file);
    if (passed?.why) unread.push(asUnread(file, passed.why));
    if (passed?.isData) data.push(file.name);
    listing.passedOver.push(...(passed ? [{ file: file.name, reason: passed.reason }] : partsPassedOver(file)));
  }
  const loaded = new Map(files.map((file) => [file.name, file]));
  return {
    loaded,
    manifests,
    folders: listing.folders,
    unread,
    data,
    namespaces: kustomizeNamespaces(files),
    passedOver: listing.passedOver,
    problems: listing.problems,
  };
}

const unreadForms = perObject((_: SourceFile) => new Map<UnreadCause, UnreadFile>());

/** The same value for as long as the file is the same, so that remembered results stay valid. */
function asUnread(file: SourceFile, why: UnreadCause): UnreadFile {
  const isEncrypted = why === 'ENCRYPTED' || why === 'ENCRYPTED_SECRET';
  const digest = file.unread.map((part) => part.digest).join('') || undefined;
  const unread = unreadForms(file).get(why) ?? { file: file.name, text: isEncrypted ? '' : file.text, why, digest };
  unreadForms(file).set(why, unread);
  return unread;
}
