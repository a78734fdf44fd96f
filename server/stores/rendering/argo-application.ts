import { posix } from 'node:path';
import { Field, withValueAt } from '../../../common/field.ts';
import { type JsonRecord, type KubeObject, keyOf } from '../../../common/object.ts';
import { placeOf } from '../../model/provenance.ts';
import type { Chart } from './chart-shelf.ts';
import { type File, globMatcher, pathFrom, relativeTo, textOf } from './files.ts';
import { folderIn } from './flux-kustomization.ts';
import { helmTemplate, mergedValues } from './helm.ts';
import { edited, kustomize, mergedByName } from './kustomize.ts';
import { kustomizationIn } from './kustomize-inputs.ts';
import { failure, Unrenderable } from './ledger.ts';
import { layerAt, layersIn, withSources } from './origins.ts';
import { manifestsInFile, objectsAmong, requireText } from './output.ts';
import { type Deployer, plainUrl, type Scene, type Setting } from './scene.ts';
import { setPath, valuesIn, valuesInFiles } from './values.ts';

export const APPLICATION = 'Application.argoproj.io';
export const IN_CLUSTER = 'in-cluster';

export const application: Deployer = {
  kind: APPLICATION,
  isChart: (object, { files }) =>
    sourcesIn(Field.of(object, 'spec')).some(
      (source) => source.at('chart').exists || files.has(posix.join(source.at('path').text() ?? '.', 'Chart.yaml')),
    ),
  awaits: () => 0,
  render,
};

export function sourcesIn(spec: Field): Field[] {
  const several = spec.at('sources').items();
  return several.length > 0 ? several : [spec.at('source')].filter(({ exists }) => exists);
}

export function destinationOf(app: KubeObject): string {
  const destination = Field.of(app, 'spec', 'destination');
  const host = (destination.at('server').text() ?? '').replace(/^\w+:\/\/|(:\d+)?(\/.*)?$/g, '');
  return destination.at('name').text() || (/^(kubernetes\.default(\.svc.*)?)?$/.test(host) ? IN_CLUSTER : host);
}

