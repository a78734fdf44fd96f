import type { KindId, KubeObject } from '../../../common/object.ts';
import type { ChartShelf } from './chart-shelf.ts';
import { type File, type Files, textOf } from './files.ts';
import type { Ledger } from './ledger.ts';

/** All that rendering knows of a repository. */
export interface Setting {
  readonly files: Files;
  readonly charts: ChartShelf;
  /** From `--var` and the settings file. They beat all others. */
  readonly variables: Readonly<Record<string, string>>;
  readonly kubeVersion: string;
  /** The URLs by which the repository is known, as `plainUrl` gives them. */
  readonly urls: readonly string[];
  /** The branches that count as this revision. */
  readonly branches: readonly string[];
}

/** What one deploying object is rendered in: the repository, and the objects that are deployed so far. */
export interface Scene extends Setting {
  readonly ledger: Ledger;
  readonly until: number;
  /** Only objects whose text matches are wanted, so nothing that cannot hold one need be built. */
  readonly seeking: RegExp | undefined;
  /** The objects of the environment's own folder. */
  readonly rootObjects: readonly KubeObject[];
  find(kind: KindId, namespace: string | undefined, name: string): KubeObject | undefined;
  list(kind: KindId): readonly KubeObject[];
  /** As Helm wants them: `GROUP/VERSION` and `GROUP/VERSION/Kind`. */
  apiVersions(): readonly string[];
}

/** How one kind turns into the objects that it deploys. */
export interface Deployer {
  readonly kind: KindId;
  /** Charts go last, as they ask which APIs the cluster serves. */
  isChart(object: KubeObject, scene: Scene): boolean;
  /** How many objects it refers to that have not been seen. Another part may yet deploy them. */
  awaits(object: KubeObject, scene: Scene): number;
  /** Throws `Unrenderable`. */
  render(object: KubeObject, scene: Scene): Promise<KubeObject[]>;
}

export function canSkip({ seeking, ledger }: Scene, inputs: Iterable<File>): boolean {
  const isSkipped = seeking !== undefined && ![...inputs].some((file) => seeking.test(textOf(file)));
  ledger.wasSkipped ||= isSkipped;
  return isSkipped;
}

/** Without scheme, user, port, case or `.git`. */
export function plainUrl(url: string): string {
  return url
    .toLowerCase()
    .replace(/^[a-z+]+:\/\//, '')
    .replace(/^[^/@]*@/, '')
    .replace(/^([^/:]+):(\d+\/)?/, '$1/')
    .replace(/(\.git)?\/*$/, '');
}
