// `signalbox plan`, where each node has an FRRConfiguration of its own, and as many more select all nodes.
import { join } from 'node:path';
import type { KubeObject } from '../common/object.ts';
import { PROJECT_ROOT } from '../e2e/support/programs.ts';
import { advertises, node, peering } from '../server/features/bgp/testing.ts';
import { folderOf } from './scale/files.ts';
import { launcherIn, runMeasured, scaled } from './scale/measure.ts';
import { against } from './scale/report.ts';

const subnet = (first: number, index: number) => `10.${first + (index >> 8)}.${index & 255}.0/24`;
const advertising = (name: string, address: string, prefix: string, spec = {}) =>
  peering(name, { address, ...advertises(prefix) }, { prefixes: [prefix] }, spec);

/** Half go to the peer of the nodes' own, so each node merges that peer anew. */
const shared = (index: number, first = 0) =>
  advertising(`shared-${index}`, `192.0.2.${1 + (index % 2)}`, subnet(first, index));
const own = (index: number, first = 100) =>
  advertising(`node-${index}`, '192.0.2.1', subnet(first, index), {
    nodeSelector: { matchLabels: { 'kubernetes.io/hostname': `worker-${index}` } },
  });

function plan(count: number, drafted: KubeObject) {
  const objects = Array.from({ length: count }, (_, index) => [node(`worker-${index}`), own(index), shared(index)]);
  const [folder, draft] = [objects.flat(), [drafted]].map((some) => folderOf([['bgp.yaml', some]]));
  return runMeasured([...launcherIn(PROJECT_ROOT), 'plan', '--dir', folder, '-f', join(draft, 'bgp.yaml')]);
}

const report = against('a tenth of them');
for (const [which, drafted] of Object.entries({ 'per-node': own(2, 200), shared: shared(2, 200) })) {
  const [small, large] = [await plan(scaled(50), drafted), await plan(scaled(500), drafted)];
  const work = `Plan of one ${which} FRRConfiguration among ${scaled(500)} of each`;
  report(`${work}, CPU`, 's', large.cpuSeconds, small.cpuSeconds, 12);
  report(`${work}, peak memory`, 'MB', large.peakMb, small.peakMb, 12);
}
