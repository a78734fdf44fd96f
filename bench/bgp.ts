// What the grouped BGP view costs as nodes are added. Run with: npx tsx bench/bgp.ts

import type { KubeObject } from '../common/object.ts';
import { presentGroups } from '../server/answers/bgp/json.ts';
import { advertises, node, onRack, peering, receives } from '../server/features/bgp/testing.ts';
import { Snapshot } from '../server/model/snapshot/snapshot.ts';

const RACKS = 5;
const MAX_RATIO = 3;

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
  return times.map((all) => all.sort((a, b) => a - b)[Math.floor(rounds / 2)] ?? 0);
}

const shared = (count: number) => () => [...sharedConfigurations(), ...nodes(count)];
const [few = 0, many = 0] = measure(201, shared(10), shared(1_000));
const [own = 0] = measure(5, () => [...shared(1_000)(), ...ownConfigurations(1_000)]);

console.log(`10 nodes, 20 shared configurations:     ${few.toFixed(1)} ms`);
console.log(`1,000 nodes, 20 shared configurations:  ${many.toFixed(1)} ms, ${(many / few).toFixed(2)} times as much`);
console.log(`and one more configuration on each:     ${own.toFixed(0)} ms`);
process.exitCode = many / few <= MAX_RATIO ? 0 : 1;
