import { statSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, step } from './run.js';

/** Installs the dependencies, unless they have been installed since the lockfile last changed. */
export async function ensureInstalled() {
  const modified = (path) => statSync(join(ROOT, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (modified('node_modules/.package-lock.json') >= modified('package-lock.json')) return;
  const flags = ['--ignore-scripts', '--include=dev', '--no-audit', '--no-fund', '--loglevel=error'];
  await step('Installing the libraries', 'npm', 'ci', ...flags);
}
