import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { PROJECT_ROOT } from './programs.ts';

export const EXAMPLE = join(PROJECT_ROOT, 'examples/shop');
const LAUNCHER = join(PROJECT_ROOT, 'bin/signalbox.js');

const scratch = mkdtempSync(join(tmpdir(), 'signalbox-e2e-'));
process.once('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** A new folder with these files, or with a copy of another folder. */
export function tempFolder(contents: string | Record<string, string> = {}) {
  const folder = mkdtempSync(join(scratch, 'folder-'));
  if (typeof contents === 'string') cpSync(contents, folder, { recursive: true });
  else {
    for (const [name, text] of Object.entries(contents)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), text);
    }
  }
  return folder;
}

/** No kubeconfig, cluster or state of the machine is ever used. */
function environment(extra: NodeJS.ProcessEnv) {
  return { PATH: process.env.PATH, HOME: scratch, XDG_STATE_HOME: join(scratch, 'state'), ...extra };
}

/** Runs the built CLI to its end. */
export function signalbox(args: string[], { input = '', env = {}, cwd = scratch } = {}) {
  return spawnSync(process.execPath, [LAUNCHER, ...args], { input, cwd, env: environment(env), encoding: 'utf8' });
}

/** Runs the built `signalbox serve`, on a free port unless `args` names one. */
export async function serve(args: string[], env: NodeJS.ProcessEnv = {}, launcher = LAUNCHER) {
  const child = spawn(process.execPath, [launcher, 'serve', '--port', '0', ...args], { env: environment(env) });
  const exited = once(child, 'exit');
  let output = '';
  const url = await new Promise<string>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (chunk) => {
        output += chunk;
        const [found] = /(?<=Open )http:\/\/[\w.]+:\d+/.exec(output) ?? [];
        if (found) resolve(found);
      });
    }
    void exited.then(() => reject(new Error(`signalbox serve ended:\n${output}`)));
  });
  const post = (path: string, body: unknown, headers = {}) =>
    fetch(url + path, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
      body: JSON.stringify(body),
    });
  return {
    url,
    pid: child.pid as number,
    output: () => output,
    post,
    /** The JSON answer of a REST route, whatever its status. */
    rest: async (route: string, body: unknown = {}) => (await post(`/api/v1/${route}`, body)).json(),
    graphql: async (query: string, variables = {}) => (await post('/graphql', { query, variables })).json(),
    stop: async (signal: NodeJS.Signals = 'SIGTERM') => {
      child.kill(signal);
      return (await exited)[0];
    },
  };
}

export type Server = Awaited<ReturnType<typeof serve>>;
