import type { Gap } from '../../model/gap.ts';
import type { Settings } from '../../model/snapshot/settings.ts';
import { type Environment, pickEnvironments } from '../../stores/repository/environment.ts';
import { type Rendering, renderCluster } from '../../stores/repository/rendering.ts';
import type { Repository, Revisions } from '../../stores/repository/repository.ts';
import { changedFiles, exclusionNotes, undeployedGaps } from '../../stores/repository/undeployed-files.ts';
import { onEqualTerms, pairEnvironments } from './environment-pairs.ts';
import { hidesDeployers, renderedSides, type Sides } from './rendered-sides.ts';

export interface RepositorySides {
  readonly environments: readonly Sides[];
  /** What the change does outside every environment. */
  readonly gaps: readonly Gap[];
  readonly notes: readonly string[];
}

/** `picked` are patterns for the environments that are wanted. */
export async function repositorySides(
  given: Revisions,
  settings: Settings,
  picked: readonly string[] = [],
): Promise<RepositorySides> {
  const revisions = onEqualTerms(given);
  const rendered = (side: Repository, environment: Environment | undefined): Promise<Rendering[]> | Rendering[] =>
    environment ? renderCluster(side, environment) : [];
  const pairs = await Promise.all(
    pickEnvironments(await pairEnvironments(revisions), picked).map(async ({ name, old, proposed }) => {
      const [before, after] = await Promise.all([rendered(revisions.old, old), rendered(revisions.proposed, proposed)]);
      return { name, before, after };
    }),
  );
  const changes = changedFiles(revisions);
  const submodules = (revisions.submodules ?? []).map(
    (path): Gap => ({
      cause: 'NOT_READ',
      file: path,
      reason: `The submodule ${path} moves, and its earlier files are not at hand.`,
    }),
  );
  const renderings = pairs.flatMap(({ before, after }) => [...before, ...after]);
  // What one environment does not read may be another's, which was not picked or could not be followed.
  const seesAll =
    picked.length === 0 &&
    !pairs.some(({ after: [rendering] }) => rendering?.parts.some((part) => hidesDeployers({ part, rendering })));
  return {
    environments: pairs.map(({ name, before, after }) => renderedSides(name, before, after, settings)),
    gaps: [...submodules, ...(seesAll ? undeployedGaps(changes, renderings) : [])],
    notes: exclusionNotes(changes),
  };
}
