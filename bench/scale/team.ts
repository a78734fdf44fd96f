// A server with a login under 50 open pages, each of another user, while pods change.
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { KubeObject } from '../../common/object.ts';
import type { ControlPlane } from '../../e2e/support/control-plane.ts';
import { grant } from '../../e2e/support/objects.ts';
import { type Server, serve } from '../../e2e/support/signalbox.ts';
import { withChurn } from './churn.ts';
import { Client } from './client.ts';
import { median, percentile, usageOf } from './measure.ts';
import { questionsAbout } from './questions.ts';
import { against, reportFigure, rounded } from './report.ts';
import type { App } from './workloads.ts';

export const USERS = Array.from({ length: 50 }, (_, index) => `user-${index}`);

const SECONDS = 45;
const NAMESPACES_PER_TEAM = 3;
/** As the pages do: they ask for the revision this often, and repeat their question when it is new. */
const POLL_MS = 1_000;

/** Every fifth user may read the whole cluster, and the others a few namespaces. */
function namespacesOf(index: number, apps: readonly App[]): string[] | undefined {
  if (index % 5 === 0) return undefined;
  const own = Array.from(
    { length: NAMESPACES_PER_TEAM },
    (_, at) => apps[(index * NAMESPACES_PER_TEAM + at) % apps.length],
  );
  return own.map(({ namespace }) => namespace);
}

async function openPage(plane: ControlPlane, server: Server, apps: readonly App[], index: number) {
  const name = USERS[index];
  const namespaces = namespacesOf(index, apps);
  const subject = { kind: 'User', name } as const;
  await plane.apply(
    (namespaces ?? [undefined]).flatMap((namespace) => grant({ name, namespace, subject, verbs: ['get', 'list'] })),
  );
  const questions = Object.values(
    questionsAbout(apps.filter((app) => namespaces?.includes(app.namespace) ?? true)).warm,
  );
  const client = new Client(server.url, { token: plane.tokenOf(name) });
  return { client, ask: () => questions[index % questions.length](client, index) };
}

type Page = Awaited<ReturnType<typeof openPage>>;

/** Returns how long each of its questions took, and NaN for each request that failed. */
async function keepLive({ client, ask }: Page, until: number): Promise<number[]> {
  const times: number[] = [];
  let shown: unknown;
  while (performance.now() < until) {
    try {
      const { source } = await client.graphql('{ source { revision } }', {});
      const started = performance.now();
      if (source.revision !== shown) times.push(await ask().then(() => performance.now() - started));
      shown = source.revision;
    } catch (error) {
      console.error(`${error}`);
      times.push(Number.NaN);
    }
    await sleep(POLL_MS);
  }
  return times;
}

async function liveHeapMb(server: Server): Promise<number> {
  process.kill(server.pid, 'SIGUSR2');
  for (let tries = 0; tries < 300; tries += 1) {
    const [, megabytes] = /Live heap: ([\d.]+) MB/.exec(server.output()) ?? [];
    if (megabytes) return Number(megabytes);
    await sleep(100);
  }
  throw new Error('The server did not tell its live heap.');
}

export async function soak(plane: ControlPlane, apps: readonly App[], pods: readonly KubeObject[]): Promise<void> {
  const server = await serve(['--login', '--kubeconfig', plane.kubeconfig], {
    SIGNALBOX_SESSION_KEY: randomUUID(),
    NODE_OPTIONS: `--require ${JSON.stringify(join(import.meta.dirname, 'live-heap.cjs'))}`,
  });
  try {
    const pages: Page[] = [];
    for (const index of USERS.keys()) pages.push(await openPage(plane, server, apps, index));
    for (const { ask } of pages) await ask();

    const resident: number[] = [];
    const sampler = setInterval(() => resident.push(usageOf(server.pid).residentMb), 500);
    const used = usageOf(server.pid).cpuSeconds;
    const until = performance.now() + SECONDS * 1_000;
    const times = await withChurn(plane, pods, () =>
      Promise.all(
        pages.map((page, index) => sleep((index * POLL_MS) / pages.length).then(() => keepLive(page, until))),
      ),
    ).finally(() => clearInterval(sampler));

    const cores = (usageOf(server.pid).cpuSeconds - used) / SECONDS;
    const [report, live] = [against('the live heap'), await liveHeapMb(server)];
    report(`${USERS.length} logged-in users while pods change: resident memory`, 'MB', median(resident), live, 2);
    report('The same, at its highest', 'MB', Math.max(...resident), live);
    const [answered, failed] = [times.flat().filter(Number.isFinite), times.flat().filter(Number.isNaN).length];
    const [usual, slow] = [0.5, 0.95].map((share) => rounded(percentile(answered, share)));
    reportFigure('Their questions, median and p95', `${usual} and ${slow} ms`, 'none fails', failed === 0);
    reportFigure("The server's CPU meanwhile", `${rounded(cores)} cores`);
  } finally {
    await server.stop();
  }
}
