import { describe, expect, it } from 'vitest';
import { formatPath } from '../../../../common/field.ts';
import { type KubeObject, refOf } from '../../../../common/object.ts';
import { findingsOf } from '../../../changes/findings.ts';
import { stateOf } from '../../../changes/state.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { authoredOrigin } from '../../../model/provenance.ts';
import { maskSecrets } from '../../../model/secrets/secrets.ts';
import { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { explainPrefix } from '../../bgp/explain.ts';
import { linesOf, namesOf, nodeGroupsOf, requireNode } from '../../bgp/groups.ts';
import { numbered } from '../../bgp/render/line.ts';
import { advertises, configIn, outcomeIn, PEER, peering, secret, without } from '../../bgp/testing.ts';
import { set } from '../../workloads/testing.ts';
import {
  ADDRESS,
  advertisement,
  balancer,
  endpoints,
  NODES,
  onRacks,
  peer,
  planOf,
  SITE,
  speaker,
  stateWith,
} from '../testing.ts';

const advertised = (snapshot: Snapshot, prefix = ADDRESS) =>
  explainPrefix(outcomeIn(snapshot), { peer: PEER, prefix }).advertised.answer;

const causesOf = (snapshot: Snapshot, text: string) =>
  numbered(linesOf(requireNode(snapshot, 'n1')) ?? [])
    .find((line) => line.text.includes(text))
    ?.origins.map(authoredOrigin)
    .map(({ object, path }) => `${object.kind} ${formatPath(path)}`);

/** As the speaker of n1 stored it. */
const live = (...prefixes: string[]) =>
  peering(
    'metallb-n1',
    advertises(...prefixes),
    { prefixes },
    { nodeSelector: { matchLabels: { 'kubernetes.io/hostname': 'n1' } } },
  );

it('groups the nodes for which MetalLB writes the same', () => {
  const state = stateWith(...SITE, peer('two', { peerAddress: '192.0.2.2', ...onRacks('b') }));
  expect(nodeGroupsOf(state).map((group) => namesOf([group]))).toEqual([['n1', 'n2'], ['n3']]);
  expect(requireNode(state, 'n2').configurations).toMatchObject([{ metadata: { name: 'metallb-n2' } }]);
});

it.each([[[]], [[live(`${ADDRESS}/32`)]]])(
  'leads each line to its inputs, from a prediction or a live object',
  (stored) => {
    const state = stateWith(...SITE, ...stored);
    expect(causesOf(state, 'remote-as')).toContain('BGPPeer spec.peerASN');
    expect(causesOf(state, 'router bgp')).toContain('BGPPeer spec.myASN');
    for (const text of ['network 203', 'permit 203'])
      expect(causesOf(state, text)).toEqual([
        'Service spec.type',
        'BGPAdvertisement spec',
        'IPAddressPool spec.addresses[0]',
      ]);
  },
);

it('names the BGPPeer in a conflict, once for all nodes', () => {
  const state = stateWith(
    ...SITE,
    peering('own', { asn: 1 }),
    balancer('web', ADDRESS, { externalTrafficPolicy: 'Local' }),
  );
  expect(findingsOf(state).filter(({ severity }) => severity === 'ERROR')).toMatchObject([
    { message: expect.stringMatching(/frr\/own has 1, but BGPPeer frr\/tor has 64600\. Nodes n1, n2 and n3 keep/) },
  ]);
});

it('makes nothing anew for an endpoint that changes no announcement', () => {
  const stored = Snapshot.of(SITE);
  const [was, is] = [stored, stored.edit([endpoints('web', 'n2', 'n3')])].map((it) =>
    nodeGroupsOf(stateOf(it).snapshot),
  );
  expect(is).toBe(was);
});

describe('a live configuration', () => {
  const OTHER = '203.0.113.99';
  const stored = [...SITE, live(`${ADDRESS}/32`, `${OTHER}/32`)];

  it('stays the truth while the draft leaves its inputs alone', () => {
    const { after } = planOf(stored, [peer('two', { peerAddress: '192.0.2.2', ...onRacks('b') })]);
    expect(advertised(after, OTHER)).toBe('YES');
  });

  it('gives way to the prediction, which doubts what it cannot explain', () => {
    const { after } = planOf(stored, [advertisement('all', { localPref: 5 })]);
    expect([ADDRESS, OTHER, '203.0.113.98'].map((it) => advertised(after, it))).toEqual(['YES', 'UNKNOWN', 'NO']);
    expect(advertised(planOf(stored, [], [peer()]).after)).toBe('NO');
  });

  it('is no evidence after a draft, where its inputs cannot be read', () => {
    const blind = without(
      'BGPPeer',
      Snapshot.of([...NODES, live(`${ADDRESS}/32`, `${OTHER}/32`), balancer('web', ADDRESS)]),
    );
    const answers = (objects: KubeObject[], deleted: KubeObject[]) => {
      const { snapshot } = stateOf(blind, { objects, deletions: deleted.map(refOf) });
      return [ADDRESS, OTHER, '203.0.113.98'].map((it) => advertised(snapshot, it)).join();
    };
    expect(answers([], [])).toBe('YES,YES,NO');
    expect(answers([advertisement()], [])).toBe('YES,YES,UNKNOWN');
    expect(answers([], [balancer('web')])).toBe('UNKNOWN,YES,UNKNOWN');
  });
});

it('masks a password that it copies, and takes one that it cannot read for no conflict', () => {
  const objects = [
    ...SITE,
    speaker('frr-k8s', '--frrk8s-namespace=other'),
    peer('tor', { passwordSecret: { name: 'key' } }),
  ];
  const state = stateWith(...objects, secret('key', 'hunter2'));
  expect(configIn(state)).toContain('password <hidden');
  expect(JSON.stringify([configIn(state), state.list(Kind.FrrConfiguration).map(maskSecrets)])).not.toContain(
    'hunter2',
  );
  const own = set(peering('own', { password: 'one' }), 'metadata.namespace', 'other');
  const unread = stateOf(without('Secret', Snapshot.of([...objects, own]))).snapshot;
  expect(outcomeIn(unread)).toMatchObject({
    state: 'VALID',
    gaps: [{ reason: expect.stringContaining('Secret frr/key') }],
  });
});

it('shows no frr.conf as fact with another back end', () => {
  const state = stateWith(...SITE, speaker('frr'));
  expect([configIn(state), advertised(state)]).toEqual([undefined, 'UNKNOWN']);
  expect(advertised(stateWith(...SITE, speaker('frr'), peering('own')))).toBe('UNKNOWN');
});

it('does not say "no" of an address that a Service may yet be given', () => {
  const state = stateWith(...SITE, balancer('new'));
  expect(['203.0.113.77', '10.0.0.1'].map((it) => advertised(state, it))).toEqual(['UNKNOWN', 'NO']);
});
