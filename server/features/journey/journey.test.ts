import { describe, expect, it } from 'vitest';
import type { KubeObject } from '../../../common/object.ts';
import { stateOf } from '../../changes/state.ts';
import { Snapshot } from '../../model/snapshot/snapshot.ts';
import { deployment, object, revision, service, set } from '../workloads/testing.ts';
import { journeyOf } from './journey.ts';
import { ADDRESS, advertising, inFrr, node, routeTo, SHOP, to, web } from './testing.ts';

function journeyWith(changed: KubeObject[], url = 'http://shop.example.com/0', base = SHOP) {
  const journey = journeyOf(stateOf(Snapshot.of([...base, ...changed])).snapshot, { url });
  const name = (id: string) => journey.stops.flatMap((stop) => (stop.id === id ? `${stop.stage} ${stop.name}` : []));
  const lines = journey.legs.map(({ from, to }) => `${name(from)} → ${name(to)}`);
  return { ...journey, lines, brokenAt: lines[journey.legs.indexOf(journey.firstBreak)] };
}

const session = (name: string, bgpStatus: string) =>
  inFrr(
    object('frrk8s.metallb.io/v1beta1', 'BGPSessionState', name, {
      status: { node: name, peer: '10.0.0.1', bgpStatus },
    }),
  );
const unready = revision(web, 'a', 2).map((each) => (each.kind === 'Pod' ? set(each, 'status.conditions', []) : each));
const toNoPeer = set(advertising(`${ADDRESS}/32`), 'spec.bgp.routers', [{ asn: 64_512, prefixes: [`${ADDRESS}/32`] }]);
const routerPod = set(
  SHOP.find(({ kind }) => kind === 'Pod'),
  'spec.containers',
  [{ name: 'istio-proxy', args: ['router'] }],
);
const subsets = object('networking.istio.io/v1', 'DestinationRule', 'web', {
  spec: { host: 'web', subsets: [{ name: 'v2', labels: { version: 'v2' } }] },
});

