import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { locate } from '../../server/model/provenance.ts';
import { LIMITS } from '../../server/stores/rendering/programs.ts';
import { environmentsOf } from '../../server/stores/repository/discovery.ts';
import { lacks, program } from '../support/programs.ts';
import { signalbox, tempFolder } from '../support/signalbox.ts';
import { open, rendered } from './in-process.ts';
import {
  cluster,
  edit,
  fluxKustomization,
  GITOPS_EXAMPLE,
  helmRelease,
  renderingEnv,
  service,
  write,
  yaml,
} from './support.ts';

const chart = (folder: string, template: string, more = '') => ({
  [`${folder}/Chart.yaml`]: `apiVersion: v2\nname: ${basename(folder)}\nversion: 1.2.0\n${more}`,
  [`${folder}/templates/all.yaml`]: template,
});
const SERVICE_TEMPLATE =
  'apiVersion: v1\nkind: Service\nmetadata:\n  name: {{ .Values.name | default .Release.Name }}\n';
const REPO_URL = 'https://git.example.com/shop/platform';

const applicationSet = (generators: unknown[], name: string, more = {}) => ({
  apiVersion: 'argoproj.io/v1alpha1',
  kind: 'ApplicationSet',
  metadata: { name: 'all', namespace: 'argocd' },
  spec: {
    generators,
    ...more,
    template: {
      metadata: { name },
      spec: { source: { repoURL: REPO_URL, path: 'web' }, destination: { name: 'in-cluster', namespace: name } },
    },
  },
});

