import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { createClient } from 'graphql-sse';
import { type KubeObject, refOf } from '../../common/object.ts';
import type { ControlPlane } from '../../e2e/support/control-plane.ts';
import { program } from '../../e2e/support/programs.ts';
import type { Client } from './client.ts';
import { adminOf } from './load-cluster.ts';
import { percentile, usageOf } from './measure.ts';
import type { Question } from './questions.ts';

const CHANGES_PER_SECOND = 100;
const WRITERS = 10;
const MARKS = 60;
const CLIENTS = 50;
/** As the pages do. */
const REFRESH_MS = 400;

const pathOf = ({ metadata }: KubeObject) => `/api/v1/namespaces/${metadata.namespace}/pods/${metadata.name}`;

/** Changes pods' readiness for as long as `work` takes, and says how fast the API server really took the changes. */
export async function withChurn(
  plane: ControlPlane,
  pods: readonly KubeObject[],
  work: () => Promise<void>,
): Promise<void> {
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
    await work();
  } finally {
    isDone = true;
    await Promise.all(writers);
  }
  console.log(`The churn was ${Math.round((count * 1_000) / (performance.now() - started))} pod changes a second.`);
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
  plane: ControlPlane,
  kubectl: string[],
  client: Client,
  pod: KubeObject,
): Promise<void> {
  const [seenByKubectl, seenByUs] = [new Map<string, number>(), new Map<string, number>()];
  const note = (seen: Map<string, number>, mark: string) => seen.set(mark, seen.get(mark) ?? performance.now());
  const { name, namespace = '' } = pod.metadata;
  const watch = spawn(program('kubectl'), [
    ...kubectl,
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
  const [median, p95, worst] = [0.5, 0.95, 1].map((share) => Math.round(percentile(lags, share)));
  console.log(`\nBehind \`kubectl get -w\`: median ${median} ms, p95 ${p95} ms, worst ${worst} ms (goal: 250 ms).`);
}

/** Each client behaves as an open page: it subscribes, and asks its question again after changes. */
export async function soak(
  pid: number,
  client: Client,
  questions: readonly Question[],
  minutes: number,
): Promise<void> {
  let times: number[] = [];
  let errors: string[] = [];
  const stops = Array.from({ length: CLIENTS }, (_, index) =>
    follow(client, async () => {
      await sleep(REFRESH_MS);
      const started = performance.now();
      await questions[index % questions.length](client, index).catch((error) => errors.push(error.message));
      times.push(performance.now() - started);
    }),
  );
  console.log(
    '\n| Minute | Requests | Errors | Median | p95 | Resident memory |\n| --- | --- | --- | --- | --- | --- |',
  );
  for (let minute = 1; minute <= minutes; minute += 1) {
    await sleep(60_000);
    const [median, p95] = [0.5, 0.95].map((share) => Math.round(percentile(times, share)));
    console.log(
      `| ${minute} | ${times.length} | ${errors.length} | ${median} ms | ${p95} ms | ${Math.round(usageOf(pid).residentMb)} MB |`,
    );
    if (errors[0]) console.error(errors[0]);
    [times, errors] = [[], []];
  }
  await Promise.all(stops.map((stop) => stop()));
}
