// What each type of environment starts from.
import { posix } from 'node:path';
import { perObject } from '../../../common/collections.ts';
import { UserError } from '../../../common/errors.ts';
import { Field, valueAt } from '../../../common/field.ts';
import { type KubeObject, kindIdOf } from '../../../common/object.ts';
import { contentsOf } from '../folder/contents.ts';
import { sortOut } from '../folder/sort-out.ts';
import { fromBytes, type SourceFile, withoutText } from '../folder/source-file.ts';
import { isReadName } from '../folder/walk.ts';
import { deploy, type Part } from '../rendering/deploy.ts';
import { type File, isUnder, pathFrom, writtenIn } from '../rendering/files.ts';
import { FLUX_KUSTOMIZATION, withoutIgnored } from '../rendering/flux-sources.ts';
import { helmTemplate } from '../rendering/helm.ts';
import { kustomize } from '../rendering/kustomize.ts';
import { kustomizationIn } from '../rendering/kustomize-inputs.ts';
import { failure } from '../rendering/ledger.ts';
import { layersIn } from '../rendering/origins.ts';
import { manifestsInFile, objectsAmong } from '../rendering/output.ts';
import type { Scene } from '../rendering/scene.ts';
import { valuesInFiles } from '../rendering/values.ts';
import type { Environment } from './environment.ts';
import { type Repository, searchedFiles } from './repository.ts';

export function renderParts(
  repository: Repository,
  environment: Environment,
  isWanted = (destination: string): boolean => (environment.destination ?? destination) === destination,
): Promise<Part[]> {
  const { type, root, urls = [], variables } = environment;
  const { options } = repository;
  const isSelf = (object: KubeObject): boolean =>
    type === 'FLUX' &&
    kindIdOf(object) === FLUX_KUSTOMIZATION &&
    pathFrom('.', Field.of(object, 'spec', 'path').text() ?? '.') === root;
  return deploy(
    {
      render: (scene) => rootObjects(repository, environment, scene),
      namespace: options.namespace ?? (type === 'ARGO_CD' ? 'argocd' : 'default'),
      isFlat: options.raw ?? false,
      isWanted,
      isSelf,
    },
    {
      ...repository,
      urls: [...repository.urls, ...urls],
      variables: { ...repository.variables, ...variables, ...options.variables },
    },
  );
}

async function rootObjects(repository: Repository, environment: Environment, scene: Scene): Promise<KubeObject[]> {
  const { files } = repository;
  const { type, root } = environment;
  if (type === 'MANIFESTS') {
    const { snapshot, read } = flatReading(repository, environment);
    scene.ledger.read(read);
    return snapshot.kinds().flatMap((kind) => snapshot.list(kind));
  }
  if (type === 'FLUX') return kustomize({ files: withoutIgnored(files), folder: root }, scene);
  if (type !== 'CHART' && kustomizationIn(files, root)) return kustomize({ files, folder: root }, scene);
  if (files.has(posix.join(root, 'Chart.yaml'))) return chartObjects(repository, environment, scene);
  const isDeep = /(^|\/)clusters\/[^/]+$/.test(root);
  const own = searchedFiles({ ...repository, scope: root }).filter(
    ({ path }) => /\.(ya?ml|json)$/.test(path) && (isDeep || posix.dirname(path) === root),
  );
  const manifests = new Set(sortOut(own.map(sourceFileOf)).files);
  const read = own.filter(({ name }) => manifests.has(name));
  scene.ledger.read(read);
  return read.flatMap((file) => objectsAmong(manifestsInFile(file), scene.ledger));
}

function chartObjects(
  { files, options }: Repository,
  { root, values = [] }: Environment,
  scene: Scene,
): Promise<KubeObject[]> {
  const valueFiles = values.map((path) => {
    const file = files.get(path);
    if (!file) throw failure(`the values file ${path} does not exist`);
    return file;
  });
  scene.ledger.readValues('valueFiles', valueFiles);
  const metadata = files.get(posix.join(root, 'Chart.yaml'));
  const name = `${valueAt(metadata && writtenIn(metadata)[0]?.value, ['name']) ?? 'release'}`
    .toLowerCase()
    .replace(/[^a-z\d-]/g, '-');
  const namespace = options.namespace ?? 'default';
  return helmTemplate(
    {
      chart: { files, path: root },
      name,
      namespace,
      values: valuesInFiles(valueFiles),
      layers: layersIn(valueFiles.toReversed()),
    },
    scene,
  );
}

const sourceFileOf = perObject((file: File): SourceFile => {
  const found = { name: file.name, path: `/${file.path}` };
  try {
    return fromBytes(found, file.bytes(), undefined);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return withoutText(found, { why: 'UNREADABLE', message: error.message, bytes: undefined }, undefined);
  }
});

export type FlatReading = Omit<ReturnType<typeof sortOut>, 'tree'> &
  Pick<ReturnType<typeof contentsOf>, 'snapshot'> & { readonly read: readonly File[] };

const flatReadings = perObject((repository: Repository) =>
  perObject(({ root, without = [] }: Environment): FlatReading => {
    const read = searchedFiles({ ...repository, scope: root }).filter(
      ({ path }) => isReadName(posix.basename(path)) && !without.some((folder) => isUnder(folder, path)),
    );
    const { tree, ...side } = sortOut(read.map(sourceFileOf));
    return { ...side, read, snapshot: contentsOf(tree, repository.options).snapshot };
  }),
);

/** An environment of plain manifests, read as a folder is. */
export function flatReading(repository: Repository, environment: Environment): FlatReading {
  return flatReadings(repository)(environment);
}
