// A label query over 10,000 pods: kubectl against a real API server, and Signalbox serving the same cluster.
// Run `npm run build`, then `npx tsx bench/label-query.ts`.
import { execFile } from 'node:child_process';
import { cpus, loadavg } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { type ControlPlane, startControlPlane } from '../e2e/support/control-plane.ts';
import { program } from '../e2e/support/programs.ts';
import { type Server, serve } from '../e2e/support/signalbox.ts';
import { podOf } from '../e2e/workloads/support.ts';

const PODS = 10_000;
const WRITERS = 8;
const RUNS = 15;
const MAX_RATIO = 0.1;
const SELECTORS = ['app=app-42', 'tier=tier-3,zone in (a,b),!canary', 'app=app-42,tier=tier'];

/** All in one namespace, which is the hardest case for an index that is kept by namespace. */
async function load(plane: ControlPlane): Promise<void> {
  let next = 0;
  const write = async (): Promise<void> => {
    for (let index = next++; index < PODS; index = next++) {
      const app = index % 1_000;
      const labels = {
        app: `app-${app}`,
        tier: `tier-${app % 10}`,
        zone: 'abc'[index % 3],
        'pod-template-hash': `h${app}`,
      };
      const { status } = await plane.request('POST', '/api/v1/namespaces/default/pods', {
        body: podOf(`pod-${index}`, labels),
      });
      if (status !== 201) throw new Error(`Pod ${index} was answered with ${status}.`);
    }
  };
  await Promise.all(Array.from({ length: WRITERS }, write));
}

async function timed(count: () => Promise<number>): Promise<{ pods: number; ms: number }> {
  const start = performance.now();
  return { pods: await count(), ms: performance.now() - start };
}

function median(runs: readonly { ms: number }[]): number {
  return runs.map(({ ms }) => ms).sort((a, b) => a - b)[Math.floor(runs.length / 2)];
}

async function compare(plane: ControlPlane, server: Server, selector: string) {
  const flags = ['--kubeconfig', plane.kubeconfig, '--cache-dir', join(plane.folder, 'kubectl-cache'), '--no-headers'];
  const kubectl = async (): Promise<number> => {
    const { stdout } = await promisify(execFile)(program('kubectl'), ['get', 'pods', '-l', selector, ...flags]);
    return stdout.split('\n').length - 1;
  };
  const signalbox = async (): Promise<number> => (await server.rest('workloads/select', { selector })).pods.length;
  const [theirs, ours] = [[await timed(kubectl)], [await timed(signalbox)]];
  while (ours.length < RUNS) {
    theirs.push(await timed(kubectl));
    ours.push(await timed(signalbox));
  }
  if (ours[0].pods !== theirs[0].pods) throw new Error(`${selector}: ${ours[0].pods} pods, not ${theirs[0].pods}.`);
  const [kubectlMs, signalboxMs] = [median(theirs), median(ours)].map((ms) => Number(ms.toFixed(1)));
  return { selector, pods: ours[0].pods, kubectlMs, signalboxMs, ratio: Number((signalboxMs / kubectlMs).toFixed(3)) };
}

const plane = await startControlPlane();
let server: Server | undefined;
try {
  await load(plane);
  server = await serve(['--kubeconfig', plane.kubeconfig]);
  const rows = [];
  for (const selector of SELECTORS) rows.push(await compare(plane, server, selector));
  console.log(`${cpus().length} × ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}; medians of ${RUNS} runs`);
  console.table(rows);
  if (rows.some(({ ratio }) => ratio > MAX_RATIO)) process.exitCode = 1;
} finally {
  await server?.stop();
  await plane.stop();
}
