import { afterAll, beforeAll, expect, test } from 'vitest';
import { EXAMPLE, type Server, serve, signalbox } from '../support/signalbox.ts';

let server: Server;
beforeAll(async () => {
  server = await serve(['--dir', EXAMPLE]);
});
afterAll(() => server?.stop());

const pod = { kind: 'Deployment', namespace: 'shop', name: 'stock-sync' };

test('the command line and REST give the same file, under the limits that are asked for', async () => {
  const answer = await server.rest('dns/pod', { pod, limits: 'LEGACY' });
  expect(answer.searches).toHaveLength(6);
  const args = ['dns', 'deploy/stock-sync', '-n', 'shop', '--dir', EXAMPLE, '--dns-limits', 'LEGACY', '-o', 'json'];
  expect(JSON.parse(signalbox(args).stdout)).toEqual(answer);
});

test('a lookup and the audit', async () => {
  expect((await server.rest('dns/lookup', { pod, name: 'cart' })).lookups).toMatchObject([
    { libc: 'GLIBC', outcome: 'ANSWERED', wasted: 0 },
    { libc: 'MUSL', outcome: 'NOT_FOUND' },
  ]);
  expect(await server.rest('dns/audit')).toMatchObject({ dependents: [{ object: pod }], nodes: [] });
});

test('a pod that is not there, or a name that is none, is the caller’s mistake', async () => {
  expect((await server.post('/api/v1/dns/pod', { pod: { name: 'gone' } })).status).toBe(404);
  expect((await server.post('/api/v1/dns/lookup', { pod, name: 'http://cart/' })).status).toBe(400);
});
