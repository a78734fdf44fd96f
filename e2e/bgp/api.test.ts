import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { refOf } from '../../common/object.ts';
import { frrObject, node, PEER, peering, secret } from '../../server/features/bgp/testing.ts';
import { CONTROL_PLANE, type ControlPlane, startControlPlane } from '../support/control-plane.ts';
import { lacks } from '../support/programs.ts';
import { EXAMPLE, type Server, serve, signalbox, tempFolder } from '../support/signalbox.ts';

describe('on the example', () => {
  const folder = tempFolder(EXAMPLE);
  const cli = (...args: string[]) => signalbox(['bgp', ...args, '--dir', folder]);
  let server: Server;
  beforeAll(async () => {
    server = await serve(['--dir', folder]);
  });
  afterAll(() => server.stop());

  it('REST, GraphQL and the CLI give the same frr.conf, without its password', async () => {
    const { nodes } = await server.rest('bgp/nodes');
    const { data } = await server.graphql('{ state { bgp { nodes { items { name config } } } } }');
    expect(nodes).toMatchObject(data.state.bgp.nodes.items);
    expect(nodes[0].config).toContain('neighbor 10.0.0.5 password <hidden by signalbox>');
    expect(cli('config', 'node-a1')).toMatchObject({ status: 0, stdout: nodes[0].config });
    expect(nodes[3]).toMatchObject({
      name: 'node-b2',
      config: null,
      conflicts: [{ sides: [{ isDefault: true }, { value: '9s' }] }, {}, {}, {}],
    });
  });

  it('pages through the nodes of a group, and refuses too large a page', async () => {
    const ask = (page: string) =>
      server.graphql(`{ state { bgp { groups { items { nodeNames nodeNamePage(${page}) { items nextCursor } } } } } }`);
    const largest = async (page: string) =>
      (await ask(page)).data.state.bgp.groups.items.find(({ nodeNames }) => nodeNames.length > 1);
    const { nodeNames, nodeNamePage: first } = await largest('first: 1');
    const { nodeNamePage: rest } = await largest(`after: "${first.nextCursor}"`);
    expect([...first.items, ...rest.items]).toEqual(nodeNames);
    expect((await ask('first: 501')).errors[0].message).toContain('"first" must be between 0 and 500');
  });

  it.each([
    ['groups', [], {}, 1],
    ['conflicts', [], {}, 1],
    ['config', ['node-b1'], { node: 'node-b1' }, 0],
    ['status', ['node-a2'], { node: 'node-a2' }, 0],
    ['diff', ['node-a1', 'node-b1'], { node: 'node-a1', other: 'node-b1' }, 0],
    ['explain', ['node-a1', '10.0.0.5', '10.96.0.1'], { node: 'node-a1', peer: '10.0.0.5', prefix: '10.96.0.1' }, 0],
  ])('"bgp %s" prints what REST answers', async (name, args, body, status) => {
    const printed = cli(name, ...args, '-o', 'json');
    expect([printed.status, JSON.parse(printed.stdout)]).toEqual([status, await server.rest(`bgp/${name}`, body)]);
    expect(printed.stdout).not.toContain('example-only');
  });

  it('a plan has the nodes that change, and what they lose', async () => {
    const deletions = [
      { apiVersion: 'metallb.io/v1beta2', kind: 'BGPPeer', namespace: 'metallb-system', name: 'tor-a' },
    ];
    const { nodes, nodeGroups } = await server.rest('plan', { deletions });
    expect(nodes).toEqual(
      ['node-a1', 'node-a2'].map((name) => ({ name, diff: expect.stringContaining('-    network 203.0.113.10/32') })),
    );
    expect(nodeGroups[0].lost).toContainEqual({
      kind: 'ADVERTISED',
      peer: '10.0.1.1',
      vrf: '',
      prefix: '203.0.113.10/32',
    });
  });

  it("bad input is the caller's fault", async () => {
    expect((await server.post('/api/v1/bgp/nodes', { alwaysBlock: ['10.96'] })).status).toBe(400);
    expect((await server.post('/api/v1/bgp/config', { node: 'node-c1' })).status).toBe(404);
  });
});

describe.skipIf(lacks('BGP on a cluster', ...CONTROL_PLANE))('on a cluster', () => {
  let plane: ControlPlane;
  let server: Server;
  beforeAll(async () => {
    plane = await startControlPlane({ crds: ['frr-k8s'] });
    const session = frrObject('BGPSessionState', { name: 'n1-abcde', namespace: 'frr' }, { spec: {} });
    await plane.apply([
      { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'frr' } },
      node('n1'),
      secret('tor', 'hunter2'),
      secret('opaque', 'hunter2', 'Opaque'),
      peering('inline', { password: 'hunter2' }),
      peering('referring', { passwordSecret: { name: 'tor' } }),
      session,
    ]);
    await plane.setStatus(refOf(session), { node: 'n1', peer: PEER, bgpStatus: 'Established' });
    server = await serve(['--kubeconfig', plane.kubeconfig]);
  });
  afterAll(async () => {
    await server?.stop();
    await plane?.stop();
  });

  const nodeWith = async (...draft: object[]) =>
    (await server.rest('bgp/nodes', { manifests: draft.map((object) => JSON.stringify(object)).join('\n---\n') }))
      .nodes[0];

  it('compares a Secret with an inline password, and shows the session', async () => {
    await expect.poll(nodeWith, { timeout: 30_000 }).toMatchObject({ state: 'VALID', caveats: [] });
    expect((await nodeWith(peering('inline', { password: 'other' }))).conflicts).toMatchObject([
      { code: 'bgp/neighbor-password-conflict' },
    ]);
    expect((await nodeWith(peering('referring', { passwordSecret: { name: 'opaque' } }))).conflicts).toMatchObject([
      { code: 'bgp/secret-invalid' },
    ]);
    expect((await server.rest('bgp/status')).nodes[0].peers).toMatchObject([
      { peer: PEER, sessions: [{ bgpStatus: 'Established' }] },
    ]);
  });

  it('applies an edit of a masked object, and keeps the password', async () => {
    const ref = refOf(peering('inline'));
    const { data } = await server.graphql(
      'query ($ref: ObjectRefInput!) { state { object(ref: $ref) { manifest } } }',
      { ref },
    );
    const manifests = data.state.object.manifest.replace(
      'neighbors:\n',
      'neighbors:\n          - {interface: eth0, asn: 1}\n',
    );
    const plan = await server.rest('plan', { manifests });
    expect(plan.nodes).toMatchObject([
      { name: 'n1', diff: expect.stringContaining('+  neighbor eth0 interface remote-as 1') },
    ]);
    const applied = await server.rest('apply', { manifests, planId: plan.id, forceConflicts: true });
    expect(JSON.stringify([data, plan, applied])).not.toContain('hunter2');
    expect(await plane.get(ref)).toMatchObject({
      spec: { bgp: { routers: [{ neighbors: [{ interface: 'eth0' }, { password: 'hunter2' }] }] } },
    });
  });
});
