import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** Loopback ports that are free now, all different. */
export async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

export interface Daemon {
  /** The end of what it has printed. */
  output(): string;
  /** Polls until `isReady` holds. Fails at once, with the program's output, if it exits first. */
  until(isReady: () => unknown): Promise<void>;
  signal(signal: NodeJS.Signals): void;
  /** Resolves to the exit code. */
  stop(signal?: NodeJS.Signals): Promise<number | null>;
}

const KEPT_OUTPUT = 200_000;
const READY_WITHIN_MS = 120_000;

/** Starts a program that runs until it is stopped, or until this process exits. */
export function startDaemon(path: string, args: string[], env: NodeJS.ProcessEnv = process.env): Daemon {
  const child = spawn(path, args, { env, stdio: ['ignore', 'pipe', 'pipe'] });
  const kill = () => child.kill('SIGKILL');
  process.once('exit', kill);
  let output = '';
  const keep = (chunk: unknown) => {
    output = `${output}${chunk}`.slice(-KEPT_OUTPUT);
  };
  child.stdout.on('data', keep);
  child.stderr.on('data', keep);
  child.on('error', keep);
  let running = true;
  const closed = new Promise<number | null>((resolve) => child.once('close', resolve)).finally(() => {
    running = false;
    process.off('exit', kill);
  });
  return {
    output: () => output,
    signal: (signal) => child.kill(signal),
    async until(isReady) {
      const deadline = Date.now() + READY_WITHIN_MS;
      const attempt = async () => isReady();
      while (!(await attempt().catch(() => false))) {
        if (!running || Date.now() > deadline) {
          throw new Error(`${basename(path)} ${running ? 'did not get ready' : 'exited'}:\n${output.slice(-3000)}`);
        }
        await sleep(100);
      }
    },
    stop(signal = 'SIGKILL') {
      child.kill(signal);
      return closed;
    },
  };
}
