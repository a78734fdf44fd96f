import { expect, it, vi } from 'vitest';
import { refOf } from '../../common/object.ts';
import { sortedUnique } from '../../common/text.ts';
import { type Feature, kindsOf } from '../model/feature.ts';
import { pluralOf } from '../model/kube/plural.ts';
import { layDraft } from '../model/snapshot/draft.ts';
import type { Read } from '../model/snapshot/reads.ts';
import { type Snapshot, snapshotReads } from '../model/snapshot/snapshot.ts';
import { readPaths } from '../stores/folder/read-paths.ts';
import { FEATURES, WATCHED_KINDS, withGenerated } from './index.ts';

// A result that an earlier test file left behind would bring along what it read there.
vi.hoisted(() => vi.resetModules());

const { snapshot: example } = await readPaths([`${import.meta.dirname}/../../examples/shop`]);

const regionsOf = ({ regions, summaries = [] }: Read<Snapshot>): string[] => [
  ...(typeof regions === 'string' ? [regions] : regions),
  ...summaries.flatMap(regionsOf),
];

/** The kinds that its checks and effects ask for, on the example and on a draft that deletes half of it. */
function kindsReadBy({ checks = [], effects = [] }: Feature, stored: Snapshot): string[] {
  const objects = stored.kinds().flatMap((kind) => stored.list(kind));
  const deletions = objects.filter((_, index) => index % 2 === 0).map(refOf);
  const [before, after] = [withGenerated(stored), withGenerated(layDraft(stored, { objects: [], deletions }))];
  const reads = [before, after].flatMap(
    (side) =>
      snapshotReads.record(side, () => {
        for (const { units, run } of checks) for (const unit of units(side)) run(side, unit);
        for (const effect of effects) effect.compare({ before: before.edit([], []), after });
      }).reads,
  );
  return sortedUnique(reads.flatMap(regionsOf).flatMap((region) => /^([A-Z].*?)\//.exec(region)?.[1] ?? []));
}

// `manifests` looks at the spelling of whatever is in view, and asks for nothing to be watched.
it.each(FEATURES.filter(({ name }) => name !== 'manifests'))('$name declares the kinds that it reads', (feature) => {
  const declared = [...kindsOf(feature), ...FEATURES.flatMap(({ readsInFiles = [] }) => readsInFiles)];
  // Without their objects, a kind is read only where the feature asks for it by name.
  const stored = example.narrowedTo((kind) => (declared.includes(kind) ? 'all' : []));
  const read = kindsReadBy(feature, stored).filter(
    (kind) => !withGenerated(stored).kinds().includes(kind) || declared.includes(kind),
  );
  const isDiscovered = (kind: string) => feature.discoversIn?.some((group) => kind.endsWith(`.${group}`));
  expect(read.filter((kind) => !declared.includes(kind) && !isDiscovered(kind))).toEqual([]);
  expect(read.length > 0).toBe(true);
});

it('deploy/chart/reads.yaml grants the right to watch what the features declare', async () => {
  const discovered = sortedUnique(FEATURES.flatMap(({ discoversIn = [] }) => discoversIn));
  const named = WATCHED_KINDS.filter((kind) => kind !== 'Secret').map((kind) => kind.split(/\.(.*)/));
  const rules = sortedUnique([...named.map(([, group = '']) => group), ...discovered]).flatMap((group) => {
    const resources = named.filter(([, own = '']) => own === group).map(([kind = '']) => pluralOf(kind));
    return [
      `  - apiGroups: ["${group}"]`,
      `    resources: [${discovered.includes(group) ? '"*"' : resources.join(', ')}]`,
    ];
  });
  const lines = [
    '# What the shared cache lists and watches across the cluster. Secrets are not among them.',
    '# `npm run reference` writes this file from the kinds that the features declare.',
    'rules:',
    ...rules,
  ];
  await expect(`${lines.join('\n')}\n`).toMatchFileSnapshot('../../deploy/chart/reads.yaml');
});
