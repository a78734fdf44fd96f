import { once } from 'node:events';
import { truncateSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { MAX_FILE_BYTES, toYaml } from '../common/yaml/read.ts';
import { MAX_BODY_BYTES, MAX_STREAMS_PER_USER } from '../server/api/limits.ts';
import { service } from './support/objects.ts';
import { type Server, serve, signalbox, tempFolder } from './support/signalbox.ts';
import { subscribe } from './support/subscription.ts';

/** Input that was not stopped at its limit would need far more than either. */
const MEMORY_CAP = { NODE_OPTIONS: '--max-old-space-size=256' };
const TIME_CAP = { timeout: 45_000 };

const times = (count: number, text: (index: number) => string, separator = ' ') =>
  Array.from({ length: count }, (_, index) => text(index)).join(separator);

describe('past a limit comes a clear refusal', TIME_CAP, () => {
  let server: Server;
  beforeAll(async () => {
    const services = times(500, (index) => JSON.stringify(service(`web-${index}`)), '\n---\n');
    server = await serve(['--dir', tempFolder({ 'services.yaml': services })], MEMORY_CAP);
  });
  afterAll(async () => {
    expect((await fetch(`${server.url}/healthz`)).ok).toBe(true);
    await server.stop();
  });

  it('a body, before it has been sent', async () => {
    const headers = { 'content-type': 'application/json', 'content-length': MAX_BODY_BYTES + 1 };
    const outgoing = request(`${server.url}/api/v1/check`, { method: 'POST', headers }).on('error', () => {});
    outgoing.write('{');
    const [answer] = await once(outgoing, 'response');
    expect(`${await once(answer, 'data')}`).toMatch(/"status":413.*at most 16 MB/);
    outgoing.destroy();
  });

  it('a file', () => {
    const file = join(tempFolder({ 'huge.yaml': 'apiVersion: v1\nkind: List\n' }), 'huge.yaml');
    truncateSync(file, MAX_FILE_BYTES + 1);
    const { status, stderr, stdout } = signalbox(['check', file], { env: MEMORY_CAP });
    expect([status, stderr + stdout]).toEqual([2, expect.stringMatching(/huge\.yaml.*128 M/)]);
  });

  it.each([
    [
      'aliases',
      `a0: &a0 [x]\n${times(40, (level) => `a${level + 1}: &a${level + 1} [*a${level}, *a${level}]`, '\n')}`,
      /alias/i,
    ],
    ['YAML nesting', `a: ${'['.repeat(100_000)}`, /nest|deep|depth/i],
    ['JSON nesting', `{"a": ${'['.repeat(100_000)}${']'.repeat(100_000)}}`, /nest|deep|depth/i],
  ])('%s', async (_, manifests, detail) => {
    expect(await server.rest('check', { manifests })).toMatchObject({
      status: 400,
      detail: expect.stringMatching(detail),
    });
  });

  const doubling = times(30, (level) => `fragment F${level} on State { ...F${level + 1} ...F${level + 1} }`);
  it.each([
    ['tokens', `{ ${'contexts '.repeat(500_000)} }`, /at most 10000 tokens/],
    ['depth', `{ __schema { types { ${'ofType { '.repeat(25)} name ${'} '.repeat(25)} } } }`, /20 fields deep/],
    ['depth, past the parser', '{ a '.repeat(4_999), /20 fields deep/],
    ['fields', `{ state { ...F0 } } ${doubling} fragment F30 on State { namespaces }`, /at most 3000 fields/],
    ['fields at the top', `{ ${times(21, (index) => `a${index}: state { namespaces }`)} }`, /20 fields at its top/],
    [
      'cost',
      `{ state { ${times(50, (index) => `a${index}: objects(kind: "Service", first: 500) { items { ...Wide } }`)} } }
       fragment Wide on KubeObject { ${times(50, (index) => `b${index}: isTrimmed`)} }`,
      /more than 300,000 fields/,
    ],
  ])("a query's %s", async (_, query, message) => {
    const { errors } = await server.graphql(query);
    expect(errors).toMatchObject([{ message: expect.stringMatching(message), extensions: { code: 'TOO_LARGE' } }]);
  });

  const routeMatching = (...patterns: string[]) =>
    JSON.stringify({
      apiVersion: 'networking.istio.io/v1',
      kind: 'VirtualService',
      metadata: { name: 'patterns' },
      spec: {
        hosts: ['web-0'],
        http: patterns.map((regex, index) => ({
          match: [{ uri: { regex } }],
          route: [{ destination: { host: `web-${index}` } }],
        })),
      },
    });

  it('a regular expression that is too long, or would backtrack for ever', async () => {
    const { findings } = await server.rest('check', { manifests: routeMatching('a'.repeat(5_000)) });
    expect(JSON.stringify(findings)).toContain('longer than the 1024 bytes that Istio takes');
    const request = { url: `http://web-0.default.svc.cluster.local/${'a'.repeat(5_000)}!`, gateway: 'mesh' };
    expect(await server.rest('trace', { manifests: routeMatching('/(a+)+'), request })).toMatchObject({
      outcome: 'NO_ROUTE',
    });
  });

  it('an analysis with more states than it may visit', async () => {
    const manifests = routeMatching('/[ab]*a[ab]{40}', '/[ab]*b[ab]{40}', '/[ab]{41}[ab]*');
    const { undecidedRequests } = await server.rest('plan', { manifests });
    expect(undecidedRequests).toMatchObject([{ host: expect.stringContaining('web-0') }]);
  });

  it('subscriptions, until one is closed', async () => {
    const streams = await Promise.all(Array.from({ length: MAX_STREAMS_PER_USER }, () => subscribe(server.url)));
    expect(new Set(streams.map(({ status }) => status))).toEqual(new Set([200]));
    expect((await subscribe(server.url)).status).toBe(429);
    for (const stream of streams) stream.close();
    await vi.waitFor(async () => expect((await subscribe(server.url)).status).toBe(200), TIME_CAP);
  });

  it("a query that tries the subscriptions' endpoint", async () => {
    const answer = await server.post('/graphql/stream', { query: '{ contexts }' }, { accept: 'text/event-stream' });
    expect(answer.status).toBe(400);
  });

  const pages = times(20, (index) => `a${index}: objects(kind: "Service", first: 500) { items { yaml manifest } }`);
  const manifests = times(8_000, (index) => toYaml(service(`draft-${index}`)), '---\n');
  it.each([
    ['query', '/graphql', { query: `{ state { ${pages} } }` }],
    ['draft', '/api/v1/check', { manifests }],
  ])('and a heavy %s lets others through while it runs', async (_, path, body) => {
    let isDone = false;
    const heavy = server.post(path, body).finally(() => {
      isDone = true;
    });
    let served = 0;
    for (; !isDone && served < 10; served += 1) await server.graphql('{ contexts }');
    expect(served).toBe(10);
    expect(await (await heavy).json()).not.toHaveProperty(path === '/graphql' ? 'errors' : 'detail');
  });
});

describe('under the limits in bytes, input works or is refused for want of heap', { timeout: 240_000 }, () => {
  const REFUSAL = /does not fit in Signalbox's heap of 256 MB/;
  const documentsOf = (bytes: number, objectFor: (index: number) => object) =>
    times(
      bytes / (JSON.stringify(objectFor(999_999)).length + 5),
      (index) => JSON.stringify(objectFor(index)),
      '\n---\n',
    );
  const services = (bytes: number, prefix: string) => documentsOf(bytes, (index) => service(`${prefix}-${index}`));
  const ingress = (name: string) => {
    const backend = { service: { name: 'absent', port: { number: 80 } } };
    const paths = [...'abcd'].map((letter) => ({ path: `/${letter}`, pathType: 'Prefix', backend }));
    const spec = { rules: [{ host: `${name}.test`, http: { paths } }] };
    return { apiVersion: 'networking.k8s.io/v1', kind: 'Ingress', metadata: { name }, spec };
  };
  const emptyMaps = (bytes: number) => `[${'{},'.repeat(bytes / 3)}{}]`;

  it('drafts, one after another and at once', async () => {
    const server = await serve(['--dir', tempFolder()], MEMORY_CAP);
    onTestFinished(async () => void (await server.stop()));
    const outcomeOf = async (manifests: string) => (await server.rest('check', { manifests })).detail ?? 'works';
    const expectEither = (outcome: string) => expect(outcome).toMatch(new RegExp(`^works$|${REFUSAL.source}`));
    for (const draft of [services(7e6, 'a'), services(13e6, 'b')]) expectEither(await outcomeOf(draft));
    for (const draft of [`a: ${emptyMaps(15e6)}`, '---\n'.repeat(3e6)]) expect(await outcomeOf(draft)).toMatch(REFUSAL);
    const headers = { 'content-type': 'application/json' };
    const dense = await fetch(`${server.url}/api/v1/check`, { method: 'POST', headers, body: emptyMaps(15e6) });
    expect((await dense.json()).detail).toMatch(REFUSAL);
    const comment = `# é€${'x'.repeat(15e6)}`;
    for (const outcome of await Promise.all(Array(10).fill(comment).map(outcomeOf))) expectEither(outcome);
    expect(await outcomeOf(services(3e5, 'c'))).toBe('works');
  });

  it('routes that are quick to read and costly to analyse, which leave nothing behind', async () => {
    const server = await serve(['--dir', tempFolder()], { NODE_OPTIONS: '--max-old-space-size=128' });
    onTestFinished(async () => void (await server.stop()));
    const check = (bytes: number) =>
      server.rest('check', { manifests: documentsOf(bytes, (index) => ingress(`web-${index}`)) });
    expect(await check(2e6)).toMatchObject({ status: 413, detail: expect.stringContaining('heap of 128 MB') });
    expect(await check(5e4)).toHaveProperty('findings');
  });

  it.each([
    ['documents', `${toYaml(service('web'))}---\n`, ''],
    ['a List', `- ${JSON.stringify(service('web'))}\n`, 'apiVersion: v1\nkind: List\nitems:\n'],
  ])('the largest file of %s', (_, item, head) => {
    const text = head + item.repeat((MAX_FILE_BYTES - head.length) / item.length);
    const file = join(tempFolder({ 'large.yaml': text }), 'large.yaml');
    const { status, stderr, stdout } = signalbox(['check', file], { env: MEMORY_CAP });
    expect([status, stderr + stdout]).toEqual([2, expect.stringMatching(REFUSAL)]);
  });
});

it('on SIGTERM, ends subscriptions and finishes the request under way', async () => {
  const server = await serve(['--dir', tempFolder()]);
  const stream = await subscribe(server.url);
  const headers = { 'content-type': 'application/json', expect: '100-continue' };
  const outgoing = request(`${server.url}/api/v1/check`, { method: 'POST', headers });
  await once(outgoing, 'continue');
  const stopped = server.stop();
  await vi.waitFor(() => expect(stream.isOpen).toBe(false), TIME_CAP);
  const [answer] = await once(outgoing.end('{}'), 'response');
  expect(answer.resume().statusCode).toBe(200);
  expect(await stopped).toBe(0);
});
