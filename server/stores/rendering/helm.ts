import { posix } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { perObject } from '../../../common/collections.ts';
import { valueAt } from '../../../common/field.ts';
import { isRecord, type JsonRecord, type KubeObject } from '../../../common/object.ts';
import { hasPlaceholder } from '../../model/kube/placeholders.ts';
import { fileOf, placeOf, provenanceOf } from '../../model/provenance.ts';
import type { Chart } from './chart-shelf.ts';
import { type File, madeFile, pathFrom, relativeTo, textOf, writtenIn } from './files.ts';
import { listIn } from './kustomize.ts';
import { failure, Unrenderable } from './ledger.ts';
import { type Layer, layersIn, topOf, withSources } from './origins.ts';
import { manifestsInOutput, objectsAmong, safeMessage } from './output.ts';
import { LIMITS, Refusal, run } from './programs.ts';
import { canSkip, type Scene } from './scene.ts';

const MAX_CHART_DEPTH = 10;

/** Offline, helm knows these groups but none of their kinds. */
const BUILT_IN_KINDS = Object.entries({
  v1: 'ConfigMap Pod Secret Service',
  'apps/v1': 'DaemonSet Deployment StatefulSet',
  'autoscaling/v2': 'HorizontalPodAutoscaler',
  'batch/v1': 'CronJob Job',
  'discovery.k8s.io/v1': 'EndpointSlice',
  'networking.k8s.io/v1': 'Ingress IngressClass NetworkPolicy',
  'policy/v1': 'PodDisruptionBudget',
  'rbac.authorization.k8s.io/v1': 'ClusterRole ClusterRoleBinding Role RoleBinding',
  'scheduling.k8s.io/v1': 'PriorityClass',
}).flatMap(([version, kinds]) => kinds.split(' ').map((kind) => `${version}/${kind}`));

export interface Release {
  readonly chart: Chart;
  readonly name: string;
  readonly namespace: string;
  readonly values: JsonRecord;
  /** In place of the chart's own values.yaml. */
  readonly defaults?: JsonRecord | undefined;
  /** `--set` and its kin, each as one argument. */
  readonly flags?: readonly string[];
  /** Where the values were written, the strongest first. */
  readonly layers: readonly Layer[];
  readonly deployer?: KubeObject | undefined;
  /** The Secrets that values were taken from. */
  readonly secrets?: readonly KubeObject[];
}

/** Without hooks. Objects that name no namespace are left so. */
export async function helmTemplate(release: Release, scene: Scene): Promise<KubeObject[]> {
  const { chart, name, namespace, values, defaults, flags = [] } = release;
  if (hasPlaceholder(name))
    throw new Unrenderable(`its name, ${name}, holds a variable`, { remedy: 'Give it with --var.' });
  if (!/^[a-z\d]/i.test(name)) throw failure(`"${name}" cannot be the name of a release`);
  const target = chart.files.isFolder(chart.path) ? 'chart' : 'chart.tgz';
  const files = new Map(await filesOfChart(chart, target, scene));
  if (canSkip(scene, files.values())) return [];
  if (defaults && target !== 'chart')
    throw new Unrenderable('valuesFiles are not read from a packed chart', {
      remedy: 'Unpack it in a folder of --charts.',
    });
  if (defaults) files.set('chart/values.yaml', madeFile('values.yaml', JSON.stringify(defaults)));
  const uses = (what: keyof Habits): boolean => [...files.values()].some((file) => habitsOf(file)[what]);
  if (uses('lookup'))
    scene.ledger.notes.add(`The chart of the release ${name} looks objects up in the cluster, and here finds none.`);
  // Left out where they cannot matter, so that a new kind in the environment does not make every chart run again.
  const apis = uses('apiVersions') ? [...new Set([...BUILT_IN_KINDS, ...scene.apiVersions()])].sort() : [];
  const args = [
    ...['template', name, `./${target}`, `--namespace=${namespace}`, `--kube-version=${scene.kubeVersion}`],
    ...['--no-hooks', '--include-crds', '--skip-schema-validation', '--values=-'],
    ...apis.map((api) => `--api-versions=${api}`),
    ...flags,
  ];
  const input = JSON.stringify(values);
  const output = await run({ program: 'helm', args, files, input, until: scene.until }).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    const mayBeOurs =
      uses('lookup') ||
      /\$\{|ENC\[/.test(input) ||
      /kube.?version|\bCRD|api.?version|unknown flag/i.test(error.message);
    throw new Unrenderable(`helm says: ${safeMessage(error.message, release.secrets ?? [])}`, { fails: !mayBeOurs });
  });
  return objectsAmong(manifestsInOutput(output), scene.ledger).map((object) => withOrigin(object, release, scene));
}

