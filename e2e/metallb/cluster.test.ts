import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { refOf } from '../../common/object.ts';
import { node, secret } from '../../server/features/bgp/testing.ts';
import { ADDRESS, advertisement, balancer, endpoints, peer, pool } from '../../server/features/metallb/testing.ts';
import { CONTROL_PLANE, type ControlPlane, startControlPlane } from '../support/control-plane.ts';
import { lacks } from '../support/programs.ts';
import { type Server, serve, signalbox } from '../support/signalbox.ts';

describe.skipIf(lacks('MetalLB on a cluster', ...CONTROL_PLANE))('on a cluster', () => {
  const tor = peer('tor', { passwordSecret: { name: 'key' } });
  let plane: ControlPlane;
  let server: Server;

  beforeAll(async () => {
    plane = await startControlPlane({ crds: ['frr-k8s', 'metallb'] });
    await plane.apply([
      ...['frr', 'shop'].map((name) => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } })),
      node('n1'),
      secret('key', 'hunter2'),
      ...[tor, pool(), advertisement(), balancer('web')],
      { ...endpoints('web'), addressType: 'IPv4', endpoints: [{ addresses: ['10.244.0.5'], nodeName: 'n1' }] },
    ]);
    await plane.setStatus(refOf(balancer('web')), { loadBalancer: { ingress: [{ ip: ADDRESS }] } });
    server = await serve(['--kubeconfig', plane.kubeconfig]);
  });
  afterAll(async () => {
    await server?.stop();
    await plane?.stop();
  });

  it("reads MetalLB's objects and the peer's Secret, and the CLI prints what REST answers", async () => {
    await expect
      .poll(async () => (await server.rest('bgp/nodes')).nodes, { timeout: 30_000 })
      .toMatchObject([
        { config: expect.stringContaining(`network ${ADDRESS}/32`), caveats: [expect.stringContaining('speaker')] },
      ]);
    const rest = await server.rest('metallb/services', { service: 'shop/web' });
    expect(rest.services).toMatchObject([{ answer: 'YES', source: 'ASSIGNED', groups: [{ nodes: ['n1'] }] }]);
    const printed = signalbox(['metallb', 'explain', 'shop/web', '--kubeconfig', plane.kubeconfig, '-o', 'json']);
    expect(JSON.parse(printed.stdout)).toEqual(rest);
  });

  it('plans a change of password, which no answer shows', async () => {
    const manifests = JSON.stringify(peer('tor', { password: 'swordfish' }));
    const [plan, preview] = [
      await server.rest('plan', { manifests }),
      await server.rest('routes/preview', { manifests }),
    ];
    expect(plan.nodeGroups).toMatchObject([{ restarted: [{ settings: ['password'] }] }]);
    expect(preview.objects).toMatchObject([{ metadata: { name: 'metallb-n1' } }]);
    expect(JSON.stringify([plan, preview])).not.toMatch(/hunter2|swordfish/);
  });

  it('calls the loss of the only peer an outage, and leaves nothing undecided', async () => {
    const { verdict } = await server.rest('plan', { deletions: [refOf(tor)] });
    expect(verdict.reasons).toMatchObject([{ concern: 'OUTAGE', subject: ADDRESS }, { concern: 'WARNING' }]);
  });
});
