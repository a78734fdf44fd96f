import { spawnSync } from 'node:child_process';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** Runs a program of the project or the machine in the project's root, and ends this script if it fails. */
export function run(program, ...args) {
  runWith('inherit', program, args);
}

/** The same, but what it prints is shown only if it fails. */
export function runQuietly(program, ...args) {
  runWith('pipe', program, args);
}

function runWith(stdio, program, args) {
  const env = {
    ...process.env,
    NEXT_TELEMETRY_DISABLED: '1',
    PATH: [join(ROOT, 'node_modules', '.bin'), process.env.PATH].join(delimiter),
  };
  // On Windows, npm and the programs that it installs are batch files.
  const shell = process.platform === 'win32';
  const { status, error, stdout, stderr } = spawnSync(program, args, {
    cwd: ROOT,
    env,
    stdio,
    shell,
    encoding: 'utf8',
  });
  if (status === 0) return;
  console.error(error ? `error: ${program} could not be run: ${error.message}` : `${stdout ?? ''}${stderr ?? ''}`);
  process.exit(status ?? 1);
}
