import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { LAST_APPLIED_ANNOTATION, refOf } from '../../common/object.ts';
import { mangledSecrets, named, TRACER } from '../../common/secrets/testing.ts';
import { toYaml } from '../../common/yaml/read.ts';
import { readManifests } from '../model/manifests/manifests.ts';
import { maskedFile } from '../model/manifests/masked-file.ts';
import { MASK, maskSecrets, restoreSecrets } from '../model/secrets/secrets.ts';
import { Snapshot } from '../model/snapshot/snapshot.ts';
import { draftOf, objectsOf, snapshotOf } from '../model/testing.ts';
import { findingsOf } from './findings.ts';
import { withSafeDiff } from './history/steps.ts';

const SECRET = 'apiVersion: v1\nkind: Secret\nmetadata:\n  name: db\n';
const PEER = 'apiVersion: metallb.io/v1beta2\nkind: BGPPeer\nmetadata:\n  name: tor\nspec:\n  myASN: 1\n';
const shownFile = (text: string) => maskedFile(text, readManifests('', text).objects);
// The BGPPeers here are cut short, which MetalLB's own findings would point out.
const messagesOf = (text: string) =>
  findingsOf(snapshotOf(text)).flatMap(({ code, message }) => (code === 'metallb/invalid-peer' ? [] : message));

describe('a mangled Secret or password', () => {
  const forAll = (check: (text: string) => void) =>
    fc.assert(
      fc.property(mangledSecrets, (text) => check(named(text, 'db'))),
      { seed: 15, numRuns: 600 },
    );

  it('is in no object, file, problem or finding that is shown', () => {
    forAll((text) => {
      const { objects, problems } = readManifests('a.yaml', text);
      const findings = findingsOf(Snapshot.of(objects)).map(({ message, subject, origin, fixes }) => [
        [message, subject, origin.path],
        fixes.map(({ title, description, objects }) => [title, description, objects.map(maskSecrets)]),
      ]);
      const copies = objects.map((object) =>
        maskSecrets({
          ...object,
          metadata: { name: 'db', annotations: { [LAST_APPLIED_ANNOTATION]: JSON.stringify(object) } },
        }),
      );
      const shown = [problems, findings, objects.map(maskSecrets), copies, maskedFile(text, objects)];
      expect(JSON.stringify(shown)).not.toContain(TRACER);
    });
  });

  it('comes back whole from its masked manifest', () => {
    forAll((text) => {
      for (const stored of readManifests('a.yaml', text).objects) {
        const [edited] = readManifests('', toYaml(maskSecrets(stored))).objects;
        expect(edited && restoreSecrets(edited, stored)).toEqual(stored);
      }
    });
  });
});

it.each([
  [`${SECRET}  stringData: {dsn: zq7}`, 'metadata.stringData belongs at the top level'],
  [`${SECRET}spec: {data: {dsn: zq7}}`, 'spec.data belongs at the top level'],
  [`${SECRET}stringData:\ndsn: zq7`, 'dsn is not a field of a Secret. Its keys are indented under'],
  [`${SECRET}stringdata: {dsn: zq7}`, 'It may be a slip for "stringData"'],
  [`${SECRET}stringData:\n  dsn:zq7`, 'stringData must be a map'],
  [`${SECRET}stringData: {dsn:zq7}`, 'stringData has a key that is no name'],
  [`${SECRET}data: {dsn: zq7-plain}`, 'data.dsn is not base64'],
  [`${SECRET}stringData: {pin: 1234}`, 'stringData.pin must be text'],
  [`${SECRET}stringData:\n  password: &zq7`, 'stringData.password has no value'],
  [`${SECRET.replace('v1', 'apps/v1')}data: {dsn: zq7}`, 'apiVersion must be v1'],
  [`${SECRET.replace('Secret', 'Secrets')}data: {dsn: zq7}`, 'Did you mean "Secret"?'],
  [`${SECRET.replace('Secret', 'ConfigMap')}stringData: {dsn: zq7}`, 'kind must be Secret'],
  [`${PEER}  password: &zq7`, 'spec.password has no value'],
  [`${PEER}  pasword: zq7`, 'spec.pasword is not read'],
])('says what is wrong with %j', (text, message) => {
  expect(messagesOf(text)).toEqual([expect.stringContaining(message)]);
});

