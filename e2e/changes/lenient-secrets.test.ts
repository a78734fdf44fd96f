import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { readManifests } from '../../server/model/manifests/manifests.ts';
import { MASK } from '../../server/model/secrets/secrets.ts';
import { serve, signalbox, tempFolder } from '../support/signalbox.ts';

const HEAD = 'apiVersion: v1\nkind: Secret\nmetadata:\n  name: NAME\n  labels:\n    stage: one\n';
const PEER = `apiVersion: frrk8s.metallb.io/v1beta1
kind: FRRConfiguration
metadata:
  name: NAME
  labels:
    stage: one
spec:
  bgp:
    routers:
    - asn: 64512
      neighbors:
      - asn: 64513
        address: 10.0.0.1
`;

/** What kubectl reads, and YAML 1.2 does not. */
const FORMS = {
  brace: `${HEAD}stringData: {\na: hunter2,\nb: "hunter3"\n}\n`,
  bracket: `${HEAD}  finalizers: [\n  example.com/a\n  ]\nstringData:\n  a: hunter2 # was hunter1\n`,
  literal: `${HEAD}stringData:\n  a:\n  |\n    hunter2\n    b: hunter3\n  c: hunter4\n`,
  folded: `${HEAD}stringData:\n  a: # hunter1\n  >-\n    hunter2\n    # hunter3\n`,
  double: `${HEAD}stringData:\n  a: "hunter2\n  b: hunter3\ntype: hunter4\n# hunter5"\n`,
  single: `${HEAD}stringData:\n  a: 'hunter2\nhunter3'\n`,
  comment: `${HEAD}stringData:\n  a: "hunter2"#hunter3\n  b: |#hunter4\n    hunter5\n`,
  marker: `---#note: a\n${HEAD}stringData:\n  a: hunter2\n`,
  mark: `---\n\uFEFFstringData:\n  a: hunter2\n${HEAD}`,
  'peer-quote': `${PEER}        password: "hunter2\n        hunter3"\n`,
  'peer-block': `${PEER}        password:\n        |-\n          hunter2\n`,
  'peer-raw': `${PEER}  raw:\n    rawConfig:\n    |\n      router bgp 64512\n        neighbor 10.0.0.1 password hunter2\n`,
};

const filesOf = (edit = (text: string) => text) =>
  Object.fromEntries(
    Object.entries(FORMS).flatMap(([name, form]) => [
      [`${name}.yaml`, edit(form.replace('NAME', name))],
      [`${name}-crlf.yaml`, edit(form.replace('NAME', `${name}-crlf`)).replaceAll('\n', '\r\n')],
    ]),
  );
const relabelled = (text: string) => text.replace('stage: one', 'stage: two');
const contentsOf = (folder: string) =>
  Object.fromEntries(Object.keys(filesOf()).map((name) => [name, readFileSync(join(folder, name), 'utf8')]));

function expectHidden(output: unknown, proofOfWork: string) {
  const text = typeof output === 'string' ? output : JSON.stringify(output);
  expect(text.match(/.{0,200}hunter.{0,20}/s)?.[0]).toBeUndefined();
  expect(text).toContain(proofOfWork);
}

function printed(...args: string[]) {
  const { stdout, stderr } = signalbox(args);
  return stdout + stderr;
}

describe('secrets in YAML that only kubectl reads', () => {
  it.each(Object.entries(FORMS))('%s is such a form', (_, text) => {
    expect(readManifests('', text)).toMatchObject({ problems: [], objects: [{ metadata: { name: 'NAME' } }] });
    const strict = parseAllDocuments(text).map((document) => document.errors.length === 0 && document.toJS());
    expect(strict).not.toEqual(readManifests('', text).objects);
  });

  it.each(['text', 'json', 'markdown'])('are not in a diff or a plan as %s', (format) => {
    const [empty, old] = [tempFolder(), tempFolder(filesOf())];
    const edited = tempFolder(filesOf((text) => relabelled(text).replaceAll('hunter2', 'hunter9')));
    expectHidden(printed('diff', empty, old, '-o', format), MASK);
    expectHidden(printed('diff', old, edited, '-o', format), 'stage: two');
    expectHidden(printed('plan', '--dir', empty, '-f', old, '-o', format), MASK);
    expectHidden(printed('plan', '--dir', old, '-f', edited, '-o', format), 'stage: two');
    expectHidden(printed('plan', '--dir', old, '--delete', old, '-o', format), MASK);
  });

  it('stay as they were written through an edit and its undoing, and are not in the history', () => {
    const folder = tempFolder(filesOf());
    const draft = ['--dir', folder, '-f', tempFolder(filesOf(relabelled))];
    expectHidden(printed('plan', ...draft, '-o', 'manifests'), 'Fill in the hidden values');
    expectHidden(printed('plan', ...draft, '-o', 'patch'), 'would show a secret');
    const applied = signalbox(['apply', ...draft, '--force', '-o', 'json']);
    expectHidden(applied.stdout + applied.stderr, 'stage: two');
    expect(contentsOf(folder)).toEqual(filesOf(relabelled));

    const { changeId } = JSON.parse(applied.stdout);
    for (const format of ['text', 'json'])
      expectHidden(printed('history', 'show', changeId, '--dir', folder, '-o', format), 'stage: two');
    expectHidden(printed('undo', changeId, '--dir', folder, '--force', '-o', 'json'), 'stage: one');
    expect(contentsOf(folder)).toEqual(filesOf());
  });

  it('outlast an edit of the masked text that a server shows', async () => {
    const folder = tempFolder(filesOf());
    const server = await serve(['--dir', folder]);
    onTestFinished(async () => void (await server.stop()));
    const objects = (kind: string) => `objects(kind: "${kind}", first: 100) { items { json yaml manifest } }`;
    const { data } = await server.graphql(
      `{ state { secrets: ${objects('Secret')} peers: ${objects('FRRConfiguration.frrk8s.metallb.io')} } }`,
    );
    const items: { manifest: string }[] = [...data.state.secrets.items, ...data.state.peers.items];
    expectHidden(items, MASK);
    const view = { files: items.map(({ manifest }, index) => ({ name: `${index}.yaml`, text: relabelled(manifest) })) };
    const plan = await server.rest('plan', view);
    expectHidden(plan, 'stage: two');
    expectHidden(await server.rest('apply', { ...view, planId: plan.id, force: true }), 'changeId');
    expect(contentsOf(folder)).toEqual(filesOf(relabelled));
  });
});
