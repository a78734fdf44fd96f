import { execFile } from 'node:child_process';
import { dirname, posix, resolve, sep } from 'node:path';
import { promisify } from 'node:util';
import { groupBy, perObject } from '../../../common/collections.ts';
import { UserError } from '../../../common/errors.ts';
import { Field, valueAt } from '../../../common/field.ts';
import { kindIdOf } from '../../../common/object.ts';
import { MAX_FILE_BYTES, parseEmbeddedYaml } from '../../../common/yaml/read.ts';
import type { SourceFile } from './source-file.ts';

const TIMEOUT_MS = 120_000;

/** The manifests that `kubectl apply -k` would send. */
export async function renderKustomization(folder: string, kubectl = 'kubectl'): Promise<string> {
  try {
    // An absolute path can be taken neither for a flag nor for a URL to fetch.
    const options = { maxBuffer: MAX_FILE_BYTES, timeout: TIMEOUT_MS };
    return (await promisify(execFile)(kubectl, ['kustomize', resolve(folder)], options)).stdout;
  } catch (error) {
    const { code, stderr, message } = error as NodeJS.ErrnoException & { stderr?: string };
    if (code === 'ENOENT') throw new UserError('UNAVAILABLE', `Rendering ${folder} needs kubectl on the PATH.`);
    throw new UserError('BAD_INPUT', `kubectl cannot render ${folder}: ${stderr?.trim() || message}`);
  }
}

export function isKustomization({ name }: Pick<SourceFile, 'name'>): boolean {
  return /(^|\/)(kustomization\.ya?ml|Kustomization)$/.test(name);
}

/** The files by which a kustomization alters or makes objects. */
export function patchesOf(file: SourceFile): string[] {
  const patches = entriesOf(file, 'patches', 'patchesStrategicMerge', 'patchesJson6902', 'replacements');
  return pathsFrom(file, [
    ...patches.map((patch) => valueAt(patch, ['path']) ?? patch),
    ...entriesOf(file, 'transformers', 'generators', 'configurations'),
  ]);
}

/** The files that a kustomization wraps in a ConfigMap or Secret, each with that object's name. */
export function wrappedFilesOf(file: SourceFile): { file: string; wrapper: string }[] {
  return entriesOf(file, 'configMapGenerator', 'secretGenerator').flatMap((generator) => {
    const entries = ['files', 'envs', 'env'].flatMap((key) => valueAt(generator, [key]) ?? []);
    // An entry may be written `key=path`.
    const paths = entries.map((entry) => `${entry}`.split('=').at(-1));
    return pathsFrom(file, paths).map((path) => ({ file: path, wrapper: `${valueAt(generator, ['name'])}` }));
  });
}

/** What a kustomization still needs once the file `name` has been created or removed. */
export function kustomizationStep(
  files: Iterable<SourceFile>,
  name: string,
  change: 'created' | 'removed',
): string | undefined {
  const kustomizations = [...files].filter(isKustomization);
  const including = kustomizations.find((file) => resourcesOf(file).includes(name));
  if (change === 'removed')
    return including && `Remove ${name} from the resources of ${including.name}, or kustomize will fail.`;
  const beside = kustomizations.find((file) => posix.dirname(file.name) === posix.dirname(name));
  if (including || !beside) return undefined;
  return `Add ${posix.basename(name)} to the resources of ${beside.name}, or kustomize will leave it out.`;
}

/** By file: the `namespace` of the outermost kustomization that includes it, where all that do agree. Flux's `targetNamespace` is outermost. */
export function kustomizeNamespaces(files: readonly SourceFile[]): Map<string, string> {
  const inclusions = files.filter(isKustomization).flatMap((file) => resourcesOf(file).map((path) => ({ path, file })));
  const includers = groupBy(inclusions, ({ path }) => path);
  const targets = files.flatMap(fluxTargetsIn);
  const given = new Map<string, string | undefined>();

  function namespaceGivenTo(path: string): string | undefined {
    if (given.has(path)) return given.get(path);
    // Set first, so that kustomizations which include each other end.
    given.set(path, undefined);
    const [first, ...others] = new Set(includers.get(path)?.map(({ file }) => namespaceOf(file)));
    given.set(path, others.length === 0 ? first : undefined);
    return given.get(path);
  }

  function namespaceOf(kustomization: SourceFile): string | undefined {
    const own = entriesOf(kustomization, 'namespace').find((value) => typeof value === 'string');
    const flux = targets.filter(({ path }) => dirname(kustomization.path).replaceAll(sep, '/').endsWith(path));
    const [target, ...others] = new Set(flux.map(({ namespace }) => namespace));
    return (others.length === 0 ? target : undefined) ?? namespaceGivenTo(posix.dirname(kustomization.name)) ?? own;
  }

  const pairs = [...includers.keys()].map((path) => [path, namespaceGivenTo(path)]);
  return new Map(pairs.filter((pair): pair is [string, string] => Boolean(pair[1])));
}

/** Flux's paths start at the top of the repository, which may lie above what is read, so they are matched by their end. */
const fluxTargetsIn = perObject(({ objects }: SourceFile) =>
  objects.flatMap((object) => {
    if (kindIdOf(object) !== 'Kustomization.kustomize.toolkit.fluxcd.io') return [];
    const [path, namespace] = ['path', 'targetNamespace'].map((key) => Field.of(object, 'spec', key).text());
    return path && namespace && !namespace.includes('${') ? { path: posix.resolve('/', path), namespace } : [];
  }),
);

function resourcesOf(file: SourceFile): string[] {
  return pathsFrom(file, entriesOf(file, 'resources', 'bases'));
}

const parsed = perObject(({ text }: SourceFile) => parseEmbeddedYaml(text));

function entriesOf(file: SourceFile, ...keys: string[]): unknown[] {
  return keys.flatMap((key) => valueAt(parsed(file), ['value', key]) ?? []);
}

function pathsFrom({ name }: SourceFile, entries: readonly unknown[]): string[] {
  const paths = entries.filter((entry) => typeof entry === 'string');
  return paths.map((path) => posix.join(posix.dirname(name), path).replace(/\/$/, ''));
}
