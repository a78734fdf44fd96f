import { describe, expect, it } from 'vitest';
import { withValueAt } from '../../../../common/field.ts';
import type { KubeObject } from '../../../../common/object.ts';
import { groupChanges, nodeDiffs } from '../../bgp/changes.ts';
import { node } from '../../bgp/testing.ts';
import { journeyOf } from '../../journey/journey.ts';
import { advertising, balancer as gateway, SHOP } from '../../journey/testing.ts';
import { deployment, set } from '../../workloads/testing.ts';
import { EXCLUDE_LABEL } from '../profile.ts';
import {
  ADDRESS,
  advertisement,
  balancer,
  endpoints,
  layer2,
  onRacks,
  peer,
  planOf,
  pool,
  SITE,
  speaker,
} from '../testing.ts';

const LOCAL = balancer('web', ADDRESS, { externalTrafficPolicy: 'Local' });
const changedNodes = ({ before, after }: ReturnType<typeof planOf>) =>
  nodeDiffs(groupChanges(before, after))
    .map(({ name }) => name)
    .join();

it.each<[string, string, KubeObject]>([
  ['n1,n2,n3', 'Restarts the session with 192.0.2.1, for a change of peer’s AS', peer('tor', { peerASN: 1 })],
  [
    'n1,n2,n3',
    'for a change of password. It stays down unless the peer is set to match',
    peer('tor', { password: 'hunter2' }),
  ],
  ['n3', 'Stops peering with 192.0.2.1', peer('tor', onRacks('a'))],
  ['n2,n3', 'Stops advertising 203.0.113.10/32', LOCAL],
  ['n2', 'by n1 and n3', node('n2', { rack: 'a', [EXCLUDE_LABEL]: '' })],
  ['', 'Pool public gains 198.51.100.0/24', pool('public', ['203.0.113.0/24', '198.51.100.0/24'])],
])('changes the nodes "%s" with no concern: %s', (nodes, sentence, object) => {
  const plan = planOf(SITE, [object]);
  expect([changedNodes(plan), plan.hasEffects, plan.reasons]).toEqual([nodes, true, []]);
  expect(plan.text).toContain(sentence);
  expect(plan.text).not.toContain('hunter2');
});

it('restarts no session for a timer, and gives the all-clear to what changes nothing', () => {
  expect(planOf(SITE, [peer('tor', { holdTime: '9s' })]).text).toBe('Nodes n1, n2 and n3: frr.conf changes.');
  expect(planOf(SITE, [peer('tor', { peerPort: 179 })])).toMatchObject({ hasEffects: false, concerns: [] });
});

it.each<[string, KubeObject[], KubeObject[], KubeObject[]]>([
  ['the only peer goes', [], [], [peer()]],
  ['the only peer goes, on the native back end', [speaker('native')], [], [peer()]],
  ['the pool no longer has it', [], [pool('public', ['203.0.113.128/25'])], []],
  ['the Service asks for another', [], [balancer('web', ADDRESS, { loadBalancerIP: '203.0.113.11' })], []],
  ['its only node moves to another rack', [LOCAL, peer('tor', onRacks('a'))], [node('n1', { rack: 'b' })], []],
  ['its workload stops', [deployment('web')], [set(deployment('web'), 'spec.replicas', 0)], []],
  ['the Service is deleted', [], [], [balancer('web', ADDRESS)]],
  ['layer 2 ends', [layer2(), advertisement('all', { peers: ['none'] })], [], [layer2()]],
])('withdraws the address when %s', (_, stored, objects, deleted) => {
  expect(planOf([...SITE, ...stored], objects, deleted).outages).toContain(ADDRESS);
});

it('sees no outage while layer 2 takes over', () => {
  expect(planOf(SITE, [layer2()], [peer(), advertisement()]).reasons).toEqual([]);
});

it('says that MetalLB keeps the old configuration, and clears no change while it does', () => {
  const invalid = peer('tor', { holdTime: '1s' });
  const plan = planOf(SITE, [invalid]);
  expect([changedNodes(plan), plan.outages, plan.concerns[0]]).toEqual(['', [], 'ERROR']);
  expect(plan.text).toContain('MetalLB keeps its old configuration on nodes n1, n2 and n3');
  expect(planOf([...SITE, invalid], [advertisement('all', { localPref: 5 })]).concerns).toEqual(['UNDECIDED']);
});

