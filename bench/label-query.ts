// A label query over 10,000 pods: kubectl against a real API server, and Signalbox serving the same cluster.
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { type ControlPlane, startControlPlane } from '../e2e/support/control-plane.ts';
import { program } from '../e2e/support/programs.ts';
import { type Server, serve } from '../e2e/support/signalbox.ts';
import { podOf } from '../e2e/workloads/support.ts';
import { loadCluster } from './scale/load-cluster.ts';
import { median, scaled } from './scale/measure.ts';
import { against } from './scale/report.ts';

const RUNS = 9;
const SELECTORS = ['app=app-42', 'tier=tier-3,zone in (a,b),!canary', 'app=app-42,tier=tier'];

/** All in one namespace, which is the hardest case for an index that is kept by namespace. */
const PODS = Array.from({ length: scaled(10_000) }, (_, index) => {
  const app = index % 1_000;
  const labels = {
    app: `app-${app}`,
    tier: `tier-${app % 10}`,
    zone: 'abc'[index % 3],
    'pod-template-hash': `h${app}`,
  };
  return podOf(`pod-${index}`, labels);
});

async function timed(count: () => Promise<number>): Promise<{ pods: number; ms: number }> {
  const start = performance.now();
  return { pods: await count(), ms: performance.now() - start };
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
  const [kubectlMs, signalboxMs] = [theirs, ours].map((runs) => median(runs.map(({ ms }) => ms)));
  const work = `\`${selector}\` in a namespace of ${PODS.length.toLocaleString('en')} pods`;
  against('`kubectl get pods -l`')(work, 'ms', signalboxMs, kubectlMs, 0.1);
}

const plane = await startControlPlane();
let server: Server | undefined;
try {
  await loadCluster(plane, PODS);
  server = await serve(['--kubeconfig', plane.kubeconfig]);
  for (const selector of SELECTORS) await compare(plane, server, selector);
} finally {
  await server?.stop();
  await plane.stop();
}
