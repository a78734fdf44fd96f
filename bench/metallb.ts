// What one endpoint's change costs as nodes and Services are added.

import type { KubeObject } from '../common/object.ts';
import { stateOf } from '../server/changes/state.ts';
import { bgpChecks } from '../server/features/bgp/checks.ts';
import { configOf, requireNode } from '../server/features/bgp/groups.ts';
import { node } from '../server/features/bgp/testing.ts';
import { requireAnnouncement } from '../server/features/metallb/announcement.ts';
import { metalLbChecks } from '../server/features/metallb/checks.ts';
import {
  advertisement,
  balancer,
  endpoints,
  onRacks,
  peer,
  pool,
  speaker,
} from '../server/features/metallb/testing.ts';
import { runChecks } from '../server/model/checks.ts';
import { Snapshot } from '../server/model/snapshot/snapshot.ts';
import { cpuMs, median } from './scale/measure.ts';
import { against } from './scale/report.ts';

const RACKS = 5;
const SERVICES_PER_NAMESPACE = 10;
const ROUNDS = 501;

const times = <Item>(length: number, make: (index: number) => Item): Item[] =>
  Array.from({ length }, (_, index) => make(index));

function placed(object: KubeObject, index: number): KubeObject {
  return {
    ...object,
    metadata: { ...object.metadata, namespace: `team-${Math.floor(index / SERVICES_PER_NAMESPACE)}` },
  };
}

/** Each rack has its own peer. Service 0 has the policy Local, and the others Cluster. */
function cluster(nodes: number, services: number): Snapshot {
  return Snapshot.of([
    ...[speaker(), pool('public', ['10.20.0.0/16']), advertisement()],
    ...times(RACKS, (rack) => peer(`tor-${rack}`, { peerAddress: `192.0.2.${rack + 1}`, ...onRacks(`r${rack}`) })),
    ...times(nodes, (index) => node(`n${index}`, { rack: `r${index % RACKS}` })),
    ...times(services, (index) => {
      const spec = { externalTrafficPolicy: index === 0 ? 'Local' : 'Cluster' };
      const service = balancer(`s${index}`, `10.20.${index >> 8}.${index % 256}`, spec);
      return [service, endpoints(`s${index}`, 'n0')].map((object) => placed(object, index));
    }).flat(),
  ]);
}

/** The controllers, the findings of MetalLB and BGP, the Service's announcement and the group of its node. */
function ask(stored: Snapshot, service: number): void {
  const { snapshot } = stateOf(stored);
  runChecks([...metalLbChecks, ...bgpChecks], snapshot);
  requireAnnouncement(snapshot, `team-0/s${service}`);
  requireNode(snapshot, 'n0');
}

/** Median milliseconds of CPU for moving the one endpoint of a Service to the next node. */
function measure(first: Snapshot, service: number, rounds: number): number {
  let stored = first;
  ask(stored, service);
  if (!configOf(requireNode(stateOf(stored).snapshot, 'n1'))?.includes('network 10.20.0.1/32'))
    throw new Error('Nothing is announced.');
  const costs = times(rounds, (round) => {
    const slice = placed(endpoints(`s${service}`, `n${(round + 1) % 100}`), service);
    return cpuMs(() => {
      stored = stored.edit([slice]);
      ask(stored, service);
    });
  });
  return median(costs);
}

function compare(policy: string, service: number, rounds: number): void {
  // The first run only warms up the compiler.
  const [, few = 0, many = 0] = [cluster(100, 50), cluster(100, 50), cluster(1_000, 500)].map((it) =>
    measure(it, service, rounds),
  );
  const work = `MetalLB: an endpoint of a \`${policy}\` Service moves among 1,000 nodes, CPU`;
  against('a tenth of the size')(work, 'ms', many, few, 2);
}

compare('Cluster', 1, ROUNDS);
// This rewrites two nodes' frr.conf, which are themselves ten times as long.
compare('Local', 0, 21);
