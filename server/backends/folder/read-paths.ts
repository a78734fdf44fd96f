import { createReadStream, realpathSync, statSync } from 'node:fs';
import { sep } from 'node:path';
import type { Readable } from 'node:stream';
import { uniqueBy } from '../../model/collections.ts';
import { UserError, unreadableInput } from '../../model/errors.ts';
import type { Snapshot } from '../../model/snapshot.ts';
import { MAX_FILE_BYTES, tooLarge } from '../../model/yaml.ts';
import { contentsOf, type ReadOptions } from './contents.ts';
import { reasonOf } from './disk.ts';
import { decode } from './encoding.ts';
import { renderKustomization } from './kustomization.ts';
import { partsPassedOver } from './other-files.ts';
import { fromText, loadFile, type SourceFile } from './source-file.ts';
import { type OnFileRead, readTree, type Tree } from './tree.ts';
import type { PassedOver } from './walk.ts';

export interface PathOptions extends ReadOptions {
  /** Folders to render with `kubectl kustomize`, as `-k` names them. */
  readonly kustomize?: readonly string[] | undefined;
}

export interface ReadFiles {
  readonly snapshot: Snapshot;
  /** The names of those that were read as manifests. */
  readonly files: readonly string[];
  /** With their text, unless they are folders or only parts of files. */
  readonly passedOver: readonly (PassedOver & { readonly text: string | undefined })[];
}

type Input = Omit<Tree, 'loaded' | 'passedOver'> & Pick<ReadFiles, 'passedOver'>;

/** Reads files, folders and `-` for standard input, once. What cannot be read is among the Snapshot's problems. */
export async function readPaths(paths: readonly string[], options: PathOptions = {}): Promise<ReadFiles> {
  const input = await readInputs(paths, options);
  const files = input.manifests.map(({ name }) => name);
  return { snapshot: contentsOf(input, options).snapshot, files, passedOver: input.passedOver };
}

/** The decoded text of the same inputs, for `readDraft`. */
export async function readDraftFiles(
  paths: readonly string[],
  options: Pick<PathOptions, 'kustomize'> = {},
): Promise<{ name: string; text: string }[]> {
  const { manifests, problems } = await readInputs(paths, options);
  const textless = manifests.flatMap(({ text, unread }) => (text === '' ? unread : []));
  const unread = [...problems, ...textless.flatMap((file) => file.problems)];
  if (unread.length > 0) throw unreadableInput(unread);
  return manifests.map(({ name, text }) => ({ name, text }));
}

async function readInputs(paths: readonly string[], { kustomize = [], onFileRead }: PathOptions): Promise<Input> {
  const inputs = await Promise.all([
    ...[...new Set(paths)].map((path) => readInput(path, onFileRead)),
    ...kustomize.map(readKustomization),
  ]);
  return {
    manifests: uniqueBy(
      inputs.flatMap(({ manifests }) => manifests),
      ({ path }) => path,
    ),
    namespaces: new Map(inputs.flatMap(({ namespaces }) => [...namespaces])),
    unread: inputs.flatMap(({ unread }) => unread),
    passedOver: inputs.flatMap(({ passedOver }) => passedOver),
    problems: inputs.flatMap(({ problems }) => problems),
  };
}

async function readInput(path: string, onFileRead?: OnFileRead): Promise<Input> {
  const name = path === '-' ? 'stdin' : path.replaceAll(sep, '/');
  try {
    const stats = path === '-' ? undefined : statSync(path);
    if (stats?.isDirectory()) return readFolder(realpathSync(path), name, onFileRead);
    if (stats?.isFile()) return only(loadFile({ name, path: realpathSync(path) }));
    // A pipe, such as the shell's <(helm template .), has no size to check beforehand.
    return only(fromText({ name, path }, await readStream(stats ? createReadStream(path) : process.stdin)));
  } catch (error) {
    if (error instanceof UserError) throw new UserError(error.code, `${name}: ${error.message}`);
    throw new UserError('BAD_INPUT', `Cannot read ${name}: ${reasonOf(error)}.`);
  }
}

function readFolder(path: string, rootName: string, onFileRead?: OnFileRead): Input {
  const { loaded, passedOver, ...tree } = readTree(path, { rootName, onFileRead });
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
  return { manifests: [file], namespaces: new Map(), unread: [], passedOver, problems: [] };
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
