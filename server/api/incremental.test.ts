import { setImmediate as nextTurn } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { perObject } from '../../common/collections.ts';
import { type FieldPath, valueAt, withValueAt } from '../../common/field.ts';
import { type KubeObject, keyOf, kindIdOf, refOf } from '../../common/object.ts';
import type { Snapshot } from '../model/snapshot/snapshot.ts';
import { runs } from '../model/testing.ts';
import { assetPath } from '../package/assets.ts';
import { readPaths } from '../stores/folder/read-paths.ts';
import type { Store } from '../stores/store.ts';

const { snapshot: example } = await readPaths([assetPath('examples/shop')]);
const SHOP = structuredClone(example.kinds().flatMap((kind) => example.list(kind)));

const URLS = ['http://api.example.com/v1/cart/checkout', 'http://search.example.com/', 'http://discover.example.com/'];
const QUESTIONS: [route: string, body?: object][] = [
  ['/check'],
  ['/routes/hosts'],
  ['/workloads'],
  ['/workloads/select', { selector: 'app=cart' }],
  ['/workloads/select', { selector: 'app=carts' }],
  ['/bgp/nodes'],
  ['/bgp/groups'],
  ['/metallb/services'],
  ['/dns/audit'],
  ['/events/sources'],
  ['/events/flow'],
  ...URLS.flatMap((url) => ['/trace', '/journey'].map((route): [string, object] => [route, { request: { url } }])),
];

/** The whole product, in modules of its own. */
async function load() {
  vi.resetModules();
  const { MODULES } = await import('./modules.ts');
  const { FILE_RULES } = await import('../stores/file-rules.ts');
  const { singleStore } = await import('../stores/stores.ts');
  const { Snapshot } = await import('../model/snapshot/snapshot.ts');
  const routes = new Map(MODULES.flatMap(({ routes = [] }) => routes.map((route) => [route.path, route])));

  async function answers(snapshot: Snapshot, draft: object) {
    const store = {
      identity: { type: 'FOLDER', address: 'memory', readOnly: 'Nothing is stored.' },
      rules: FILE_RULES,
      snapshot: () => snapshot,
      status: () => ({ phase: 'LIVE', kinds: [] }),
      read: async (ref) => snapshot.find(ref),
    } as unknown as Store;
    const context = { stores: singleStore(store), settings: {} };
    const all: Record<string, unknown> = {};
    for (const [path, body] of [...QUESTIONS, ['/plan'] as const]) {
      for (const view of [{}, draft]) {
        all[JSON.stringify([path, body, view])] = await routes.get(path)?.handle({ ...body, ...view }, context);
      }
    }
    return JSON.parse(JSON.stringify(all));
  }
  return { Snapshot, answers };
}

/** Stands in for `derive`, and carries nothing over from one Snapshot to another. */
function withinOneSnapshot(compute: (snapshot: Snapshot, ...keys: unknown[]) => unknown) {
  const resultsOn = perObject((_: Snapshot) => new Map<string, unknown>());
  return (snapshot: Snapshot, ...keys: unknown[]) => {
    const [results, key] = [resultsOn(snapshot), JSON.stringify(keys)];
    if (!results.has(key)) results.set(key, compute(snapshot, ...keys));
    return results.get(key);
  };
}

function pathsIn(value: unknown, path: FieldPath): FieldPath[] {
  if (typeof value !== 'object' || value === null) return [path];
  const members = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
  return [path, ...members.flatMap(([key, member]) => pathsIn(member, [...path, key]))];
}

/** The example's object with one field as a sibling has it, or without that field. */
const edited = fc.tuple(fc.nat(), fc.nat(), fc.nat()).map(([which, where, other]) => {
  const object = SHOP[which % SHOP.length];
  const parts = [['spec'], ['status'], ['data'], ['metadata', 'labels']];
  const paths = parts.flatMap((part) => pathsIn(valueAt(object, part), part));
  const named = paths.filter((path) => typeof path.at(-1) === 'string');
  const path = named[where % named.length];
  const siblings = SHOP.filter((each) => kindIdOf(each) === kindIdOf(object) && each !== object);
  return withValueAt(object, path, valueAt(siblings[other % siblings.length], path));
});
const change = fc.record({ object: edited, removes: fc.constantFrom(false, false, true) });

test('after any history of changes, every answer and plan equals the one computed from scratch', async () => {
  // A PingSource's next runs follow the clock.
  vi.setSystemTime('2026-01-01');
  onTestFinished(() => void vi.useRealTimers());
  const incremental = await load();
  vi.doMock('../model/snapshot/derive.ts', () => ({
    derive: withinOneSnapshot,
    deriveSummary: withinOneSnapshot,
    deriveInUnits: (compute) => Object.assign(withinOneSnapshot(compute), { isRemembered: () => [].values() }),
  }));
  onTestFinished(() => {
    vi.doUnmock('../model/snapshot/derive.ts');
    vi.resetModules();
  });
  const fromScratch = await load();

  const stored = new Map<string, KubeObject>(SHOP.map((object) => [keyOf(object), object]));
  let snapshot = incremental.Snapshot.of(SHOP);
  const seen = new Set<string>();
  const steps = fc.sample(fc.tuple(change, change), { seed: 1, numRuns: runs(15) });
  for (const [index, [write, drafted]] of steps.entries()) {
    if (write.removes) stored.delete(keyOf(write.object));
    else stored.set(keyOf(write.object), write.object);
    snapshot = write.removes ? snapshot.edit([], [refOf(write.object)]) : snapshot.edit([write.object]);
    const draft = drafted.removes
      ? { deletions: [refOf(drafted.object)] }
      : { manifests: JSON.stringify(drafted.object) };

    const answers = await incremental.answers(snapshot, draft);
    const rebuilt = fromScratch.Snapshot.of(structuredClone([...stored.values()]));
    expect(answers, `step ${index}`).toEqual(await fromScratch.answers(rebuilt, draft));
    seen.add(JSON.stringify(Object.values(answers).filter((_, position) => position % 2 === 0)));
  }
  expect(seen.size, 'steps whose write changed an answer').toBeGreaterThan(runs(5));
});

test('no remembered result keeps an old Snapshot alive', async () => {
  const { Snapshot, answers } = await load();
  // Each Snapshot has a marker of its own, which lives for as long as that Snapshot or any view of it does.
  const markers: WeakRef<KubeObject>[] = [];
  let snapshot = Snapshot.of(SHOP);
  for (const drafted of fc.sample(edited, { seed: 1, numRuns: 16 })) {
    const marker = { apiVersion: 'example.com/v1', kind: 'Marker', metadata: { namespace: 'markers', name: 'one' } };
    markers.push(new WeakRef(marker));
    snapshot = snapshot.edit([marker]);
    await answers(snapshot, { manifests: JSON.stringify(drafted) });
  }
  await nextTurn();
  globalThis.gc();

  const alive = markers.flatMap((marker, step) => (marker.deref() ? [step] : []));
  expect(alive).toContain(markers.length - 1);
  // `derive` keeps a few results for each key, and those that read everything hold their Snapshot.
  expect(alive.filter((step) => step < markers.length - 5)).toEqual([]);
});
