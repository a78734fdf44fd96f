import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { toYamlDocuments } from '../../common/yaml/read.ts';
import { PROJECT_ROOT, pathWith } from '../support/programs.ts';
import { tempFolder } from '../support/signalbox.ts';

export const GITOPS_EXAMPLE = join(PROJECT_ROOT, 'examples/gitops');

const cache = tempFolder();

/** The variables under which Signalbox finds the real programs, and a cache of the test's own. */
export const renderingEnv = () => ({ PATH: pathWith('kustomize', 'helm'), XDG_CACHE_HOME: cache });

export function git(cwd: string, ...args: string[]) {
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.com'];
  return execFileSync('git', [...identity, ...args], { cwd, encoding: 'utf8', stdio: 'pipe' }).trim();
}

export function commit(folder: string) {
  git(folder, 'add', '-A');
  git(folder, 'commit', '-qm', 'Change');
  return git(folder, 'rev-parse', 'HEAD');
}

/** A Git repository with these files on main, and a branch from there checked out. */
export function gitRepository(contents: string | Record<string, string> = GITOPS_EXAMPLE) {
  const folder = tempFolder(contents);
  git(folder, 'init', '-qb', 'main');
  commit(folder);
  git(folder, 'checkout', '-qb', 'proposal');
  return folder;
}

export const read = (folder: string, file: string) => readFileSync(join(folder, file), 'utf8');

/** Undefined removes a file. */
export function write(folder: string, files: Record<string, string | undefined>) {
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    if (text === undefined) rmSync(join(folder, file), { recursive: true });
    else writeFileSync(join(folder, file), text);
  }
}

export function edit(folder: string, file: string, old: string, replacement: string) {
  if (!read(folder, file).includes(old)) throw new Error(`${file} lacks ${old}`);
  write(folder, { [file]: read(folder, file).replace(old, () => replacement) });
}

export const yaml = (...values: unknown[]) => toYamlDocuments(values);

export const service = (name: string, namespace?: string) => ({
  apiVersion: 'v1',
  kind: 'Service',
  metadata: { name, namespace },
  spec: { ports: [{ port: 80 }] },
});

export const fluxKustomization = (name: string, spec: object) => ({
  apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
  kind: 'Kustomization',
  metadata: { name, namespace: 'flux-system' },
  spec: { interval: '1m', prune: true, sourceRef: { kind: 'GitRepository', name: 'flux-system' }, ...spec },
});

export const helmRelease = (name: string, chart: object, spec: object = {}) => ({
  apiVersion: 'helm.toolkit.fluxcd.io/v2',
  kind: 'HelmRelease',
  metadata: { name, namespace: 'flux-system' },
  spec: { chart: { spec: { sourceRef: { kind: 'GitRepository', name: 'flux-system' }, ...chart } }, ...spec },
});

/** The files of a Flux cluster whose root holds these objects. */
export const cluster = (...objects: unknown[]) => ({
  'clusters/one/flux-system/gotk-sync.yaml': '',
  'clusters/one/all.yaml': yaml(...objects),
});
