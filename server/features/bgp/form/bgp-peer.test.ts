import { expect, it } from 'vitest';
import { yamlValueOf } from '../../../../common/yaml/read.ts';
import { snapshotOf } from '../../../model/testing.ts';
import { formOf } from './form.ts';

const PEER = `apiVersion: metallb.io/v1beta2
kind: BGPPeer
metadata: {name: tor, namespace: metallb}
spec:
  myASN: 64512 # ours
  peerAddress: ''
`;
const PROFILE = '{apiVersion: metallb.io/v1beta1, kind: BFDProfile, metadata: {name: fast, namespace: metallb}}';

it('writes the fields of a BGPPeer, and reads them back', () => {
  const edit = { peer: 'eth1', peerAs: 'external', passwordSecret: 'key', bfd: true };
  const form = formOf(snapshotOf(PROFILE), PEER, [{ ...edit, nodes: 'rack=a; edge' }]);
  expect(form).toMatchObject({
    nodes: 'rack=a; edge',
    peers: [edit],
    refusals: [],
    manifest: expect.stringContaining('# ours'),
  });
  expect(yamlValueOf(form.manifest)).toHaveProperty('spec', {
    myASN: 64512,
    interface: 'eth1',
    dynamicASN: 'external',
    passwordSecret: { name: 'key' },
    bfdProfile: 'fast',
    nodeSelectors: [{ matchLabels: { rack: 'a' } }, { matchExpressions: [{ key: 'edge', operator: 'Exists' }] }],
  });
});

it('refuses what a BGPPeer cannot say', () => {
  const form = formOf(snapshotOf(PEER), PEER, [{ advertise: '10.0.0.0/8', bfd: true }]);
  expect(form).toMatchObject({ manifest: PEER, refusals: [{ field: 'advertise' }, { field: 'bfd' }] });
});
