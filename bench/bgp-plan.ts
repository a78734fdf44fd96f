// `signalbox plan` where each node has an FRRConfiguration of its own, and as many more select all nodes.
// Run with: node scripts/build.js server && npx tsx bench/bgp-plan.ts
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { KubeObject } from '../common/object.ts';
import { toYamlDocuments } from '../common/yaml/read.ts';
import { PROJECT_ROOT } from '../e2e/support/programs.ts';
import { tempFolder } from '../e2e/support/signalbox.ts';
import { advertises, node, peering } from '../server/features/bgp/testing.ts';
import { reportHeading, reportRatio, runMeasured } from './scale/measure.ts';

const subnet = (first: number, index: number) => `10.${first + (index >> 8)}.${index & 255}.0/24`;
const advertising = (name: string, address: string, prefix: string, spec = {}) =>
  peering(name, { address, ...advertises(prefix) }, { prefixes: [prefix] }, spec);

/** All go to the same two peers, so that no node's merge has a part in common with another's. */
const shared = (index: number, first = 0) => advertising(`shared-${index}`, `192.0.2.${1 + (index % 2)}`, subnet(first, index));
const own = (index: number, first = 100) =>
  advertising(`node-${index}`, '192.0.2.1', subnet(first, index), {
    nodeSelector: { matchLabels: { 'kubernetes.io/hostname': `worker-${index}` } },
  });

function plan(count: number, drafted: KubeObject) {
  const [folder, draft] = [tempFolder(), join(tempFolder(), 'draft.yaml')];
  const objects = Array.from({ length: count }, (_, index) => [node(`worker-${index}`), own(index), shared(index)]);
  writeFileSync(join(folder, 'bgp.yaml'), toYamlDocuments(objects.flat()));
  writeFileSync(draft, toYamlDocuments([drafted]));
  return runMeasured(process.execPath, [join(PROJECT_ROOT, 'bin/signalbox.js'), 'plan', '--dir', folder, '-f', draft]);
}

reportHeading('500 + 500', '50 + 50');
for (const [which, drafted] of Object.entries({ 'a node’s own': own(7, 200), 'a shared': shared(7, 200) })) {
  const [small, large] = [await plan(50, drafted), await plan(500, drafted)];
  reportRatio(`Plan of ${which} FRRConfiguration, CPU`, 's', large.cpuSeconds, small.cpuSeconds, 12);
  reportRatio(`Plan of ${which} FRRConfiguration, peak memory`, 'MB', large.peakMb, small.peakMb, 12);
}
