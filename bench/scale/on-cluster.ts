import { setTimeout as sleep } from 'node:timers/promises';
import { startControlPlane } from '../../e2e/support/control-plane.ts';
import { program } from '../../e2e/support/programs.ts';
import { serve } from '../../e2e/support/signalbox.ts';
import { measureLag, soak, withChurn } from './churn.ts';
import { Client } from './client.ts';
import { generateCluster } from './generate.ts';
import { loadCluster } from './load-cluster.ts';
import { percentile, reportHeading, reportRatio, runMeasured, timeRounds, usageOf } from './measure.ts';
import { questionsAbout } from './questions.ts';

const PODS_PER_APP = 4;
const IDLE_SECONDS = 15;

export async function benchCluster(scale: number, soakMinutes: number): Promise<void> {
  const { apps, files } = generateCluster(scale, PODS_PER_APP);
  const objects = [...files.values()].flat();
  const plane = await startControlPlane({ crds: ['knative-serving', 'istio', 'gateway-api', 'frr-k8s'] });
  try {
    await loadCluster(plane, objects);
    const kubectl = ['--kubeconfig', plane.kubeconfig, '--cache-dir', `${plane.folder}/kubectl`, 'get', 'pods'];
    const listAll = await runMeasured(program('kubectl'), [...kubectl, '-A', '-o', 'json']);
    const byLabel = await timeRounds(20, (round) =>
      runMeasured(program('kubectl'), [
        ...kubectl,
        '-l',
        `app=${apps[round % apps.length].name}`,
        '-n',
        apps[round % apps.length].namespace,
      ]),
    );

    const server = await serve(['--kubeconfig', plane.kubeconfig]);
    try {
      const client = new Client(server.url);
      await client.graphql('{ state { coverage(kind: "Pod") } }', {});
      const synced = usageOf(server.pid);
      reportHeading('Signalbox', 'kubectl');
      reportRatio('First sync of every kind, CPU', 's', synced.cpuSeconds, listAll.cpuSeconds, 0.15);
      reportRatio('First sync of every kind, peak memory', 'MB', synced.peakMb, listAll.peakMb, 0.25);
      const { warm } = questionsAbout(apps);
      for (const [work, ask] of Object.entries(warm)) {
        const times = await timeRounds(200, (round) => ask(client, round));
        reportRatio(`${work}, p95`, 'ms', percentile(times, 0.95), percentile(byLabel, 0.95), 0.1);
      }

      const pods = objects.filter(({ kind }) => kind === 'Pod');
      await withChurn(plane, pods.slice(1), () => measureLag(plane, kubectl, client, pods[0]));
      await withChurn(plane, pods, () => soak(server.pid, client, Object.values(warm), soakMinutes));
      await sleep(5_000);
      const busy = usageOf(server.pid).cpuSeconds;
      await sleep(IDLE_SECONDS * 1_000);
      console.log(
        `\nOnce idle: ${(((usageOf(server.pid).cpuSeconds - busy) / IDLE_SECONDS) * 100).toFixed(1)}% of one core.`,
      );
    } finally {
      await server.stop();
    }
  } finally {
    await plane.stop();
  }
}