describe('journeyOf', () => {
  it('goes from the peers to the pods on their nodes', () => {
    expect(journeyWith([])).toMatchObject({
      firstBreak: undefined,
      lines: [
        'PEER 10.0.0.1 → SPEAKER node-1',
        'SPEAKER node-1 → GATEWAY edge',
        'PEER 10.0.0.1 → SPEAKER node-2',
        'SPEAKER node-2 → GATEWAY edge',
        'GATEWAY edge → RULE shop',
        'RULE shop → SERVICE web',
        'SERVICE web → WORKLOAD web',
        'WORKLOAD web → PODS node-1',
      ],
    });
  });

  it.each<[string, KubeObject[], string | undefined]>([
    ['no advertisement, before anything later', [toNoPeer, ...unready], 'SPEAKER Not advertised → GATEWAY edge'],
    ['every session down', [session('node-1', 'Active'), session('node-2', 'Idle')], 'PEER 10.0.0.1 → SPEAKER node-1'],
    [
      'a Gateway that selects no proxy',
      [
        routerPod,
        set(
          SHOP.find(({ kind }) => kind === 'Gateway'),
          'spec.selector.istio',
          'egde',
        ),
      ],
      'GATEWAY edge → RULE shop',
    ],
    [
      'a targetPort that no pod has',
      [set(service('web', { app: 'web' }), 'spec.ports', [{ port: 80, targetPort: 'nowhere' }])],
      'RULE shop → SERVICE web',
    ],
    ['one session of two down', [session('node-1', 'Active')], undefined],
    [
      'a gateway with no ready pod',
      [
        set(
          SHOP.find(({ kind }) => kind === 'Pod'),
          'status.conditions',
          [],
        ),
      ],
      'GATEWAY edge → RULE shop',
    ],
    [
      'no rule',
      [routeTo('shop', [to('web')])].map((each) =>
        set(each, 'spec.http', [{ match: [{ uri: { exact: '/x' } }], route: [to('web')] }]),
      ),
      'GATEWAY edge → RULE None fits: 404',
    ],
    ['a missing Service', [routeTo('shop', [to('gone')])], 'RULE shop → SERVICE gone.shop'],
    ['a selector that misses', [service('web', { app: 'webs' })], 'SERVICE web → PODS No pods'],
    ['a subset with no pods', [subsets, routeTo('shop', [to('web', 100, 'v2')])], 'SERVICE web → PODS No pods'],
    ['no ready pod', unready, 'WORKLOAD web → PODS node-1'],
    ['a template with no pods to judge by', [deployment('new'), service('web', { app: 'new' })], undefined],
  ])('with %s', (_, changed, brokenAt) => {
    expect(journeyWith(changed).brokenAt).toBe(brokenAt);
  });

  it('calls an address that no configuration names unknown, unless the draft took it out', () => {
    const elsewhere = advertising('198.51.100.0/24');
    expect(journeyWith([elsewhere])).toMatchObject({
      firstBreak: undefined,
      legs: expect.arrayContaining([expect.objectContaining({ state: 'UNKNOWN' })]),
    });
    const { snapshot } = stateOf(Snapshot.of(SHOP), { objects: [elsewhere], deletions: [] });
    expect(journeyOf(snapshot, { url: 'http://shop.example.com/0' }).firstBreak?.reason).toContain(
      'No node advertises',
    );
  });

  it('gives each backend its share', () => {
    const { legs, firstBreak } = journeyWith([routeTo('shop', [to('web', 90), to('gone', 10)])]);
    expect(legs.flatMap(({ percent }) => percent ?? [])).toEqual([90, 10]);
    expect(firstBreak.percent).toBe(10);
  });

  it('says so where no gateway serves the host', () => {
    expect(journeyWith([], 'http://other.example.com/').brokenAt).toContain('GATEWAY None serves it');
  });

  it('draws many nodes as one, and leaves BGP out where it is not used', () => {
    expect(journeyWith(['3', '4', '5'].map(node)).lines[0]).toBe('PEER 10.0.0.1 → SPEAKER 5 nodes');
    const withoutBgp = SHOP.filter(({ kind }) => kind !== 'FRRConfiguration');
    expect(journeyWith([], undefined, withoutBgp).lines[0]).toBe('GATEWAY edge → RULE shop');
  });

  it('does not call broken what it could not read', () => {
    const readable = Snapshot.of(
      SHOP.filter(({ kind }) => kind !== 'Pod' && kind !== 'Deployment' && kind !== 'ReplicaSet'),
    );
    const snapshot = readable.withCoverage((kind) => (kind === 'Pod' ? 'FORBIDDEN' : 'READ'));
    const { firstBreak, legs } = journeyOf(snapshot, { url: 'http://shop.example.com/0' });
    expect([firstBreak, legs.at(-1).state]).toEqual([undefined, 'UNKNOWN']);
  });

  it('finds the address of a Gateway API Gateway and of an Ingress', () => {
    const gateway = object('gateway.networking.k8s.io/v1', 'Gateway', 'public', {
      spec: { listeners: [{ name: 'http', port: 80, protocol: 'HTTP' }] },
      status: { addresses: [{ value: ADDRESS }] },
    });
    const route = object('gateway.networking.k8s.io/v1', 'HTTPRoute', 'api', {
      spec: {
        parentRefs: [{ name: 'public' }],
        hostnames: ['api.test'],
        rules: [{ backendRefs: [{ name: 'web', port: 80 }] }],
      },
    });
    const paths = [{ path: '/', pathType: 'Prefix', backend: { service: { name: 'web', port: { number: 80 } } } }];
    const ingress = object('networking.k8s.io/v1', 'Ingress', 'old', {
      spec: { ingressClassName: 'nginx', rules: [{ host: 'old.test', http: { paths } }] },
      status: { loadBalancer: { ingress: [{ ip: ADDRESS }] } },
    });
    expect(journeyWith([gateway, route], 'http://api.test/').lines).toContain('SPEAKER node-1 → GATEWAY public');
    expect(journeyWith([ingress], 'http://old.test/').lines).toContain('SPEAKER node-1 → GATEWAY nginx');
  });
});
