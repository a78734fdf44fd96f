import { createReadStream, realpathSync, statSync } from 'node:fs';
import { sep } from 'node:path';
import type { Readable } from 'node:stream';
import { uniqueBy } from '../../../common/collections.ts';
import { UserError, unreadableInput } from '../../../common/errors.ts';
import { MAX_FILE_BYTES, tooLarge } from '../../../common/yaml/read.ts';
import type { UnreadFile } from '../../model/manifests/unread.ts';
import type { Parser } from '../../model/manifests/within-heap.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { reasonOf } from '../disk.ts';
import { contentsOf, type ReadOptions } from './contents.ts';
import { decode } from './encoding.ts';
import { renderKustomization } from './kustomization.ts';
import { partsPassedOver } from './other-files.ts';
import { fromText, loadFile, type SourceFile } from './source-file.ts';
import { readTree, type Tree } from './tree.ts';
import type { PassedOver } from './walk.ts';

export interface PathOptions extends ReadOptions {
  /** Folders to render with `kubectl kustomize`, as `-k` names them. */
  readonly kustomize?: readonly string[] | undefined;
  /** For the files of folders. */
  readonly parse?: Parser | undefined;
}

export interface ReadFiles {
  readonly snapshot: Snapshot;
  /** The names of the files that were read as manifests. */
  readonly files: readonly string[];
  /** Of those that were passed over, the names of YAML and JSON files whose purpose we do not know. */
  readonly data: readonly string[];
  /** What was passed over. A whole file comes with its text. */
  readonly passedOver: readonly (PassedOver & { readonly text: string | undefined })[];
}

type Input = Omit<Tree, 'loaded' | 'folders' | 'passedOver'> & Pick<ReadFiles, 'passedOver'>;

/** Reads files, folders and `-` for standard input, once. What cannot be read is among the Snapshot's problems. */
export async function readPaths(paths: readonly string[], options: PathOptions = {}): Promise<ReadFiles> {
  const input = await readInputs(paths, options);
  const files = input.manifests.map(({ name }) => name);
  return { snapshot: contentsOf(input, options).snapshot, files, data: input.data, passedOver: input.passedOver };
}

/** The decoded text of the same inputs, for `readDraft`. */
export async function readDraftFiles(
  paths: readonly string[],
  options: Pick<PathOptions, 'kustomize' | 'exclude'> & {
    readonly onUnread?: (files: readonly UnreadFile[]) => void;
  } = {},
): Promise<{ name: string; text: string }[]> {
  const { manifests, problems, unread: passedOver } = await readInputs(paths, options);
  const textless = manifests.flatMap(({ text, unread }) => (text === '' ? unread : []));
  const unread = [...problems, ...textless.flatMap((file) => file.problems)];
  if (unread.length > 0) throw unreadableInput(unread);
  if (passedOver.length > 0) options.onUnread?.(passedOver);
  return manifests.map(({ name, text }) => ({ name, text }));
}

async function readInputs(paths: readonly string[], { kustomize = [], ...options }: PathOptions): Promise<Input> {
  const inputs = await Promise.all([
    ...[...new Set(paths)].map((path) => readInput(path, options)),
    ...kustomize.map(readKustomization),
  ]);
  return {
    manifests: uniqueBy(
      inputs.flatMap(({ manifests }) => manifests),
      ({ path }) => path,
    ),
    namespaces: new Map(inputs.flatMap(({ namespaces }) => [...namespaces])),
    unread: inputs.flatMap(({ unread }) => unread),
    data: inputs.flatMap(({ data }) => data),
    passedOver: inputs.flatMap(({ passedOver }) => passedOver),
    problems: inputs.flatMap(({ problems }) => problems),
  };
}

async function readInput(path: string, options: PathOptions): Promise<Input> {
  const name = path === '-' ? 'stdin' : path.replaceAll(sep, '/');
  try {
    const stats = path === '-' ? undefined : statSync(path);
    if (stats?.isDirectory()) return readFolder(realpathSync(path), name, options);
    if (stats?.isFile()) return only(loadFile({ name, path: realpathSync(path) }));
    // A pipe, such as the shell's <(helm template .), has no size to check beforehand.
    return only(fromText({ name, path }, await readStream(stats ? createReadStream(path) : process.stdin)));
  } catch (error) {
    if (error instanceof UserError) throw new UserError(error.code, `${name}: ${error.message}`);
    throw new UserError('BAD_INPUT', `Cannot read ${name}: ${reasonOf(error)}.`);
  }
}

function readFolder(path: string, rootName: string, { exclude, onFileRead, parse }: PathOptions): Input {
  const { loaded, passedOver, ...tree } = readTree(path, { rootName, exclude, onFileRead, parse });
  const read = new Set(tree.manifests.map(({ name }) => name));
  const textOf = ({ file }: PassedOver): string | undefined => (read.has(file) ? undefined : loaded.get(file)?.text);
  return { ...tree, passedOver: passedOver.map((entry) => ({ ...entry, text: textOf(entry) })) };
}

async function readKustomization(folder: string): Promise<Input> {
  const name = `kustomize(${folder})`;
  return only(fromText({ name, path: name }, await renderKustomization(folder)));
}

function only(file: SourceFile): Input {
  const passedOver = partsPassedOver(file).map((entry) => ({ ...entry, text: undefined }));
  return { manifests: [file], namespaces: new Map(), unread: [], data: [], passedOver, problems: [] };
}

async function readStream(stream: Readable): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > MAX_FILE_BYTES) throw new UserError('TOO_LARGE', tooLarge());
    chunks.push(chunk);
  }
  return decode(Buffer.concat(chunks)).text;
}
