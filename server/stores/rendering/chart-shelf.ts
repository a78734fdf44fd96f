// Charts from outside the repository: those of `--charts`, those pulled before and, when asked, those that helm can pull.
import { copyFileSync, existsSync, mkdirSync, readdirSync, renameSync } from 'node:fs';
import { join, posix } from 'node:path';
import semver from 'semver';
import { valueAt } from '../../../common/field.ts';
import { yamlValueOf } from '../../../common/yaml/read.ts';
import { digestOf } from '../../model/digest.ts';
import { readBytes } from '../disk.ts';
import { cacheFolder } from './cache.ts';
import { type File, Files, fileWith, writtenIn } from './files.ts';
import { Unrenderable } from './ledger.ts';
import { Refusal, run, runOnline } from './programs.ts';

/** A chart's folder or archive. */
export interface Chart {
  readonly files: Files;
  readonly path: string;
}

export interface WantedChart {
  readonly name: string;
  /** A version, or a range. */
  readonly version: string;
  /** Of the Helm repository, or the `oci://` folder that holds the chart. */
  readonly url: string | undefined;
}

interface Shelved extends Chart {
  readonly name: string;
  readonly version: string;
}

export class ChartShelf {
  readonly #folders: readonly Chart[];
  readonly #mayPull: boolean;
  readonly #found = new Map<string, Promise<Chart>>();
  #atHand: Promise<Shelved[]> | undefined;

  constructor(folders: readonly Chart[], mayPull: boolean) {
    this.#folders = folders;
    this.#mayPull = mayPull;
  }

  find(wanted: WantedChart): Promise<Chart> {
    const key = JSON.stringify(wanted);
    const found = this.#found.get(key) ?? this.#search(wanted);
    this.#found.set(key, found);
    return found;
  }

  async #search(wanted: WantedChart): Promise<Chart> {
    this.#atHand ??= Promise.all(this.#folders.map(chartsIn)).then((lists) => lists.flat());
    const atHand = newestFitting(await this.#atHand, wanted);
    if (atHand) return atHand;
    if (this.#mayPull && (floats(wanted.version) || !pulledBefore(wanted))) await pull(wanted);
    const pulled = pulledBefore(wanted);
    if (pulled) return pulled;
    const version = floats(wanted.version) ? `, whose version floats (${wanted.version}),` : ` ${wanted.version}`;
    throw new Unrenderable(`the chart ${wanted.name}${version} is not at hand`, {
      remedy: 'Fetch it with --pull, or name a folder that holds it with --charts.',
    });
  }
}

export function floats(version: string): boolean {
  return semver.valid(version) === null;
}

function newestFitting(charts: readonly Shelved[], { name, version }: WantedChart): Shelved | undefined {
  // Helm allows commas between the bounds of a range.
  const range = version.replaceAll(',', ' ');
  return charts
    .filter((chart) => chart.name === name && (chart.version === version || semver.satisfies(chart.version, range)))
    .sort((a, b) =>
      semver.valid(a.version) && semver.valid(b.version) ? semver.rcompare(a.version, b.version) : 0,
    )[0];
}

async function chartsIn({ files, path: folder }: Chart): Promise<Shelved[]> {
  const shelved = (path: string, metadata: unknown): Shelved => ({
    files,
    path,
    name: `${valueAt(metadata, ['name'])}`,
    version: `${valueAt(metadata, ['version'])}`,
  });
  const charts = files.under(folder).map(async ([path, file]) => {
    if (posix.basename(path) === 'Chart.yaml') return shelved(posix.dirname(path), writtenIn(file)[0]?.value);
    return path.endsWith('.tgz') ? shelved(path, await metadataOfArchive(file)) : [];
  });
  return (await Promise.all(charts)).flat();
}

async function metadataOfArchive(file: File): Promise<unknown> {
  try {
    const files = new Map([['chart.tgz', file]]);
    return yamlValueOf((await run({ program: 'helm', args: ['show', 'chart', './chart.tgz'], files })).text);
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** Kept by URL, so that one repository's chart never stands in for another's. */
function pullFolder({ name, url }: WantedChart): string {
  return cacheFolder('charts-v1', digestOf([url?.replace(/\/+$/, ''), name]));
}

function pulledBefore(wanted: WantedChart): Chart | undefined {
  const folder = pullFolder(wanted);
  const archives = (existsSync(folder) ? readdirSync(folder) : []).filter((name) => name.endsWith('.tgz'));
  const none = new Files([]);
  const versionOf = (path: string): string => /-(v?\d+\.\d+\.\d+.*)\.tgz$/.exec(path)?.[1] ?? '';
  const path = newestFitting(
    archives.map((it) => ({ files: none, path: it, name: wanted.name, version: versionOf(it) })),
    wanted,
  )?.path;
  if (path === undefined) return undefined;
  return { path, files: new Files([[path, fileWith({ path, name: path }, readBytes(join(folder, path)))]]) };
}

async function pull(wanted: WantedChart): Promise<void> {
  const { name, version, url = '' } = wanted;
  if (!/^(https?|oci):\/\/[^\s@]+$/.test(url) || !/^\w[\w./-]*$/.test(name))
    throw new Unrenderable(`the chart ${name} has no http, https or oci address to pull it from`, {
      remedy: 'Name a folder that holds it with --charts.',
    });
  const source = url.startsWith('oci:') ? [`${url.replace(/\/+$/, '')}/${name}`] : [name, `--repo=${url}`];
  const keep = (from: string): void => {
    const folder = pullFolder(wanted);
    mkdirSync(folder, { recursive: true });
    for (const archive of readdirSync(from)) {
      copyFileSync(join(from, archive), join(folder, `${process.pid}.part`));
      renameSync(join(folder, `${process.pid}.part`), join(folder, archive));
    }
  };
  await runOnline(['pull', ...source, `--version=${version}`], keep).catch((error: Error) => {
    throw new Unrenderable(`the chart ${name} could not be pulled: ${error.message}`);
  });
}
