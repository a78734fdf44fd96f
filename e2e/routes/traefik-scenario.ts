// Runs inside a network namespace of its own: see traefik.test.ts. Prints one JSON list of comparisons.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer, request as httpRequest, type IncomingMessage } from 'node:http';
import { connect, createServer as createHttp2Server } from 'node:http2';
import { text } from 'node:stream/consumers';
import type { TraceRequest } from '../../server/features/routes/request.ts';
import { MIGRATED_REDIRECT, MIGRATED_REQUESTS, NGINX_INGRESSES } from '../migrate/traefik-inputs.ts';
import { type ControlPlane, startControlPlane } from '../support/control-plane.ts';
import { smallCrd } from '../support/crds.ts';
import { startDaemon } from '../support/processes.ts';
import { program } from '../support/programs.ts';
import { type Server, serve } from '../support/signalbox.ts';
import {
  BACKEND_PORT,
  DESIGNS,
  GROUNDWORK,
  GRPC_PORT,
  REQUESTS,
  SERVICES,
  SPLIT_REQUEST,
  WEB_PORT,
} from './traefik-inputs.ts';
import { ASTRAY_REQUEST, GRPC_CALLS, ROUTE_REQUESTS, ROUTES } from './traefik-routes.ts';

/** How a request ended, in terms that a trace and a real answer share. */
export interface Seen {
  service?: string;
  host?: string;
  path?: string;
  /** The values of `TELLING_HEADERS`. */
  headers?: unknown[];
  status: number;
  location?: string;
}

export interface Results {
  comparisons: { request: TraceRequest; traced: Seen; real: Seen }[];
  /** `traced` is where ingress-nginx sends each request, and `real` where Traefik does with the migrated routes. */
  migration: Results['comparisons'];
  verdicts: string[];
  split: { traced: Record<string, number>; real: Record<string, number> };
}

const TELLING_HEADERS = ['x-via', 'x-forwarded-scheme', 'x-forwarded-prefix', 'x-replaced-path'];
/** Traefik reads none of its kinds until it can watch them all. */
const TRAEFIK_KINDS = [
  ...['IngressRoute', 'IngressRouteTCP', 'IngressRouteUDP', 'Middleware', 'MiddlewareTCP', 'TraefikService'],
  ...['TLSOption', 'TLSStore', 'ServersTransport', 'ServersTransportTCP'],
];
const FLAGS = [
  '--global.checkNewVersion=false',
  '--global.sendAnonymousUsage=false',
  `--entryPoints.web.address=127.0.0.1:${WEB_PORT}`,
  '--entryPoints.local.address=127.0.0.1:81',
  '--providers.providersThrottleDuration=50ms',
  '--providers.kubernetesGateway=true',
  '--providers.kubernetesIngress=true',
  '--providers.kubernetesIngress.strictPrefixMatching=true',
  '--providers.kubernetesCRD=true',
  '--experimental.knative=true',
  '--providers.knative=true',
  '--providers.knative.publicEntrypoints=web',
  '--providers.knative.privateEntrypoints=local',
];
const SPLIT_SAMPLES = 100;
const serviceAt = new Map<string, string>();

/** EndpointSlices refuse loopback addresses, and Traefik's Knative provider dials cluster IPs. */
function makeAddressesLocal(): void {
  const ip = (...args: string[]) => execFileSync(program('ip'), args);
  ip('link', 'set', 'lo', 'up');
  for (const address of ['192.0.2.1/24', '10.96.0.1/16']) ip('address', 'add', address, 'dev', 'lo');
}

async function addServices(plane: ControlPlane): Promise<void> {
  for (const [index, name] of SERVICES.entries()) {
    const [address, clusterIP] = [`192.0.2.${index + 10}`, `10.96.1.${index + 10}`];
    serviceAt.set(address, name).set(clusterIP, name);
    const ports = [
      { name: 'http', port: BACKEND_PORT },
      { name: 'grpc', port: GRPC_PORT },
    ];
    const metadata = { name, namespace: 'default', labels: { 'kubernetes.io/service-name': name } };
    const endpoints = [{ addresses: [address], conditions: { ready: true } }];
    await plane.apply([
      { apiVersion: 'v1', kind: 'Service', metadata, spec: { clusterIP, ports } },
      { apiVersion: 'discovery.k8s.io/v1', kind: 'EndpointSlice', metadata, addressType: 'IPv4', ports, endpoints },
    ]);
  }
}

/** No controller runs it. It tells Signalbox how the real one is started. */
function deploymentOfTraefik() {
  const [labels, containers] = [{ app: 'traefik' }, [{ name: 'traefik', image: 'traefik:v3', args: FLAGS }]];
  const spec = { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: { containers } } };
  return { apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name: 'traefik', namespace: 'kube-system' }, spec };
}

async function applyDesigns(signalbox: Server): Promise<void> {
  const plan = await signalbox.rest('plan', { manifests: DESIGNS });
  const applied = await signalbox.rest('apply', { manifests: DESIGNS, planId: plan.id });
  if (!applied.changeId) throw new Error(`The designs were not applied: ${JSON.stringify([applied, plan.findings])}`);
}

