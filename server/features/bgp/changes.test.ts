import { applyPatch } from 'diff';
import { expect, it } from 'vitest';
import { type KubeObject, refOf } from '../../../common/object.ts';
import { layDraft } from '../../model/snapshot/draft.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { groupChanges, nodeDiffs } from './changes.ts';
import { configDiff } from './diff.ts';
import { describeExchange } from './exchanges.ts';
import {
  ALL,
  advertises,
  cluster,
  codesIn,
  configIn,
  daemonSet,
  node,
  onRack,
  peering,
  receives,
  secret,
} from './testing.ts';

const NET = '198.51.100.0/24';
const drafted = (base: Snapshot, objects: KubeObject[], deleted: KubeObject[] = []) =>
  layDraft(base, { objects, deletions: deleted.map(refOf) });
const changesBy = (base: Snapshot, ...draft: [KubeObject[], KubeObject[]?]) =>
  groupChanges(base, drafted(base, ...draft));
const exchangesBy = (base: Snapshot, ...objects: KubeObject[]) =>
  changesBy(base, objects).flatMap(({ lost, gained }) => [
    ...lost.map((one) => `- ${describeExchange(one)}`),
    ...gained.map((one) => `+ ${describeExchange(one)}`),
  ]);

const rackA = peering('rack-a', advertises(NET), { prefixes: [NET] }, onRack('a'));
const racks = cluster(node('n2', { rack: 'a' }), node('n3', { rack: 'b' }), rackA);

it('gives each changed node a diff that turns its old frr.conf into its new one', () => {
  const after = drafted(racks, [], [rackA]);
  const changes = groupChanges(racks, after);
  expect(changes).toMatchObject([{ effect: 'CHANGES', nodes: ['n1', 'n2'], left: [rackA], gained: [] }]);
  const diffs = nodeDiffs(changes);
  expect(diffs.map(({ name, diff }) => applyPatch(configIn(racks, name) ?? '', diff))).toEqual([
    configIn(after, 'n1'),
    configIn(after, 'n2'),
  ]);
  expect(diffs[1]?.diff).toMatch(/^--- a\/n2\/frr.conf\n\+\+\+ b\/n2\/frr.conf\n/);
});

it('shows what a relabelled node gains', () => {
  expect(exchangesBy(racks, node('n3', { rack: 'a' }))).toEqual([
    '+ peering with 192.0.2.1',
    `+ advertising ${NET} to 192.0.2.1`,
  ]);
});

it('says nothing of a draft that changes no text', () => {
  expect(
    changesBy(racks, [peering('same', { port: 179 }, {}, onRack('a')), node('n3', { rack: 'c' }), node('n4')]),
  ).toEqual([]);
});

it('does not count a filter as lost when a wider one takes its place', () => {
  const narrow = cluster(peering('a', receives({ prefix: '10.1.0.0/16', le: 24 })));
  expect(exchangesBy(narrow, peering('a', { toReceive: ALL }))).toEqual(['+ accepting 0.0.0.0/0 le 32 from 192.0.2.1']);
  expect(exchangesBy(narrow, peering('a', receives({ prefix: '10.1.0.0/16' })))).toEqual([
    '- accepting 10.1.0.0/16 le 24 from 192.0.2.1',
  ]);
  expect(exchangesBy(narrow, daemonSet('--always-block=10.1.1.0/24'))).toEqual(['+ always blocking 10.1.1.0/24']);
});

it('has failing nodes keep their frr.conf and lose nothing, until they recover', () => {
  const rival = peering('rival', { asn: 1 }, {}, onRack('a'));
  const failing = changesBy(racks, [rival]);
  expect(failing).toMatchObject([
    { effect: 'FAILS', nodes: ['n1', 'n2'], lost: [], faults: [{ nodes: ['n1', 'n2'] }] },
  ]);
  expect(nodeDiffs(failing)).toEqual([]);
  const broken = racks.edit([rival]);
  expect(changesBy(broken, [peering('more', { address: '192.0.2.2' }, {}, onRack('a'))])).toMatchObject([
    { effect: 'STILL_FAILS' },
  ]);
  expect(changesBy(broken, [], [rival])).toMatchObject([{ effect: 'RECOVERS', before: '', after: configIn(racks) }]);
});

it('raises an error of its own when a node is relabelled into a conflict that others already have', () => {
  const broken = racks.edit([peering('rival', { asn: 1 }, {}, onRack('a'))]);
  expect(codesIn(drafted(broken, [node('n3', { rack: 'a' })]))).toEqual([
    'neighbor-asn-conflict',
    'fault-reaches-more-nodes',
  ]);
  expect(codesIn(drafted(broken, [node('n3', { rack: 'c' })]))).toEqual(['neighbor-asn-conflict']);
});

it('shows that a password changes, but not to what', () => {
  const base = cluster(peering('a', { passwordSecret: { name: 's' } }), secret('s', 'hunter2'));
  const diff = nodeDiffs(changesBy(base, [secret('s', 'hunter3')]))[0]?.diff;
  expect(diff).toContain('+  neighbor 192.0.2.1 password <hidden by signalbox> (changed)');
  expect(diff).not.toContain('hunter');
  expect(changesBy(base, [peering('a', { password: 'hunter2' })])).toEqual([]);
});

it('still gives a true diff of texts too different to align', () => {
  const [before = '', after = ''] = ['a', 'b'].map((word) =>
    Array.from({ length: 1100 }, (_, index) => `${word}${index}\n`).join(''),
  );
  expect(applyPatch(before, configDiff({ name: 'n', text: before }, { name: 'n', text: after }))).toBe(after);
});
