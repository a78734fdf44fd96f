import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { Field, valueAt, withValueAt } from '../../../common/field.ts';
import { describeObject, type JsonRecord, type KubeObject, namespaceOf } from '../../../common/object.ts';
import { toYamlDocuments } from '../../../common/yaml/read.ts';
import { fileOf, placeOf } from '../../model/provenance.ts';
import { type Chart, floats, type WantedChart } from './chart-shelf.ts';
import { type File, Files, madeFile, pathFrom } from './files.ts';
import { countMissing, dataOf, describeReference, holderOf, isEncrypted } from './flux-data.ts';
import { noteDelays, patchesIn, requireThisCluster, withCommonMetadata } from './flux-kustomization.ts';
import { describeSource, filesOfSource, isAwaited, readSource, sourceRefIn } from './flux-sources.ts';
import { helmTemplate, mergedValues, type Release } from './helm.ts';
import { edited, kustomize } from './kustomize.ts';
import { failure, Ledger, Unrenderable } from './ledger.ts';
import { layerAt, layersIn, withSources } from './origins.ts';
import type { Deployer, Scene } from './scene.ts';
import { setPath, setValue, valuesIn, valuesInFiles } from './values.ts';

const MAX_NAME_LENGTH = 53;
const OUTPUT_FIELDS = 'releaseName targetNamespace chartRef commonMetadata'.split(' ');

export const helmRelease: Deployer = {
  kind: 'HelmRelease.helm.toolkit.fluxcd.io',
  isChart: () => true,
  awaits: (object, scene) => {
    const spec = Field.of(object, 'spec');
    const source = spec.at('chartRef').exists ? spec.at('chartRef') : spec.at('chart', 'spec', 'sourceRef');
    return countMissing(spec.at('valuesFrom'), scene) + Number(isAwaited(sourceRefIn(source), scene));
  },
  render,
};

async function render(deployer: KubeObject, scene: Scene): Promise<KubeObject[]> {
  const spec = Field.of(deployer, 'spec');
  scene.ledger.depend(OUTPUT_FIELDS.map((key) => spec.at(key).value));
  noteDelays(spec, scene);
  // Every input is noted before the first obstacle is met, so that a change to any of them shows.
  for (const key of ['values', 'postRenderers']) scene.ledger.values.set(key, spec.at(key).value);
  const holders = spec
    .at('valuesFrom')
    .items()
    .flatMap((reference) => readHolder(reference, scene) ?? []);
  const { chart, valuesFiles } = await chartOf(spec, scene);
  scene.ledger.read(chart.files.under(chart.path).map(([, file]) => file));
  requireThisCluster(spec);
  const namespace = spec.at('targetNamespace').text() || namespaceOf(deployer);
  const release: Release = {
    chart,
    deployer,
    namespace,
    name: releaseNameOf(deployer),
    values: valuesOf(spec, scene),
    defaults: valuesFiles.length > 0 ? valuesInFiles(valuesFiles) : undefined,
    secrets: holders,
    layers: [
      layerAt(deployer, 'spec', 'values'),
      ...holders.toReversed().map((holder) => layerAt(holder, 'data')),
      ...layersIn(valuesFiles.toReversed()),
    ],
  };
  let objects = await helmTemplate(release, scene);
  for (const renderer of spec.at('postRenderers').items())
    objects = await postRendered(objects, renderer.at('kustomize'), scene);
  return objects.map((object) => withCommonMetadata(object, spec.at('commonMetadata')));
}

function readHolder(reference: Field, scene: Scene): KubeObject | undefined {
  const holder = holderOf(reference, scene);
  if (!holder) {
    scene.ledger.depend(reference.value);
    return undefined;
  }
  // A generated ConfigMap's name changes with its content, so only the content counts.
  const { name, ...rest } = reference.record() ?? {};
  const text = dataOf(holder)[valuesKeyOf(reference)];
  const target = reference.at('targetPath').text();
  scene.ledger.use(holder, [rest, text === undefined]);
  scene.ledger.values.set(reference.path.join('.'), target ? withValueAt({}, setPath(target), text) : text);
  return holder;
}

function valuesKeyOf(reference: Field): string {
  return reference.at('valuesKey').text() ?? 'values.yaml';
}

export function releaseNameOf(release: KubeObject): string {
  const spec = Field.of(release, 'spec');
  const name =
    spec.at('releaseName').text() ||
    [spec.at('targetNamespace').text(), release.metadata.name].filter(Boolean).join('-');
  if (name.length <= MAX_NAME_LENGTH) return name;
  return `${name.slice(0, 40)}-${createHash('sha256').update(name).digest('hex').slice(0, 12)}`;
}

interface ChartWithValues {
  readonly chart: Chart;
  readonly valuesFiles: readonly File[];
}