it.each([
  `${SECRET}  labels: {app: web}\n  annotations: {owner: shop team, a.io/b: "https://a.io"}\ntype: Opaque\nimmutable: true\ndata:\n  a: ${MASK}\n`,
  `${PEER}  peerAddress: 192.0.2.1 # the switch\n  passwordSecret: {name: tor, namespace: frr}\n`,
  'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n  password: &p shown # too\n  type: Opaque\n',
  'apiVersion: external-secrets.io/v1\nkind: ExternalSecret\nmetadata: {name: a}\nspec:\n  target: {template: {type: Opaque, data: {dsn: "{{ .dsn }}"}}}\n  data: [{secretKey: dsn, remoteRef: {key: db}}]\n',
  'apiVersion: external-secrets.io/v1\nkind: SecretStore\nmetadata: {name: a}\nspec: {provider: {vault: {auth: {tokenSecretRef: {name: a, key: b}}}}}\n',
  'apiVersion: secretsmanager.aws.upbound.io/v1beta1\nkind: Secret\nmetadata: {name: a}\nspec: {forProvider: {region: eu-west-1}}\n',
  'apiVersion: projectcalico.org/v3\nkind: BGPPeer\nmetadata: {name: a}\nspec: {peerIP: 192.0.2.1, password: {secretKeyRef: {name: a, key: b}}}\n',
  'apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata: {name: a}\nspec: {valuesFrom: [{kind: Secret, name: a}], values: {data: {size: 1Gi}}}\n',
])('shows all else, and finds no fault, in %j', (shown) => {
  const text = shown.replace(MASK, 'eA==');
  expect(shownFile(text)).toBe(shown);
  expect(objectsOf(text).map(maskSecrets)).toEqual(
    readManifests('', shown).objects.map((object) => ({
      ...object,
      metadata: { ...object.metadata, namespace: 'default' },
    })),
  );
  expect(messagesOf(text)).toEqual([]);
});

it.each([
  ['was commented out', `${SECRET}stringData: {dsn: zq7}`.replace(/^/gm, '# ')],
  ['is in a comment of its Secret', `${SECRET}data:\n  dsn: eA== # was zq7\n`],
  ['follows a stray separator', `${SECRET}stringData:\n---\n  dsn: zq7\n`],
  [
    'a block has swallowed',
    `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n  a: |\n${`${SECRET}data: {dsn: zq7}`.replace(/^/gm, '    ')}`,
  ],
  [
    'is in another object',
    'apiVersion: a.io/v1\nkind: Template\nmetadata: {name: a}\nobjects: [{kind: Secret, metadata: {name: b}, data: {dsn: zq7}}]',
  ],
])('hides a value that %s', (_, text) => {
  expect(shownFile(text)).not.toContain(TRACER);
});

describe('a mask in a draft', () => {
  it('keeps the value when the Secret is mended', () => {
    const base = snapshotOf(`${SECRET}spec: {stringData: {dsn: one}}\ntoken: two`);
    const [mended] = draftOf(`${SECRET}stringData: {dsn: ${MASK}, token: ${MASK}}`, base).objects;
    expect(mended?.stringData).toEqual({ dsn: 'one', token: 'two' });
  });

  it('is refused where the value would then be shown', () => {
    const head = SECRET.replace('Secret', 'ConfigMap');
    const base = snapshotOf(`${head}stringData: {a: b}\ndata: {dsn: zq7}`);
    expect(() => draftOf(`${head}data: {dsn: ${MASK}}`, base)).toThrow('has a mask at data.dsn');
  });
});

describe('a recorded diff', () => {
  const shownDiff = (text: string, diff: string) => {
    const [object] = objectsOf(text);
    if (!object) throw new Error('No object');
    return withSafeDiff({ action: 'CREATE', object: refOf(object), diff, after: object, isConfirmed: true }).diff;
  };

  it.each([`${SECRET}spec:\n  stringData:\n    dsn: zq7\n`, `${PEER}  password: &zq7\n`])(
    'loses the secret of %j',
    (text) => {
      const diff = shownDiff(text, text.replace(/^/gm, '+'));
      expect(diff).toContain('+metadata:');
      expect(diff).not.toContain(TRACER);
    },
  );

  it('stays as it is if it shows none', () => {
    expect(shownDiff(`${SECRET}stringData: {dsn: zq7}`, `+  dsn: ${MASK}\n`)).toBe(`+  dsn: ${MASK}\n`);
  });
});
