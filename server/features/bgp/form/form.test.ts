import { expect, it } from 'vitest';
import { MASK } from '../../../../common/secrets/mask.ts';
import { yamlValueOf } from '../../../../common/yaml/read.ts';
import { snapshotOf } from '../../../model/testing.ts';
import { formOf } from './form.ts';

const configuration = (router: string) => `apiVersion: frrk8s.metallb.io/v1beta1
kind: FRRConfiguration
metadata: {name: a, namespace: frr}
spec:
  bgp:
    routers:
      - asn: 1 # ours
${router}`;

const STORED = configuration(`        prefixes:
          - 10.0.0.0/8 # shared
          - 10.9.0.0/16
        neighbors:
          - address: 192.0.2.1 # the switch
            futureField: kept
            toAdvertise:
              allowed: {prefixes: [10.0.0.0/8]}
              withCommunity: [{community: "1:2", prefixes: [10.0.0.0/8]}]
              withLocalPref: [{localPref: 5, prefixes: [10.0.0.0/8]}]
          - address: 192.0.2.2
            toAdvertise: {allowed: {mode: all}}
`);

const edited = (text: string, edits: object[], stored = '') => formOf(snapshotOf(stored), text, edits);
const specOf = (text: string, ...edits: object[]) => yamlValueOf(edited(text, edits).manifest).spec;
const advertised = (edit: object) => edited(STORED, [edit]).peers.map(({ advertise }) => advertise);

it('builds the common case, and reads back what was typed', () => {
  const typed = {
    localAs: '65000',
    peer: 'fd00::1',
    peerAs: 'external',
    advertise: 'fd01::/64, fd02::/64',
    accept: '::/0, fd03::/48 ge 56 le 64',
    passwordSecret: 'switch',
    bfd: true,
  };
  const prefixes = ['fd01::/64', 'fd02::/64'];
  const neighbor = {
    address: 'fd00::1',
    dynamicASN: 'external',
    bfdProfile: 'default',
    passwordSecret: { name: 'switch' },
    toAdvertise: { allowed: { prefixes } },
    toReceive: { allowed: { prefixes: [{ prefix: '::/0' }, { prefix: 'fd03::/48', ge: 56, le: 64 }] } },
  };
  expect(specOf(configuration(''), typed)).toEqual({
    bgp: { bfdProfiles: [{ name: 'default' }], routers: [{ asn: 65000, prefixes, neighbors: [neighbor] }] },
  });
  expect(edited(configuration(''), [typed]).peers).toMatchObject([typed]);
});

it('keeps comments and unknown fields', () => {
  expect(edited(STORED, [{ peer: '192.0.2.7' }]).manifest).toBe(STORED.replace('192.0.2.1', '192.0.2.7'));
});

it('leaves no trace of what was turned on and off again', () => {
  const on = { bfd: true, accept: 'all', nodes: 'a=b, c', passwordSecret: 'x' };
  const off = { bfd: false, accept: '', nodes: '', passwordSecret: '' };
  expect(edited(STORED, [on, off]).manifest).toBe(STORED);
  const peer = { neighbor: 2, peer: 'eth0' };
  expect(edited(STORED, [peer]).peers).toHaveLength(3);
  expect(edited(STORED, [peer, { neighbor: 2, removePeer: true }]).manifest).toBe(STORED);
});

it('withdraws a prefix from one peer alone', () => {
  expect(advertised({ advertise: '' })).toEqual(['', '10.0.0.0/8, 10.9.0.0/16']);
  expect(advertised({ neighbor: 1, advertise: '10.9.0.0/16' })).toEqual(['10.0.0.0/8', '10.9.0.0/16']);
  expect(specOf(STORED, { neighbor: 1, advertise: '' }).bgp.routers[0].prefixes).toEqual(['10.0.0.0/8']);
});

it('hands a replaced prefix’s attributes on, and drops those of a removed one', () => {
  const toAdvertise = (advertise: string) => specOf(STORED, { advertise }).bgp.routers[0].neighbors[0].toAdvertise;
  const prefixes = ['10.1.0.0/16'];
  expect(toAdvertise('10.1.0.0/16')).toEqual({
    allowed: { prefixes },
    withCommunity: [{ community: '1:2', prefixes }],
    withLocalPref: [{ localPref: 5, prefixes }],
  });
  expect(toAdvertise('')).toBeUndefined();
});

it('reads the nodes as kubectl reads a selector', () => {
  const nodes = 'bgp=on, rack in (a,b), !edge';
  expect(specOf(STORED, { nodes }).nodeSelector).toEqual({
    matchLabels: { bgp: 'on' },
    matchExpressions: [
      { key: 'rack', operator: 'In', values: ['a', 'b'] },
      { key: 'edge', operator: 'DoesNotExist' },
    ],
  });
  expect(edited(STORED, [{ nodes }]).nodes).toBe(nodes);
});

it.each(['rack in (a', 'size > 3', 'rack: a'])('writes nothing for the nodes %s, and says why', (nodes) => {
  expect(edited(STORED, [{ nodes }])).toMatchObject({ manifest: STORED, refusals: [{ field: 'nodes' }] });
});

it('never makes a draft whose masks cannot be told apart', () => {
  const peers = (one: string, two: string) =>
    configuration(
      `        neighbors: [{address: 10.0.0.1, password: ${one}}, {address: 10.0.0.2, password: ${two}}]\n`,
    );
  const [stored, masked] = [peers('one', 'two'), peers(MASK, MASK)];
  const [first, second] = [{ peer: '10.0.1.1' }, { neighbor: 1, peer: '10.0.1.2' }];
  expect(edited(masked, [first, second], stored)).toMatchObject({
    peers: [{ peer: '10.0.1.1', hasInlinePassword: true }, { peer: '10.0.0.2' }],
    refusals: [{ neighbor: 1, field: 'peer' }],
  });
});

it('edits one peer alone, where peers share a list by an alias', () => {
  const shared = configuration(`        neighbors:
          - toReceive: &usual # from the switches
              allowed: {mode: all}
          - toReceive: *usual
`);
  const { manifest } = edited(shared, [{ accept: '::/0' }]);
  expect(edited(manifest, []).peers.map(({ accept }) => accept)).toEqual(['::/0', 'all']);
  expect(manifest).toContain('&usual # from the switches');
});

it.each([
  'kind: x\n',
  'spec:\n',
  'spec: {bgp: {routers: [{neighbors: none}]}}\n',
  'spec: {bgp: {routers: {asn: 1}}}\n',
])('fills in %j', (text) => {
  expect(specOf(text, { peer: 'eth0' }).bgp.routers[0].neighbors).toEqual([{ interface: 'eth0' }]);
});

it('refuses a place that does not exist', () => {
  expect(() => edited(STORED, [{ neighbor: 7, peer: 'eth0' }])).toThrow('Router 0 has no neighbour 7');
});
