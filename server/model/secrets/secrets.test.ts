import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { valueAt } from '../../../common/field.ts';
import { type KubeObject, LAST_APPLIED_ANNOTATION } from '../../../common/object.ts';
import { Snapshot } from '../snapshot/snapshot.ts';
import { draftOf, objectsOf } from '../testing.ts';
import { MASK, maskChangedSecrets, maskFrrText, maskSecrets, maskSecretsIn, restoreSecrets } from './secrets.ts';

const configuration = (spec: object, metadata = {}): KubeObject => ({
  apiVersion: 'frrk8s.metallb.io/v1beta1',
  kind: 'FRRConfiguration',
  metadata: { name: 'uplink', namespace: 'frr', ...metadata },
  spec,
});
const peering = (...neighbors: object[]) => configuration({ bgp: { routers: [{ asn: 65000, neighbors }] } });
const raw = (...lines: string[]) => configuration({ raw: { rawConfig: lines.join('\n') } });
const peer = (address: string, password: unknown = MASK) => ({ address, password });
const HEAD =
  'apiVersion: frrk8s.metallb.io/v1beta1\nkind: FRRConfiguration\nmetadata: {name: uplink, namespace: frr}\n';
const SECRET = 'apiVersion: v1\nkind: Secret\nmetadata: {name: s}\n';
const maskFile = (text: string) => maskSecretsIn(text, objectsOf(text));

describe('maskSecrets', () => {
  it('masks inline passwords of any type, wherever they were put', () => {
    const misplaced = (value: unknown) => configuration({ bgp: { neighbours: [{ Password: value }] } });
    expect(maskSecrets(peering(peer('a', 'x'), peer('b', 1234)))).toEqual(peering(peer('a'), peer('b')));
    expect(maskSecrets(misplaced('x'))).toEqual(misplaced(MASK));
  });

  it('returns the very object when there is nothing to hide', () => {
    const object = peering({ address: 'a', password: '', passwordSecret: { name: 'tor' } });
    expect(maskSecrets(object)).toBe(object);
  });

  it.each([
    ' neighbor 192.0.2.1 password',
    'neighbor  fabric\tpass',
    '! neighbor 192.0.2.1 password',
    'enable password',
    'password',
    '  key-string',
    ' ip ospf message-digest-key 1 md5',
    'line 9: % Unknown command: neighbor x password',
  ])('masks what follows "%s" in FRR text', (command) => {
    expect(maskFrrText(`a\r\n${command} two words\r\nb`)).toBe(`a\r\n${command} ${MASK}\r\nb`);
  });

  it('masks a copy in an annotation only if it holds a password', () => {
    const annotated = (copy: KubeObject) =>
      configuration({}, { annotations: { [LAST_APPLIED_ANNOTATION]: JSON.stringify(copy) } });
    for (const copy of [peering(peer('a', 'x')), raw('router bgp 1', 'neighbor a password x'), raw('password x')]) {
      const masked = maskSecrets(annotated(copy));
      expect(masked.metadata.annotations).toEqual({ [LAST_APPLIED_ANNOTATION]: MASK });
      expect(restoreSecrets(masked, annotated(copy))).toEqual(annotated(copy));
    }
    const harmless = annotated(peering({ passwordSecret: { name: 'tor' } }));
    expect(maskSecrets(harmless)).toBe(harmless);
  });

  it("masks a node's state, but leaves what the daemon retracted", () => {
    const status = {
      runningConfig: ' neighbor a password <retracted>\n',
      lastReloadResult: 'bad: neighbor a password x',
    };
    expect(maskSecrets({ ...configuration({}), kind: 'FRRNodeState', status }).status).toEqual({
      ...status,
      lastReloadResult: `bad: neighbor a password ${MASK}`,
    });
  });

  it('shows in a diff which password changed', () => {
    const after = maskChangedSecrets(
      peering(peer('b', '2'), peer('a', 'new')),
      peering(peer('a', '1'), peer('b', '2')),
    );
    expect(after).toEqual(peering(peer('b'), peer('a', `${MASK} (changed)`)));
  });
});

describe('restoreSecrets', () => {
  const stored = peering(peer('a', 'one'), peer('b', 'two'));

  it('keeps the password of a peer whose address was corrected', () => {
    expect(restoreSecrets(peering(peer('n', 'new'), peer('c'), peer('a')), stored)).toEqual(
      peering(peer('n', 'new'), peer('c', 'two'), peer('a', 'one')),
    );
  });

  it('tells the same peer in two VRFs apart', () => {
    const routers = (...entries: [string, string][]) =>
      configuration({
        bgp: { routers: entries.map(([vrf, password]) => ({ vrf, neighbors: [peer('a', password)] })) },
      });
    expect(restoreSecrets(routers(['blue', MASK], ['red', MASK]), routers(['red', '1'], ['blue', '2']))).toEqual(
      routers(['blue', '2'], ['red', '1']),
    );
  });

  it.each([
    ['a copied peer', peering(peer('a'), peer('b'), peer('c'))],
    ['two peers that were both renamed', peering(peer('c'), peer('d'))],
    ['an edited mask', peering(peer('a', `${MASK}x`))],
    ['a mask in a field that is shown', peering({ address: 'a', sourceaddress: MASK })],
    ['a mask moved into raw text', raw(`neighbor a password ${MASK}`)],
    ['a mask in another kind', { ...configuration({ note: MASK }), kind: 'ConfigMap' }],
  ])('refuses %s', (_, object) => {
    expect(() => restoreSecrets(object, stored)).toThrow(/has a mask at spec/);
  });

  it('never moves a value from one key of a Secret to another', () => {
    const base = Snapshot.of(objectsOf(`${SECRET}data: {a: eA==}`));
    expect(draftOf(`${SECRET}data: {a: ${MASK}}`, base).objects[0]?.data).toEqual({ a: 'eA==' });
    expect(() => draftOf(`${SECRET}data: {b: ${MASK}}`, base)).toThrow(/test.yaml:4:8: .* data\.b/);
  });
});