it('does not say that a node which keeps its old configuration stops announcing', () => {
  const faulty = peer('other', { peerAddress: '192.0.2.2', holdTime: '1s', ...onRacks('b') });
  expect(planOf(SITE, [faulty]).text).toContain('Node n3 may announce it too.');
});

it('tells of sessions where no frr.conf does', () => {
  expect(planOf([...SITE, speaker('frr')], [peer('tor', { peerASN: 1 })]).text).toContain(
    '192.0.2.1 gets other settings',
  );
});

it('leaves the traffic policy undecided where MetalLB is not the load balancer', () => {
  expect(planOf([balancer('web', ADDRESS), endpoints('web', 'n1')], [LOCAL]).concerns).toEqual(['UNDECIDED']);
});

it('decides a new LoadBalancer Service only where MetalLB gives it an address', () => {
  expect(planOf(SITE, [balancer('new')])).toMatchObject({ hasEffects: true, concerns: [] });
  expect(planOf([], [balancer('new')]).text).toContain('who can reach it through its load balancer');
});

it('tells when every route of a pool is to stay at the peers', () => {
  const quiet = (name: string) => advertisement(name, { communities: ['65535:65282'] });
  expect(planOf(SITE, [quiet('all')]).text).toContain('no peer passes its routes on');
  expect(planOf(SITE, [quiet('more')]).text).not.toContain('no peer passes');
});

it('fails every node for one peer’s fault, and for a conflict across nodes, before 0.16', () => {
  const image = ['spec', 'template', 'spec', 'containers', 0, 'image'];
  const refusing = (version: string, changed: KubeObject) => {
    const stored = [...SITE, withValueAt(speaker(), image, `metallb/speaker:v${version}`), peer('tor', onRacks('a'))];
    return /keeps its old configuration on (.*?), and announces/.exec(planOf(stored, [changed]).text)?.[1];
  };
  const other = (spec: object) => peer('other', { peerAddress: '192.0.2.2', ...onRacks('b'), ...spec });
  expect(refusing('0.16.1', other({ holdTime: '1s' }))).toBe('node n3');
  expect(refusing('0.15.3', other({ holdTime: '1s' }))).toBe('nodes n1, n2 and n3');
  expect(refusing('0.16.1', other({ myASN: 1 }))).toBeUndefined();
  expect(refusing('0.15.3', other({ myASN: 1 }))).toBe('nodes n1, n2 and n3');
});

describe('in a repository', () => {
  const files = [peer('tor', onRacks('a')), pool(), advertisement(), balancer('web')];

  it('shows the diff of each kind of node, and the outage of a Service with no address yet', () => {
    const plan = planOf(files, [], [peer()]);
    expect([changedNodes(plan), plan.outages]).toEqual(['any-node.rack-a', ['shop/web']]);
    expect(plan.text).toContain('any-node.rack-a (made up, as no Node is in view)');
  });

  it.each<[string, KubeObject[], KubeObject[]]>([
    ['a selector changes', [peer('tor', onRacks('b'))], []],
    ['a pool shrinks', [pool('public', ['203.0.113.0/25'])], []],
    ['an advertisement goes, with no Service in view', [], [advertisement()]],
  ])('is undecided when %s', (_, objects, deleted) => {
    expect(planOf(files.slice(0, -1), objects, deleted).concerns).toContain('UNDECIDED');
  });

  it('is undecided when an object moves to a namespace that MetalLB may not read', () => {
    const plan = planOf(files, [set(advertisement(), 'metadata.namespace', 'default')], [advertisement()]);
    expect(plan.concerns).toEqual(['UNDECIDED']);
    expect(plan.text).toContain('MetalLB reads only one namespace');
  });

  it('is undecided when one family of a pool loses its last peer', () => {
    const dual = [peer(), peer('v6', { peerAddress: 'fd01::1' }), pool('public', ['203.0.113.0/24', 'fd00::/120'])];
    const plan = planOf([...dual, advertisement()], [], [peer()]);
    expect(plan.concerns).toEqual(['UNDECIDED']);
    expect(plan.text).toContain('no longer announced for IPv4');
  });

  it('is undecided when serviceSelectors narrow, and not when they widen', () => {
    const only = (...tiers: string[]) =>
      layer2('all', { serviceSelectors: tiers.map((tier) => ({ matchLabels: { tier } })) });
    const concerns = (old: KubeObject, now: KubeObject) => planOf([pool(), old], [now]).concerns;
    expect([concerns(layer2(), only('a')), concerns(only('a'), only('b'))]).toEqual([['UNDECIDED'], ['UNDECIDED']]);
    expect([concerns(only('a'), only('a', 'b')), concerns(only('a'), layer2())]).toEqual([[], []]);
  });

  it('withdraws the address of a Service that moves to another pool, unless the pool is only renamed', () => {
    const from = (name: string) => balancer('web', undefined, {}, { 'metallb.io/address-pool': name });
    const stored = [pool(), pool('inner', ['10.9.0.0/24']), layer2(), from('public')];
    expect(planOf(stored, [from('inner')]).outages).toEqual(['shop/web']);
    expect(planOf(stored, [pool('outer'), from('outer')], [pool()]).outages).toEqual([]);
  });
});