async function chartOf(spec: Field, scene: Scene): Promise<ChartWithValues> {
  if (!spec.at('chartRef').exists) return chartOfTemplate(spec.at('chart', 'spec'), scene);
  const ref = sourceRefIn(spec.at('chartRef'));
  const source = readSource(ref, scene);
  if (!source) throw new Unrenderable(`its chart, ${describeSource(ref)}, is not defined in the repository`);
  const sourceSpec = Field.of(source, 'spec');
  if (ref.kind === 'HelmChart') return chartOfTemplate(sourceSpec, scene);
  if (ref.kind === 'ExternalArtifact') {
    const files = filesOfSource(ref, scene);
    const path = ['.', ...files.childrenOf('.')].find((folder) => files.get(posix.join(folder, 'Chart.yaml'))) ?? '.';
    return { chart: { files, path }, valuesFiles: [] };
  }
  const [, url, name = ''] = /^(.*)\/([^/]+)\/*$/.exec(sourceSpec.at('url').text() ?? '') ?? [];
  const version = sourceSpec.at('ref', 'semver').text() ?? sourceSpec.at('ref', 'tag').text()?.replace('_', '+');
  if (version === undefined && sourceSpec.at('ref', 'digest').exists)
    throw new Unrenderable(`the chart ${name} is named by a digest alone`);
  return { chart: await fromShelf(spec, { name, url, version: version ?? '*' }, scene), valuesFiles: [] };
}

async function chartOfTemplate(template: Field, scene: Scene): Promise<ChartWithValues> {
  const { interval, verify, ...wanted } = template.record() ?? {};
  scene.ledger.depend(wanted);
  const ref = sourceRefIn(template.at('sourceRef'));
  const name = template.at('chart').text() ?? '';
  let chart: Chart;
  if (ref.kind === 'HelmRepository') {
    const source = readSource(ref, scene);
    const url = source && Field.of(source, 'spec', 'url').text();
    chart = await fromShelf(template, { name, url, version: `${template.at('version').value ?? '*'}` }, scene);
  } else {
    chart = { files: filesOfSource(ref, scene), path: pathFrom('.', name) ?? '' };
    if (!chart.files.has(chart.path)) throw failure(`its chart, ${name}, does not exist in the repository`);
  }
  const valuesFiles = template
    .at('valuesFiles')
    .texts()
    .flatMap((entry) => {
      const file = chart.files.get(pathFrom(ref.kind === 'HelmRepository' ? chart.path : '.', entry) ?? '');
      if (file || template.at('ignoreMissingValuesFiles').value === true) return file ?? [];
      throw new Unrenderable(`its values file ${entry} was not found`, { fails: chart.files.isFolder(chart.path) });
    });
  scene.ledger.readValues('valuesFiles', valuesFiles);
  return { chart, valuesFiles };
}

function fromShelf({ object }: Field, wanted: WantedChart, scene: Scene): Promise<Chart> {
  if (floats(wanted.version))
    scene.ledger.notes.add(
      `The chart version of ${describeObject(object)} floats (${wanted.version}), so the cluster may run another.`,
    );
  return scene.charts.find(wanted);
}

function valuesOf(spec: Field, scene: Scene): JsonRecord {
  const inline = spec.at('values').record() ?? {};
  let values: JsonRecord = {};
  for (const reference of spec.at('valuesFrom').items()) {
    const [name, holder] = [describeReference(reference), holderOf(reference, scene)];
    if (!holder && reference.at('optional').value === true) continue;
    if (!holder) throw new Unrenderable(`it takes values from ${name}, which the repository does not hold`);
    const key = valuesKeyOf(reference);
    const text = dataOf(holder)[key];
    if (text === undefined) throw failure(`${name} has no key ${key}`);
    const target = reference.at('targetPath').text();
    if (!target) {
      values = mergedValues(values, valuesIn(text, name));
      continue;
    }
    if (isEncrypted(text)) throw new Unrenderable(`its values in ${name} are encrypted`);
    if (valueAt(inline, setPath(target)) !== undefined)
      throw new Unrenderable(`both its values and a targetPath set ${target}, and which wins is not certain`, {
        remedy: 'Remove one of them.',
      });
    values = withValueAt(values, setPath(target), reference.at('literal').value === true ? text : setValue(text));
  }
  return mergedValues(values, inline);
}

async function postRendered(objects: readonly KubeObject[], renderer: Field, scene: Scene): Promise<KubeObject[]> {
  if (objects.length === 0) return [];
  const files = new Files([['release.yaml', madeFile('release.yaml', toYamlDocuments(objects))]]);
  const edit = (own: JsonRecord): JsonRecord =>
    edited(own, {}, { patches: patchesIn(renderer), images: renderer.at('images').value });
  const built = await kustomize({ files, folder: '.', edit }, { ...scene, ledger: new Ledger() });
  return built.map((object) => {
    const before = objects.find(({ kind, metadata }) => kind === object.kind && metadata.name === object.metadata.name);
    return withSources({ ...object }, fileOf(renderer.object), () => ({
      manifest: before && layerAt(before),
      layers: [layerAt(renderer.object, ...renderer.path)],
      fallback: placeOf(renderer),
    }));
  });
}