async function send({ url, method, headers }: TraceRequest): Promise<Seen> {
  const [, host, path] = /^http:\/\/([^/]+)(.*)/.exec(url) ?? [];
  const options = { host: '127.0.0.1', port: WEB_PORT, path, method, headers: { ...headers, host } };
  const [response] = (await once(httpRequest(options).end(), 'response')) as [IncomingMessage];
  const body = await text(response);
  const { statusCode: status = 0, headers: answered } = response;
  return status === 200 ? { status, ...JSON.parse(body) } : { status, location: answered.location };
}

/** Over HTTP/2, as a gRPC client sends it. */
async function call({ url, method, headers }: TraceRequest): Promise<Seen> {
  const { host, pathname } = new URL(url);
  const session = connect(`http://127.0.0.1:${WEB_PORT}`);
  const stream = session.request({ ...headers, ':method': method, ':authority': host, ':path': pathname }).end();
  const [{ ':status': status }] = await once(stream, 'response');
  const body = await text(stream);
  session.close();
  return status === 200 ? { status, ...JSON.parse(body) } : { status };
}

function echo(
  { socket, url = '', headers }: Pick<IncomingMessage, 'socket' | 'url' | 'headers'>,
  response: { end(body: string): unknown },
): void {
  const service = serviceAt.get(socket.localAddress ?? '');
  const told = TELLING_HEADERS.map((name) => headers[name]);
  response.end(
    JSON.stringify({ service, host: headers.host ?? headers[':authority'], path: url.split('?')[0], headers: told }),
  );
}

async function traced(signalbox: Server, request: TraceRequest): Promise<Seen> {
  const { outcome, backends, forwarded, status, location } = await signalbox.rest('trace', { request });
  if (outcome !== 'FORWARD') return { status: outcome === 'NO_ROUTE' ? 404 : status, location };
  const { host, path, headers } = forwarded;
  return {
    status: 200,
    service: backends[0].service,
    host,
    path,
    headers: TELLING_HEADERS.map((name) => headers[name]),
  };
}

async function applyMigration(signalbox: Server, plane: ControlPlane): Promise<string[]> {
  const { objects, hosts } = await signalbox.rest('migrate', { gatewayClass: 'traefik', gateway: 'default/edge' });
  await plane.apply(objects);
  return hosts.map(({ verdict }: { verdict: string }) => verdict);
}

async function compare(signalbox: Server, verdicts: string[]): Promise<Results> {
  const results: Results = { comparisons: [], migration: [], verdicts, split: { traced: {}, real: {} } };
  for (const request of MIGRATED_REQUESTS) {
    const onNginx = await traced(signalbox, { ...request, gateway: 'ingress:nginx' });
    results.migration.push({ request, traced: onNginx, real: await send(request) });
  }
  for (const request of [...REQUESTS, ...ROUTE_REQUESTS, ASTRAY_REQUEST, MIGRATED_REDIRECT, ...GRPC_CALLS]) {
    const real = await (GRPC_CALLS.includes(request) ? call : send)(request);
    results.comparisons.push({ request, traced: await traced(signalbox, request), real });
  }
  for (const { service, percent } of (await signalbox.rest('trace', { request: SPLIT_REQUEST })).backends) {
    results.split.traced[service] = percent;
  }
  for (let sample = 0; sample < SPLIT_SAMPLES; sample += 1) {
    const { service = 'none' } = await send(SPLIT_REQUEST);
    results.split.real[service] = (results.split.real[service] ?? 0) + 100 / SPLIT_SAMPLES;
  }
  return results;
}

makeAddressesLocal();
createServer(echo).listen(BACKEND_PORT, '0.0.0.0').unref();
createHttp2Server(echo).listen(GRPC_PORT, '0.0.0.0').unref();

const plane = await startControlPlane({ crds: ['gateway-api', 'knative-serving'] });
const stops: (() => Promise<unknown>)[] = [() => plane.stop()];
try {
  await addServices(plane);
  await plane.installCrds(TRAEFIK_KINDS.map((kind) => smallCrd('traefik.io', kind, ['v1alpha1'])));
  await plane.apply(GROUNDWORK);
  await plane.apply([deploymentOfTraefik(), ...ROUTES]);
  await plane.apply(NGINX_INGRESSES);
  const signalbox = await serve(['--kubeconfig', plane.kubeconfig]);
  stops.unshift(signalbox.stop);
  await applyDesigns(signalbox);
  const verdicts = await applyMigration(signalbox, plane);

  const traefik = startDaemon(program('traefik'), FLAGS, { KUBECONFIG: plane.kubeconfig, HOME: plane.folder });
  stops.unshift(() => traefik.stop());
  // Each provider loads by itself, and every host has a rule for /cart.
  const probes = [...new Set([...REQUESTS, ...ROUTE_REQUESTS].map(({ url }) => new URL('/cart', url).href))].map(
    (url) => ({ url }),
  );
  for (const probe of probes) {
    await traefik.until(async () => (await send(probe)).service && (await traced(signalbox, probe)).service);
  }
  await traefik.until(async () => (await call(GRPC_CALLS[0] as TraceRequest)).service);
  await traefik.until(async () => (await traced(signalbox, MIGRATED_REDIRECT)).location);
  console.log(JSON.stringify(await compare(signalbox, verdicts)));
} finally {
  for (const stop of stops) await stop();
}
