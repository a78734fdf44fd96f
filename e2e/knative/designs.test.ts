import { afterAll, beforeAll, expect, it } from 'vitest';
import { objectsOf } from '../../server/model/testing.ts';
import { type Server, serve, signalbox, tempFolder } from '../support/signalbox.ts';
import { HAND_WRITTEN } from './hand-written.ts';

const DESIGN = `apiVersion: signalbox.dev/v1alpha1
kind: RouteDesign
metadata: {name: shop}
spec:
  target: knative
  hosts: [shop.example.com]
  rules:
    - to: [{service: web}]
  tests:
    - {request: {url: "http://shop.example.com/"}, expect: {service: next}}
`;

const folder = tempFolder(HAND_WRITTEN);
let server: Server;

beforeAll(async () => {
  server = await serve(['--dir', folder]);
});
afterAll(() => server?.stop());

it('changing one weight of a commented file through its design is a one-line diff', async () => {
  const object = { apiVersion: 'networking.istio.io/v1', kind: 'VirtualService', namespace: 'default', name: 'web' };
  const query = 'query ($object: ObjectRefInput!) { state { design(object: $object) { source yaml kept { path } } } }';
  const { design } = (await server.graphql(query, { object })).data.state;
  expect(design).toMatchObject({ source: 'HAND_WRITTEN', kept: [{ path: 'spec.http[0].retries' }] });
  const { changes } = await server.rest('plan', { manifests: design.yaml.replace('weight: 10', 'weight: 30') });
  expect(changes.flatMap(({ diff }: { diff: string }) => diff.match(/^[-+] .*/gm))).toEqual([
    '-      weight: 10',
    '+      weight: 30',
  ]);
});

it('a failing test stops an apply', async () => {
  const plan = await server.rest('plan', { manifests: DESIGN });
  expect(plan.designTests).toMatchObject([{ passed: false }]);
  expect((await server.post('/api/v1/apply', { manifests: DESIGN, planId: plan.id })).status).toBe(422);
});

it('preview prints the chain, and for an invalid design the line and a near match', () => {
  const preview = (input: string) => signalbox(['preview', '--dir', folder, '-f', '-'], { input });
  expect(objectsOf(preview(DESIGN).stdout).map(({ kind }) => kind)).toEqual(['Ingress', 'VirtualService']);
  expect(preview(DESIGN.replace('- to:', '- too:'))).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(/:8\b.*Did you mean "to"\?/s),
  });
});

it('GraphQL, REST and the terminal give the same conversion', async () => {
  const object = { apiVersion: 'networking.k8s.io/v1', kind: 'Ingress', namespace: 'default', name: 'site' };
  const rest = await server.rest('routes/convert', {
    objects: [object],
    target: 'gateway-api',
    gateways: ['infra/public'],
  });
  const [{ objects, notCarriedOver }] = rest.conversions;
  expect([objects[0].kind, notCarriedOver[0].path]).toEqual(['HTTPRoute', expect.stringContaining('ssl-redirect')]);

  const query = `query ($object: ObjectRefInput!) { state {
    convert(object: $object, target: "gateway-api", gateways: ["infra/public"]) { objects { json } notCarriedOver { path value reason } }
  } }`;
  expect((await server.graphql(query, { object })).data.state.convert).toEqual({
    objects: [{ json: objects[0] }],
    notCarriedOver,
  });

  const { stdout, stderr } = signalbox([
    'convert',
    'ingress/site',
    '--dir',
    folder,
    '--to',
    'gateway-api',
    '--gateway',
    'infra/public',
  ]);
  expect([objectsOf(stdout), stderr]).toEqual([objects, expect.stringContaining('ssl-redirect')]);
});
