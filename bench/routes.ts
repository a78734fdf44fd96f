// A trace, and the plan of one route's change, among 300 routes and among 3,000, through the REST API.
// Run `npm run build`, then `npx tsx bench/routes.ts`.
import { cpus, loadavg } from 'node:os';
import { type Server, serve, tempFolder } from '../e2e/support/signalbox.ts';
import {
  backend,
  gateway,
  httpRoute,
  ingress,
  ingressPath,
  istioGateway,
  knativeIngress,
  path,
  prefix,
  service,
  split,
  to,
  virtualService,
} from '../server/features/routes/testing/objects.ts';
import type { KubeObject } from '../server/model/object.ts';

const SIZES = [300, 3_000];
const ROUTES_PER_NAMESPACE = 10;
const WARM_UP = 20;
const RUNS = 50;
const MAX_RATIO = 2;

const namespaceOf = (index: number): string => `team-${Math.floor(index / ROUTES_PER_NAMESPACE)}`;
const hostOf = (index: number): string => `site-${index}.example.com`;

/** Each has a host, a Service and three rules of its own. The four APIs take turns, and none raises a finding. */
function routeOf(index: number, first = '/a'): KubeObject {
  const [namespace, host, target] = [namespaceOf(index), hostOf(index), `site-${index}`];
  const name = `${namespace}/${target}`;
  const paths = [first, '/b', '/healthz'];
  const splits = [{ ...split(target), serviceNamespace: namespace }];
  const parentRefs = [{ name: 'main', namespace: 'app' }];
  const routes = [
    virtualService(
      name,
      paths.map((it) => ({ ...prefix(it), ...to(target) })),
      { hosts: [host] },
    ),
    httpRoute(
      name,
      paths.map((it) => ({ ...path(it), ...backend(target) })),
      { hostnames: [host], parentRefs },
    ),
    ingress(
      name,
      paths.map((it) => ingressPath(it, target)),
      { host },
    ),
    knativeIngress(
      name,
      paths.map((it) => ({ path: it, splits })),
      { host },
    ),
  ];
  return routes[index % routes.length] as KubeObject;
}

function folderOf(size: number): string {
  const listener = { name: 'http', port: 80, protocol: 'HTTP', allowedRoutes: { namespaces: { from: 'All' } } };
  const text = (objects: KubeObject[]): string => objects.map((it) => JSON.stringify(it)).join('\n---\n');
  const files = Array.from({ length: size }, (_, index) => [
    `site-${index}.yaml`,
    text([service(`${namespaceOf(index)}/site-${index}`, { selector: undefined }), routeOf(index)]),
  ]);
  return tempFolder({ 'gateways.yaml': text([istioGateway(), gateway([listener])]), ...Object.fromEntries(files) });
}

/** Each run asks about a host, or a draft, that no earlier run has. */
const QUESTIONS: Record<string, (server: Server, run: number) => Promise<boolean>> = {
  trace: async (server, run) =>
    (await server.rest('trace', { request: { url: `http://${hostOf(run)}/b` } })).outcome === 'FORWARD',
  plan: async (server, run) =>
    (await server.rest('plan', { manifests: JSON.stringify(routeOf(run, '/moved')) })).requests.length === 2,
};

const servers = await Promise.all(SIZES.map((size) => serve(['--dir', folderOf(size)])));
console.log(`${cpus().length} × ${cpus()[0]?.model}, load ${loadavg()[0]?.toFixed(1)}, Node ${process.version}`);
try {
  for (const [name, ask] of Object.entries(QUESTIONS)) {
    const times = servers.map((): number[] => []);
    for (let run = 0; run < WARM_UP + RUNS; run += 1) {
      for (const [index, server] of servers.entries()) {
        const start = performance.now();
        if (!(await ask(server, run))) throw new Error(`Run ${run} of ${name} got a wrong answer.`);
        if (run >= WARM_UP) times[index]?.push(performance.now() - start);
      }
    }
    const [small = 0, large = 0] = times.map((list) => list.sort((a, b) => a - b)[RUNS / 2]);
    console.log(
      `${name}: ${small.toFixed(1)} ms among ${SIZES[0]}, ${large.toFixed(1)} ms among ${SIZES[1]}, ratio ${(large / small).toFixed(2)}`,
    );
    if (large / small > MAX_RATIO) process.exitCode = 1;
  }
} finally {
  await Promise.all(servers.map((server) => server.stop()));
}
