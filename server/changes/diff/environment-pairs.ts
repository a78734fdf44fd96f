import { posix } from 'node:path';
import { uniqueBy } from '../../../common/collections.ts';
import { relativeTo } from '../../stores/rendering/files.ts';
import { kustomizationIn } from '../../stores/rendering/kustomize-inputs.ts';
import { environmentsOf } from '../../stores/repository/discovery.ts';
import type { Environment } from '../../stores/repository/environment.ts';
import type { Repository, Revisions } from '../../stores/repository/repository.ts';

/** One environment on both sides of a change. A side that lacks it is empty. */
export interface Pair {
  readonly name: string;
  readonly old: Environment | undefined;
  readonly proposed: Environment | undefined;
}

export async function pairEnvironments({ old, proposed }: Revisions): Promise<Pair[]> {
  const [before, after] = await Promise.all([environmentsOf(old), environmentsOf(proposed)]);
  const onlyIn = (
    ours: readonly Environment[],
    theirs: readonly Environment[],
    { files, scope }: Repository,
  ): Environment[] =>
    ours.filter((it) => {
      const isWhole = it.type === 'MANIFESTS' && it.name === '.';
      const isSplit = theirs.length > 1 && theirs.every(({ type }) => type === 'MANIFESTS');
      return (
        !theirs.some(({ name }) => name === it.name) && !(isWhole && (isSplit || files.childrenOf(scope).length === 0))
      );
    });
  const [gone, added] = [onlyIn(before, after, old), onlyIn(after, before, proposed)];
  const kept = after.flatMap((it) =>
    before.filter(({ name }) => name === it.name).map((was) => ({ name: it.name, old: was, proposed: it })),
  );
  // One that goes while one comes has most likely been renamed.
  const hasLeft = (it: Environment): boolean => it.type === 'MANIFESTS' || !alsoIn(proposed, it, old);
  if (gone.length === 1 && gone.every(hasLeft) && added.length === 1 && added[0])
    return [...kept, { name: added[0].name, old: gone[0], proposed: added[0] }];
  const others = [
    ...added.map((it) => ({ name: it.name, old: alsoIn(old, it, proposed), proposed: it, own: it })),
    ...gone.map((it) => ({ name: it.name, old: it, proposed: alsoIn(proposed, it, old), own: it })),
  ];
  return [
    ...kept,
    ...uniqueBy(others, ({ own }) => JSON.stringify([own.type, own.root, own.destination, own.values, own.without])),
  ];
}

/** What only ceases to count as an environment, as a base does once an overlay includes it, is not deleted. */
function alsoIn(side: Repository, environment: Environment, from: Repository): Environment | undefined {
  const moved = (path: string): string => posix.join(side.scope, relativeTo(from.scope, path));
  const { type, root, values, without } = environment;
  const there = { ...environment, root: moved(root), values: values?.map(moved), without: without?.map(moved) ?? [] };
  const needed = type === 'CHART' ? [posix.join(there.root, 'Chart.yaml'), ...(there.values ?? [])] : [there.root];
  const isBuildable = type !== 'KUSTOMIZATION' || kustomizationIn(side.files, there.root) !== undefined;
  return isBuildable && needed.every((path) => side.files.has(path)) ? there : undefined;
}

/** A change must not hide itself by a new exclusion, nor seem to move hosts by giving a variable that was unknown. */
export function onEqualTerms({ old, proposed, ...rest }: Revisions): Revisions {
  const equalised = (own: Repository, other: Repository): Repository => ({
    ...own,
    variables: { ...other.variables, ...own.variables },
    isExcluded: (path) =>
      own.isExcluded(path) && other.isExcluded(posix.join(other.scope, relativeTo(own.scope, path))),
  });
  return { ...rest, old: equalised(old, proposed), proposed: equalised(proposed, old) };
}
