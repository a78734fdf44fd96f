import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { perObject } from '../../../common/collections.ts';
import { UserError } from '../../../common/errors.ts';
import { valueAt } from '../../../common/field.ts';
import { isUnder, pathFrom, relativeTo, textOf, writtenIn } from '../rendering/files.ts';
import { KUSTOMIZATION_NAMES, kustomizationIn } from '../rendering/kustomize-inputs.ts';
import { argoRoots } from './argo-roots.ts';
import { type Environment, likeliestFirst } from './environment.ts';
import { fluxRoots } from './flux-roots.ts';
import { isManifest, rivalFolders } from './plain-roots.ts';
import {
  filesInScope,
  openRepository,
  type Repository,
  type RepositoryOptions,
  type Site,
  searchedFiles,
} from './repository.ts';
import { type RepositorySettings, SETTINGS_FILE } from './settings-file.ts';
import { Survey } from './survey.ts';

const OVERLAY = /(?:^|\/)(?:overlays|envs|environments)\/(.+)/;
const DEPLOYER = /kustomize\.toolkit\.fluxcd\.io\/v|argoproj\.io\/v|fluxcd\.controlplane\.io\/v/;

/** The likeliest first. There is always one. */
export const environmentsOf = perObject(async (repository: Repository): Promise<readonly Environment[]> => {
  const { scope, settings, options } = repository;
  const flat = [{ name: '.', type: 'MANIFESTS', root: scope }] as const;
  if (options.raw) return flat;
  const found = await discover(new Survey(repository));
  const listed = settings.environments
    ?.flatMap((entry) => asListed(entry, found, repository))
    .filter(({ root }) => isUnder(scope, root));
  if (listed?.length) return listed;
  return found.length > 0 ? likeliestFirst(found) : flat;
});

/** Undefined for a plain folder, which is read as it is. */
export async function findRepository(site: Site, options: RepositoryOptions): Promise<Repository | undefined> {
  const isAsked =
    Boolean(options.charts ?? options.pull ?? options.variables) || existsSync(join(site.top, SETTINGS_FILE));
  if (options.raw || !(isAsked || mayHaveEnvironments(site))) return undefined;
  const repository = openRepository(site, options);
  const environments = await environmentsOf(repository);
  return isAsked || environments.length > 1 || environments[0]?.type !== 'MANIFESTS' ? repository : undefined;
}

/** A quick look at the folder alone, which spares a plain one the listing of the work tree around it. */
function mayHaveEnvironments(site: Site): boolean {
  const files = searchedFiles({ files: filesInScope(site), scope: site.scope, isExcluded: () => false });
  if (files.some(({ path }) => [...KUSTOMIZATION_NAMES, 'Chart.yaml', 'gotk-sync.yaml'].includes(posix.basename(path))))
    return true;
  const manifests = files.filter(isManifest);
  return manifests.some((file) => DEPLOYER.test(textOf(file))) || rivalFolders(manifests, site.scope).length > 0;
}

async function discover(survey: Survey): Promise<Environment[]> {
  const { scope, files } = survey.repository;
  const nameOf = (root: string): string => relativeTo(scope, root);
  const flux = fluxRoots(survey);
  const argo = await argoRoots(
    survey,
    (folder) => flux.roots.length > 0 && (flux.deployed.has(folder) || flux.roots.includes(folder)),
  );
  const clusters = [
    ...flux.roots.map((root): Environment => ({ name: nameOf(root), type: 'FLUX', root })),
    ...argo.environments.map((it): Environment => {
      const isAlone = argo.environments.filter(({ root }) => root === it.root).length === 1;
      return { ...it, name: isAlone ? nameOf(it.root) : `${nameOf(it.root)}@${it.destination}` };
    }),
  ];
  const isDeployed = (folder: string): boolean =>
    clusters.some(({ root }) => root === folder) ||
    (flux.roots.length > 0 && flux.deployed.has(folder)) ||
    files
      .childrenOf(folder)
      .flatMap((path) => files.get(path) ?? [])
      .some((file) => argo.deployed.has(file));
  const overlays = survey.outermost
    .filter((folder) => !isDeployed(folder) && (clusters.length === 0 || OVERLAY.test(folder)))
    .map(
      (root): Environment => ({
        name: nameOf(root),
        type: 'KUSTOMIZATION',
        root,
        cluster: /(?:^|\/)overlays\/(.+)/.exec(root)?.[1],
      }),
    );
  if (clusters.length > 0) return [...clusters, ...overlays];
  return [
    ...overlays,
    ...survey.charts.flatMap((chart) => chartEnvironments(survey, chart)),
    ...plainEnvironments(survey),
  ];
}

