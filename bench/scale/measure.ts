// CPU time and memory come from /proc, so the benchmark runs on Linux.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';

/** The share of the full size that `--scale` asks for. */
export const SCALE = Number(process.env.BENCH_SCALE ?? 1);

export const scaled = (count: number) => Math.round(count * SCALE);

/** A program and its arguments. */
export type Command = readonly string[];

export const launcherIn = (project: string): Command => [process.execPath, join(project, 'bin/signalbox.js')];

export interface Usage {
  cpuSeconds: number;
  peakMb: number;
  residentMb: number;
}

const TICKS_PER_SECOND = 100;

/** User and system time, as two fields of a process's `stat` have them. */
function secondsAt(pid: number, field: number): number {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  return (Number(fields[field]) + Number(fields[field + 1])) / TICKS_PER_SECOND;
}

export function usageOf(pid: number): Usage {
  const status = readFileSync(`/proc/${pid}/status`, 'utf8');
  const megabytes = (name: string) => Number(new RegExp(`${name}:\\s+(\\d+)`).exec(status)?.[1]) / 1024;
  return { cpuSeconds: secondsAt(pid, 11), peakMb: megabytes('VmHWM'), residentMb: megabytes('VmRSS') };
}

/** The time on the clock, and the CPU time of the processes that `work` starts and waits for. */
export async function timeProcesses(work: () => Promise<unknown>): Promise<{ seconds: number; cpuSeconds: number }> {
  const [started, used] = [performance.now(), secondsAt(process.pid, 13)];
  await work();
  return { seconds: (performance.now() - started) / 1_000, cpuSeconds: secondsAt(process.pid, 13) - used };
}

export interface Run {
  seconds: number;
  cpuSeconds: number;
  peakMb: number;
}

/** Runs a program to its end, with no settings from the environment. It may exit with 1, as `check` does for findings. */
export async function runMeasured([program, ...args]: Command): Promise<Run> {
  let peakMb = 0;
  const times = await timeProcesses(async () => {
    const child = spawn(program, args, { stdio: ['ignore', 'ignore', 'pipe'], env: { PATH: process.env.PATH } });
    const sampler = setInterval(() => {
      peakMb = usageOf(child.pid as number).peakMb || peakMb;
    }, 10);
    const [[code], errors] = await Promise.all([
      once(child, 'exit').finally(() => clearInterval(sampler)),
      text(child.stderr),
    ]);
    if (code !== 0 && (code !== 1 || errors))
      throw new Error(`${program} ${args.join(' ')} exited with ${code}.\n${errors}`);
  });
  return { ...times, peakMb };
}

/** Means, as CPU time is counted in steps of 10 ms. The programs take turns, so that a busy moment hits all alike. */
export async function inTurns(rounds: number, ...commands: Command[]): Promise<Run[]> {
  const means = commands.map(() => ({ seconds: 0, cpuSeconds: 0, peakMb: 0 }));
  for (let round = 0; round < rounds; round += 1) {
    for (const [index, command] of commands.entries()) {
      const run = await runMeasured(command);
      for (const key of ['seconds', 'cpuSeconds', 'peakMb'] as const) means[index][key] += run[key] / rounds;
    }
  }
  return means;
}

/** The CPU time of this process, garbage collection included, while it does some work. */
export function cpuMs(work: () => unknown): number {
  const started = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(started);
  return (user + system) / 1_000;
}

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
}

export const median = (values: readonly number[]) => percentile(values, 0.5);

/** Milliseconds of each round, after as many rounds of warming up. */
export async function timeRounds(rounds: number, work: (round: number) => unknown): Promise<number[]> {
  const times: number[] = [];
  for (let round = 0; round < rounds * 2; round += 1) {
    const started = performance.now();
    await work(round);
    times.push(performance.now() - started);
  }
  return times.slice(rounds);
}
