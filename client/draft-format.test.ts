import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mangledSecrets, named, TRACER } from '../common/secrets/testing';
import { parseDraft } from './draft-format';
import { serializeDraft } from './serialize-draft';

const saved = (kind: string, manifest: string) =>
  serializeDraft({ entries: [{ ref: { apiVersion: 'v1', kind, name: 'x' }, manifest }], unread: [] });

test('a draft saved in format 1 opens whole', () => {
  const text =
    '{"version":1,"entries":[{"ref":{"apiVersion":"v1","kind":"Service","namespace":"shop","name":"web"},"manifest":"# kept\\nkind: Service\\n","baseVersion":"abc"},{"ref":{"apiVersion":"v1","kind":"Node","namespace":null,"name":"a"},"manifest":null}]}';

  const opened = parseDraft(text);
  expect(opened).toEqual({ entries: JSON.parse(text).entries, unread: [] });
  expect(JSON.parse(serializeDraft(opened))).toEqual({ ...opened, version: 2 });
});

test.each(['', '{}', '{"version":3,"entries":[],"unread":[]}', '{"version":1,"entries":[{"ref":{}}]}'])(
  '%j is not taken for a draft',
  (text) => {
    expect(parseDraft(text)).toBeUndefined();
  },
);

test.each([
  ['Secret', 'stringData: {token: hunter2}'],
  ['Secret', 'data:\n  token: hunter2'],
  ['FRRConfiguration', 'spec: {bgp: {routers: [{neighbors: [{password: hunter2}]}]}}'],
  ['FRRConfiguration', 'spec:\n  raw:\n    rawConfig: |\n      neighbor 10.0.0.1 password hunter2\n'],
  ['FRRConfiguration', 'spec: {raw: {rawConfig: "key 1\\n key-string hunter2"}}'],
  ['BGPPeer', 'spec: {password: hunter2}'],
])('a password typed into a %s is not saved: %s', (kind, manifest) => {
  expect(saved(kind, manifest)).not.toContain('hunter2');
  expect(saved(kind, manifest)).toContain('<hidden by signalbox>');
});

test('a Secret that only kubectl can read is saved, without its data', () => {
  const text = saved('Secret', 'kind: Secret\nmetadata:\n  labels: {\n  a: b\n  }\nstringData: {token: hunter2}\n');
  expect(text).not.toContain('hunter2');
  expect(text).toContain('a: b');
});

test('a Secret in a second document is not saved', () => {
  expect(saved('ConfigMap', 'kind: ConfigMap\n---\nkind: Secret\ndata: {token: hunter2}\n')).not.toContain('hunter2');
});

test('no mangled Secret or password is saved', () => {
  fc.assert(
    fc.property(mangledSecrets, (text) => {
      const kind = /metallb|bgp/i.test(text) ? 'BGPPeer' : 'Secret';
      expect(saved(kind, named(text, 'x'))).not.toContain(TRACER);
      const typed = { name: 'x', ref: { apiVersion: 'v1', kind, name: 'x' }, text, from: text, base: text };
      expect(serializeDraft({ entries: [], unread: [typed, { name: 'a.yaml', text }] })).not.toContain(TRACER);
    }),
    { seed: 15, numRuns: 300 },
  );
});

test.each([
  ['ConfigMap', 'kind: ConfigMap\ndata:\n  password: shown # and this\n'],
  ['Service', 'kind: Service\nspec: [half written\n'],
  ['Gateway', 'kind: Gateway\nspec:\n  tls: {certificateRefs: [{kind: Secret, name: tls}]}\n'],
])('a %s is saved as it was typed', (kind, manifest) => {
  expect(parseDraft(saved(kind, manifest))?.entries[0]?.manifest).toBe(manifest);
});
