// Finds every file that a build would read, before kustomize runs: no flag stops it from following a URL or an absolute path.
import { posix } from 'node:path';
import { describeProblem } from '../../../common/errors.ts';
import { isRecord, type JsonRecord } from '../../../common/object.ts';
import { parseEmbeddedYaml, parseYaml, splitDocuments } from '../../../common/yaml/read.ts';
import { type File, type Files, fileWith, pathFrom, relativeTo, textOf, writtenIn } from './files.ts';
import { failure, Unrenderable } from './ledger.ts';

export const KUSTOMIZATION_NAMES = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];

const REMOTE = /^([a-z][\w+.-]*:|[\w.-]+@|github\.com[/:])/i;

export interface BuildInputs {
  /** What kustomize is given. Whatever names a path is written anew, so that it reads just what we have read. */
  readonly given: Map<string, File>;
  readonly read: Set<File>;
  readonly resources: File[];
  /** Kustomizations and their patches, the strongest first. */
  readonly alterations: File[];
  /** The folders that are built or included. */
  readonly folders: Set<string>;
  /** Why kustomize must not be run. */
  readonly obstacles: Unrenderable[];
}

export function kustomizationIn(files: Files, folder: string): string | undefined {
  return KUSTOMIZATION_NAMES.map((name) => posix.join(folder, name)).find((path) => files.get(path));
}

export function readKustomization(file: File): JsonRecord {
  const value = writtenIn(file)[0]?.value;
  if (isRecord(value)) return value;
  requireYaml(file);
  throw failure(`${file.name} is empty, or is not a map`);
}

/** Fails at the line of the file's first syntax error. */
export function requireYaml(file: File): void {
  const [problem] = splitDocuments(file.name, textOf(file))
    .map(parseYaml)
    .flatMap((parsed) => ('problem' in parsed ? parsed.problem : []));
  if (problem) throw failure(describeProblem(problem).replace(/\.$/, ''), problem.location);
}

/** What Flux makes for a folder that has no kustomization. */
export function generatedKustomization(files: Files, folder: string): JsonRecord {
  const resourcesIn = (parent: string): string[] =>
    files.childrenOf(parent).flatMap((path) => {
      if (files.isFolder(path)) return kustomizationIn(files, path) ? path : resourcesIn(path);
      return /\.ya?ml$/.test(path) ? path : [];
    });
  return { resources: resourcesIn(folder).map((path) => `./${relativeTo(folder, path)}`) };
}

/** `top` stands in for the kustomization of `folder`. */
export function inputsOfBuild(files: Files, folder: string, top: JsonRecord): BuildInputs {
  const walk = new Walk(files);
  walk.visit(folder, top);
  return walk;
}

/** The items under a key. Go matches keys whatever their case, so kustomize reads `Resources` too. */
function listAt(value: unknown, ...keys: string[]): unknown[] {
  const entries = Object.entries(isRecord(value) ? value : {});
  return entries.flatMap(([key, member]) => (keys.includes(key.toUpperCase().toLowerCase()) ? (member ?? []) : []));
}

function textsAt(value: unknown, ...keys: string[]): string[] {
  return listAt(value, ...keys).flatMap((item) => (item === null || item === '' ? [] : `${item}`));
}

/** An entry of `files` may be written `key=path`. */
function generatorPaths(generator: unknown): string[] {
  const files = textsAt(generator, 'files').map((entry) => entry.slice(entry.indexOf('=') + 1));
  return [...files, ...textsAt(generator, 'envs', 'env')];
}

/** Some lists take a document in place of its path. */
function isInline(entry: string): boolean {
  const parsed = splitDocuments('', entry).map(({ text }) => parseEmbeddedYaml(text));
  return !/^https?:\/\//i.test(entry) && parsed.some((document) => 'value' in document && isRecord(document.value));
}

/** The kustomization that names a path. */
interface Referrer {
  readonly folder: string;
  readonly name: string;
}

class Walk implements BuildInputs {
  readonly given = new Map<string, File>();
  readonly read = new Set<File>();
  readonly resources: File[] = [];
  readonly alterations: File[] = [];
  readonly folders = new Set<string>();
  readonly obstacles: Unrenderable[] = [];
  readonly #files: Files;
  readonly #trail: string[] = [];

  constructor(files: Files) {
    this.#files = files;
  }