function withOrigin(printed: KubeObject, { chart, layers, deployer }: Release, scene: Scene): KubeObject {
  const provenance = provenanceOf(printed);
  const source =
    provenance?.type === 'text' ? /^# Source: [^/]+\/(.*)$/m.exec(provenance.document.text)?.[1] : undefined;
  const inRepository = (path = 'Chart.yaml'): File | undefined => {
    const file = chart.files.get(posix.join(chart.path, path));
    return file && scene.files.get(file.path) === file ? file : undefined;
  };
  const template = inRepository(source) ?? inRepository();
  return withSources({ ...printed }, deployer ? fileOf(deployer) : template?.name, () => ({
    layers: [...layers, ...layersIn([inRepository('values.yaml') ?? []].flat())],
    fallback: deployer ? placeOf({ object: deployer, path: [] }) : template && topOf(template),
  }));
}

/** With the dependencies that `charts/` lacks, which Flux and Argo CD fetch before they run helm. */
async function filesOfChart(
  { files, path }: Chart,
  target: string,
  scene: Scene,
  depth = 0,
): Promise<[string, File][]> {
  const own = files.under(path).map(([at, file]): [string, File] => [posix.join(target, relativeTo(path, at)), file]);
  scene.ledger.read(own.map(([, file]) => file));
  if (!files.isFolder(path)) return own;
  scene.ledger.readValues(`chart ${path}`, [files.get(posix.join(path, 'values.yaml')) ?? []].flat());
  if (depth > MAX_CHART_DEPTH) throw failure(`the dependencies of the chart in ${path} include each other`);
  const valueIn = (name: string, key: string): unknown => {
    const file = files.get(posix.join(path, name));
    return file && valueAt(writtenIn(file)[0]?.value, [key]);
  };
  if (!files.get(posix.join(path, 'Chart.yaml'))) throw failure(`${path} has no Chart.yaml`);
  const vendored = files.childrenOf(posix.join(path, 'charts')).map((at) => posix.basename(at));
  for (const dependency of listIn(
    valueIn('Chart.yaml', 'dependencies') ?? valueIn('requirements.yaml', 'dependencies'),
  )) {
    const [name = '', range, url = ''] = ['name', 'version', 'repository'].map(
      (key) => `${valueAt(dependency, [key]) ?? ''}`,
    );
    const isVendored = (entry: string): boolean =>
      entry.replace(/-v?\d+\.\d+\.\d+.*\.tgz$/, '') === name || valueIn(`charts/${entry}/Chart.yaml`, 'name') === name;
    if (vendored.some(isVendored) || scene.seeking) continue;
    if (!/^\w[\w.-]*$/.test(name)) throw failure(`"${name}" cannot be the name of a dependency`);
    const locked = listIn(valueIn('Chart.lock', 'dependencies')).find((it) => valueAt(it, ['name']) === name);
    const version = `${valueAt(locked, ['version']) ?? (range || '*')}`;
    const local = url.startsWith('file://') ? pathFrom(path, url.slice('file://'.length)) : undefined;
    const found =
      local !== undefined && files.isFolder(local)
        ? { files, path: local }
        : await scene.charts.find({ name, version, url });
    const into = posix.join(target, 'charts', found.files.isFolder(found.path) ? name : `${name}.tgz`);
    own.push(...(await filesOfChart(found, into, scene, depth + 1)));
    vendored.push(name);
  }
  return own;
}

interface Habits {
  readonly lookup: boolean;
  readonly apiVersions: boolean;
}

const habitsOf = perObject((file: File): Habits => {
  const text = file.path.endsWith('.tgz') ? unpacked(file) : textOf(file);
  return { lookup: /\blookup +["$(]/.test(text), apiVersions: /APIVersions|\.tgz\0/.test(text) };
});

function unpacked(file: File): string {
  try {
    return gunzipSync(file.bytes(), { maxOutputLength: LIMITS.inputBytes }).toString('latin1');
  } catch {
    throw new Unrenderable(`${file.name} is not an archive, or unpacks to over ${LIMITS.inputBytes / 2 ** 20} MiB`);
  }
}

/** Maps merge, and all else is replaced. A null is kept, for helm to remove the chart's default by. */
export function mergedValues(...layers: readonly JsonRecord[]): JsonRecord {
  const merged = new Map<string, unknown>();
  for (const [key, value] of layers.flatMap(Object.entries)) {
    const earlier = merged.get(key);
    merged.set(key, isRecord(earlier) && isRecord(value) ? mergedValues(earlier, value) : value);
  }
  return Object.fromEntries(merged);
}
