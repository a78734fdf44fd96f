// How long a probe or a trace waits while the server does its longest work, and what work for nobody costs.
// The clock is the CPU time of the server's main thread, which other programs on the machine do not stretch.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { serve } from '../e2e/support/signalbox.ts';
import { Client } from './scale/client.ts';
import { folderOf } from './scale/files.ts';
import { generateCluster } from './scale/generate.ts';
import { gateways } from './scale/infrastructure.ts';
import { SCALE, usageOf } from './scale/measure.ts';
import { against } from './scale/report.ts';
import { urlOf } from './scale/routes.ts';

const GOAL = { share: 0.05, ms: 50 };
const PAUSE_MS = 100;

/** One more listener, which moves no request, so that every host is compared to the end. */
function gatewayDraft(port: number) {
  const gateway = gateways().find(({ kind, apiVersion }) => kind === 'Gateway' && apiVersion.startsWith('gateway.'));
  const spec = gateway?.spec as { listeners: object[] };
  const listeners = [...spec.listeners, { name: 'more', port, protocol: 'HTTP', hostname: 'more.test' }];
  return { manifests: JSON.stringify({ ...gateway, spec: { ...spec, listeners } }) };
}

const { apps, files } = generateCluster(SCALE);
const server = await serve(['--dir', folderOf(files)]);
const client = new Client(server.url);
const PROBES: Record<string, (round: number) => Promise<unknown>> = {
  '`/healthz`': () => client.send('GET', '/healthz', undefined),
  'a trace': (round) =>
    client.send('POST', '/api/v1/trace', { request: { url: urlOf(apps[(round * 7) % apps.length]) } }),
};

const clockMs = () => Number.parseInt(readFileSync(`/proc/${server.pid}/schedstat`, 'utf8'), 10) / 1e6;

async function timed(work: Promise<unknown>): Promise<number> {
  const started = clockMs();
  await work;
  return clockMs() - started;
}

/** Returns the server's CPU seconds. */
async function probeDuring(name: string, route: string, body: object): Promise<number> {
  const used = usageOf(server.pid).cpuSeconds;
  let isWorking = true;
  const work = timed(client.send('POST', `/api/v1/${route}`, body)).finally(() => {
    isWorking = false;
  });
  const longestOf = async (probe: (round: number) => Promise<unknown>) => {
    let longest = 0;
    for (let round = 0; isWorking; round += 1) {
      longest = Math.max(longest, await timed(probe(round)));
      await sleep(PAUSE_MS);
    }
    return longest;
  };
  const [ms, ...waits] = await Promise.all([work, ...Object.values(PROBES).map(longestOf)]);
  const goal = Number(Math.max(GOAL.share, GOAL.ms / ms).toPrecision(2));
  for (const [index, probe] of Object.keys(PROBES).entries())
    against('that work')(`The longest wait of ${probe} during ${name}`, 'ms', waits[index], ms, goal);
  return usageOf(server.pid).cpuSeconds - used;
}

try {
  await probeDuring('the first check', 'check', { first: 1 });
  const whole = await probeDuring('a Gateway’s plan', 'plan', gatewayDraft(81));

  const request = { method: 'POST', headers: { 'content-type': 'application/json' }, signal: AbortSignal.timeout(100) };
  await fetch(`${server.url}/api/v1/plan`, { ...request, body: JSON.stringify(gatewayDraft(82)) }).catch(() => {});
  const left = usageOf(server.pid).cpuSeconds;
  await sleep(2_000);
  const wasted = usageOf(server.pid).cpuSeconds - left;
  against('the whole plan')('CPU in the two seconds after that plan’s client has gone', 's', wasted, whole);
} finally {
  await server.stop();
}
