// Signalbox against kubectl on a real API server: the first sync, warm questions, and a team's load while pods change.
import { setTimeout as sleep } from 'node:timers/promises';
import { type ControlPlane, startControlPlane } from '../e2e/support/control-plane.ts';
import { hasRealCrds, smallCrd } from '../e2e/support/crds.ts';
import { program } from '../e2e/support/programs.ts';
import { serve } from '../e2e/support/signalbox.ts';
import { measureLag, withChurn } from './scale/churn.ts';
import { Client } from './scale/client.ts';
import { generateCluster } from './scale/generate.ts';
import { loadCluster } from './scale/load-cluster.ts';
import { percentile, runMeasured, SCALE, timeRounds, usageOf } from './scale/measure.ts';
import { questionsAbout } from './scale/questions.ts';
import { against } from './scale/report.ts';
import { soak, USERS } from './scale/team.ts';

const PODS_PER_APP = 4;
/** Short, as the server starts on its findings as soon as it is ready. */
const SYNC_POLL_MS = 50;

const { apps, files } = generateCluster(SCALE, PODS_PER_APP);
const objects = [...files.values()].flat();
const [markedPod, ...pods] = objects.filter(({ kind }) => kind === 'Pod');

async function measureAlone(plane: ControlPlane): Promise<void> {
  const flags = ['--kubeconfig', plane.kubeconfig, '--cache-dir', `${plane.folder}/kubectl`];
  const getPods = [program('kubectl'), ...flags, 'get', 'pods'];
  const listAll = await runMeasured([...getPods, '-A', '-o', 'json']);
  const byLabel = await timeRounds(20, (round) =>
    runMeasured([...getPods, '-l', `app=${apps[round].name}`, '-n', apps[round].namespace]),
  );

  const server = await serve(['--kubeconfig', plane.kubeconfig]);
  try {
    const client = new Client(server.url);
    for (let polls = 0; !(await fetch(`${server.url}/readyz`)).ok; polls += 1) {
      if (polls * SYNC_POLL_MS > 120_000) throw new Error(`The first sync did not end:\n${server.output()}`);
      await sleep(SYNC_POLL_MS);
    }
    const synced = usageOf(server.pid);
    const report = against('`kubectl get pods -A -o json`');
    report('First sync of every kind, CPU', 's', synced.cpuSeconds, listAll.cpuSeconds, 0.15);
    report('First sync of every kind, peak memory', 'MB', synced.peakMb, listAll.peakMb, 0.2);

    await client.awaitFindings();
    for (const [work, ask] of Object.entries(questionsAbout(apps).warm)) {
      const times = await timeRounds(200, (round) => ask(client, round));
      against('`kubectl get pods -l`')(`${work}, p95`, 'ms', percentile(times, 0.95), percentile(byLabel, 0.95), 0.1);
    }
    await withChurn(plane, pods, () => measureLag(getPods, plane, client, markedPod));
  } finally {
    await server.stop();
  }
}

const plane = await startControlPlane({
  crds: ['knative-serving', 'istio', 'gateway-api', 'frr-k8s', 'metallb'],
  users: Object.fromEntries(USERS.map((name) => [name, []])),
});
try {
  if (!hasRealCrds) await plane.installCrds([smallCrd('security.istio.io', 'AuthorizationPolicy', ['v1'])]);
  await loadCluster(plane, objects);
  await measureAlone(plane);
  await soak(plane, apps, pods);
} finally {
  await plane.stop();
}
