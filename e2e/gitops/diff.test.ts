import { renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { compareRepository } from '../../server/answers/repository/comparison.ts';
import { repositoryMarkdown } from '../../server/answers/repository/text.ts';
import { environmentSides, type Question } from '../../server/changes/diff/environment-sides.ts';
import { repositorySides } from '../../server/changes/diff/repository-sides.ts';
import { lacks } from '../support/programs.ts';
import { signalbox, tempFolder } from '../support/signalbox.ts';
import { open, sinceMain } from './in-process.ts';
import {
  cluster,
  commit,
  edit,
  fluxKustomization,
  GITOPS_EXAMPLE,
  git,
  gitRepository,
  helmRelease,
  read,
  renderingEnv,
  service,
  write,
  yaml,
} from './support.ts';

const VALUES = 'apps/production/web-values.yaml';

describe.skipIf(lacks('diff of repositories', 'kustomize', 'helm'))('a change to a repository', () => {
  beforeAll(() => void Object.assign(process.env, renderingEnv()));

  it('is compared with the merge base, and the checkout is left alone', () => {
    const cwd = gitRepository();
    git(cwd, 'checkout', '-q', 'main');
    edit(cwd, 'apps/base/office.yaml', '/orders', '/later');
    commit(cwd);
    git(cwd, 'checkout', '-q', 'proposal');
    edit(cwd, VALUES, 'www.example.com', 'store.example.com');
    const state = () => [
      statSync(join(cwd, '.git/index')).mtimeMs,
      git(cwd, '--no-optional-locks', 'status', '--porcelain', '--ignored'),
    ];
    const before = state();
    const run = signalbox(['diff', '--base', 'main', '--fail-on', 'outage', '-o', 'json'], {
      cwd,
      env: renderingEnv(),
    });
    expect(JSON.parse(run.stdout)).toMatchObject({
      verdict: {
        concerns: ['OUTAGE'],
        summary: 'Not safe: an outage of www.example.com. That is in clusters/production.',
      },
      environments: [
        { name: 'clusters/production', verdict: { hasEffects: true } },
        { name: 'clusters/staging', verdict: { hasEffects: false, concerns: [] } },
      ],
    });
    expect([run.status, state()]).toEqual([1, before]);
  });

  it('is told once for environments where it does the same, with an unknown host by its name', async () => {
    const folder = gitRepository();
    edit(folder, 'apps/base/office.yaml', '/orders', '/invoices');
    const { outcomes, verdict } = await sinceMain(folder);
    expect(outcomes.map(({ environments }) => environments)).toEqual([['clusters/production', 'clusters/staging']]);
    expect(verdict.reasons.map(({ message }) => message).join()).toContain(`office.$\{`);
  });

  const rename = (folder: string) =>
    renameSync(join(folder, 'apps/base/office.yaml'), join(folder, 'apps/base/desk.yaml'));
  const moveHost = (folder: string) => edit(folder, VALUES, 'www.', 'store.');
  const settings = (folder: string, more: object) =>
    write(folder, { '.signalbox.yaml': yaml({ version: 1, ...more }) });
  it.each<[string, ((folder: string) => void)[], string[]]>([
    ['a new image', [(it) => edit(it, 'charts/web/values.yaml', '1.4.0', '1.5.0')], []],
    ['a renamed file that is still listed', [rename], ['ERROR', 'UNDECIDED']],
    [
      'a renamed file and its listing',
      [rename, (it) => edit(it, 'apps/base/kustomization.yaml', 'office', 'desk')],
      [],
    ],
    ['a root that fails', [(it) => write(it, { 'clusters/staging/notes.yaml': 'a: b' })], ['UNDECIDED']],
    [
      'a cluster that is renamed',
      [
        (it) => renameSync(join(it, 'clusters/staging'), join(it, 'clusters/test')),
        (it) => edit(it, 'clusters/test/flux-system/gotk-sync.yaml', 'staging', 'test'),
      ],
      [],
    ],
    [
      'a template that fails',
      [(it) => edit(it, 'charts/web/templates/web.yaml', '| quote', '| nosuch')],
      ['ERROR', 'UNDECIDED'],
    ],
    [
      'a new version of a chart that is not at hand',
      [(it) => edit(it, 'infrastructure/metrics.yaml', '4.0.1', '5.0.0')],
      ['UNDECIDED'],
    ],
    [
      'a manifest that nothing deploys',
      [(it) => write(it, { 'apps/base/new.yaml': yaml(service('new')) })],
      ['UNDECIDED'],
    ],
    ['a cluster that is removed', [(it) => write(it, { 'clusters/staging': undefined })], ['OUTAGE', 'UNDECIDED']],
    ['an outage that is accepted', [moveHost, (it) => settings(it, { acceptOutages: ['www.example.com'] })], []],
    [
      'an outage behind a new exclusion',
      [moveHost, (it) => settings(it, { exclude: ['apps/', 'clusters/production/'] })],
      ['OUTAGE'],
    ],
    [
      'an outage behind a shorter list',
      [moveHost, (it) => settings(it, { environments: [{ path: 'clusters/staging' }] })],
      ['OUTAGE'],
    ],
    ['a variable that is newly given', [(it) => settings(it, { variables: { OFFICE_DOMAIN: 'corp.example' } })], []],
  ])('has the right concerns for %s', async (_, steps, concerns) => {
    const folder = gitRepository();
    for (const step of steps) step(folder);
    const { verdict } = await sinceMain(folder);
    expect(verdict.concerns, JSON.stringify(verdict.reasons)).toEqual(concerns);
  });

  it('is undecided when the ciphertext of a variable in use changes', async () => {
    const secret = {
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { name: 's', namespace: 'flux-system' },
      stringData: { A: 'ENC[one]' },
      sops: { mac: 'ENC[m]' },
    };
    const folder = gitRepository({
      ...cluster(
        secret,
        fluxKustomization('apps', { path: 'apps', postBuild: { substituteFrom: [{ kind: 'Secret', name: 's' }] } }),
      ),
      'apps/all.yaml': yaml(service(`$\{A}`, 'shop')),
    });
    edit(folder, 'clusters/one/all.yaml', 'ENC[one]', 'ENC[two]');
    expect((await sinceMain(folder)).verdict.reasons).toMatchObject([
      { concern: 'UNDECIDED', message: expect.stringContaining('the variable A') },
    ]);
  });

  describe('with a chart that is not at hand', () => {
    const values = { image: { tag: 'v1' }, replicas: 2, env: { MODE: 'calm' }, ingress: { host: 'a.test' } };
    const release = (name: string, spec: object) =>
      helmRelease(name, { chart: name, version: '1.0.0', sourceRef: { kind: 'HelmRepository', name: 'vendor' } }, spec);
    const application = (helm: object) => ({
      apiVersion: 'argoproj.io/v1alpha1',
      kind: 'Application',
      metadata: { name: 'wiki' },
      spec: { source: { repoURL: 'https://charts.test', chart: 'wiki', targetRevision: '1.0.0', helm } },
    });
    const concernsAfter = async (files: Record<string, string>, file: string, old: string, replacement: string) => {
      const folder = tempFolder(files);
      const proposed = tempFolder(files);
      edit(proposed, file, old, replacement);
      const sides = await repositorySides({ old: open(folder), proposed: open(proposed) }, {});
      return compareRepository(sides, {}).verdict.concerns;
    };

    it.each<[string, string, Record<string, string>]>([
      ['a HelmRelease', 'clusters/one/all.yaml', cluster(release('wiki', { values }))],
      [
        'a generated ConfigMap',
        'clusters/one/own.yaml',
        {
          ...cluster(release('wiki', { valuesFrom: [{ kind: 'ConfigMap', name: 'own', valuesKey: 'own.yaml' }] })),
          'clusters/one/own.yaml': yaml(values),
          'clusters/one/kustomization.yaml': yaml({
            resources: ['all.yaml'],
            configMapGenerator: [
              { name: 'own', namespace: 'flux-system', files: ['own.yaml'], options: { disableNameSuffixHash: true } },
            ],
          }),
        },
      ],
      ['an Application', 'apps/wiki.yaml', { 'apps/wiki.yaml': yaml(application({ values: yaml(values) })) }],
      [
        'a chart that depends on it',
        'wiki/values.yaml',
        {
          'wiki/Chart.yaml': yaml({ apiVersion: 'v2', name: 'wiki', version: '1.0.0', dependencies: [{ name: 'db' }] }),
          'wiki/values.yaml': yaml(values),
        },
      ],
    ])('is judged by the keys of the values in %s', async (_, file, files) => {
      expect(await concernsAfter(files, file, 'tag: v1', 'tag: v2')).toEqual([]);
      expect(await concernsAfter(files, file, 'replicas: 2', 'replicas: 0')).toEqual(['UNDECIDED']);
      expect(await concernsAfter(files, file, 'a.test', 'b.test')).toEqual(['UNDECIDED']);
    });

    it.each([
      ['wiki', []],
      ['traefik', ['UNDECIDED']],
    ])('tells an application’s settings from a proxy’s: %s', async (name, concerns) => {
      const files = cluster(release(name, { values }));
      expect(await concernsAfter(files, 'clusters/one/all.yaml', 'calm', 'wild')).toEqual(concerns);
    });
  });

  it('names the line of a broken patch, and does not take the releases below it for removed', async () => {
    const folder = gitRepository({
      ...cluster(fluxKustomization('apps', { path: 'apps' })),
      'apps/kustomization.yaml': yaml({ resources: ['all.yaml'], patches: [{ path: 'patch.yaml' }] }),
      'apps/all.yaml': yaml(service('a', 'shop'), helmRelease('wiki', { sourceRef: { kind: 'HelmRepository' } })),
      'apps/patch.yaml': yaml(service('a', 'shop')),
    });
    edit(folder, 'apps/patch.yaml', 'kind: Service', 'kind: Service: a');
    const { reasons } = (await sinceMain(folder)).verdict;
    expect(reasons.filter(({ concern }) => concern === 'UNDECIDED')).toMatchObject([
      { message: expect.stringContaining('apps/patch.yaml:2') },
    ]);
  });

  it('is undecided, and says what to install, when no program can build the root', async () => {
    const proposed = tempFolder(GITOPS_EXAMPLE);
    edit(proposed, 'charts/web/templates/web.yaml', '| quote', '| upper');
    vi.stubEnv('PATH', '');
    onTestFinished(() => void vi.unstubAllEnvs());
    const sides = await repositorySides({ old: open(tempFolder(GITOPS_EXAMPLE)), proposed: open(proposed) }, {});
    const gap = { remedy: expect.stringContaining('Install kustomize') };
    expect(sides).toMatchObject({ gaps: [], environments: [{ gaps: [gap] }, { gaps: [gap] }] });
  });

  it('names the changed files that --exclude leaves out', async () => {
    const folder = gitRepository();
    edit(folder, 'apps/base/office.yaml', '/orders', '/invoices');
    expect(repositoryMarkdown(await sinceMain(folder, { exclude: ['office.yaml'] }))).toContain(
      'Exclusions leave out 1 changed file: apps/base/office.yaml.',
    );
  });

  it('does the same, and sees a broken listing, when the files are read flat', () => {
    const cwd = tempFolder(GITOPS_EXAMPLE);
    rename(cwd);
    const { stdout } = signalbox(['diff', GITOPS_EXAMPLE, '.', '--raw', '--exclude', 'charts/'], { cwd });
    expect(stdout).toMatch(
      /^Not known to be safe.*Exclusions leave out charts\/.*still names apps\/base\/office.yaml/s,
    );
  });

  it('fits a comment, however much changes and whatever its script', async () => {
    const maps = (text: string) =>
      Object.fromEntries(
        ['a', 'b', 'c'].map((name) => [
          `${name}/all.yaml`,
          yaml(
            ...Array.from({ length: 30 }, (_, at) => ({
              apiVersion: 'v1',
              kind: 'ConfigMap',
              metadata: { name: at ? `${name}${at}` : 'shared' },
              data: { text },
            })),
          ),
        ]),
      );
    const folder = gitRepository(maps('old'));
    write(folder, maps('字'.repeat(1_000)));
    const text = repositoryMarkdown(await sinceMain(folder));
    expect(text.match(/^## .*/gm)).toEqual(['## a', '## b', '## c']);
    expect(Buffer.byteLength(text)).toBeLessThan(64_000);
  });

  it('refuses a revision that Git does not know, or that looks like a flag', () => {
    const cwd = gitRepository({ 'a.yaml': yaml(service('a')) });
    expect(signalbox(['diff', '--base=--output=x'], { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('Git knows no revision'),
    });
  });

  it('compares two environments, with hosts and namespaces mapped', async () => {
    const folder = tempFolder(GITOPS_EXAMPLE);
    write(folder, {
      'clusters/staging/cluster.yaml': read(folder, 'clusters/staging/cluster.yaml').replace(
        'Namespace: shop',
        'Namespace: trial',
      ),
    });
    const verdictWith = async (mapping: Partial<Question>) => {
      const sides = await environmentSides(open(folder), { from: 'staging', to: 'production', ...mapping }, {}, () =>
        Promise.reject(),
      );
      return compareRepository({ environments: [sides], gaps: [], notes: [] }, {}).verdict;
    };
    expect((await verdictWith({})).concerns).toContain('OUTAGE');
    const mapping = {
      hosts: [{ from: 'shop.staging.example.com', to: 'www.example.com' }],
      namespaces: [{ from: 'trial', to: 'shop' }],
    };
    expect(await verdictWith(mapping)).toMatchObject({ hasEffects: false, reasons: [] });
  });
});
