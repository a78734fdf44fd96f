// What can be told about a repository from its files alone, before anything is rendered.
import { posix } from 'node:path';
import { perObject } from '../../../common/collections.ts';
import { valueAt } from '../../../common/field.ts';
import type { KubeObject } from '../../../common/object.ts';
import { type File, type Files, isUnder, textOf, writtenIn } from '../rendering/files.ts';
import {
  type BuildInputs,
  generatedKustomization,
  inputsOfBuild,
  KUSTOMIZATION_NAMES,
  kustomizationIn,
  readKustomization,
} from '../rendering/kustomize-inputs.ts';
import { Unrenderable } from '../rendering/ledger.ts';
import { manifestsInFile } from '../rendering/output.ts';
import { type Repository, searchedFiles } from './repository.ts';

export class Survey {
  readonly repository: Repository;
  readonly files: readonly File[];
  /** The folders that have a kustomization, Components aside. */
  readonly kustomizations: readonly string[];
  /** The folders of charts, subcharts aside. */
  readonly charts: readonly string[];
  /** Of the kustomizations, those that no other includes. */
  readonly outermost: readonly string[];

  constructor(repository: Repository) {
    this.repository = repository;
    this.files = searchedFiles(repository);
    const named = (...names: string[]): File[] => this.files.filter(({ path }) => names.includes(posix.basename(path)));
    const charts = named('Chart.yaml').map(({ path }) => posix.dirname(path));
    this.charts = charts.filter(
      (chart) => !charts.some((other) => other !== chart && isUnder(posix.join(other, 'charts'), chart)),
    );
    const all = named(...KUSTOMIZATION_NAMES).filter(
      (file) => !this.isTemplate(file) && !/^apiVersion: .*fluxcd/m.test(textOf(file)),
    );
    const folderOf = ({ path }: File): string => posix.dirname(path);
    const included = new Set(
      all.map(folderOf).flatMap((folder) => [...this.buildOf(folder).folders].filter((it) => it !== folder)),
    );
    this.kustomizations = all
      .filter((file) => valueAt(writtenIn(file)[0]?.value, ['kind']) !== 'Component')
      .map(folderOf);
    // Kustomizations that include each other would otherwise hide each other, and their fault.
    const isInCycle = (folder: string): boolean =>
      [...this.buildOf(folder).folders].some((it) => it !== folder && this.buildOf(it).folders.has(folder));
    this.outermost = this.kustomizations.filter((folder) => !included.has(folder) || isInCycle(folder));
  }

  /** What building a folder would read, as far as that can be followed. */
  buildOf(folder: string): Pick<BuildInputs, 'read' | 'folders'> {
    const known = builds(this.repository.files);
    const build = known.get(folder) ?? tryBuild(this.repository.files, folder);
    known.set(folder, build);
    return build;
  }

  isTemplate({ path }: File): boolean {
    return this.charts.some((chart) => isUnder(posix.join(chart, 'templates'), path));
  }

  /** The objects of the files whose text matches. */
  objects(pattern: RegExp): { readonly file: File; readonly object: KubeObject }[] {
    return this.files
      .filter((file) => /\.(ya?ml|json)$/.test(file.path) && !this.isTemplate(file) && pattern.test(textOf(file)))
      .flatMap((file) => manifestsInFile(file).objects.map((object) => ({ file, object })));
  }

  /** The outermost kustomizations that include a file, else its `clusters/NAME` folder, else its own. */
  homesOf(file: File): string[] {
    const including = this.outermost.filter((folder) => this.buildOf(folder).read.has(file));
    return including.length > 0
      ? including
      : [/^(.*\/)?clusters\/[^/]+(?=\/)/.exec(file.path)?.[0] ?? posix.dirname(file.path)];
  }
}

const builds = perObject((_: Files) => new Map<string, Pick<BuildInputs, 'read' | 'folders'>>());

function tryBuild(files: Files, folder: string): Pick<BuildInputs, 'read' | 'folders'> {
  const own = files.get(kustomizationIn(files, folder) ?? '');
  try {
    return inputsOfBuild(files, folder, own ? readKustomization(own) : generatedKustomization(files, folder));
  } catch (error) {
    if (!(error instanceof Unrenderable)) throw error;
    return { read: new Set(own ? [own] : []), folders: new Set([folder]) };
  }
}
