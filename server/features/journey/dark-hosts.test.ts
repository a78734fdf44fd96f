import { describe, expect, it } from 'vitest';
import { type KubeObject, refOf } from '../../../common/object.ts';
import { stateOf } from '../../changes/state.ts';
import { Snapshot } from '../../model/snapshot/snapshot.ts';
import { deployment, object, revision, service, set } from '../workloads/testing.ts';
import { darkHostsOf, describeDarkHosts } from './dark-hosts.ts';
import { advertising, balancer, routeTo, SHOP, to, web } from './testing.ts';

const cart = deployment('cart');
const base = Snapshot.of([
  ...SHOP,
  cart,
  ...revision(cart, 'a', 1),
  service('cart', { app: 'cart' }),
  service('empty', { app: 'nothing' }),
  routeTo('api', [to('cart')], [to('web')]),
  routeTo('idle', [to('cart', 100), to('web', 0)]),
]);

function told(objects: KubeObject[], deleted: KubeObject[] = []) {
  const after = stateOf(base, { objects, deletions: deleted.map(refOf) }).snapshot;
  return darkHostsOf({ before: stateOf(base).snapshot, after }).map(describeDarkHosts);
}

const ALL_DARK = 'api.example.com, idle.example.com and shop.example.com go dark.';

describe('darkHostsOf', () => {
  it('names the hosts behind an address whose last advertisement goes', () => {
    const expected = [`No node will advertise 203.0.113.10 any more. ${ALL_DARK}`];
    expect(told([advertising()])).toEqual(expected);
    expect(told([], [advertising()])).toEqual(expected);
  });

  it('does not count a TCP listener among the ways into a host that is served elsewhere', () => {
    const api = 'gateway.networking.k8s.io/v1';
    const stored = base.edit([
      object(api, 'Gateway', 'tcp', {
        spec: { gatewayClassName: 'any', listeners: [{ name: 'db', port: 5432, protocol: 'TCP' }] },
      }),
      object(api, 'TCPRoute', 'db', {
        spec: { parentRefs: [{ name: 'tcp' }], rules: [{ backendRefs: [{ name: 'cart', port: 80 }] }] },
      }),
    ]);
    const after = stateOf(stored, { objects: [service('cart', { app: 'nothing' })], deletions: [] }).snapshot;
    expect(darkHostsOf({ before: stateOf(stored).snapshot, after })).toMatchObject([
      { hosts: ['*', 'idle.example.com'], partlyHosts: ['api.example.com'] },
    ]);
  });

  it('is silent while a wider prefix or another node still advertises it', () => {
    expect(told([advertising('203.0.113.0/24')])).toEqual([]);
    expect(told([], SHOP.slice(0, 1))).toEqual([]);
  });

  it('is not sure where frr-k8s would refuse the new configuration', () => {
    expect(told([advertising('not a prefix')])).toEqual([expect.stringContaining('may go dark')]);
  });

  it('names the hosts behind a gateway that loses its Service or its pods', () => {
    expect(told([], [balancer])).toEqual([
      `Service shop/proxy, in front of the gateway, is no longer a way in. ${ALL_DARK}`,
    ]);
    expect(told([], [deployment('proxy')])).toEqual([
      `Service shop/proxy, in front of the gateway, is left with no pods. ${ALL_DARK}`,
    ]);
  });

  it.each<[string, KubeObject[], KubeObject[]]>([
    ['a changed selector', [service('web', { app: 'webs' })], []],
    ['changed pod labels', [deployment('web', { app: 'site' })], []],
    ['scaling to zero', [set(web, 'spec.replicas', 0)], []],
    ['a deleted workload', [], [web]],
  ])('tells whole hosts from parts after %s', (_, objects, deleted) => {
    expect(told(objects, deleted)).toEqual([
      'Service shop/web is left with no pods. shop.example.com goes dark. api.example.com loses some requests.',
    ]);
  });

  it('names a host that is routed to a Service that had no pods', () => {
    expect(told([routeTo('shop', [to('empty')])])).toEqual([
      'Service shop/empty has no pods. shop.example.com goes dark.',
    ]);
  });

  it('is silent when the routes move away in the same change', () => {
    expect(told([routeTo('shop', [to('cart')]), routeTo('api', [to('cart')])], [web])).toEqual([]);
  });
});
