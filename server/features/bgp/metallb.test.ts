import { expect, it } from 'vitest';
import { type KubeObject, refOf } from '../../../common/object.ts';
import { layDraft } from '../../model/snapshot/draft.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { object, set } from '../workloads/testing.ts';
import { advertisementsOf } from './advertisements.ts';
import { explainPrefix } from './explain.ts';
import { advertises, cluster, outcomeIn, PEER, peering } from './testing.ts';

const [WEB, MAIL, FREE] = ['203.0.113.10', '203.0.113.11', '203.0.113.12'];
const advertising = (name: string, prefixes: string[], spec = {}) =>
  peering(name, advertises(...prefixes), { prefixes }, spec);
const generated = advertising('metallb-n1', [`${WEB}/32`, `${MAIL}/32`], {
  nodeSelector: { matchLabels: { 'kubernetes.io/hostname': 'n1' } },
});
const peer = object('metallb.io/v1beta2', 'BGPPeer', 'tor', { spec: { peerAddress: PEER } });
const pool = object('metallb.io/v1beta1', 'IPAddressPool', 'public', { spec: { addresses: ['203.0.113.0/24'] } });
const web = object('v1', 'Service', 'web', {
  spec: { type: 'LoadBalancer' },
  status: { loadBalancer: { ingress: [{ ip: WEB }] } },
});
const stored = cluster(generated, peer, pool, web);

const drafted = (objects: KubeObject[], deleted: KubeObject[] = [], base = stored) =>
  layDraft(base, { objects, deletions: deleted.map(refOf) });
const answers = (snapshot: Snapshot) =>
  [WEB, MAIL, FREE]
    .map((prefix) => explainPrefix(outcomeIn(snapshot), { peer: PEER, prefix }).advertised.answer)
    .join();

it.each([
  ['no change', 'YES,YES,NO', stored],
  ['an annotation', 'YES,YES,NO', drafted([set(peer, 'metadata.annotations.note', 'a')])],
  ['a deleted peer', 'UNKNOWN,UNKNOWN,UNKNOWN', drafted([], [peer])],
  ['an edited pool', 'UNKNOWN,UNKNOWN,UNKNOWN', drafted([set(pool, 'spec.addresses', ['192.0.2.0/24'])])],
  ['a new pool', 'YES,YES,UNKNOWN', drafted([set(pool, 'metadata.name', 'more')])],
  ['a deleted Service', 'UNKNOWN,YES,UNKNOWN', drafted([], [web])],
  ['a route that a person advertises too', 'YES,UNKNOWN,UNKNOWN', drafted([advertising('own', [`${WEB}/32`])], [peer])],
])('after %s, the answers are %s', (_, expected, snapshot) => {
  expect(answers(snapshot)).toBe(expected);
});

it('lists no advertisement that MetalLB may withdraw, and says why', () => {
  expect(advertisementsOf(stored, WEB)).toMatchObject({ advertisements: [{ node: 'n1' }], unknowns: [] });
  expect(advertisementsOf(drafted([], [peer]), WEB)).toMatchObject({
    advertisements: [],
    unknowns: [expect.stringContaining('BGPPeer')],
  });
});
