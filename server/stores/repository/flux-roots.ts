import { posix } from 'node:path';
import { Field } from '../../../common/field.ts';
import { type KubeObject, kindIdOf } from '../../../common/object.ts';
import { sortedUnique } from '../../../common/text.ts';
import { type File, isUnder, pathFrom } from '../rendering/files.ts';
import { FLUX_KUSTOMIZATION } from '../rendering/flux-sources.ts';
import type { Survey } from './survey.ts';

export interface Roots {
  readonly roots: readonly string[];
  /** The folders that deployers build or include. */
  readonly deployed: ReadonlySet<string>;
}

export function fluxRoots(survey: Survey): Roots {
  const { files, scope } = survey.repository;
  const objects = survey.objects(/fluxcd\.(io|controlplane)/);
  const folderAt = (field: Field): string[] => {
    const path = pathFrom('.', field.text() ?? '..');
    return path !== undefined && files.isFolder(path) ? [path] : [];
  };
  const kustomizations = objects
    .filter(({ object }) => kindIdOf(object) === FLUX_KUSTOMIZATION)
    .map(({ file, object }) => ({ file, folders: foldersOf(object, folderAt) }));
  const deploys = (folder: string, file: File): boolean => survey.buildOf(folder).read.has(file);
  const declared = sortedUnique([
    ...survey.files.flatMap(({ path }) =>
      /(^|\/)flux-system\/gotk-sync\.yaml$/.test(path) ? posix.dirname(posix.dirname(path)) : [],
    ),
    ...kustomizations.flatMap(({ file, folders }) => folders.filter((folder) => deploys(folder, file))),
    ...objects.flatMap(({ object }) =>
      folderAt(
        object.kind === 'FluxInstance'
          ? Field.of(object, 'spec', 'sync', 'path')
          : Field.of(object, 'spec', 'values', 'instance', 'sync', 'path'),
      ),
    ),
  ]).filter((root) => isUnder(scope, root));
  const built = sortedUnique([...declared, ...kustomizations.flatMap(({ folders }) => folders)]);
  const deployedFiles = new Set(built.flatMap((folder) => [...survey.buildOf(folder).read]));
  const loose = kustomizations
    .filter(({ file }) => !deployedFiles.has(file) && !isInComponent(survey, file))
    .flatMap(({ file }) => survey.homesOf(file));
  const isSibling = (home: string): boolean =>
    declared.length === 0 || declared.some((root) => posix.dirname(root) === posix.dirname(home));
  // A root that another root deploys is one of its parts.
  const isDeployed = (root: string): boolean =>
    kustomizations.some(
      ({ file, folders }) =>
        folders.includes(root) &&
        !deploys(root, file) &&
        declared.some((other) => other !== root && deploys(other, file)),
    );
  return {
    roots: sortedUnique([
      ...declared.filter((root) => !isDeployed(root) || files.has(`${root}/flux-system`)),
      ...loose.filter(isSibling),
    ]).filter((root) => isUnder(scope, root)),
    deployed: new Set(built.flatMap((folder) => [...survey.buildOf(folder).folders])),
  };
}

/** The top of the repository is there in any, so it counts only for Flux's own source. */
function foldersOf(kustomization: KubeObject, folderAt: (field: Field) => string[]): string[] {
  const spec = Field.of(kustomization, 'spec');
  const isOwn = spec.at('sourceRef', 'name').text() === 'flux-system';
  const folders = spec.at('path').exists ? folderAt(spec.at('path')) : ['.'];
  return spec.at('sourceRef', 'kind').text() === 'ExternalArtifact'
    ? []
    : folders.filter((folder) => isOwn || folder !== '.');
}

function isInComponent({ repository, kustomizations }: Survey, { path }: File): boolean {
  const folder = posix.dirname(path);
  return (
    repository.files.has(`${folder}/kustomization.yaml`) &&
    !path.endsWith('/kustomization.yaml') &&
    !kustomizations.includes(folder)
  );
}
