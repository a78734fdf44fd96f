// Holds the rendering of random Flux trees against `flux build kustomization --dry-run`, level by level.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { valueAt } from '../../common/field.ts';
import { type KubeObject, keyOf } from '../../common/object.ts';
import { readManifests } from '../../server/model/manifests/manifests.ts';
import { lacks, program } from '../support/programs.ts';
import { tempFolder } from '../support/signalbox.ts';
import { rendered } from './in-process.ts';
import { cluster, fluxKustomization, renderingEnv, service, yaml } from './support.ts';

const RUNS = Number(process.env.FLUX_TREES ?? 12);

const VARIABLES = { HOST: 'shop.example.com', PORT: '8443', EMPTY: '', MIXED: 'aB-cD-aB' };
const EXPRESSIONS =
  `$HOST $$HOST $\${HOST} {HOST} {PORT} {NONE:=d} {NONE:-d} {NONE=d} {EMPTY:=e} {HOST:=d} {NONE:=\${PORT}} {#HOST}
  {MIXED^} {MIXED^^} {MIXED,} {MIXED,,} {HOST:5} {HOST:1:2} {MIXED/aB/x} {MIXED//aB/x} {MIXED/#aB/x} {MIXED/%aB/x}
  {HOST#*.} {HOST##*.} {HOST%.*} {HOST%%.*} {HOST/./-}`
    .split(/\s+/)
    .map((text) => text.replace(/^\{/, '$$' + '{'));

const maybe = <Value>(value: Value) => fc.constantFrom(undefined, value);

const part = fc.record({
  texts: fc.array(fc.constantFrom(...EXPRESSIONS), { minLength: 4, maxLength: 12 }),
  layout: fc.constantFrom('generated', 'listed', 'base'),
  own: fc.record({ namespace: maybe('own'), namePrefix: maybe('own-'), nameSuffix: maybe('-own') }),
  spec: fc.record({
    targetNamespace: maybe('target'),
    namePrefix: maybe('eu-'),
    nameSuffix: maybe('-v2'),
    images: maybe([{ name: 'web', newName: 'mirror/web', newTag: '2.0' }]),
    commonMetadata: maybe({ labels: { team: 'sales' }, annotations: { note: 'a b' } }),
    components: maybe(['../../component']),
    patches: maybe([{ target: { kind: 'Service' }, patch: '- {op: replace, path: /spec/ports/0/port, value: 81}' }]),
    postBuild: fc.constantFrom(undefined, { substitute: VARIABLES }, { substitute: VARIABLES }),
  }),
  optsOut: fc.boolean(),
  isChild: fc.boolean(),
});

type Part = typeof part extends fc.Arbitrary<infer Value> ? Value : never;

function filesOf(parts: Part[]) {
  const deployers = parts.map(({ spec }, index) =>
    fluxKustomization(`part${index}`, { path: `./apps/p${index}`, ...spec }),
  );
  // A child's source is named in full, since its parent may move it to another namespace.
  for (const { spec } of deployers) Object.assign(spec.sourceRef, { namespace: 'flux-system' });
  const files: Record<string, string> = {
    ...cluster(...deployers.filter((_, index) => index === 0 || !parts[index]?.isChild)),
    'component/kustomization.yaml': yaml({
      apiVersion: 'kustomize.config.k8s.io/v1alpha1',
      kind: 'Component',
      commonAnnotations: { component: 'on' },
    }),
  };
  for (const [index, { texts, layout, own, optsOut }] of parts.entries()) {
    const [name, folder] = [`app${index}`, `apps/p${index}`];
    const metadata = { name, namespace: 'shop' };
    const data = Object.fromEntries(texts.map((text, at) => [`key${at}`, at % 2 ? `a ${text} z` : text]));
    const annotations = optsOut ? { 'kustomize.toolkit.fluxcd.io/substitute': 'disabled' } : undefined;
    const backend = { service: { name, port: { number: 80 } } };
    files[`${folder}/service.yaml`] = yaml(
      service(name, 'shop'),
      ...(parts[index + 1]?.isChild ? [deployers[index + 1]] : []),
    );
    files[`${folder}/ignored.json`] = JSON.stringify(service(`json${index}`, 'shop'));
    files[`${folder}/.deep/all.yml`] = yaml(
      { apiVersion: 'v1', kind: 'ConfigMap', metadata, data },
      { apiVersion: 'v1', kind: 'ConfigMap', metadata: { ...metadata, name: `script${index}`, annotations }, data },
      { apiVersion: 'v1', kind: 'Pod', metadata, spec: { containers: [{ name, image: 'web:1.0' }] } },
      { apiVersion: 'networking.k8s.io/v1', kind: 'Ingress', metadata, spec: { defaultBackend: backend } },
    );
    const generated = { configMapGenerator: [{ name: `made${index}`, namespace: 'shop', literals: ['a=b'] }] };
    if (layout !== 'listed')
      files[`${folder}/.deep/kustomization.yaml`] = yaml({ resources: ['all.yml'], ...own, ...generated });
    if (layout !== 'generated')
      files[`${folder}/kustomization.yaml`] = yaml({
        resources: ['service.yaml', layout === 'base' ? '.deep' : '.deep/all.yml'],
        ...own,
      });
  }
  return files;
}

function builtByFlux(folder: string, deployer: KubeObject): KubeObject[] {
  const home = tempFolder({ 'deployer.yaml': yaml(deployer) });
  const { name, namespace = '' } = deployer.metadata;
  const args = [
    'build',
    'kustomization',
    name,
    '-n',
    namespace,
    '--dry-run',
    '--path',
    `${valueAt(deployer, ['spec', 'path'])}`,
  ];
  const text = execFileSync(program('flux'), [...args, '--kustomization-file', join(home, 'deployer.yaml')], {
    cwd: folder,
    env: { HOME: home },
    encoding: 'utf8',
  });
  const { objects } = readManifests('flux', text);
  return objects.flatMap((object) => [object, ...(object.kind === 'Kustomization' ? builtByFlux(folder, object) : [])]);
}

/** Without the labels by which Flux marks what it owns. */
function byKey(objects: KubeObject[]) {
  return Object.fromEntries(
    objects.map((object) => {
      const labels = Object.entries(object.metadata.labels ?? {}).filter(
        ([key]) => !key.startsWith('kustomize.toolkit.fluxcd.io/'),
      );
      return [keyOf(object), { ...object, metadata: { ...object.metadata, labels: Object.fromEntries(labels) } }];
    }),
  );
}

describe.skipIf(lacks('Flux', 'flux', 'kustomize', 'helm'))('random Flux trees', () => {
  beforeAll(() => void Object.assign(process.env, renderingEnv()));

  it.each(
    fc.sample(fc.array(part, { minLength: 1, maxLength: 3 }), { seed: 19, numRuns: RUNS }).map((parts) => ({ parts })),
  )('tree %# is rendered as flux builds it', async ({ parts }) => {
    const folder = tempFolder(filesOf(parts));
    const ours = await rendered(folder);
    const root = fluxKustomization('root', { path: './clusters/one' });
    expect(ours.gaps).toEqual([]);
    expect(ours.names('Pod')).toHaveLength(parts.length);
    expect(byKey(ours.objects)).toEqual(byKey(builtByFlux(folder, root)));
  });
});
