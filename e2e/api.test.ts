import { readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { Validator } from '@seriousme/openapi-schema-validator';
import { createClient } from 'graphql-sse';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { EXAMPLE, type Server, serve, tempFolder } from './support/signalbox.ts';

const design = (name: string, service = 'web') => `
apiVersion: signalbox.dev/v1alpha1
kind: RouteDesign
metadata: {name: ${name}, namespace: shop}
spec:
  target: knative
  hosts: [${name}.example.org]
  rules:
    - to: [{service: ${service}, port: 80}]
`;

let folder: string;
let server: Server;

beforeAll(async () => {
  folder = tempFolder(EXAMPLE);
  server = await serve(['--dir', folder]);
});
afterAll(() => server.stop());

describe('REST', () => {
  test('previews, plans and applies a design, after which it changes nothing', async () => {
    const manifests = design('rest');
    const { objects } = await server.rest('routes/preview', { manifests });
    expect(objects.map(({ kind, metadata }) => `${kind} ${metadata.name}`)).toEqual([
      'Ingress rest',
      'VirtualService rest-ingress',
    ]);

    const plan = await server.rest('plan', { manifests });
    expect(plan.changes).toMatchObject([{ action: 'CREATE', diff: expect.stringContaining('+kind: Ingress') }]);
    expect(await server.rest('apply', { manifests, planId: plan.id })).toMatchObject({ changeId: expect.any(String) });
    expect(readFileSync(join(folder, plan.changes[0].file), 'utf8')).toContain('rest.example.org');
    expect((await server.rest('plan', { manifests })).changes).toMatchObject([{ action: 'NONE', diff: '' }]);
  });

  test("a stale plan gets 409, and the other person's edit stands", async () => {
    const file = join(folder, 'shop/cart.yaml');
    const original = readFileSync(file, 'utf8');
    const manifests = original.replace('replicas: 2', 'replicas: 3');
    const plan = await server.rest('plan', { manifests });
    writeFileSync(file, original.replace('replicas: 2', 'replicas: 7'));

    expect(await server.rest('apply', { manifests, planId: plan.id })).toMatchObject({
      status: 409,
      code: 'STALE_PLAN',
    });
    expect(readFileSync(file, 'utf8')).toContain('replicas: 7');
  });

  test('a new ERROR gets 422 unless forced', async () => {
    const manifests = design('typo', 'wbe');
    const { id: planId } = await server.rest('plan', { manifests });

    expect(await server.rest('apply', { manifests, planId })).toMatchObject({ status: 422, code: 'INTRODUCES_ERRORS' });
    expect((await server.rest('apply', { manifests, planId, force: true })).changes).toHaveLength(1);
  });

  test('an invalid design is told with its line and a near match, and not even force writes it', async () => {
    const manifests = design('invalid').replace('hosts:', 'hots:');
    const plan = await server.rest('plan', { manifests });

    expect(plan.findings.introduced).toContainEqual(
      expect.objectContaining({
        code: 'design/invalid',
        message: expect.stringContaining('"hosts"'),
        location: { file: 'manifests', line: 7, column: 3 },
      }),
    );
    expect(await server.rest('apply', { manifests, planId: plan.id, force: true })).toMatchObject({ status: 422 });
  });

  test.each([
    [{ manifests: 'a: b\n c: d' }, 400, /^manifests:2:/],
    [{ manifests: 5 }, 400, /^manifests: /],
    [{ manifest: '' }, 400, /Did you mean "manifests"/],
    [{ context: 'prod' }, 404, /no context "prod"/],
  ])('%j is refused as a problem', async (body, status, detail) => {
    const response = await server.post('/api/v1/check', body);

    expect(response.headers.get('content-type')).toContain('application/problem+json');
    expect(await response.json()).toMatchObject({ status, detail: expect.stringMatching(detail) });
  });

  test('the OpenAPI document is valid, and each of its routes answers', async () => {
    const document = await (await fetch(`${server.url}/api/v1/openapi.json`)).json();
    expect(await new Validator().validate(document)).toEqual({ valid: true });

    for (const [path, operations] of Object.entries<object>(document.paths)) {
      const response = 'post' in operations ? await server.post(path, {}) : await fetch(server.url + path);
      expect([path, response.status]).toEqual([path, expect.toBeOneOf([200, 400])]);
    }
  });
});

describe('GraphQL', () => {
  test('plans and applies, and errors carry stable codes', async () => {
    const view = { manifests: design('graph') };
    const apply =
      'mutation($view: ViewInput!, $id: String!) { apply(view: $view, planId: $id) { changes { action } } }';
    const { data } = await server.graphql('query($view: ViewInput!) { plan(view: $view) { id } }', { view });

    expect((await server.graphql(apply, { view, id: 'other' })).errors[0].extensions).toEqual({ code: 'STALE_PLAN' });
    expect((await server.graphql(apply, { view, id: data.plan.id })).data.apply.changes).toEqual([
      { action: 'CREATE' },
    ]);
  });

  test('pages of a list add up to the list', async () => {
    const query =
      'query($first: Int!, $after: String) { state { objects(kind: "Service", first: $first, after: $after) { nextCursor items { ref { name } } } } }';
    const page = async (first: number, after?: string) =>
      (await server.graphql(query, { first, after })).data.state.objects;
    const first = await page(2);
    const rest = await page(500, first.nextCursor);

    expect([...first.items, ...rest.items]).toEqual((await page(500)).items);
    expect([first.items.length, rest.nextCursor]).toEqual([2, null]);
  });

  test('the subscription announces an edit to the folder', async () => {
    const client = createClient({ url: `${server.url}/graphql/stream`, retryAttempts: 0 });
    const query = '{ state { object(ref: {apiVersion: "v1", kind: "Namespace", name: "late"}) { ref { name } } } }';
    const events = client.iterate({ query: 'subscription { changes { phase } }' });
    expect((await events.next()).value).toEqual({ data: { changes: { phase: 'LIVE' } } });

    writeFileSync(join(folder, 'late.yaml'), 'apiVersion: v1\nkind: Namespace\nmetadata: {name: late}\n');
    let seen = null;
    for await (const _ of events) {
      seen = (await server.graphql(query)).data.state.object;
      if (seen) break;
    }
    expect(seen).toEqual({ ref: { name: 'late' } });
  });
});

describe('with no login', () => {
  const statusWith = (path: string, headers: object) =>
    new Promise((resolve, reject) => {
      const options = { method: 'POST', headers: { 'content-type': 'application/json', ...headers } };
      request(server.url + path, options, (response) => resolve(response.resume().statusCode))
        .on('error', reject)
        .end('{"query": "{ contexts }"}');
    });

  test.each(['/graphql', '/graphql/stream', '/api/v1/apply'])(
    '%s checks Host, Origin and the media type',
    async (path) => {
      expect(await statusWith(path, { host: 'rebound.example.org' })).toBe(403);
      expect(await statusWith(path, { origin: 'http://other.example.org' })).toBe(403);
      expect(await statusWith(path, { origin: 'null' })).toBe(403);
      expect(await statusWith(path, { 'content-type': 'text/plain' })).toBe(415);
    },
  );
});

test('there is an icon where a browser looks when a page names none, as between two pages', async () => {
  const response = await fetch(`${server.url}/favicon.ico`);
  expect([response.status, response.headers.get('content-type')]).toEqual([200, expect.stringMatching(/^image\//)]);
});
