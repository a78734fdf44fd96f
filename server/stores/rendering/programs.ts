// Runs kustomize and helm: with no shell, on copies of the files that they need, and with nothing of the user's environment.
import { execFile } from 'node:child_process';
import * as fs from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { delimiter, dirname, isAbsolute, join } from 'node:path';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { digestOf } from '../../model/digest.ts';
import { cachedOutput, cacheOutput } from './cache.ts';
import { digestOfFile, type File } from './files.ts';
import { Unrenderable } from './ledger.ts';

export const LIMITS = {
  runMs: 60_000,
  environmentMs: 15 * 60_000,
  outputBytes: 64 * 2 ** 20,
  inputBytes: 256 * 2 ** 20,
};

const PROGRAMS = {
  kustomize: {
    commands: { kustomize: ['build'], kubectl: ['kustomize'] },
    remedy:
      'Install kustomize or kubectl (https://kubernetes.io/docs/tasks/tools/), or read the files flat with --raw.',
  },
  helm: { commands: { helm: [] }, remedy: 'Install Helm (https://helm.sh/docs/intro/install/).' },
} as const;

export interface Call {
  readonly program: keyof typeof PROGRAMS;
  readonly args: readonly string[];
  /** All that its working folder holds. */
  readonly files: ReadonlyMap<string, File>;
  readonly input?: string;
  /** After this time, in the terms of `Date.now`, the call is not started. */
  readonly until?: number;
}

/** The program ran, and refused its input. */
export class Refusal extends Error {}

export interface Output {
  readonly text: string;
}

const inTurn = pLimit(availableParallelism());
const outputs = new LRUCache<string, Promise<Output>>({ max: 2_000 });

/** Equal calls are made once, so a template's random values are the same on both sides of a diff. */
export function run(call: Call): Promise<Output> {
  const command = commandFor(call.program);
  const contents = [...call.files].map(([path, file]) => `${path} ${digestOfFile(file)}`).sort();
  const key = digestOf([command.stamp, call.args, call.input, contents]);
  const known = outputs.get(key);
  if (known) return known;
  const cached = cachedOutput(key);
  const output =
    cached === undefined
      ? inTurn(() => execute(command, call)).then((text) => ({ text: cacheOutput(key, text) }))
      : Promise.resolve({ text: cached });
  outputs.set(key, output);
  output.catch((error) => error instanceof Refusal || outputs.delete(key));
  return output;
}

/** For `helm pull`, the one call that may use the network. `collect` takes what it has written. */
export function runOnline(args: readonly string[], collect: (folder: string) => void): Promise<unknown> {
  const passed = Object.entries(process.env).filter(([name]) =>
    /^((https?|no)_proxy|ssl_cert_(file|dir))$/i.test(name),
  );
  const call = { program: 'helm', args, files: new Map() } as const;
  return inTurn(() => execute(commandFor('helm'), call, Object.fromEntries(passed), collect));
}

interface Command {
  readonly path: string;
  readonly args: readonly string[];
  /** Changes when the program is replaced. */
  readonly stamp: string;
}

const commands = new LRUCache<string, Command>({ max: 10, ttl: 10_000 });

function commandFor(program: Call['program']): Command {
  const { PATH = '' } = process.env;
  const known = commands.get(`${program} ${PATH}`);
  if (known) return known;
  for (const [name, args] of Object.entries(PROGRAMS[program].commands)) {
    // A relative entry would find a program of the repository's own.
    for (const folder of PATH.split(delimiter).filter(isAbsolute)) {
      const path = join(folder, process.platform === 'win32' ? `${name}.exe` : name);
      if (!fs.existsSync(path)) continue;
      const { size, mtimeMs } = fs.statSync(path);
      const command = { path, args, stamp: `${path} ${size} ${mtimeMs}` };
      commands.set(`${program} ${PATH}`, command);
      return command;
    }
  }
  throw new Unrenderable(`${program} is not on the PATH`, { remedy: PROGRAMS[program].remedy, lacksProgram: true });
}

async function execute(
  command: Command,
  { program, args, files, input = '', until = Number.POSITIVE_INFINITY }: Call,
  variables: NodeJS.ProcessEnv = {},
  collect?: (folder: string) => void,
): Promise<string> {
  if (Date.now() > until) throw new Unrenderable(`the environment took over ${LIMITS.environmentMs / 60_000} minutes`);
  if ([...files.values()].reduce((sum, file) => sum + file.bytes().length, 0) > LIMITS.inputBytes)
    throw new Unrenderable(`its files are larger than the limit of ${LIMITS.inputBytes / 2 ** 20} MiB`);
  const home = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'signalbox-render-')));
  const cwd = join(home, 'files');
  try {
    for (const folder of new Set(['.', ...[...files.keys()].map(dirname)]))
      fs.mkdirSync(join(cwd, folder), { recursive: true });
    for (const [path, file] of files) fs.writeFileSync(join(cwd, path), file.bytes());
    // With no PATH, kustomize finds no git to clone with.
    const env = { ...variables, HOME: home, TMPDIR: home, PATH: '' };
    const options = { cwd, env, timeout: LIMITS.runMs, maxBuffer: LIMITS.outputBytes, killSignal: 'SIGKILL' } as const;
    const text = await new Promise<string>((resolve, reject) => {
      const child = execFile(command.path, [...command.args, ...args], options, (error, stdout, stderr) => {
        if (!error) resolve(stdout);
        else if (typeof error.code === 'number') reject(new Refusal(messageIn(stderr.replaceAll(`${cwd}/`, ''))));
        else reject(new Unrenderable(`${program} ${whyEnded(error)}`));
      });
      // A program that fails early closes its input, and its exit code tells of that.
      child.stdin?.on('error', () => {}).end(input);
    });
    collect?.(cwd);
    return text;
  } finally {
    fs.rmSync(home, { recursive: true, force: true });
  }
}

function whyEnded({ code, killed, signal }: { code?: unknown; killed?: boolean; signal?: unknown }): string {
  if (code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER') return `printed over ${LIMITS.outputBytes / 2 ** 20} MiB`;
  return killed ? `took over ${LIMITS.runMs / 1_000} seconds` : `could not run to its end (${code ?? signal})`;
}

function messageIn(stderr: string): string {
  const error = stderr.slice(Math.max(0, stderr.search(/^error: /im))).replace(/^error: |Use --debug.*/gi, '');
  return error.replace(/\s+/g, ' ').trim().replace(/\.$/, '');
}
