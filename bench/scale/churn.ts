import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { createClient } from 'graphql-sse';
import { type KubeObject, refOf } from '../../common/object.ts';
import type { ControlPlane } from '../../e2e/support/control-plane.ts';
import type { Client } from './client.ts';
import { adminOf } from './load-cluster.ts';
import { type Command, percentile } from './measure.ts';
import { reportFigure } from './report.ts';

const CHANGES_PER_SECOND = 100;
const WRITERS = 10;
const MARKS = 30;
const MAX_LAG_MS = 250;

const pathOf = ({ metadata }: KubeObject) => `/api/v1/namespaces/${metadata.namespace}/pods/${metadata.name}`;

/** Changes pods' readiness for as long as `work` takes, and says how fast the API server really took the changes. */
export async function withChurn<Result>(
  plane: ControlPlane,
  pods: readonly KubeObject[],
  work: () => Promise<Result>,
): Promise<Result> {
  const admin = adminOf(plane);
  const started = performance.now();
  let count = 0;
  let isDone = false;
  const writers = Array.from({ length: WRITERS }, async () => {
    while (!isDone) {
      const turn = count++;
      await sleep(Math.max(0, started + (turn * 1_000) / CHANGES_PER_SECOND - performance.now()));
      const conditions = [
        { type: 'Ready', status: turn % 5 ? 'True' : 'False', lastProbeTime: new Date().toISOString() },
      ];
      await admin.send('PATCH', `${pathOf(pods[(turn * 37) % pods.length])}/status`, { status: { conditions } });
    }
  });
  try {
    return await work();
  } finally {
    isDone = true;
    await Promise.all(writers);
    console.error(`The churn was ${Math.round((count * 1_000) / (performance.now() - started))} pod changes a second.`);
  }
}

/** Calls `refresh` after each announced change, one call at a time. Returns the way to stop. */
function follow(client: Client, refresh: () => Promise<void>): () => Promise<void> {
  const events = createClient({ url: `${client.url}/graphql/stream`, retryAttempts: 0 }).iterate({
    query: 'subscription { changes { phase } }',
  });
  let isStale = false;
  let refreshing: Promise<void> | undefined;
  const catchUp = async () => {
    while (isStale) {
      isStale = false;
      await refresh();
    }
    refreshing = undefined;
  };
  const listening = (async () => {
    for await (const _ of events) {
      isStale = true;
      refreshing ??= catchUp();
    }
  })();
  return async () => {
    await events.return?.();
    await listening;
    await refreshing;
  };
}

/** Relabels one pod again and again, and notes when kubectl prints each label and when a subscriber has read it. */
export async function measureLag(
  [kubectl, ...getPods]: Command,
  plane: ControlPlane,
  client: Client,
  pod: KubeObject,
): Promise<void> {
  const [seenByKubectl, seenByUs] = [new Map<string, number>(), new Map<string, number>()];
  const note = (seen: Map<string, number>, mark: string) => seen.set(mark, seen.get(mark) ?? performance.now());
  const { name, namespace = '' } = pod.metadata;
  const watch = spawn(kubectl, [
    ...getPods,
    name,
    '-n',
    namespace,
    '-w',
    '-o',
    'jsonpath={.metadata.labels.mark}{"\\n"}',
  ]);
  createInterface(watch.stdout).on('line', (mark) => note(seenByKubectl, mark));
  const stop = follow(client, async () => {
    const { state } = await client.graphql('query($ref: ObjectRefInput!) { state { object(ref: $ref) { labels } } }', {
      ref: refOf(pod),
    });
    note(seenByUs, state.object.labels.mark);
  });
  const admin = adminOf(plane);
  const marks = Array.from({ length: MARKS }, (_, index) => `m${index}`);
  await sleep(2_000);
  for (const mark of marks) {
    await admin.send('PATCH', pathOf(pod), { metadata: { labels: { mark } } });
    await sleep(530);
  }
  watch.kill();
  await stop();
  const lags = marks.map(
    (mark) => (seenByUs.get(mark) ?? Number.POSITIVE_INFINITY) - (seenByKubectl.get(mark) as number),
  );
  const [usual, worst] = [0.5, 1].map((share) => Math.round(percentile(lags, share)));
  const work = 'A subscription behind `kubectl get -w`, median and worst';
  reportFigure(work, `${usual} and ${worst} ms`, `≤ ${MAX_LAG_MS} ms`, worst <= MAX_LAG_MS);
}
