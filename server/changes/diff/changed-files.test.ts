import { describe, expect, it } from 'vitest';
import { readPaths } from '../../stores/folder/read-paths.ts';
import { temporaryFolder } from '../../stores/testing/folders.ts';
import { fileGaps, nameWithin } from './changed-files.ts';

const service = (name: string) =>
  `apiVersion: v1\nkind: Service\nmetadata: {name: ${name}}\nspec: {ports: [{port: 80}]}\n`;
const deployment = `apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 2
  template:
    spec:
      containers:
        - {name: web, image: "web:1", resources: {limits: {cpu: 1}}}
`;
const SOPS = 'sops: {mac: one}\n';

const REPOSITORY: Record<string, string> = {
  '.gitlab-ci.yml': 'test: {script: make}\n',
  'README.md': '# Shop\n',
  'base/kustomization.yaml':
    'resources: [web.yaml, cart.yaml]\nconfigMapGenerator:\n- {name: app, files: [app.yaml]}\n- {name: cluster-vars, envs: [vars.env]}\n',
  'base/app.yaml': 'color: red\n',
  'base/cart.yaml': service('cart'),
  'base/vars.env': 'DOMAIN=example.com\n',
  'base/web.yaml': service('web'),
  'broken.yaml': service('broken').replace('spec', '\tspec'),
  'chart/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\ndependencies: [{name: nginx, version: 4.0.0}]\n',
  'chart/templates/_helpers.tpl': '{{ define "host" }}shop{{ end }}\n',
  'chart/templates/service.yaml': `# The Service\n${service('{{ .Release.Name }}')}`,
  'chart/values.yaml': 'replicaCount: 2\nimage: {tag: v1}\ningress: {host: shop}\n',
  'crypt.yaml': '\0GITCRYPT\0one',
  'istio.yaml': 'apiVersion: install.istio.io/v1alpha1\nkind: IstioOperator\nspec: {profile: default}\n',
  'main.jsonnet': '// Routes\n{ port: 80 }\n',
  'overlay/kustomization.yaml': `namespace: shop
resources: [../base]
images: [{name: web, newTag: v1}]
replicas: [{name: web, count: 2}]
patches:
  - path: patch.yaml
  - target: {kind: Deployment}
    patch: '[{op: replace, path: /spec/replicas, value: 4}]'
`,
  'overlay/patch.yaml': deployment,
  'production/all.yaml': `${service('api')}---\n${deployment}`,
  'regions.json': '{"east": true}',
  'route.sops.yaml': `apiVersion: ENC[a]\nkind: ENC[b]\nspec: ENC[c]\n${SOPS}`,
  'secret.sops.yaml': `apiVersion: ENC[a]\nkind: ENC[b]\nstringData: ENC[c]\n${SOPS}`,
  'staging/all.yaml': `${service('api')}---\n${deployment}`,
};

type Changes = Record<string, string | undefined>;

const edit = (file: string, from: string, to: string): Changes => {
  if (!REPOSITORY[file]?.includes(from)) throw new Error(`${file} does not hold ${from}`);
  return { [file]: REPOSITORY[file].replace(from, to) };
};

async function sideOf(changes: Changes) {
  const files = Object.entries({ ...REPOSITORY, ...changes }).filter(([, text]) => text !== undefined);
  const prefix = temporaryFolder(Object.fromEntries(files) as Record<string, string>);
  return { ...(await readPaths([prefix])), prefix };
}

async function filesWithGaps(changes: Changes) {
  const [old, proposed] = [await sideOf({}), await sideOf(changes)];
  return fileGaps(old, proposed).map(({ file = '' }) => nameWithin(old, nameWithin(proposed, file)));
}

describe('a change to a file that is not read', () => {
  it.each([
    edit('broken.yaml', '80', '81'),
    edit('base/kustomization.yaml', ', cart.yaml', ''),
    edit('base/vars.env', 'com', 'org'),
    edit('chart/Chart.yaml', '4.0.0', '5.0.0'),
    edit('chart/templates/_helpers.tpl', 'shop', 'store'),
    edit('chart/templates/service.yaml', '80', '81'),
    edit('chart/values.yaml', 'shop', 'store'),
    edit('chart/values.yaml', 'replicaCount: 2', 'replicaCount: 0'),
    edit('crypt.yaml', 'one', 'two'),
    edit('istio.yaml', 'default', 'minimal'),
    edit('main.jsonnet', '80', '81'),
    edit('overlay/kustomization.yaml', 'shop', 'store'),
    edit('overlay/kustomization.yaml', 'count: 2', 'count: 0'),
    edit('overlay/kustomization.yaml', 'value: 4', 'value: 0'),
    edit('overlay/patch.yaml', 'name: web, image', 'name: web, ports: [{containerPort: 1}], image'),
    edit('overlay/patch.yaml', 'spec:', '$patch: delete\nspec:'),
    edit('production/all.yaml', '80', '81'),
    edit('regions.json', 'true', 'false'),
    edit('route.sops.yaml', 'one', 'two'),
    { 'chart/templates/service.yaml': undefined },
    { 'chart/values-prod.yaml': 'ingress: {host: store}\n' },
    { 'production/all.yaml': undefined },
    { '.signalboxignore': 'new/\n' },
  ])('is a gap: %j', async (changes) => {
    expect(await filesWithGaps(changes)).toEqual(Object.keys(changes));
  });

  it.each([
    {},
    edit('.gitlab-ci.yml', 'make', 'just'),
    edit('README.md', 'Shop', 'Store'),
    edit('base/app.yaml', 'red', 'blue'),
    edit('base/kustomization.yaml', '[web.yaml, cart.yaml]', '\n- cart.yaml # first\n- web.yaml'),
    edit('chart/Chart.yaml', '1.0.0', '1.0.1'),
    edit('chart/templates/service.yaml', '# The Service', '# Ours\n'),
    edit('chart/values.yaml', '2\nimage: {tag: v1}', '3\nimage: {tag: v2}\nresources: {requests: {cpu: 1}}'),
    edit('main.jsonnet', 'Routes', 'Ports'),
    edit('overlay/kustomization.yaml', 'v1', 'v2'),
    edit('overlay/kustomization.yaml', 'count: 2', 'count: 3'),
    edit('overlay/kustomization.yaml', 'value: 4', 'value: 5'),
    edit('overlay/patch.yaml', '"web:1", resources: {limits: {cpu: 1}}', '"web:2"'),
    edit('production/all.yaml', 'web:1', 'web:2'),
    edit('secret.sops.yaml', 'one', 'two'),
    // These the report shows as changes of objects.
    edit('staging/all.yaml', '80', '81'),
    { ...edit('production/all.yaml', '80', '81'), ...edit('staging/all.yaml', '80', '81') },
    { ...edit('base/kustomization.yaml', 'cart.yaml', 'cart.yaml, new.yaml'), 'base/new.yaml': service('new') },
    {
      ...edit('overlay/kustomization.yaml', 'patches:', 'patches:\n  - path: new.yaml'),
      'overlay/new.yaml': deployment,
    },
  ])('is quiet: %j', async (changes) => {
    expect(await filesWithGaps(changes)).toEqual([]);
  });
});