describe('maskSecretsIn', () => {
  const file = (password: string) =>
    `${HEAD}spec:\n  bgp:\n    routers:\n    - asn: 1 # a router\n      neighbors:\n      - password: ${password}\n        asn: 1\n`;

  it.each([
    ['a', MASK],
    ['1', MASK],
    ['password # rotated in May', `${MASK} # rotated in May`],
    [`'it''s'`, `"${MASK}"`],
    ['"a\\x41\\n"', `"${MASK}"`],
    ['|\n          first\n          second', `"${MASK}"\n\n`],
    ['first\n          second', MASK],
  ])('changes nothing in a file but the password %j', (written, masked) => {
    expect(maskFile(file(written))).toBe(file(masked));
  });

  it('keeps a byte order mark and Windows line ends', () => {
    const saved = (word: string) =>
      `\ufeff${file(word)}  raw:\n    rawConfig: |\n      neighbor a password ${word}\n      exit\n`.replaceAll(
        '\n',
        '\r\n',
      );
    expect(maskFile(saved('pw'))).toBe(saved(MASK));
  });

  it('follows aliases and merge keys, and masks a value that a repeated key hides', () => {
    const text = `x: &p one\ny: &m {password: two}\n${HEAD}spec: {a: {password: *p}, b: {<<: *m}, password: three, password: four}`;
    expect(maskFile(text)).not.toMatch(/one|two|three|four/);
  });

  it('masks a password that was commented out, and one in a broken file', () => {
    expect(maskFile(`${HEAD}# password: old\n`)).toBe(`${HEAD}# password: ${MASK}\n`);
    expect(maskSecretsIn(`${HEAD}spec: [\n\tpassword: hunter2\n`, [])).not.toContain('hunter2');
  });

  it('masks Secrets in lists, and leaves other documents alone', () => {
    const other = '---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: c}\ndata:\n  password: eA==\n';
    const list = (value: string) =>
      `{"kind":"SecretList","items":[{"metadata":{"name":"s"},"data":{"k":"${value}"}}]}\n`;
    expect(maskSecretsIn(list('eA==') + other, [])).toBe(list(MASK) + other);
  });

  it('masks an error in each spelling, and a short password only as a word', () => {
    const objects = [
      peering(peer('x', 'a'), peer('y', 'q"u<ote-long')),
      ...objectsOf(`${SECRET}data: {k: aHVudGVyMg==}`),
    ];
    expect(maskSecretsIn('invalid value "a" at q\\"u\\u003cote-long, was hunter2.', objects)).toBe(
      `invalid value "${MASK}" at ${MASK}, was ${MASK}.`,
    );
    expect(maskSecretsIn('patch: {\\"password\\":\\"unheard of\\",\\"asn\\":1}', [])).toBe(
      `patch: {\\"password\\":\\"${MASK}\\",\\"asn\\":1}`,
    );
  });
});

describe('for any passwords', () => {
  const passwords = fc.array(fc.string({ minLength: 1, unit: fc.constantFrom(...'ab1 #:"\'\\$&{|\né') }), {
    minLength: 1,
    maxLength: 5,
  });
  const build = (entries: [number, string][]) =>
    configuration({
      bgp: { routers: [{ asn: 1, neighbors: entries.map(([id, password]) => peer(`192.0.2.${id}`, password)) }] },
      raw: {
        rawConfig: entries
          .map(
            ([id, word]) => `neighbor 198.51.100.${id} password ${word === MASK ? word : word.replace(/\s/g, '_')}\n`,
          )
          .join(''),
      },
    });
  const hidden = (entries: [number, string][]) => entries.map(([id]): [number, string] => [id, MASK]);

  it('each peer keeps its own when peers are reordered, dropped and inserted', () => {
    const edits = passwords.chain((all) =>
      fc.tuple(fc.constant(all), fc.shuffledSubarray([...all.entries()]), fc.nat(5)),
    );
    fc.assert(
      fc.property(edits, ([all, kept, at]) => {
        const stored = build([...all.entries()]);
        expect(maskSecrets(stored)).toEqual(build(hidden([...all.entries()])));
        const restored = restoreSecrets(build(hidden(kept).toSpliced(at, 0, [99, 'new'])), stored);
        expect(restored).toEqual(build(kept.toSpliced(at, 0, [99, 'new'])));
      }),
      { seed: 3 },
    );
  });

  it('a masked file, in any style, reads as the masked object and comes back as the stored one', () => {
    const styles = fc.constantFrom('PLAIN', 'QUOTE_SINGLE', 'QUOTE_DOUBLE', 'BLOCK_LITERAL', 'BLOCK_FOLDED', 'JSON');
    fc.assert(
      fc.property(passwords, styles, (all, style) => {
        const stored = build([...all.entries()].map(([id, word]) => [id, `x${word}`]));
        const text =
          style === 'JSON'
            ? JSON.stringify(stored, null, 2)
            : stringify(stored, { defaultStringType: style, defaultKeyType: 'PLAIN', lineWidth: 40 });
        const masked = maskSecretsIn(text, [stored]);
        const shown = draftOf(masked, Snapshot.of([maskSecrets(stored)])).objects[0];
        expect(valueAt(shown, ['spec'])).toEqual(maskSecrets(stored).spec);
        expect(draftOf(masked, Snapshot.of([stored])).objects[0]).toEqual(stored);
      }),
      { seed: 3, numRuns: 150 },
    );
  });
});
