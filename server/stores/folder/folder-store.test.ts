import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import fc from 'fast-check';
import { afterAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { describeProblem } from '../../../common/errors.ts';
import { type FieldPath, withValueAt } from '../../../common/field.ts';
import { authoredPart, type KubeObject } from '../../../common/object.ts';
import { toYaml } from '../../../common/yaml/read.ts';
import { locate } from '../../model/provenance.ts';
import { derive } from '../../model/snapshot/derive.ts';
import { layDraft } from '../../model/snapshot/draft.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { objectsOf } from '../../model/testing.ts';
import { temporaryFolder } from '../testing/folders.ts';
import { describeStore } from '../testing/store-suite.ts';
import { encode } from './encoding.ts';
import { type FolderOptions, openFolder } from './folder-store.ts';

const suiteRoot = fs.mkdtempSync(join(tmpdir(), 'signalbox-test-'));
afterAll(() => fs.rmSync(suiteRoot, { recursive: true }));
describeStore('a folder', async () => ({
  store: await openFolder(suiteRoot),
  put: async (object) => fs.writeFileSync(join(suiteRoot, `${object.metadata.name}-service.yaml`), toYaml(object)),
  remove: async ({ name }) => fs.rmSync(join(suiteRoot, `${name}-service.yaml`)),
}));

const service = (name: string) =>
  `apiVersion: v1\nkind: Service\nmetadata:\n  name: ${name}\nspec:\n  ports:\n  - port: 80 # für alle\n`;
const PORT = ['spec', 'ports', 0, 'port'];
const OPTIONS = { forceConflicts: false };

async function open(files: Record<string, string | Buffer>, options: FolderOptions = {}) {
  const root = temporaryFolder(files);
  const store = await openFolder(root, { watch: false, ...options });
  const get = async (name: string, namespace = 'default') =>
    (await store.read({ apiVersion: 'v1', kind: 'Service', namespace, name })) as KubeObject;
  return {
    root,
    store,
    get,
    text: (name: string) => fs.readFileSync(join(root, name), 'utf8'),
    create: (yaml: string) =>
      store.writer.write({ action: 'CREATE', object: objectsOf(yaml)[0] as KubeObject }, OPTIONS),
    remove: async (name: string) => store.writer.write({ action: 'DELETE', current: await get(name) }, OPTIONS),
    set: async (name: string, path: FieldPath, value: unknown) => {
      const current = await get(name);
      const object = withValueAt(authoredPart(current), path, value);
      return store.writer.write({ action: 'UPDATE', current, object }, OPTIONS);
    },
  };
}

describe('editing an object', () => {
  it('changes one line, whatever else the file holds', async () => {
    const around = (web: string) => `# Shop\n${service('cart')}--- # web\n${web}...\n---\nbroken: [\n`;
    const { set, text, root } = await open({ 'all.yaml': around(service('web')) });
    fs.chmodSync(join(root, 'all.yaml'), 0o640);
    await set('web', PORT, 8080);
    expect(text('all.yaml')).toBe(around(service('web').replace('80', '8080')));
    expect(fs.statSync(join(root, 'all.yaml')).mode & 0o777).toBe(0o640);
    expect(fs.readdirSync(root)).toEqual(['all.yaml']);
  });

  it.each([
    { charset: 'utf-8', hasBom: true },
    { charset: 'utf-16le', hasBom: true },
    { charset: 'utf-16be', hasBom: true },
  ] as const)('keeps CRLF and %o', async (encoding) => {
    const saved = (text: string) => encode(text.replaceAll('\n', '\r\n'), encoding);
    const { set, root } = await open({ 'web.YAML': saved(service('web')) });
    await set('web', ['spec', 'type'], 'NodePort');
    expect(fs.readFileSync(join(root, 'web.YAML'))).toEqual(saved(`${service('web')}  type: NodePort\n`));
  });

  it('keeps what the server wrote in a dump, and what a typed list leaves out', async () => {
    const dump = (port: number) => {
      const metadata = { name: 'web', uid: 'u', creationTimestamp: null, managedFields: [{ manager: 'helm' }] };
      const items = [{ metadata, spec: { ports: [{ port }] }, status: { loadBalancer: {} } }];
      return JSON.stringify({ apiVersion: 'v1', kind: 'ServiceList', items }, null, '\t');
    };
    const { set, text } = await open({ 'dump.json': dump(80) });
    await set('web', PORT, 81);
    expect(text('dump.json')).toBe(dump(81));
  });

  it.each<[string, (list: object) => string]>([
    ['JSON', (list) => JSON.stringify(list, null, 4)],
    ['YAML', (list) => toYaml(list)],
    ["kubectl's YAML", (list) => toYaml(list, { hasFlushLists: true })],
  ])('finds and edits one item of a long List in %s', async (_, write) => {
    const dump = (port: object) => {
      const items = Array.from({ length: 300 }, (_, n) => ({
        apiVersion: 'v1',
        kind: 'Service',
        metadata: { name: `s${n}`, annotations: { note: `}]"\n- ${'x'.repeat(400)}` } },
        spec: { ports: [n === 299 ? port : { port: 80 }] },
      }));
      return write({ apiVersion: 'v1', items, kind: 'List' });
    };
    const { set, get, text } = await open({ 'dump.yaml': dump({ port: 4242 }) });
    const lines = text('dump.yaml').split('\n');
    const line = lines.findIndex((each) => each.includes('4242'));
    const column = Number(lines[line]?.search(/["p]/));
    expect(locate({ object: await get('s299'), path: PORT })).toMatchObject({ line: line + 1, column: column + 1 });
    await set('s299', ['spec', 'ports', 0, 'more'], { a: 1 });
    expect(text('dump.yaml')).toBe(dump({ port: 4242, more: { a: 1 } }));
  });

  it('edits and deletes within a JSON stream', async () => {
    const line = (name: string) => `${JSON.stringify(objectsOf(service(name))[0])}\n`;
    const { set, remove, text } = await open({ 'all.json': ['a', 'b', 'c'].map(line).join('') });
    await set('c', PORT, 81);
    await remove('b');
    expect(text('all.json')).toBe(line('a') + line('c').replace('80', '81'));
  });

  it('shows a dry run of the file without its secrets', async () => {
    const secret = 'apiVersion: v1\nkind: Secret\nmetadata: {name: s}\nstringData: {key: hunter2} # hunter2\n';
    const { store, get } = await open({ 'all.yaml': `${service('web')}---\n${secret}---\nkey: "hunter3\n` });
    const current = await get('web');
    const run = await store.writer.dryRun({ action: 'UPDATE', current, object: withValueAt(current, PORT, 81) });
    expect(run).toMatchObject({ file: { name: 'all.yaml', after: expect.stringContaining('81 # für alle') } });
    expect(JSON.stringify(run)).not.toContain('hunter');
  });
});

describe('creating and deleting', () => {
  it("puts the author's text in a free file beside its namespace's objects", async () => {
    const { create, text } = await open({ 'apps/cart.yaml': service('cart'), 'apps/web-service.yaml': '# mine\n' });
    await create(`---\n# The front.\n${service('web')}`);
    expect(text('apps/web-service.yaml')).toBe('# mine\n');
    expect(text('apps/web-service-2.yaml')).toBe(`# The front.\n${service('web\n  namespace: default')}`);
  });

  it("keeps the file's header, and removes a file that is left empty", async () => {
    const { remove, text, root } = await open({
      'all.yaml': `# Licence\n\n# About a\n${service('a')}---\n${service('b')}`,
      'c.yaml': `---\n${service('c')}---\n`,
    });
    await remove('a');
    await remove('c');
    expect(text('all.yaml')).toBe(`# Licence\n---\n${service('b')}`);
    expect(fs.readdirSync(root)).toEqual(['all.yaml']);
  });

  it('deletes the items of a List one by one', async () => {
    const items = objectsOf(`${service('a')}---\n${service('b')}`);
    const { remove, text } = await open({ 'list.yaml': toYaml({ apiVersion: 'v1', kind: 'List', items }) });
    await remove('a');
    expect(text('list.yaml')).toBe(toYaml({ apiVersion: 'v1', kind: 'List', items: items.slice(1) }));
    await remove('b');
    expect(text('list.yaml')).toBe('apiVersion: v1\nkind: List\nitems: []\n');
  });
});

describe('links', () => {
  it('reads a linked file outside the folder, and never writes there', async () => {
    const outside = temporaryFolder({ 'web.yaml': service('web') });
    const { root, set, remove, create, store } = await open({});
    fs.symlinkSync(join(outside, 'web.yaml'), join(root, 'web.yaml'));
    fs.symlinkSync(join(outside, 'new.yaml'), join(root, 'new-service.yaml'));
    fs.symlinkSync(outside, join(root, 'elsewhere'));
    await expect(set('web', PORT, 81)).rejects.toThrow('leads out of the folder');
    await expect(remove('web')).rejects.toThrow('leads out of the folder');
    await create(service('new'));
    expect(fs.readdirSync(outside)).toEqual(['web.yaml']);
    expect(fs.readFileSync(join(outside, 'web.yaml'), 'utf8')).toBe(service('web'));
    expect(store.status().passedOver.map(({ file }) => file)).toEqual(['elsewhere/', 'new-service.yaml']);
  });

  it('reads a file once, however many links lead to it, and leaves the links in place', async () => {
    const { root, set, text, store } = await open({ 'web.yaml': service('web') });
    fs.symlinkSync('web.yaml', join(root, 'alias.yaml'));
    fs.symlinkSync('.', join(root, 'loop'));
    await set('web', PORT, 81);
    expect(text('alias.yaml')).toContain('81');
    expect(store.snapshot().problems()).toEqual([]);
  });
});

describe("a file that only kubectl's leniency allows", () => {
  const lenient = service('web').replace(
    'spec:',
    '  labels:\n    unset:\n  annotations:\n    a:\n    |\n      text\n    b: "one\ntwo"#c\nspec:\n  externalIPs: [\n  10.0.0.1,\n  ]',
  );

  it('changes in one line when one value does', async () => {
    const before = `${service('cart')}---#web\n\uFEFF${lenient}`;
    const { set, text } = await open({ 'a.yaml': before });
    await set('web', PORT, 81);
    expect(text('a.yaml')).toBe(before.replace(/80(?= # für alle\n$)/, '81'));
  });

  it('takes an edit inside the lenient parts', async () => {
    const { set, get } = await open({ 'a.yaml': lenient });
    await set('web', ['spec', 'externalIPs', 1], '10.0.0.2');
    await set('web', ['metadata', 'annotations', 'a'], 'other\n');
    expect(await get('web')).toMatchObject({
      metadata: { labels: { unset: '' }, annotations: { a: 'other\n', b: 'one two' } },
      spec: { externalIPs: ['10.0.0.1', '10.0.0.2'] },
    });
  });

  it('has its lines and columns', async () => {
    const object = await (await open({ 'a.yaml': lenient })).get('web');
    expect(locate({ object, path: ['spec', 'externalIPs', 0] })).toMatchObject({ line: 15, column: 3 });
    expect(locate({ object, path: PORT })).toMatchObject({ line: 18, column: 5 });
  });

  it('keeps a secret hidden', async () => {
    const secret =
      'apiVersion: v1\nkind: Secret\nmetadata: {name: s}\nstringData:\n  a: "first\nhunter2"\n  b:\n  >\n    open\n    sesame\n';
    const { store, get } = await open({ 'a.yaml': `${secret}---\n${service('web')}` });
    const dryRun = JSON.stringify(await store.writer.dryRun({ action: 'DELETE', current: await get('web') }));
    expect(dryRun).toContain('stringData');
    expect(dryRun).not.toMatch(/hunter2|sesame/);
  });

  it('is not given the name that stands in for a generateName', async () => {
    const before = service('web-').replace('name:', 'generateName:');
    const { set, text } = await open({ 'a.yaml': before });
    await set('web-xxxxx', PORT, 81);
    expect(text('a.yaml')).toBe(before.replace('80', '81'));
  });
});

describe('reading', () => {
  it('follows an edit to a file that it passes over, and otherwise keeps what was derived from it', async () => {
    const { store, root } = await open({ 'values.yaml': 'host: a\n' });
    const texts = derive((snapshot: Snapshot) => snapshot.unreadFiles().map(({ text }) => text));
    const first = texts(store.snapshot());
    fs.writeFileSync(join(root, 'web.yaml'), service('web'));
    store.refresh?.();
    expect(texts(store.snapshot())).toBe(first);
    fs.writeFileSync(join(root, 'values.yaml'), 'host: b\n');
    store.refresh?.();
    expect(texts(layDraft(store.snapshot(), { objects: objectsOf(service('cart')), deletions: [] }))).toEqual([
      'host: b\n',
    ]);
  });

  it('does not edit a Secret that SOPS has signed', async () => {
    const { store } = await open({ 'a.yaml': 'apiVersion: v1\nkind: Secret\nmetadata: {name: s}\nsops: {mac: x}\n' });
    const current = store.snapshot().list('Secret')[0] as KubeObject;
    const write = store.writer.write({ action: 'UPDATE', current, object: { ...current, type: 'Opaque' } }, OPTIONS);
    await expect(write).rejects.toThrow('is encrypted');
  });

  it('names both places of an object defined twice, and does not guess which to edit', async () => {
    const { store, set } = await open({
      'a.yaml': service('web'),
      'b.yaml': `# again\n${service('web')}`.replace('80', '90'),
    });
    const message = 'b.yaml:2:1: Service default/web is defined twice: here and at a.yaml:1.';
    expect(store.snapshot().problems().map(describeProblem)).toEqual([message]);
    await expect(set('web', PORT, 81)).rejects.toThrow(message);
  });

  it('says "not found" of nothing in a partial folder', async () => {
    const { store } = await open({ 'web.yaml': service('web') }, { partial: true, namespace: 'shop' });
    expect(store.snapshot().get('Service', 'shop', 'web')).toBeDefined();
    expect(store.snapshot().lacks('Service', 'shop', 'cart')).toBe(false);
  });

  it('keeps the identity of an object that only moved, and knows its new line', async () => {
    const { get, root } = await open({ 'all.yaml': service('web') });
    const before = await get('web');
    fs.writeFileSync(join(root, 'all.yaml'), `${service('cart')}---\n${service('web')}`);
    expect(await get('web')).toBe(before);
    expect(locate({ object: before, path: PORT })).toEqual({ file: 'all.yaml', line: 15, column: 5 });
  });

  it('notices a new subfolder, and a file that breaks and is mended', async () => {
    const { store, root } = await open({}, { watch: true });
    const counts = () => [store.snapshot().list('Service').length, store.snapshot().problems().length];
    fs.mkdirSync(join(root, 'a/b'), { recursive: true });
    for (const [text, expected] of [
      [service('web'), [1, 0]],
      ['kind: [', [0, 1]],
      [service('web'), [1, 0]],
    ] as const) {
      fs.writeFileSync(join(root, 'a/b/web.yml'), text);
      await vi.waitFor(() => expect(counts()).toEqual(expected), 30_000);
    }
    await store.close();
  });

  it('knows after any edits what a fresh reading would', async () => {
    const crd = 'apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: w}\n';
    const document = fc.constantFrom(
      service('a'),
      service('a').replace('80', '81'),
      service('b'),
      'apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: w}\n',
      `${crd}spec: {scope: Cluster, group: example.com, names: {kind: Widget}}\n`,
      'kind: [\n',
    );
    const edit = fc.oneof(
      {
        weight: 4,
        arbitrary: fc.tuple(fc.constantFrom('1.yaml', '2.yaml', '3.yaml'), fc.array(document, { maxLength: 3 })),
      },
      {
        weight: 1,
        arbitrary: fc.tuple(fc.constant('kustomization.yaml'), fc.subarray(['namespace: shop\nresources: [1.yaml]\n'])),
      },
    );
    const everything = (snapshot: Snapshot) => [
      snapshot.problems(),
      snapshot.unreadFiles(),
      snapshot.otherDefinitions(),
      snapshot.kinds().flatMap((kind) => snapshot.list(kind).map((object) => [object, locate({ object, path: [] })])),
    ];
    const { store, root } = await open({});
    for (const [name, documents] of fc.sample(edit, { seed: 3, numRuns: 150 })) {
      if (documents.length > 0) fs.writeFileSync(join(root, name), documents.join('---\n'));
      else fs.rmSync(join(root, name), { force: true });
      store.refresh?.();
      expect(everything(store.snapshot())).toEqual(everything((await openFolder(root, { watch: false })).snapshot()));
    }
  });

  it('says why a folder cannot be opened', async () => {
    await expect(openFolder(join(temporaryFolder(), 'absent'))).rejects.toThrow('absent: no such file or directory.');
  });
});

it('lets go of what the folder held before each change', async () => {
  const folder = await open({ 'web.yaml': service('web') });
  const snapshots: WeakRef<Snapshot>[] = [];
  for (const port of [81, 82, 83]) {
    await folder.set('web', PORT, port);
    snapshots.push(new WeakRef(folder.store.snapshot()));
  }
  await nextTurn();
  globalThis.gc();
  expect(snapshots.map((snapshot) => snapshot.deref())).toEqual([undefined, undefined, folder.store.snapshot()]);
});

describe('a folder that is replaced while it is served', () => {
  const write = (folder: string, name: string) => {
    fs.mkdirSync(join(folder, 'apps'), { recursive: true });
    fs.writeFileSync(join(folder, 'apps/a.yaml'), service(name));
  };
  const git = (cwd: string, ...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args], { cwd, stdio: 'pipe' });

  async function served(path: string) {
    const store = await openFolder(path);
    onTestFinished(() => store.close());
    const soon = (check: () => void) => vi.waitFor(check, { timeout: 20_000 });
    const names = () =>
      store
        .snapshot()
        .list('Service')
        .map(({ metadata }) => metadata.name);
    const shows = (name: string) => soon(() => expect([store.status().phase, ...names()]).toEqual(['LIVE', name]));
    return { store, shows };
  }

  const replacements: Record<string, (path: string) => void> = {
    'removed and made again': (path) => {
      fs.rmSync(path, { recursive: true });
      write(path, 'second');
    },
    'swapped by a move': (path) => {
      write(`${path}.new`, 'second');
      fs.renameSync(path, `${path}.old`);
      fs.renameSync(`${path}.new`, path);
    },
    'swapped for a link': (path) => {
      write(`${path}.new`, 'second');
      fs.renameSync(path, `${path}.old`);
      fs.symlinkSync(`${path}.new`, path);
    },
  };
  it.each(Object.keys(replacements))('is followed when %s', async (how) => {
    const path = join(temporaryFolder({}), 'site');
    write(path, 'first');
    const { shows } = await served(path);
    replacements[how]?.(path);
    await shows('second');
    write(path, 'third');
    await shows('third');
  });

  it('is stale, and cannot be planned over, while a checkout has none', async () => {
    const repository = temporaryFolder({});
    const path = join(repository, 'site');
    git(repository, 'init', '-b', 'without');
    git(repository, 'commit', '--allow-empty', '-m', 'Begin');
    git(repository, 'checkout', '-b', 'with');
    write(path, 'first');
    git(repository, 'add', '.');
    git(repository, 'commit', '-m', 'Add');
    const { store, shows } = await served(path);
    git(repository, 'checkout', 'without');
    await vi.waitFor(() => expect(store.status().phase).toBe('STALE'), { timeout: 20_000 });
    expect(store.rules.gaps(store.snapshot(), store.status())[0]?.reason).toContain('no such file or directory');
    await expect(store.read({ apiVersion: 'v1', kind: 'Service', name: 'a' })).rejects.toThrow(
      'Cannot open the folder',
    );
    git(repository, 'checkout', 'with');
    await shows('first');
    write(path, 'second');
    await shows('second');
  });
});