function chartEnvironments({ repository: { files, scope } }: Survey, root: string): Environment[] {
  const metadata = files.get(posix.join(root, 'Chart.yaml'));
  if (!metadata || valueAt(writtenIn(metadata)[0]?.value, ['type']) === 'library') return [];
  const name = relativeTo(scope, root);
  const variants = files.childrenOf(root).flatMap((path): Environment[] => {
    const variant = /^values[-.](.+)\.ya?ml$/.exec(posix.basename(path))?.[1];
    return variant ? [{ name: `${name}@${variant}`, type: 'CHART', root, values: [path] }] : [];
  });
  return [{ name, type: 'CHART', root }, ...variants];
}

function plainEnvironments(survey: Survey): Environment[] {
  const { scope } = survey.repository;
  const builds = survey.outermost.map((folder) => survey.buildOf(folder));
  const taken = [
    ...new Set([
      ...survey.charts,
      ...builds.flatMap(({ folders, read }) => [...folders, ...[...read].map(({ path }) => path)]),
    ]),
  ];
  const isKustomized = (path: string): boolean =>
    kustomizationIn(survey.repository.files, posix.dirname(path)) !== undefined;
  const manifests = survey.files.filter(
    (file) => !isKustomized(file.path) && !taken.some((path) => isUnder(path, file.path)) && isManifest(file),
  );
  if (manifests.length === 0) return [];
  const rivals = rivalFolders(manifests, scope);
  if (rivals.length === 0) return [{ name: '.', type: 'MANIFESTS', root: scope, without: taken }];
  return rivals.map((folder) => ({
    name: relativeTo(scope, folder),
    type: 'MANIFESTS',
    root: scope,
    without: [...taken, ...rivals.filter((other) => other !== folder)],
  }));
}

type Listed = NonNullable<RepositorySettings['environments']>[number];

/** What was discovered at that path, else what the folder itself suggests. */
function asListed(
  { path, name, values, variables }: Listed,
  found: readonly Environment[],
  { files, scope }: Repository,
): Environment[] {
  const [folder = '', variant] = path.split('@');
  const root = pathFrom('.', folder) ?? '.';
  if (!files.isFolder(root))
    throw new UserError('BAD_INPUT', `${SETTINGS_FILE} lists the environment ${path}, but there is no such folder.`);
  const own = relativeTo(scope, root) + (variant ? `@${variant}` : '');
  const exact = found.filter((it) => it.name === own);
  const known =
    exact.length > 0
      ? exact
      : found.filter((it) => it.type === 'ARGO_CD' && it.root === root && (!variant || it.destination === variant));
  if (known.length === 0 && variant && isUnder(scope, root))
    throw new UserError(
      'BAD_INPUT',
      `${SETTINGS_FILE} lists the environment ${path}, but ${folder} has no ${variant}.`,
    );
  const unbuilt = files.has(posix.join(root, 'Chart.yaml')) ? 'CHART' : 'MANIFESTS';
  const type = kustomizationIn(files, root) ? 'KUSTOMIZATION' : unbuilt;
  const environments: readonly Environment[] = known.length > 0 ? known : [{ name: own, type, root }];
  return environments.map((it) => ({
    ...it,
    name: name && environments.length > 1 ? `${name}@${it.destination}` : (name ?? it.name),
    values: values?.map((file) => pathFrom('.', file) ?? file) ?? it.values,
    variables,
  }));
}