export function requireThisRevision(
  url: string | undefined,
  revision: string | undefined,
  { urls, branches }: Setting,
): void {
  const remedy = 'Check that source by itself.';
  if (!urls.includes(plainUrl(url ?? '')))
    throw new Unrenderable(`it reads ${plainUrl(url ?? '')}, which is another repository`, { remedy });
  if (revision && !['HEAD', ...branches].includes(revision.replace(/^refs\/heads\//, '')))
    throw new Unrenderable(`it reads the revision ${revision}, which is not this one`, { remedy });
}

async function render(app: KubeObject, scene: Scene): Promise<KubeObject[]> {
  const spec = Field.of(app, 'spec');
  scene.ledger.depend(spec.at('destination').value);
  for (const [index, source] of sourcesIn(spec).entries()) {
    const { helm, kustomize, ...rest } = source.record() ?? {};
    scene.ledger.depend(rest);
    scene.ledger.values.set(`source ${index}`, { helm, kustomize });
  }
  if (sourcesIn(spec).length === 0) throw new Unrenderable('it has neither source nor sources');
  // One after another would stop at the first gap, and miss the inputs of the rest.
  const results = await Promise.allSettled(sourcesIn(spec).map((source) => renderSource(source, scene)));
  const objects = results.flatMap((result) => {
    if (result.status === 'rejected') throw result.reason;
    return result.value;
  });
  const isHook = ({ metadata }: KubeObject): boolean =>
    metadata.annotations?.['argocd.argoproj.io/hook'] !== undefined ||
    metadata.annotations?.['helm.sh/hook'] !== undefined;
  return [...new Map(objects.filter((object) => !isHook(object)).map((object) => [keyOf(object), object])).values()];
}

async function renderSource(given: Field, scene: Scene): Promise<KubeObject[]> {
  const { files, ledger } = scene;
  const [url = '', revision, name] = [
    given.at('repoURL').text(),
    given.at('targetRevision').value,
    given.at('chart').text(),
  ];
  if (name) {
    const valueFiles = valueFilesOf(given, undefined, scene);
    ledger.wasSkipped ||= scene.seeking !== undefined;
    if (scene.seeking) return [];
    const chart = await scene.charts.find({
      name,
      version: `${revision || '*'}`,
      url: url.includes('://') ? url : `oci://${url}`,
    });
    return renderChart(
      given,
      chart,
      given.at('helm', 'valueFiles').exists ? valueFilesOf(given, chart, scene) : valueFiles,
      scene,
    );
  }
  if (given.at('ref').exists && !given.at('path').exists) return [];
  requireThisRevision(url, revision ? `${revision}` : undefined, scene);
  const folder = folderIn(files, given.at('path').text() ?? '.');
  const source = withOverrideFiles(given, folder, scene);
  if (source.at('plugin').exists) {
    ledger.read(files.under(folder).map(([, file]) => file));
    throw new Unrenderable('it needs a plugin, and none is run');
  }
  const detected = kustomizationIn(files, folder) ? 'kustomize' : files.has(posix.join(folder, 'Chart.yaml')) && 'helm';
  const tool = ['kustomize', 'helm', 'directory'].find((key) => source.at(key).exists) ?? detected;
  const chart = { files, path: folder };
  if (tool === 'helm') return renderChart(source, chart, valueFilesOf(source, chart, scene), scene);
  if (tool !== 'kustomize') return renderDirectory(source.at('directory'), folder, scene);
  const edit = (own: JsonRecord): JsonRecord => withOverrides(own, source.at('kustomize'));
  return kustomize(
    { files, folder, edit, deployer: given.object, layers: [layerAt(given.object, ...given.path, 'kustomize')] },
    scene,
  );
}

function withOverrideFiles(source: Field, folder: string, { files, ledger }: Scene): Field {
  const names = ['.argocd-source.yaml', `.argocd-source-${source.object.metadata.name}.yaml`];
  const overrides = names.flatMap((name) => files.get(posix.join(folder, name)) ?? []);
  if (overrides.length === 0) return source;
  ledger.read(overrides);
  const app = withValueAt(source.object, source.path, mergedValues(source.record() ?? {}, valuesInFiles(overrides)));
  const sources = { manifest: layerAt(source.object), layers: layersIn(overrides), fallback: placeOf(source) };
  return Field.of(
    withSources(app, overrides[0]?.name, () => sources),
    ...source.path,
  );
}

function renderDirectory(options: Field, folder: string, { files, ledger }: Scene): KubeObject[] {
  const [isIncluded, isExcluded] = ['include', 'exclude'].map((key) => {
    const glob = options.at(key).text();
    return glob ? globMatcher(glob, { crossesSlashes: true }) : undefined;
  });
  const isRead = (path: string): boolean =>
    /\.(ya?ml|json|jsonnet)$/.test(path) &&
    (options.at('recurse').value === true || !path.includes('/')) &&
    !isExcluded?.(path) &&
    (isIncluded?.(path) ?? true);
  const read = files.under(folder).flatMap(([path, file]) => (isRead(relativeTo(folder, path)) ? file : []));
  ledger.read(read);
  ledger.folder = folder;
  if (read.some(({ path }) => path.endsWith('.jsonnet'))) {
    ledger.read(
      [...files.byPath.values()].filter(
        ({ path }) => /\.(jsonnet|libsonnet)$/.test(path) && (path.endsWith('.libsonnet') || path.startsWith(folder)),
      ),
    );
    throw new Unrenderable('it holds Jsonnet, which is not run');
  }
  return read
    .filter((file) => /\bapiVersion\b/.test(textOf(file)) && !textOf(file).includes('+argocd:skip-file-rendering'))
    .flatMap((file) => objectsAmong(manifestsInFile(file), ledger));
}

function withOverrides(own: JsonRecord, options: Field): JsonRecord {
  const [labels, annotations] = [options.at('commonLabels').record(), options.at('commonAnnotations').record()];
  const hasSelectors = options.at('labelWithoutSelector').value !== true;
  const replicas = options
    .at('replicas')
    .items()
    .map((it) => ({ name: it.at('name').value, count: Number(it.at('count').value) }));
  return edited(
    own,
    {
      namespace: options.at('namespace').text(),
      namePrefix: options.at('namePrefix').text(),
      nameSuffix: options.at('nameSuffix').text(),
      images: mergedByName(own.images, options.at('images').texts().map(imageEntry)),
      replicas: mergedByName(own.replicas, replicas),
      commonAnnotations: annotations && { ...(own.commonAnnotations as JsonRecord), ...annotations },
    },
    {
      patches: options.at('patches').value,
      components: options.at('components').value,
      labels: labels && [
        {
          pairs: labels,
          includeSelectors: hasSelectors,
          includeTemplates: options.at('labelIncludeTemplates').value === true,
        },
      ],
    },
  );
}

/** `[name=]image[:tag][@digest]`, as `kustomize edit set image` takes it. */
function imageEntry(text: string): JsonRecord {
  const [, name, image, newTag, digest] = /^(?:([^=]+)=)?(.*?)(?::([^:/@]+))?(?:@(.+))?$/.exec(text) ?? [];
  return JSON.parse(JSON.stringify({ name: name ?? image, newName: name && image, newTag, digest }));
}

/** With no chart yet, only those that come from this repository. */
function valueFilesOf(source: Field, chart: Chart | undefined, scene: Scene): File[] {
  const found = source
    .at('helm', 'valueFiles')
    .texts()
    .flatMap((entry) => filesNamed(withBuildVariables(entry, source), source, chart, scene));
  scene.ledger.readValues(source.path.join('.'), found);
  return found;
}

function filesNamed(entry: string, source: Field, chart: Chart | undefined, scene: Scene): File[] {
  if (entry.includes('://')) throw new Unrenderable('it takes values from a URL');
  const [, ref, path = entry] = /^\$([^/]+)\/(.*)$/.exec(entry) ?? [];
  if (ref) {
    const holder = sourcesIn(Field.of(source.object, 'spec')).find((it) => it.at('ref').text() === ref);
    if (!holder) throw failure(`none of its sources has the ref ${ref}`);
    requireThisRevision(holder.at('repoURL').text(), holder.at('targetRevision').text(), scene);
  }
  const base = ref ? { files: scene.files, path: '.' } : chart;
  if (!base) return [];
  const full = pathFrom(path.startsWith('/') ? '.' : base.path, path);
  if (full === undefined) throw failure(`its values file ${entry} is outside the repository`);
  const matches = /[*?[]/.test(full) && globMatcher(full);
  const found = matches
    ? base.files.under('.').flatMap(([at, file]) => (matches(at) ? file : []))
    : [base.files.get(full) ?? []].flat();
  const isPacked = !base.files.isFolder(base.path);
  if (isPacked && path === 'values.yaml') return [];
  if (found.length > 0 || (!isPacked && source.at('helm', 'ignoreMissingValueFiles').value === true)) return found;
  throw new Unrenderable(`its values file ${entry} was not found`, { fails: !isPacked });
}

function renderChart(source: Field, chart: Chart, valueFiles: readonly File[], scene: Scene): Promise<KubeObject[]> {
  const [app, helm] = [source.object, source.at('helm')];
  const inline = helm.at('valuesObject').record() ?? valuesIn(helm.at('values').text() ?? '', 'spec');
  const values = helm
    .at('fileParameters')
    .items()
    .reduce(
      (all, parameter) => {
        const [file] = filesNamed(parameter.at('path').text() ?? '', source, chart, scene);
        scene.ledger.read(file ? [file] : []);
        return withValueAt(all, setPath(parameter.at('name').text() ?? ''), file && requireText(file));
      },
      mergedValues(valuesInFiles(valueFiles), inline),
    );
  const flags = helm
    .at('parameters')
    .items()
    .map((parameter) => {
      const value = withBuildVariables(`${parameter.at('value').value ?? ''}`, source);
      const escaped = /^\{.*\}$/s.test(value) ? value : value.replace(/(?<!\\),/g, '\\,');
      return `--set${parameter.at('forceString').value === true ? '-string' : ''}=${parameter.at('name').text()}=${escaped}`;
    });
  const name = helm.at('releaseName').text() || app.metadata.name;
  const namespace =
    helm.at('namespace').text() || Field.of(app, 'spec', 'destination', 'namespace').text() || 'default';
  const layers = [layerAt(app, ...helm.path), ...layersIn(valueFiles.toReversed())];
  return helmTemplate({ chart, name, namespace, values, flags, layers, deployer: app }, scene);
}

function withBuildVariables(text: string, source: Field): string {
  const known: Readonly<Record<string, string | undefined>> = {
    NAME: source.object.metadata.name,
    NAMESPACE: Field.of(source.object, 'spec', 'destination', 'namespace').text(),
    PROJECT_NAME: Field.of(source.object, 'spec', 'project').text(),
    SOURCE_PATH: source.at('path').text(),
    SOURCE_REPO_URL: source.at('repoURL').text(),
    SOURCE_TARGET_REVISION: source.at('targetRevision').text(),
  };
  return text.replace(
    /\$(?:\{ARGOCD_APP_(\w+)\}|ARGOCD_APP_(\w+))/g,
    (whole, braced, bare) => known[braced ?? bare] ?? whole,
  );
}
