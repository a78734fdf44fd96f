// Rendering and comparing with no process of Signalbox's own, which would take most of these tests' time to start.
import { compareRepository } from '../../server/answers/repository/comparison.ts';
import { repositorySides } from '../../server/changes/diff/repository-sides.ts';
import { environmentsOf } from '../../server/stores/repository/discovery.ts';
import { pickOne } from '../../server/stores/repository/environment.ts';
import { gapsOf, objectsOf, render } from '../../server/stores/repository/rendering.ts';
import {
  openRepository,
  type RepositoryOptions,
  sinceMergeBase,
  siteOf,
} from '../../server/stores/repository/repository.ts';

export const open = (folder: string, options: RepositoryOptions = {}) => openRepository(siteOf(folder, ''), options);

export async function rendered(folder: string, options: RepositoryOptions & { env?: string } = {}) {
  const repository = open(folder, options);
  const rendering = await render(
    repository,
    pickOne(await environmentsOf(repository), options.env ? [options.env] : []),
  );
  const objects = objectsOf(rendering);
  const names = (kind: string) =>
    objects
      .filter((it) => it.kind === kind)
      .map(({ metadata }) => metadata.name)
      .sort();
  return { objects, names, gaps: gapsOf(rendering) };
}

export async function sinceMain(folder: string, options: RepositoryOptions = {}) {
  const repository = open(folder, options);
  return compareRepository(await repositorySides(sinceMergeBase(repository, 'main'), {}), repository.settings);
}
