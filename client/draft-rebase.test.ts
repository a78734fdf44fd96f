import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toYaml, yamlValueOf } from '../common/yaml/read';
import { rebase } from './draft-rebase';

const ref = { apiVersion: 'v1', kind: 'ConfigMap', namespace: 'shop', name: 'a' };
const text = (data, metadata = { name: 'a', namespace: 'shop' }) => toYaml({ kind: 'ConfigMap', metadata, data });
const stored = (...manifests) => ({ version: 'now', isKnown: true, manifests });

test('a field that one side changed has that value, and one that both did is an overlap', () => {
  const data = fc.dictionary(fc.constantFrom('a', 'b', 'c', 'd'), fc.constantFrom('1', '2', '3'), {
    noNullPrototype: true,
  });
  fc.assert(
    fc.property(data, data, data, (base, mine, theirs) => {
      const { entry, overlaps } = rebase({ ref, base: text(base), manifest: text(mine) }, stored(text(theirs)));
      for (const key of 'abcd') {
        expect(yamlValueOf(entry.manifest).data[key]).toBe(mine[key] === base[key] ? theirs[key] : mine[key]);
        expect(overlaps.some(({ path }) => path[1] === key)).toBe(
          new Set([base[key], mine[key], theirs[key]]).size === 3,
        );
      }
    }),
    { seed: 17, numRuns: 100 },
  );
});

test('a base that names no namespace is no change, and neither is an object that cannot be seen', () => {
  const entry = { ref, base: text({ a: '1' }, { name: 'a' }), manifest: text({ a: '2' }) };
  expect(rebase(entry, stored(text({ a: '1' }))).entry).toBe(entry);
  expect(rebase(entry, { ...stored(), isKnown: false })).toEqual({ entry, overlaps: [] });
});

test.each([
  ['a deletion of what they edited', { base: text({ a: '1' }), manifest: null }, [text({ a: '2' })]],
  ['an edit of what they deleted', { base: text({ a: '1' }), manifest: text({ a: '2' }) }, []],
  ['an entry of format 1 whose object has changed', { baseVersion: 'then', manifest: text({}) }, [text({ a: '2' })]],
])('%s overlaps as a whole', (_, entry, manifests) => {
  expect(rebase({ ref, ...entry }, stored(...manifests))).toMatchObject({
    entry: { manifest: entry.manifest, base: manifests[0] ?? null },
    overlaps: [{ path: [] }],
  });
  expect(rebase({ ref, ...entry }, stored(...manifests), () => 'theirs').entry).toBeUndefined();
});

test('a manifest that is merged follows only the fields that it names', () => {
  const entry = { ref, merge: true, base: text({ a: '1', b: '1', c: '1' }), manifest: text({ a: '2', b: '1' }) };
  expect(rebase(entry, stored(text({ a: '1', b: '2', c: '2', d: '2' })))).toMatchObject({
    entry: { manifest: text({ a: '2', b: '2' }) },
    overlaps: [],
  });
});

test('a design follows the route object of its own target', () => {
  const design = (target) => toYaml({ metadata: { name: 'a' }, spec: { target } });
  const entry = { ref, base: design('istio'), manifest: design('knative') };
  expect(rebase(entry, stored(design('ingress'), design('istio'))).entry).toBe(entry);
});