describe.skipIf(lacks('rendering', 'kustomize', 'helm', 'kubectl'))('rendering', () => {
  const served = tempFolder();
  const asked: string[] = [];
  const server = createServer(({ url = '' }, response) => {
    asked.push(url);
    const path = join(served, basename(url));
    response.writeHead(existsSync(path) ? 200 : 404).end(existsSync(path) ? readFileSync(path) : '');
  });
  let url = '';

  beforeAll(async () => {
    Object.assign(process.env, renderingEnv());
    await once(server.listen(0, '127.0.0.1'), 'listening');
    url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  });
  afterAll(() => void server.close());

  it('checks the example with no flag, and says what it found', () => {
    const run = signalbox(['check', '.'], { cwd: GITOPS_EXAMPLE, env: renderingEnv() });
    expect(run.stdout).toMatch(
      /^Found 2 environments: clusters\/production \(Flux cluster\) and clusters\/staging.*the chart metrics 4.0.1 is not at hand/s,
    );
    expect([run.status, run.stdout]).toEqual([0, expect.stringContaining('uses the variable OFFICE_DOMAIN')]);
  });

  it('builds with kubectl too, and goes on with a gap where helm is missing', () => {
    const run = signalbox(['render', '--env', 'staging', '-o', 'json'], {
      cwd: GITOPS_EXAMPLE,
      env: { PATH: dirname(program('kubectl')) },
    });
    const { objects, gaps } = JSON.parse(run.stdout);
    expect(objects).toContainEqual(expect.objectContaining({ kind: 'HTTPRoute' }));
    expect(gaps).toContainEqual(
      expect.objectContaining({
        reason: expect.stringContaining('helm is not on the PATH'),
        remedy: expect.stringContaining('Install'),
      }),
    );
  });

  it('leads each field to its manifest, its patch, its variable or its release', async () => {
    const placeIn = async (env: string, name: string, ...path: (string | number)[]) => {
      const object = (await rendered(GITOPS_EXAMPLE, { env })).objects.find(
        (it) => it.kind === 'HTTPRoute' && it.metadata.name === name,
      );
      const location = object && locate({ object, path });
      return `${location?.file}:${location?.line}`;
    };
    expect(await placeIn('production', 'office', 'spec', 'rules', 0, 'backendRefs', 0, 'port')).toBe(
      'apps/base/office.yaml:15',
    );
    expect(await placeIn('production', 'web', 'spec', 'hostnames', 0)).toBe('apps/production/web-values.yaml:7');
    expect(await placeIn('staging', 'web', 'spec', 'hostnames', 0)).toBe('apps/base/web.yaml:13');
    expect(await placeIn('staging', 'web', 'spec', 'rules', 0, 'backendRefs', 0, 'port')).toBe('apps/base/web.yaml:1');
  });

  it('gives SARIF the real file and line, once for all environments', () => {
    const cwd = tempFolder(GITOPS_EXAMPLE);
    edit(cwd, 'apps/base/office.yaml', 'port: 80', 'port: 81');
    const run = signalbox(['check', '.', '-o', 'sarif'], { cwd, env: renderingEnv() });
    const errors = JSON.parse(run.stdout).runs[0].results.filter(({ level }: { level: string }) => level === 'error');
    expect(errors).toMatchObject([
      {
        locations: [
          { physicalLocation: { artifactLocation: { uri: 'apps/base/office.yaml' }, region: { startLine: 14 } } },
        ],
      },
    ]);
  });

  it('gives SARIF the kustomization for what -k prints', () => {
    const cwd = tempFolder({
      'web/kustomization.yml': 'resources: [a.yaml]',
      'web/a.yaml': yaml({ ...service('a'), kind: 'Servcie' }),
    });
    const { stdout } = signalbox(['check', '-k', 'web', '--no-cluster', '-o', 'sarif'], {
      cwd,
      env: { PATH: dirname(program('kubectl')) },
    });
    expect(stdout).toContain('"uri": "web/kustomization.yml"');
  });

  it('pulls a chart only when asked, and then has it in the cache', async () => {
    const helm = (...args: string[]) => execFileSync(program('helm'), args, { cwd: served, env: { HOME: served } });
    helm('package', join(tempFolder(chart('wiki', SERVICE_TEMPLATE)), 'wiki'));
    helm('repo', 'index', '.', '--url', url);
    const source = {
      apiVersion: 'source.toolkit.fluxcd.io/v1',
      kind: 'HelmRepository',
      metadata: { name: 'vendor', namespace: 'flux-system' },
      spec: { url },
    };
    const folder = tempFolder(
      cluster(
        source,
        helmRelease('docs', { chart: 'wiki', version: '1.x', sourceRef: { kind: 'HelmRepository', name: 'vendor' } }),
      ),
    );
    asked.length = 0;
    expect((await rendered(folder)).gaps).toMatchObject([{ reason: expect.stringContaining('is not at hand') }]);
    expect((await rendered(folder, { charts: [served] })).names('Service')).toEqual(['docs']);
    expect(asked).toEqual([]);
    expect((await rendered(folder, { pull: true })).names('Service')).toEqual(['docs']);
    expect((await rendered(folder)).names('Service')).toEqual(['docs']);
    expect(asked).toEqual(['/index.yaml', '/wiki-1.2.0.tgz']);
  });

  it('reads nothing outside, fetches nothing, runs nothing, and loses only the part at fault', async () => {
    const outside = tempFolder({ 'object.yaml': yaml(service('from-outside')), 'text.txt': 'from-outside' });
    const [file, remote] = [join(outside, 'object.yaml'), `${url}/object.yaml`];
    const plugin = (more: object) =>
      yaml({ apiVersion: 'builtin', kind: 'PatchTransformer', metadata: { name: 'p' }, ...more });
    const faults: Record<string, [object, RegExp]> = {
      absolute: [{ resources: [file] }, /outside the repository/],
      climbing: [{ resources: [`../../${basename(outside)}/object.yaml`] }, /outside the repository/],
      link: [{ resources: ['link.yaml'] }, /link.yaml, which does not exist/],
      url: [{ resources: [remote] }, /not in the repository/],
      cased: [{ Reſources: [remote] }, /not in the repository/],
      patch: [{ patches: [{ path: remote }] }, /not in the repository/],
      generator: [{ configMapGenerator: [{ name: 'a', files: [`key=${file}`] }] }, /outside the repository/],
      inline: [{ transformers: [plugin({ path: remote })] }, /not in the repository/],
      configured: [{ transformers: ['plugin.yaml'] }, /outside the repository/],
      exec: [{ generators: [plugin({ apiVersion: 'example.com/v1' })] }, /asks for a plugin/],
      charts: [{ helmCharts: [{ name: 'a', repo: url }] }, /has helmCharts/],
      missing: [{ resources: ['gone.yaml'] }, /missing\/kustomization.yaml names gone.yaml/],
      cycle: [{ resources: ['../cycle'] }, /include each other: cycle → cycle/],
      broken: [{ resources: ['secret.yaml'] }, /broken\/secret.yaml:\d+ cannot be read/],
    };
    const folder = tempFolder({
      ...cluster(
        ...[...Object.keys(faults), 'sound'].map((name) => fluxKustomization(name, { path: name })),
        fluxKustomization('itself', { path: 'clusters/one' }),
        ...['failing', 'peeking'].map((name) => helmRelease(name, { chart: name })),
        helmRelease('flag', { chart: 'peeking' }, { releaseName: '--post-renderer=x' }),
      ),
      ...Object.fromEntries(
        Object.entries(faults).map(([name, [content]]) => [`${name}/kustomization.yaml`, yaml(content)]),
      ),
      ...chart('failing', '{{ fail "no host" }}'),
      ...chart('peeking', 'apiVersion: v1\nkind: Service\nmetadata:\n  name: read{{ .Files.Get "text.txt" }}\n'),
      'peeking/values.schema.json': JSON.stringify({ $ref: `${url}/schema.json` }),
      'configured/plugin.yaml': plugin({ path: file }),
      'broken/secret.yaml': 'apiVersion: v1\nkind: Secret\nmetadata: {name: a}\nstringData: {password: "from-outside\n',
      'link/keep': '',
      'sound/web.yaml': yaml(service('web', 'shop')),
    });
    symlinkSync(file, join(folder, 'link/link.yaml'));
    symlinkSync(join(outside, 'text.txt'), join(folder, 'peeking/text.txt'));
    asked.length = 0;
    const { objects, gaps, names } = await rendered(folder);
    expect(Object.fromEntries(gaps.map(({ object, reason }) => [object?.name, reason]))).toEqual({
      ...Object.fromEntries(Object.entries(faults).map(([name, [, reason]]) => [name, expect.stringMatching(reason)])),
      failing: expect.stringMatching(/failing\/templates\/all.yaml.*no host/),
      flag: expect.stringContaining('cannot be the name'),
    });
    expect(names('Service')).toEqual(['read', 'web']);
    expect(JSON.stringify([objects, gaps])).not.toContain('from-outside');
    expect(asked).toEqual([]);
  });

  it.each([
    [{ runMs: 300 }, '{{ range until 100000 }}{{ range until 100000 }}{{ end }}{{ end }}', 'took over'],
    [{ outputBytes: 10_000 }, 'a: {{ repeat 20000 "a" }}', 'printed over'],
  ])('stops a template at the limit %j', async (limit, template, reason) => {
    const usual = { ...LIMITS };
    Object.assign(LIMITS, limit);
    const { gaps } = await rendered(tempFolder(chart('web', template))).finally(() => Object.assign(LIMITS, usual));
    expect(gaps).toMatchObject([{ reason: expect.stringContaining(reason) }]);
  });

  it("supplies a chart's dependency from the repository", async () => {
    const dependencies = 'dependencies: [{name: inner, version: 1.2.0, repository: "file://../inner"}]\n';
    const folder = tempFolder({
      ...cluster(helmRelease('web', { chart: 'outer' })),
      ...chart('outer', '', dependencies),
      ...chart('inner', SERVICE_TEMPLATE),
    });
    expect((await rendered(folder)).names('Service')).toEqual(['web']);
  });

  it("applies the root's own patches and variables to what it deploys", async () => {
    const self = fluxKustomization('flux-system', {
      path: './clusters/one',
      postBuild: { substitute: { APP: 'web' } },
    });
    const folder = tempFolder({
      ...cluster(self, fluxKustomization('apps', { path: `./$\{APP}` })),
      'web/all.yaml': yaml(service('web', 'shop')),
    });
    expect(await rendered(folder).then(({ names, gaps }) => [names('Service'), gaps])).toEqual([['web'], []]);
  });

  it("keeps a Secret's credentials out of other objects", async () => {
    const secret = {
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { name: 's', namespace: 'flux-system' },
      stringData: { DB_PASSWORD: 'hunter2', NAME: 'web' },
    };
    const folder = tempFolder({
      ...cluster(
        secret,
        fluxKustomization('apps', { path: 'apps', postBuild: { substituteFrom: [{ kind: 'Secret', name: 's' }] } }),
      ),
      'apps/all.yaml': yaml(service(`$\{NAME}-$\{DB_PASSWORD}`, 'shop')),
    });
    expect((await rendered(folder)).names('Service')).toEqual([`web-$\{DB_PASSWORD}`]);
  });

  const list = (...elements: object[]) => ({ list: { elements } });
  it.each([
    [
      applicationSet(
        [{ matrix: { generators: [list({ a: 'x' }, { a: 'y' }), list({ b: '{{a}}1' })] } }],
        '{{a}}-{{b}}',
      ),
      ['x-x1', 'y-y1'],
    ],
    [
      applicationSet(
        [
          {
            merge: {
              mergeKeys: ['a'],
              generators: [list({ a: 'x', b: '1' }), list({ a: 'x', b: '2' }, { a: 'z', b: '3' })],
            },
          },
        ],
        '{{a}}{{b}}',
      ),
      ['x2'],
    ],
    [applicationSet([{ ...list({ a: 'x' }, { a: 'y' }), selector: { matchLabels: { a: 'y' } } }], '{{a}}'), ['y']],
    [
      applicationSet(
        [{ git: { repoURL: REPO_URL, files: [{ path: 'teams/*.json' }] } }],
        '{{ .team.name | normalize }}-{{ index .path.segments 1 }}',
        { goTemplate: true },
      ),
      ['big-shop-eu'],
    ],
  ])('generates the Applications of set %#', async (set, expected) => {
    const folder = tempFolder({
      'argocd/set.yaml': yaml(set),
      'web/all.yaml': yaml(service('web')),
      'teams/eu/a.json': '{"team": {"name": "Big_Shop"}}',
    });
    const { objects, gaps } = await rendered(folder);
    expect([objects.filter(({ kind }) => kind === 'Service').map(({ metadata }) => metadata.namespace), gaps]).toEqual([
      expected,
      [],
    ]);
  });

  it('takes environments, variables and exclusions from the settings file, and names a mistake in it', async () => {
    const folder = tempFolder(GITOPS_EXAMPLE);
    const environments = [{ path: 'clusters/staging', name: 'test', variables: { OFFICE_DOMAIN: 'corp.example' } }];
    write(folder, { '.signalbox.yaml': yaml({ version: 1, environments, exclude: ['metrics.yaml'] }) });
    expect(await environmentsOf(open(folder))).toMatchObject([{ name: 'test', type: 'FLUX' }]);
    const { objects, gaps } = await rendered(folder);
    expect([JSON.stringify(objects), gaps]).toEqual([expect.stringContaining('office.corp.example'), []]);
    write(folder, { '.signalbox.yaml': 'version: 1\nexclud: []\n' });
    expect(() => open(folder)).toThrow(/^\.signalbox\.yaml:2:1: exclud/);
  });
});
