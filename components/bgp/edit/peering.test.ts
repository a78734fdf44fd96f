import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { patchYaml } from '@/common/yaml/patch';
import { yamlValueOf } from '@/common/yaml/read';
import { type FieldName, newConfiguration, readField, withNewPeer, withoutPeer, writeField } from './peering';

const FIRST = { router: 0, neighbor: 0 };
const blank = newConfiguration({ name: 'a', namespace: 'frr' });

const write = (text: string, place: typeof FIRST, name: FieldName, value: string) =>
  patchYaml(text, writeField(yamlValueOf(text), place, name, value));

/** A keystroke at a time, as the form sends it. */
const type = (text: string, name: FieldName, value: string, place = FIRST) =>
  ['', ...value].reduce((current, _, index) => write(current, place, name, value.slice(0, index)), text);

const STORED = `spec:
  bgp:
    routers:
      - asn: 1 # ours
        prefixes:
          - 10.0.0.0/8 # shared
          - 10.9.0.0/16
        neighbors:
          - address: 192.0.2.1 # the switch
            futureField: kept
            toAdvertise:
              allowed:
                prefixes:
                  - 10.0.0.0/8
          - address: 192.0.2.2
            toAdvertise:
              allowed:
                prefixes:
                  - 10.0.0.0/8
`;

it('builds the common case, and reads back what was typed', () => {
  const typed = {
    nodes: 'rack=a, bgp=on',
    localAs: '65000',
    peer: 'fd00::1',
    peerAs: 'external',
    advertised: 'fd01::/64, fd02::/64',
    accepted: '::/0, fd03::/48 ge 56 le 64',
  };
  const entries = Object.entries(typed) as [FieldName, string][];
  const text = write(
    entries.reduce((current, [name, value]) => type(current, name, value), blank),
    FIRST,
    'bfd',
    'on',
  );
  const prefixes = ['fd01::/64', 'fd02::/64'];
  const neighbor = {
    address: 'fd00::1',
    dynamicASN: 'external',
    bfdProfile: 'default',
    toAdvertise: { allowed: { prefixes } },
    toReceive: { allowed: { prefixes: [{ prefix: '::/0' }, { prefix: 'fd03::/48', ge: 56, le: 64 }] } },
  };
  expect(parse(text, { version: '1.1' }).spec).toEqual({
    nodeSelector: { matchLabels: { rack: 'a', bgp: 'on' } },
    bgp: { bfdProfiles: [{ name: 'default' }], routers: [{ asn: 65000, prefixes, neighbors: [neighbor] }] },
  });
  expect(entries.map(([name]) => readField(yamlValueOf(text), FIRST, name))).toEqual(Object.values(typed));
});

it('keeps comments, unknown fields, and prefixes that others use', () => {
  const text = type(write(STORED, FIRST, 'peer', '192.0.2.7'), 'advertised', '10.1.0.0/16');
  expect(text).toBe(
    STORED.replace('192.0.2.1', '192.0.2.7')
      .replace('- 10.9.0.0/16\n', '- 10.9.0.0/16\n          - 10.1.0.0/16\n')
      .replace('- 10.0.0.0/8\n', '- 10.1.0.0/16\n'),
  );
});

it('leaves no trace of what was turned on and off again', () => {
  const on = type(type(write(STORED, FIRST, 'bfd', 'on'), 'accepted', 'all'), 'nodes', 'a=b');
  expect(type(type(write(on, FIRST, 'bfd', ''), 'accepted', ''), 'nodes', '')).toBe(STORED);
  const { manifest, place } = withNewPeer(yamlValueOf(STORED), 0);
  const text = type(patchYaml(STORED, manifest), 'peer', 'eth0', place);
  expect(patchYaml(text, withoutPeer(yamlValueOf(text), place))).toBe(STORED);
});

it('edits one peer alone, where peers share a list by an alias', () => {
  const shared = `spec:
  bgp:
    routers:
      - neighbors:
          - toReceive: &usual # from the switches
              allowed: {mode: all}
          - toReceive: *usual
`;
  const second = { router: 0, neighbor: 1 };
  const accepted = (text: string) => [FIRST, second].map((place) => readField(yamlValueOf(text), place, 'accepted'));
  expect(accepted(shared)).toEqual(['all', 'all']);
  expect(accepted(write(shared, second, 'accepted', '::/0'))).toEqual(['all', '::/0']);
  const edited = write(shared, FIRST, 'accepted', '::/0');
  expect(accepted(edited)).toEqual(['::/0', 'all']);
  expect(edited).toContain('&usual # from the switches');
});

it('fills in a manifest whose parents are missing, empty or of the wrong type', () => {
  for (const text of [
    'kind: x\n',
    'spec:\n',
    'spec: {bgp: {routers: [{neighbors: none}]}}\n',
    'spec: {bgp: {routers: {asn: 1}}}\n',
  ]) {
    expect(parse(write(text, FIRST, 'peer', 'eth0')).spec.bgp.routers[0].neighbors).toEqual([{ interface: 'eth0' }]);
  }
});