it.each([
  ['BGP', gateway, advertisement()],
  ['layer 2', gateway, layer2()],
  ['an address that is not assigned yet', set(gateway, 'status', undefined), advertisement()],
])('a host goes dark, and its journey breaks, with %s', (_, service, way) => {
  const stored = [
    ...SHOP.filter(({ kind }) => kind !== advertising().kind),
    node('node-1'),
    node('node-2'),
    service,
    peer(),
    pool(),
    way,
  ];
  const plan = planOf(stored, [], [way]);
  expect(plan.outages).toContain('shop.example.com');
  const breakOf = (side: typeof plan.before) =>
    journeyOf(side, { url: 'http://shop.example.com/0' }).firstBreak?.reason;
  expect([breakOf(plan.before), breakOf(plan.after)]).toEqual([
    undefined,
    expect.stringContaining('selects pool public'),
  ]);
});

describe('in files, which have no status', () => {
  const site = SITE.filter(({ kind }) => kind !== 'Service');
  const pinned = balancer('web', undefined, { loadBalancerIP: ADDRESS });

  it('a Service keeps the address that it stops asking for, while a pool allows it', () => {
    expect(planOf([...site, pinned], [balancer('web')])).toMatchObject({ hasEffects: false, concerns: [] });
    expect(planOf([...site, pinned], [balancer('web'), pool('public', ['203.0.113.128/25'])]).outages).toEqual([
      ADDRESS,
    ]);
  });

  it('turning autoAssign off denies only a new Service', () => {
    const plan = planOf([...site, balancer('web')], [set(pool(), 'spec.autoAssign', false), balancer('new')]);
    expect(plan.outages).toEqual([]);
    expect(plan.findings.introduced.map(({ message }) => message)).toEqual([
      'Service shop/new gets no address: it names no pool, and none has autoAssign.',
    ]);
  });

  it('leaving a shared address is an outage of that Service, unless another takes its place', () => {
    const sharing = (name: string, port: number, loadBalancerIP = ADDRESS) =>
      balancer(name, undefined, { loadBalancerIP, ports: [{ port }] }, { 'metallb.io/allow-shared-ip': 'one' });
    const stored = [...site, sharing('web', 80), sharing('mail', 25), endpoints('mail', 'n1')];
    expect(planOf(stored, [sharing('mail', 25, '203.0.113.11')]).outages).toEqual(['shop/mail']);
    expect(planOf(stored, [], [sharing('mail', 25)]).outages).toEqual(['shop/mail']);
    expect(planOf(stored, [sharing('post', 25), endpoints('post', 'n1')], [sharing('mail', 25)]).outages).toEqual([]);
    const both = set(sharing('web', 80), 'spec.ports', [{ port: 80 }, { port: 25 }]);
    expect(planOf(stored, [both], [sharing('mail', 25)]).outages).toEqual([]);
  });
});
