// What the grouped BGP view costs as nodes are added.

import type { KubeObject } from '../common/object.ts';
import { presentGroups } from '../server/answers/bgp/json.ts';
import { advertises, node, onRack, peering, receives } from '../server/features/bgp/testing.ts';
import { Snapshot } from '../server/model/snapshot/snapshot.ts';
import { median } from './scale/measure.ts';
import { against, reportFigure, rounded } from './scale/report.ts';

const RACKS = 5;

/** Half select every node, and half one rack. Each has a peer, 8 prefixes and a receive filter. */
function sharedConfigurations(): KubeObject[] {
  return Array.from({ length: 20 }, (_, index) => {
    const prefixes = Array.from({ length: 8 }, (_, subnet) => `10.${index}.${subnet}.0/24`);
    const neighbor = {
      address: `192.0.2.${index % 8}`,
      ...advertises(...prefixes),
      ...receives({ prefix: `172.16.${index}.0/24`, le: 32 }),
    };
    return peering(`shared-${index}`, neighbor, { prefixes }, index < 10 ? {} : onRack(`r${index % RACKS}`));
  });
}

function nodes(count: number): KubeObject[] {
  return Array.from({ length: count }, (_, index) => node(`worker-${index}`, { rack: `r${index % RACKS}` }));
}

/** As MetalLB writes them, which makes every node a group of its own. */
function ownConfigurations(count: number): KubeObject[] {
  return nodes(count).map(({ metadata: { name } }) =>
    peering(
      `metallb-${name}`,
      advertises('203.0.113.10/32'),
      { prefixes: ['203.0.113.10/32'] },
      { nodeSelector: { matchLabels: { 'kubernetes.io/hostname': name } } },
    ),
  );
}

/** Median milliseconds for each cluster. Their objects are new in every round, so that nothing is remembered. */
function measure(rounds: number, ...clusters: (() => KubeObject[])[]): number[] {
  const times = clusters.map((): number[] => []);
  for (let round = 0; round < rounds; round += 1) {
    // In turn, so that a busy moment hits all alike.
    for (const [index, objects] of clusters.entries()) {
      const snapshot = Snapshot.of(objects());
      const start = performance.now();
      JSON.stringify(presentGroups(snapshot));
      times[index]?.push(performance.now() - start);
    }
  }
  return times.map(median);
}

const shared = (count: number) => () => [...sharedConfigurations(), ...nodes(count)];
const [few = 0, many = 0] = measure(201, shared(10), shared(1_000));
const [own = 0] = measure(5, () => [...shared(1_000)(), ...ownConfigurations(1_000)]);

against('10 nodes')('BGP groups of 1,000 nodes with 20 shared configurations', 'ms', many, few, 3);
reportFigure('The same, with one more configuration for each node', `${rounded(own)} ms`);