  /** With `pluginsOf`, the folder's resources are the configurations of that kustomization's plugins. */
  visit(folder: string, standIn?: JsonRecord, pluginsOf?: Referrer): void {
    const own = kustomizationIn(this.#files, folder);
    const path = own ?? posix.join(folder, 'kustomization.yaml');
    const file = own === undefined ? undefined : this.#files.get(own);
    if (this.#trail.includes(folder))
      throw failure(`its kustomizations include each other: ${[...this.#trail, folder].join(' → ')}`);
    if (this.folders.has(folder) && !pluginsOf) return;
    this.folders.add(folder);
    if (file) this.read.add(file);
    const kustomization = standIn ?? (file && readKustomization(file));
    if (!kustomization) throw failure(`the folder ${folder} has no kustomization`);
    const from = { folder, name: file?.name ?? folder };
    this.given.set(path, fileWith({ path, name: from.name }, JSON.stringify(kustomization)));
    this.#trail.push(folder);
    try {
      if (pluginsOf) this.#pluginFolder(kustomization, from, pluginsOf);
      else this.#entries(kustomization, from, file);
    } finally {
      this.#trail.pop();
    }
  }

  #entries(kustomization: JsonRecord, from: Referrer, own: File | undefined): void {
    const pathsIn = (...keys: string[]): string[] =>
      listAt(kustomization, ...keys).flatMap((it) => textsAt(it, 'path'));
    const patches = [
      ...textsAt(kustomization, 'patchesstrategicmerge').filter((entry) => !isInline(entry)),
      ...pathsIn('patches', 'patchesjson6902', 'replacements'),
    ];
    this.#each(patches.toReversed(), (entry) => this.alterations.push(this.#take(entry, from)));
    if (own) this.alterations.push(own);
    const others = [
      ...textsAt(kustomization, 'crds', 'configurations'),
      ...pathsIn('openapi'),
      ...listAt(kustomization, 'configmapgenerator', 'secretgenerator').flatMap(generatorPaths),
    ];
    this.#each(others, (entry) => this.#take(entry, from));
    this.#each(textsAt(kustomization, 'generators', 'transformers', 'validators'), (entry) =>
      this.#plugin(entry, from, from),
    );
    this.#each(textsAt(kustomization, 'components', 'resources', 'bases'), (entry) => {
      const path = this.#resolve(entry, from);
      if (this.#files.isFolder(path)) this.visit(path);
      else this.resources.push(this.#take(entry, from));
    });
    if (listAt(kustomization, 'helmcharts', 'helmchartinflationgenerator').length > 0) {
      const home = listAt(kustomization, 'helmglobals').flatMap((it) => textsAt(it, 'charthome'))[0] ?? 'charts';
      const values = listAt(kustomization, 'helmcharts').flatMap((it) =>
        textsAt(it, 'valuesfile', 'additionalvaluesfiles'),
      );
      for (const path of [home, ...values].flatMap((entry) => pathFrom(from.folder, entry) ?? []))
        for (const [, file] of this.#files.under(path)) this.read.add(file);
      this.obstacles.push(new Unrenderable(`${from.name} has helmCharts, for which kustomize would run a program`));
    }
  }

  /** Anything but a list of resources could alter a path after we have checked it. */
  #pluginFolder(kustomization: JsonRecord, from: Referrer, user: Referrer): void {
    if (Object.keys(kustomization).some((key) => !['apiVersion', 'kind', 'resources'].includes(key)))
      throw new Unrenderable(`${from.name} alters the configuration of plugins`);
    this.#each(textsAt(kustomization, 'resources'), (entry) => this.#plugin(entry, from, user));
  }

  #plugin(entry: string, from: Referrer, user: Referrer): void {
    const path = isInline(entry) ? undefined : this.#resolve(entry, from);
    if (path !== undefined && this.#files.isFolder(path)) {
      this.visit(path, undefined, user);
      return;
    }
    const file = path === undefined ? fileWith({ path: '', name: from.name }, entry) : this.#take(entry, from);
    const configurations = writtenIn(file).map(({ value }) => value);
    if (configurations.length < splitDocuments('', textOf(file)).filter(({ text }) => /^[^#\n-]*:/m.test(text)).length)
      throw new Unrenderable(`a plugin's configuration in ${file.name} cannot be read`);
    for (const plugin of configurations) {
      if (!isRecord(plugin) || plugin.apiVersion !== 'builtin' || /^Helm|List$/.test(`${plugin.kind}`))
        throw new Unrenderable(`${file.name} asks for a plugin, and none is run`);
      const paths = [
        ...textsAt(plugin, 'path', 'targetfilepath'),
        ...textsAt(plugin, 'paths').filter((item) => !isInline(item)),
        ...listAt(plugin, 'replacements').flatMap((it) => textsAt(it, 'path')),
        ...generatorPaths(plugin),
      ];
      for (const named of paths) this.alterations.push(this.#take(named, user));
    }
    if (path !== undefined)
      this.given.set(path, fileWith(file, configurations.map((it) => JSON.stringify(it)).join('\n---\n')));
  }

  /** Goes on past an obstacle, so that all of a gap's inputs are known. */
  #each(entries: readonly string[], follow: (entry: string) => void): void {
    for (const entry of entries) {
      try {
        follow(entry);
      } catch (error) {
        if (!(error instanceof Unrenderable)) throw error;
        this.obstacles.push(error);
      }
    }
  }

  #take(entry: string, from: Referrer): File {
    const path = this.#resolve(entry, from);
    const file = this.#files.get(path);
    if (!file) throw failure(`${from.name} names the folder ${entry} where a file is needed`);
    this.read.add(file);
    if (!this.given.has(path)) this.given.set(path, file);
    return file;
  }

  #resolve(entry: string, { folder, name }: Referrer): string {
    const shown = entry.replace(/\/\/[^/@]*@/, '//');
    const remote = (): Unrenderable =>
      new Unrenderable(`${name} names ${shown}, which is not in the repository`, {
        remedy: 'Keep a copy of it in the repository.',
      });
    if (REMOTE.test(entry)) throw remote();
    const path = /^\/|\\/.test(entry) ? undefined : pathFrom(folder, entry);
    if (path === undefined)
      throw new Unrenderable(`${name} names ${shown}, which is outside the repository`, {
        fails: true,
        leavesRepository: true,
      });
    if (this.#files.has(path)) return path;
    if (/^[\w-]+(\.[\w-]+)+\/.*(\/\/|\?|\.git)/.test(entry)) throw remote();
    throw failure(`${name} names ${shown}, which does not exist in the repository`);
  }
}
