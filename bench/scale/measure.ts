// CPU time and memory come from /proc, so the benchmark runs on Linux.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';

export interface Usage {
  cpuSeconds: number;
  peakMb: number;
  residentMb: number;
}

const TICKS_PER_SECOND = 100;

export function usageOf(pid: number): Usage {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  const status = readFileSync(`/proc/${pid}/status`, 'utf8');
  const megabytes = (name: string) => Number(new RegExp(`${name}:\\s+(\\d+)`).exec(status)?.[1]) / 1024;
  return {
    cpuSeconds: (Number(fields[11]) + Number(fields[12])) / TICKS_PER_SECOND,
    peakMb: megabytes('VmHWM'),
    residentMb: megabytes('VmRSS'),
  };
}

/** Runs a program to its end, which must be a success. Its usage is sampled every 10 ms. */
export async function runMeasured(program: string, args: string[]): Promise<Usage & { seconds: number }> {
  const started = performance.now();
  const child = spawn(program, args, { stdio: ['ignore', 'ignore', 'inherit'] });
  let usage: Usage = { cpuSeconds: 0, peakMb: 0, residentMb: 0 };
  const sampler = setInterval(() => {
    const sample = usageOf(child.pid as number);
    if (sample.peakMb) usage = sample;
  }, 10);
  const [code] = await once(child, 'exit');
  clearInterval(sampler);
  if (code !== 0) throw new Error(`${program} ${args.join(' ')} exited with ${code}.`);
  return { ...usage, seconds: (performance.now() - started) / 1_000 };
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

const rounded = (value: number) => Number(value.toPrecision(value < 1 ? 2 : 3)).toLocaleString('en');

/** A row of a Markdown table: the figure, what it is held against, and whether their ratio meets the goal. */
export function reportRatio(work: string, unit: string, ours: number, theirs: number, goal?: number): void {
  const verdict = goal === undefined ? '' : `≤ ${goal}: ${ours / theirs <= goal ? 'met' : 'missed'}`;
  console.log(
    `| ${work} | ${rounded(ours)} ${unit} | ${rounded(theirs)} ${unit} | ${rounded(ours / theirs)} | ${verdict} |`,
  );
}

export function reportHeading(ours: string, theirs: string): void {
  console.log(`\n| Work | ${ours} | ${theirs} | Ratio | Goal |\n| --- | --- | --- | --- | --- |`);
}
