// The real programs that tests run against. Synchronous and free of any test runner, so that a vitest file, a
// Playwright file and a config can each ask while they load.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const PROJECT_ROOT = fileURLToPath(new URL('../..', import.meta.url));

const PROGRAMS_FOLDER = resolve(process.env.SIGNALBOX_PROGRAMS || join(PROJECT_ROOT, '.programs'));

/** Each returns the program's path, or throws the reason why it cannot be had. */
const FINDERS = {
  etcd: () => fromCondaForge('etcd', '3.4', 'etcd'),
  'kube-apiserver': () => fromCondaForge('kubernetes-server', '1.34', 'kube-apiserver'),
  'kube-controller-manager': () => fromCondaForge('kubernetes-server', '1.34', 'kube-controller-manager'),
  kubectl: () => fromCondaForge('kubernetes-client', '1.34', 'kubectl'),
  traefik: () => fromCondaForge('traefik', '3.7', 'traefik'),
  helm: () => fromCondaForge('kubernetes-helm', '4', 'helm'),
  kustomize: () => fromCondaForge('kustomize', '5', 'kustomize'),
  flux: () => fromCondaForge('flux', '2.8', 'flux'),
  vtysh: () => fromDebian('frr', 'vtysh'),
  zebra: () => fromDebian('frr', 'zebra'),
  bgpd: () => fromDebian('frr', 'bgpd'),
  bfdd: () => fromDebian('frr', 'bfdd'),
  ip: () => fromDebian('iproute2', 'ip'),
  zsh: () => fromDebian('zsh', 'zsh'),
  fish: () => fromDebian('fish', 'fish'),
  chromium: findChromium,
} satisfies Record<string, () => string>;

export type Program = keyof typeof FINDERS;

export const PROGRAMS = Object.keys(FINDERS) as Program[];

const outcomes = new Map<Program, string | Error>();

/** The path of a program, which is fetched if need be. */
export function program(name: Program): string {
  if (!outcomes.has(name)) {
    try {
      outcomes.set(name, FINDERS[name]());
    } catch (error) {
      outcomes.set(name, new Error(`${name} is not available: ${(error as Error).message}`));
    }
  }
  const outcome = outcomes.get(name);
  if (typeof outcome !== 'string') throw outcome;
  return outcome;
}

/** A PATH on which these programs come first. */
export function pathWith(...programs: Program[]): string {
  return [...programs.map((name) => dirname(program(name))), process.env.PATH].join(delimiter);
}

/** Whether a suite must be skipped for want of a program: `describe.skipIf(lacks('Traefik', 'traefik'))`. */
export function lacks(suite: string, ...programs: Program[]): boolean {
  try {
    for (const name of programs) program(name);
    return false;
  } catch (error) {
    return skipSuite(suite, (error as Error).message);
  }
}

/** Says which suite is skipped and why. Under CI=true nothing may be skipped, so there it throws. */
export function skipSuite(suite: string, reason: string): true {
  if (process.env.CI === 'true') throw new Error(`The suite "${suite}" cannot run: ${reason}`);
  process.stderr.write(`Skipping the suite "${suite}": ${reason}\n`);
  return true;
}

export function isRoot(): boolean {
  return process.getuid?.() === 0;
}

// Never taken from PATH: the tests state facts about these very versions.
function fromCondaForge(condaPackage: string, version: string, command: string): string {
  const prefix = join(PROGRAMS_FOLDER, `${condaPackage}-${version}`);
  const path = join(prefix, 'bin', command);
  if (existsSync(path)) return path;
  if (!onPath('micromamba')) throw new Error('micromamba, which fetches it from conda-forge, is not on PATH.');
  mkdirSync(PROGRAMS_FOLDER, { recursive: true });
  const channel = ['--override-channels', '--channel', 'conda-forge'];
  run('micromamba', ['create', '--yes', '--quiet', '--prefix', prefix, ...channel, `${condaPackage}=${version}`]);
  return path;
}

function fromDebian(debianPackage: string, command: string): string {
  const find = () => onPath(command, ['/usr/sbin', '/sbin', '/usr/lib/frr']);
  if (!find()) installDebianPackage(debianPackage);
  const path = find();
  if (!path) throw new Error(`the package ${debianPackage} does not hold it.`);
  return path;
}

function installDebianPackage(name: string): void {
  if (!isRoot() || !onPath('apt-get')) throw new Error(`install the package ${name}.`);
  // Debian starts a package's service on installation unless this script forbids it.
  const policy = '/usr/sbin/policy-rc.d';
  const ownPolicy = !existsSync(policy);
  if (ownPolicy) writeFileSync(policy, '#!/bin/sh\nexit 101\n', { mode: 0o755 });
  try {
    run('apt-get', ['update', '--quiet']);
    run('apt-get', ['install', '--yes', '--quiet', '--no-install-recommends', '-oDPkg::Lock::Timeout=120', name]);
  } finally {
    if (ownPolicy) rmSync(policy);
  }
}

/** The headless shell comes first, as it takes much less of a small machine's time than the whole browser. */
function findChromium(): string {
  const shell = 'chromium-headless-shell';
  if (onPath(shell) || (isRoot() && onPath('apt-get'))) return fromDebian(shell, shell);
  const installed = ['chromium', 'chromium-browser', 'google-chrome'].map((name) => onPath(name)).find(Boolean);
  if (installed) return installed;
  const require = createRequire(import.meta.url);
  const path: string = require('@playwright/test').chromium.executablePath();
  if (!existsSync(path)) run(process.execPath, [require.resolve('@playwright/test/cli'), 'install', 'chromium']);
  return path;
}

function onPath(command: string, furtherFolders: string[] = []): string | undefined {
  const folders = [...(process.env.PATH ?? '').split(delimiter).filter(Boolean), ...furtherFolders];
  return folders.map((folder) => join(folder, command)).find((path) => existsSync(path));
}

function run(command: string, args: string[]): void {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  const { status, stderr, error } = spawnSync(command, args, { env, encoding: 'utf8', timeout: 600_000 });
  if (status === 0) return;
  const cause = error?.message ?? stderr.trim().split('\n').slice(-3).join(' ');
  throw new Error(`"${command} ${args[0]}" failed: ${cause}`);
}
