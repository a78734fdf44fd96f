// Argo CD's environments can be told only by rendering, since charts and ApplicationSets print Applications too.
import { posix } from 'node:path';
import { groupBy } from '../../../common/collections.ts';
import { Field } from '../../../common/field.ts';
import { groupOf, type KubeObject, kindIdOf } from '../../../common/object.ts';
import { sortedUnique } from '../../../common/text.ts';
import { APPLICATION, sourcesIn } from '../rendering/argo-application.ts';
import { APPLICATION_SET } from '../rendering/argo-application-set.ts';
import { ARGO_OBJECT, type Part } from '../rendering/deploy.ts';
import { type File, type Files, isUnder, pathFrom, textOf } from '../rendering/files.ts';
import { leavesOf } from '../rendering/origins.ts';
import { plainUrl } from '../rendering/scene.ts';
import type { Environment } from './environment.ts';
import { renderParts } from './render-root.ts';
import type { Survey } from './survey.ts';

export interface ArgoRoots {
  readonly environments: readonly Omit<Environment, 'name'>[];
  /** The files that they read. */
  readonly deployed: ReadonlySet<File>;
}

function isArgoDeployer(object: KubeObject): boolean {
  return [APPLICATION, APPLICATION_SET].includes(kindIdOf(object));
}

/** `isTaken` tells the folders that Flux deploys. */
export async function argoRoots(survey: Survey, isTaken: (folder: string) => boolean): Promise<ArgoRoots> {
  const { repository } = survey;
  const written = survey.objects(ARGO_OBJECT).filter(({ object }) => isArgoDeployer(object));
  const templates = survey.files.filter(
    (file) => survey.isTemplate(file) && ARGO_OBJECT.test(textOf(file)) && textOf(file).includes('argoproj.io'),
  );
  const homes = groupBy(
    [
      ...written.flatMap(({ file }) => survey.homesOf(file).map((home) => ({ home, file }))),
      ...templates.flatMap((file) =>
        survey.charts
          .filter((chart) => isUnder(posix.join(chart, 'templates'), file.path))
          .map((home) => ({ home, file })),
      ),
    ].filter(({ home }) => !isTaken(home) && isUnder(repository.scope, home)),
    ({ home }) => home,
  );
  const explore = (urls: readonly string[]): Promise<{ root: string; parts: Part[] }[]> =>
    Promise.all(
      [...homes.keys()].map(async (root) => ({
        root,
        parts: await renderParts(repository, { name: root, type: 'ARGO_CD', root, urls }, () => false),
      })),
    );
  const printed =
    templates.length > 0
      ? (await explore([])).flatMap(({ parts }) => parts[0]?.objects.filter(isArgoDeployer) ?? [])
      : [];
  const urls = ownUrls([...written.map(({ object }) => object), ...printed], written, survey);
  const candidates = (await explore(urls)).filter(({ parts }) => usesRepository(parts, urls));

  const deploys = ({ parts }: { parts: Part[] }, root: string): boolean =>
    homes.get(root)?.some(({ file }) => parts.slice(1).some(({ ledger }) => ledger.files.has(file))) ?? false;
  const roots = candidates.filter(
    (own) =>
      !candidates.some(
        (other) =>
          other !== own && deploys(other, own.root) && !(deploys(own, other.root) && isShorter(own.root, other.root)),
      ),
  );
  return {
    environments: roots.flatMap(({ root, parts }) =>
      destinationsOf(parts).map((destination) => ({
        type: 'ARGO_CD' as const,
        root,
        urls,
        destination,
        cluster: destination && `@${destination}`,
      })),
    ),
    deployed: new Set(roots.flatMap(({ parts }) => parts.flatMap(({ ledger }) => [...ledger.files]))),
  };
}

function isShorter(a: string, b: string): boolean {
  return a.length === b.length ? a < b : a.length < b.length;
}

function sourcesOf(object: KubeObject): Field[] {
  return sourcesIn(
    object.kind === 'Application' ? Field.of(object, 'spec') : Field.of(object, 'spec', 'template', 'spec'),
  );
}

function usesRepository([root]: readonly Part[], urls: readonly string[]): boolean {
  if (root?.obstacle) return true;
  const isUsed = (source: Field): boolean => {
    const url = source.at('repoURL').text() ?? '';
    return source.at('chart').exists || url.includes('{{') || urls.includes(plainUrl(url));
  };
  return root?.objects.filter(isArgoDeployer).flatMap(sourcesOf).some(isUsed) ?? false;
}

/** Those that receive more than Argo CD's own objects. */
function destinationsOf(parts: readonly Part[]): (string | undefined)[] {
  const receiving = parts.filter(
    ({ deployer, objects, ledger, obstacle }) =>
      deployer?.kind === 'Application' &&
      (ledger.wasSkipped ||
        obstacle ||
        objects.some(({ apiVersion, kind }) => groupOf(apiVersion) !== 'argoproj.io' || kind === 'Rollout')),
  );
  return receiving.length > 0 ? sortedUnique(receiving.map(({ destination }) => destination)) : [undefined];
}

/** A remote's; else that of an Application that deploys itself; else the one whose paths most often exist here. */
function ownUrls(
  objects: readonly KubeObject[],
  written: readonly { file: File; object: KubeObject }[],
  survey: Survey,
): string[] {
  const { files, urls: remotes } = survey.repository;
  const urlOf = (source: Field): string => plainUrl(source.at('repoURL').text() ?? '');
  const sources = objects.flatMap(sourcesOf).filter((source) => !source.at('chart').exists);
  if (sources.some((source) => remotes.includes(urlOf(source)))) return [...remotes];
  const self = written.flatMap(({ file, object }) =>
    sourcesOf(object).filter((source) => {
      const folder = pathFrom('.', source.at('path').text() ?? '.');
      return folder !== undefined && folder !== '.' && files.isFolder(folder) && survey.buildOf(folder).read.has(file);
    }),
  );
  const found = self.length > 0 ? self.map(urlOf) : objects.flatMap((object) => urlsWithPathsHere(object, files));
  const [commonest] = [...groupBy(found, (url) => url)].sort(([, a], [, b]) => b.length - a.length);
  return [...remotes, ...(commonest ? [commonest[0]] : [])];
}

/** One for each path that exists: a source's, a generator's, or that of a values file. */
function urlsWithPathsHere(object: KubeObject, files: Files): string[] {
  const leaves = leavesOf(object.spec, ['spec']);
  return leaves
    .filter(({ path, value }) => path.at(-1) === 'repoURL' && !`${value}`.includes('{{'))
    .flatMap(({ path, value }) => {
      const holder = Field.of(object, ...path.slice(0, -1));
      const ref = `$${holder.at('ref').text()}/`;
      const paths = [
        ...[holder, ...holder.at('directories').items(), ...holder.at('files').items()].flatMap(
          (it) => it.at('path').text() ?? [],
        ),
        ...leaves.flatMap((leaf) => (`${leaf.value}`.startsWith(ref) ? `${leaf.value}`.slice(ref.length) : [])),
      ];
      const starts = paths.flatMap((written) => pathFrom('.', written.replace(/[^/]*(\*|\{\{).*/s, '')) ?? []);
      const isGenerator = holder.at('directories').exists || holder.at('files').exists;
      return starts
        .filter((start) => (start !== '.' || isGenerator) && files.has(start))
        .map(() => plainUrl(`${value}`));
    });
}
