import { expect, test } from 'vitest';
import { parseDraft, serializeDraft } from './draft-format';

const saved = (kind: string, manifest: string) =>
  serializeDraft([{ ref: { apiVersion: 'v1', kind, name: 'x' }, manifest }]);

test('a draft saved in format 1 opens whole', () => {
  const text =
    '{"version":1,"entries":[{"ref":{"apiVersion":"v1","kind":"Service","namespace":"shop","name":"web"},"manifest":"# kept\\nkind: Service\\n","baseVersion":"abc"},{"ref":{"apiVersion":"v1","kind":"Node","namespace":null,"name":"a"},"manifest":null}]}';

  expect(serializeDraft(parseDraft(text) ?? [])).toBe(text);
});

test.each(['', '{}', '{"version":2,"entries":[]}', '{"version":1,"entries":[{"ref":{}}]}'])(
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
