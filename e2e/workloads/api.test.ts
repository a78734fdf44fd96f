import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { EXAMPLE, type Server, serve, signalbox, tempFolder } from '../support/signalbox.ts';

let server: Server;
beforeAll(async () => {
  server = await serve(['--dir', tempFolder(EXAMPLE)]);
});
afterAll(() => server?.stop());

describe('the API', () => {
  it('walks from a route down to a node, and from a pod back up, in one query', async () => {
    const { data } = await server.graphql(`{ state {
      down: workloadVertex(id: "VirtualService.networking.istio.io/shop/api") {
        outgoing { items { to { id pods(first: 1) { items { node { id } } } } } }
      }
      up: workloadVertex(id: "Pod/shop/cart-5f7b8c9d44-2bv6r") {
        incoming { items { reason from { incoming(first: 1) { items { type } } } } }
      }
    } }`);
    expect(data.state.down.outgoing.items).toContainEqual({
      to: { id: 'Service/shop/cart', pods: { items: [{ node: { id: 'Node//node-a2' } }] } },
    });
    expect(data.state.up.incoming.items.map(({ reason, from }) => [reason, from.incoming.items[0].type])).toEqual([
      ['Its controller, in metadata.ownerReferences, is ReplicaSet cart-5f7b8c9d44.', 'OWNS'],
      ['The pod has the labels app=cart.', 'ROUTES_TO'],
    ]);
  });

  it('gives the position and cause of a malformed selector', async () => {
    expect(await server.rest('workloads/select', { selector: 'app in web' })).toMatchObject({
      status: 400,
      start: 7,
      detail: expect.stringContaining('column 8. Expected "("'),
    });
  });

  it('previews an ApplicationConfiguration in a draft', async () => {
    const manifests = `
      apiVersion: core.oam.dev/v1alpha2
      kind: ApplicationConfiguration
      metadata: {name: returns, namespace: shop}
      spec:
        components:
          - componentName: packer
            parameterValues: [{name: image, value: "packer:2"}]
            traits: [{trait: {apiVersion: core.oam.dev/v1alpha2, kind: ManualScalerTrait}}]`;
    expect((await server.rest('workloads/preview', { manifests })).components).toMatchObject([
      {
        objects: [
          { metadata: { labels: { 'app.oam.dev/name': 'returns' } } },
          { spec: { workloadRef: { name: 'packer' } } },
        ],
      },
    ]);
  });

  it('plans the pods that a Service loses, and the hosts that go dark', async () => {
    const deletions = [{ apiVersion: 'apps/v1', kind: 'Deployment', namespace: 'shop', name: 'cart' }];
    const { pods, darkHosts } = await server.rest('plan', { deletions });
    expect(pods).toMatchObject([{ service: { name: 'cart' }, podsBefore: 3, podsAfter: 0, leftEmpty: true }]);
    expect(darkHosts).toMatchObject([
      { cause: 'SERVICE_EMPTY', partlyHosts: expect.arrayContaining(['api.example.com']) },
    ]);
    const { firstBreak } = await server.rest('journey', {
      deletions,
      request: { url: 'http://api.example.com/v1/cart' },
    });
    expect(firstBreak.reason).toBe('The Service shop/cart has no pods: none has app=cart.');
  });
});

describe('signalbox workloads', () => {
  const run = (...args: string[]) => signalbox(['workloads', ...args, '--dir', EXAMPLE]);

  it('prints the JSON of the REST route', async () => {
    expect(JSON.parse(run('-o', 'json').stdout)).toEqual(await server.rest('workloads'));
  });

  it('explains an empty Service', () => {
    expect(run('show', 'svc/shop/web-metrics').stdout).toContain(
      '2 pods have app=web but tier=frontend, not tier=front.',
    );
  });

  it('prints a Service and a route that plan takes', () => {
    const input = run('wire', 'component/shop/packer', 'route').stdout;
    const { changes } = JSON.parse(signalbox(['plan', '-f', '-', '--dir', EXAMPLE, '-o', 'json'], { input }).stdout);
    expect(changes.map(({ object }) => object.kind)).toEqual(['Service', 'VirtualService']);
  });

  it('says where an object of that name is', () => {
    expect(run('show', 'deploy/cart')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('There is one in shop'),
    });
  });
});
