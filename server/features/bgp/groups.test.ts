import fc from 'fast-check';
import { expect, it } from 'vitest';
import { selects } from '../../model/kube/selector.ts';
import { Snapshot } from '../../model/snapshot/snapshot.ts';
import { namesOf, nodeGroupsOf, requireNode } from './groups.ts';
import { nodeSelectorOf, selectNodes } from './select.ts';
import { cluster, configIn, configuration, daemonSet, node, onRack, outcomeIn, peering, without } from './testing.ts';

it('takes nodes that the same configurations select as one group', () => {
  const nodes = Array.from({ length: 500 }, (_, index) => node(`w${index}`, { rack: index < 499 ? `r${index}` : 'a' }));
  const groups = nodeGroupsOf(cluster(...nodes, peering('all'), peering('edge', {}, {}, onRack('a'))));
  expect(groups.map((group) => [group.nodes.length, group.outcome.configurations.length])).toEqual([
    [2, 2],
    [499, 1],
  ]);
  expect(namesOf(groups.slice(0, 1))).toEqual(['n1', 'w499']);
});

it('selects as trying every selector on every node would', () => {
  const [key, value] = [fc.constantFrom('a', 'b', 'constructor'), fc.constantFrom('1', '2', '')];
  const expression = fc.oneof(
    fc.record({
      key,
      operator: fc.constantFrom('In', 'NotIn'),
      values: fc.array(value, { minLength: 1, maxLength: 3 }),
    }),
    fc.record({ key, operator: fc.constantFrom('Exists', 'DoesNotExist') }),
  );
  const selectors = fc.array(fc.array(expression, { maxLength: 2 }), { maxLength: 5 });
  fc.assert(
    fc.property(selectors, fc.array(fc.dictionary(key, value), { maxLength: 6 }), (expressions, labels) => {
      const objects = expressions.map((matchExpressions, index) =>
        configuration(`c${index}`, { nodeSelector: { matchExpressions } }),
      );
      const nodes = labels.map((own, index) => node(`n${index}`, own));
      const selections = selectNodes(objects, nodes);
      for (const one of nodes) {
        const expected = objects.filter((object) => {
          const read = nodeSelectorOf(object);
          return 'selector' in read && selects(read.selector, one.metadata.labels);
        });
        expect(selections.find((selection) => selection.nodes.includes(one))?.selecting[0]).toEqual(expected);
      }
    }),
    { seed: 3 },
  );
});

it("reads only the daemon's namespace", () => {
  const elsewhere = configuration('b', { bgp: { routers: [{ asn: 1 }] } }, { namespace: 'other' });
  expect(outcomeIn(cluster(peering('a'), elsewhere)).state).toBe('FAILS');
  expect(configIn(cluster(peering('a'), elsewhere, daemonSet()))).toContain('router bgp 64512');
  expect(configIn(cluster(peering('a'), elsewhere, daemonSet('--namespace=other')))).toContain('router bgp 1\n');
});

it('lets a setting override the always-block flag, and refuses a bad one', () => {
  const snapshot = cluster(peering('a'), daemonSet('--always-block=10.96.0.0/12'));
  expect(configIn(snapshot)).toContain('10.96.0.0/12 le 32');
  expect(configIn(snapshot.withSettings({ alwaysBlock: [] }))).not.toContain('denied');
  expect(() => configIn(snapshot.withSettings({ alwaysBlock: ['10.96'] }))).toThrow('"10.96" is not a CIDR');
  expect(outcomeIn(cluster(daemonSet('--always-block=10.96'))).faults).toMatchObject([
    { code: 'bgp/invalid-always-block' },
  ]);
});

it('predicts nothing from configurations that may not be listed, and denies no node that it cannot see', () => {
  expect(outcomeIn(without('FRRConfiguration', cluster())).state).toBe('UNKNOWN');
  expect(configIn(without('FRRConfiguration', cluster()))).toBeUndefined();
  expect(() => requireNode(cluster(node('worker-1')), 'worker1')).toThrow(
    'There is no node "worker1". Did you mean "worker-1"?',
  );
  expect(() => requireNode(without('Node', Snapshot.empty), 'n1')).toThrow('may not be listed');
});

it('merges nothing again when a node or an unrelated configuration changes', () => {
  const snapshot = cluster(peering('a'));
  const later = snapshot.edit([node('n1', { rack: 'a', new: 'label' }), peering('b', {}, {}, onRack('b'))]);
  expect(outcomeIn(later)).toBe(outcomeIn(snapshot));
});
