import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { describeProblem } from '../../../common/errors.ts';
import { describeObject } from '../../../common/object.ts';
import { MAX_FILE_BYTES } from '../../../common/yaml/read.ts';
import { temporaryFolder } from '../testing/folders.ts';
import { readDraftFiles, readPaths } from './read-paths.ts';

const service = (name: string) => `apiVersion: v1\nkind: Service\nmetadata:\n  name: ${name}\n`;

async function read(root: string, ...paths: string[]) {
  const { snapshot, passedOver } = await readPaths(paths.length > 0 ? paths.map((path) => join(root, path)) : [root]);
  const short = (text: string) => text.replaceAll(`${root}/`, '');
  return {
    objects: snapshot.kinds().flatMap((kind) => snapshot.list(kind).map(describeObject)),
    problems: snapshot.problems().map(describeProblem).map(short),
    passedOver: passedOver.map(({ file }) => short(file)).sort(),
  };
}

describe('a GitOps repository', () => {
  const others = {
    '.gitlab-ci.yml': 'test:\n  script: !reference [.setup, script]\n',
    'chart/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
    'chart/templates/plain.yaml': service('"{{ .Release.Name }}"'),
    'chart/values.yaml': 'kind: Deployment\nreplicas: 2\n',
    'kind.yaml': 'apiVersion: kind.x-k8s.io/v1alpha4\nkind: Cluster\n',
    'package.json': '{"name": "tools"}',
    'playbook.yml': '- hosts: all\n',
    'prod/kustomization.yaml': 'namespace: shop\nresources: [../web/]\npatches:\n- path: patch.yaml\n',
    'prod/patch.yaml': service('web'),
    'service.j2.yaml': `${service('fine')}---\n${service('{{ name }}')}`,
    'tsconfig.json': '{\n  // strict\n  "a": 1 /* : [ */\n  "b": 2\n}',
    'web/kustomization.yaml': 'namespace: base\nresources: [service.yaml]\n',
  };

  it('gives its objects, and lists the rest as passed over', async () => {
    const root = temporaryFolder({
      ...others,
      '.git/config.yaml': '[',
      '.github/workflows/ci.yml': 'on: push\n',
      'README.md': '# Shop',
      'empty.yaml': '# nothing yet\n',
      'web/service.yaml': service('web'),
    });
    expect(await read(root)).toEqual({
      objects: ['Service shop/web'],
      problems: [],
      passedOver: ['.github/', ...Object.keys(others)].sort(),
    });
  });

  it('does not pass over a manifest with a mistake in it', async () => {
    const root = temporaryFolder({
      'a.yaml': service('a').replace('apiVersion', 'apiversion'),
      'b.yaml': service('b').replace('  name', '\tname'),
      'c.yaml': Buffer.from(`# caf\xe9\n${service('c')}`, 'latin1'),
      'd.yaml': service('d'),
      'e.yaml': '',
    });
    truncateSync(join(root, 'e.yaml'), MAX_FILE_BYTES + 1);
    expect(await read(root)).toEqual({
      objects: ['Service default/d'],
      problems: [
        'a.yaml:1:1: apiVersion is missing. "apiversion" looks like a misspelling of it.',
        'b.yaml:4:1: This line is indented with a tab. YAML allows only plain spaces there.',
        'c.yaml:1:1: This is not UTF-8, nor UTF-16 with a byte order mark. Save it as UTF-8.',
        'e.yaml:1:1: This is larger than the limit of 128 MiB for one file. Split it.',
      ],
      passedOver: [],
    });
  });
});

describe('documents for other programs', () => {
  const sops = 'sops: {mac: "ENC[AES256_GCM,data:x]"}\n';

  it('are passed over, and kept as unread without their ciphertext', async () => {
    const root = temporaryFolder({
      'crypt.yaml': Buffer.from('\0GITCRYPT\0\xff', 'latin1'),
      'istio.yaml': `apiVersion: install.istio.io/v1alpha1\nkind: IstioOperator\nspec: {}\n---\n${service('web')}`,
      'route.yaml': `apiVersion: networking.k8s.io/v1\nkind: Ingress\nmetadata: {name: a}\nspec: ENC[x]\n${sops}`,
      'tls.yaml': `apiVersion: v1\nkind: Secret\nmetadata: {name: tls}\n${sops}`,
    });
    expect(await read(root)).toEqual({
      objects: ['Secret default/tls', 'Service default/web'],
      problems: [],
      passedOver: ['crypt.yaml', 'istio.yaml', 'route.yaml'],
    });
    expect((await readPaths([root])).snapshot.unreadFiles()).toMatchObject([
      { why: 'ENCRYPTED', text: '' },
      { why: 'ENCRYPTED', text: '' },
      { why: 'TOOL_INPUT', text: expect.not.stringContaining('Service') },
    ]);
  });

  it('do not include an object of a known kind that lacks its name', async () => {
    const { problems } = await read(temporaryFolder({ 'a.yaml': 'apiVersion: apps/v1\nkind: Deployment\n' }));
    expect(problems).toEqual(['a.yaml:1:1: This Deployment has no metadata.name.']);
  });
});

