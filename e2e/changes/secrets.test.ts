import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { mangledSecrets, named, TRACER } from '../../common/secrets/testing.ts';
import { readManifests } from '../../server/model/manifests/manifests.ts';
import { MASK } from '../../server/model/secrets/secrets.ts';
import { CONTROL_PLANE, startControlPlane } from '../support/control-plane.ts';
import { lacks } from '../support/programs.ts';
import { serve, signalbox, tempFolder } from '../support/signalbox.ts';

const TEXTS = fc.sample(mangledSecrets, { seed: 15, numRuns: 200 }).map((text, index) => named(text, `s${index}`));
const READABLE = TEXTS.filter((text) => readManifests('', text).problems.length === 0);
const NODE = { 'node.yaml': 'apiVersion: v1\nkind: Node\nmetadata: {name: a}\n' };

const folderOf = (texts: string[]) =>
  tempFolder({ ...NODE, ...Object.fromEntries(texts.map((text, index) => [`${index}.yaml`, text])) });

function expectHidden(output: unknown, proofOfWork: string | RegExp) {
  const text = typeof output === 'string' ? output : JSON.stringify(output);
  expect(text.match(new RegExp(`.{0,200}${TRACER}.{0,20}`, 's'))?.[0]).toBeUndefined();
  expect(text).toMatch(proofOfWork);
}

function printed(...args: string[]) {
  const { stdout, stderr } = signalbox(args);
  return stdout + stderr;
}

describe('mangled Secrets and passwords', () => {
  it.each(['text', 'json', 'markdown', 'sarif'])('are not in a diff as %s', (format) => {
    const [before, after] = [
      folderOf(READABLE.slice(0, 40)),
      folderOf(TEXTS.slice(40).map((text) => text.replaceAll('zq7x', 'zq7z'))),
    ];
    expectHidden(printed('diff', before, after, '-o', format), /malformed-secret/);
  });

  it('are not in what check, bgp and a refused draft print', () => {
    const folder = folderOf(TEXTS);
    expectHidden(printed('check', folder, '-o', 'json'), 'manifest/malformed-secret');
    expectHidden(printed('bgp', 'conflicts', '--dir', folder), /FRRConfiguration/);
    expectHidden(printed('plan', '--dir', tempFolder(), '-f', folder), 'Not valid YAML');
  });

  it('are not in the plans, downloads, objects, history or log of a server, and outlast an edit', async () => {
    const folder = tempFolder(NODE);
    const server = await serve(['--dir', folder]);
    onTestFinished(async () => void (await server.stop()));
    const view = { files: READABLE.map((text, index) => ({ name: `${index}.yaml`, text })) };
    const plan = await server.rest('plan', view);
    expectHidden(plan, MASK);
    expectHidden(await server.rest('plan/download', { ...view, format: 'MANIFESTS' }), 'Fill in the hidden values');
    for (const file of view.files.slice(0, 30)) {
      const patch = await server.rest('plan/download', { files: [file], format: 'PATCH' });
      expectHidden(patch, /would show a secret|signalbox-draft.patch/);
      expect(JSON.stringify(patch)).not.toContain(MASK);
    }
    expectHidden(await server.rest('apply', { ...view, planId: plan.id, force: true }), 'changeId');
    expectHidden(await server.rest('history'), 'APPLIED');
    expectHidden(await server.rest('bgp/nodes'), /"a"/);

    const query = '{ state { search(text: "shop/s", first: 500) { items { json yaml manifest labels } } } }';
    const { items } = (await server.graphql(query)).data.state.search;
    expectHidden(items, MASK);
    const stored = () =>
      readdirSync(folder).flatMap((name) => readManifests(name, readFileSync(join(folder, name), 'utf8')).objects);
    const label = <Item extends { metadata: object }>(object: Item) => ({
      ...object,
      metadata: { ...object.metadata, finalizers: ['example.com/edited'] },
    });
    const expected = stored().map((object) => (object.metadata.namespace === 'shop' ? label(object) : object));
    const edit = { manifests: items.map(({ json }) => JSON.stringify(label(json))).join('\n') };
    const editPlan = await server.rest('plan', edit);
    expectHidden(editPlan, 'example.com/edited');
    expectHidden(await server.rest('apply', { ...edit, planId: editPlan.id, force: true }), 'changeId');
    expect(stored()).toEqual(expected);
    expectHidden(server.output(), '"audit":true');
  });

  it.skipIf(lacks('mangled Secrets on a cluster', ...CONTROL_PLANE))(
    "are not in the API server's refusals",
    async () => {
      const plane = await startControlPlane({ crds: ['frr-k8s'] });
      onTestFinished(() => plane.stop());
      await plane.apply('apiVersion: v1\nkind: Namespace\nmetadata: {name: shop}\n');
      expectHidden(
        printed('plan', '--kubeconfig', plane.kubeconfig, '-f', folderOf(READABLE), '-o', 'json'),
        'The API server refuses',
      );
    },
  );
});