describe('an object that is defined twice', () => {
  const [one, other] = [service('web'), `${service('web')}spec: {}\n`];

  it.each([
    ['one file', 1, { 'prod/a.yaml': `${one}---\n${other}` }],
    ['one folder', 1, { 'a.yaml': one, 'b.yaml': other }],
    ['plain subfolders', 1, { 'cart/a.yaml': one, 'web/a.yaml': other }],
    ['the same words', 0, { 'a.yaml': one, 'b.yaml': one }],
    ['the files of environments', 0, { 'web-prod.yaml': one, 'web-staging.yaml': other }],
    ['the folders of clusters', 0, { 'clusters/east/a.yaml': one, 'clusters/west/a.yaml': other }],
    ['kustomizations', 0, { 'a/a.yaml': one, 'b/a.yaml': other, 'b/kustomization.yaml': 'resources: [a.yaml]' }],
  ])('in %s makes %i errors', async (_, errors, files) => {
    const { snapshot } = await readPaths([temporaryFolder(files)]);
    expect([snapshot.problems().length, snapshot.otherDefinitions().length]).toEqual([errors, 1]);
  });
});

it("gives objects the namespace that Flux's Kustomization sets", async () => {
  const root = temporaryFolder({
    'apps/ks.yaml': `apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {name: web}\nspec: {path: ./apps/web/, targetNamespace: shop}\n`,
    'apps/web/kustomization.yaml': 'namespace: base\nresources: [service.yaml]\n',
    'apps/web/service.yaml': service('web'),
  });
  expect((await read(root, 'apps')).objects).toContain('Service shop/web');
});

describe('what is excluded', () => {
  const files = Object.fromEntries(
    ['a', 'old/b', 'apps/c', 'apps/d', 'apps/old/e'].map((path) => [`${path}.yaml`, service(path.slice(-1))]),
  );
  async function namesIn(path: string, exclude: string[] = []) {
    const { snapshot } = await readPaths([path], { exclude });
    return snapshot
      .list('Service')
      .map(({ metadata }) => metadata.name)
      .join('');
  }

  it.each([
    [['old'], 'acd'],
    [['./old'], 'acde'],
    [['apps/*.yaml', 'a.*'], 'be'],
    [['OLD'], 'abcde'],
  ])('by %j leaves %s', async (exclude, names) => {
    expect(await namesIn(temporaryFolder(files), exclude)).toBe(names);
  });

  it('follows ignore files as Git does, those above the folder too', async () => {
    const ignores = {
      '.git/HEAD': '',
      '.signalboxignore': '# Retired\r\nold/\r\napps/*.yaml\r\n',
      'apps/.signalboxignore': '!d.yaml',
    };
    const root = temporaryFolder({ ...files, ...ignores });
    expect(await Promise.all(['.', 'apps', 'old'].map((path) => namesIn(join(root, path))))).toEqual(['ad', 'd', 'b']);
  });
});

describe('paths given by name', () => {
  it('are read whatever their ending, and once each', async () => {
    const root = temporaryFolder({ 'web.txt': service('web'), 'cart.yaml': service('cart') });
    const { objects, problems } = await read(root, 'web.txt', 'cart.yaml', '.');
    expect([objects, problems]).toEqual([['Service default/cart', 'Service default/web'], []]);
  });

  it('are never passed over', async () => {
    const { problems } = await read(temporaryFolder({ 'values.yaml': 'replicas: 2\n' }), 'values.yaml');
    expect(problems).toEqual(['values.yaml:1:1: apiVersion is missing.']);
  });

  it('must exist', async () => {
    await expect(read(temporaryFolder(), 'absent.yaml')).rejects.toThrow('absent.yaml: no such file or directory.');
  });

  it('make a draft only if every one can be decoded', async () => {
    const root = temporaryFolder({
      'a.yaml': Buffer.from(`\uFEFF${service('é')}`, 'utf16le'),
      'b.yaml': Buffer.of(255),
    });
    expect(await readDraftFiles([join(root, 'a.yaml')])).toEqual([{ name: join(root, 'a.yaml'), text: service('é') }]);
    await expect(readDraftFiles([root])).rejects.toThrow('b.yaml:1:1: This is not UTF-8');
  });
});
