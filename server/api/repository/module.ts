import { UserError } from '../../../common/errors.ts';
import { compareRepository } from '../../answers/repository/comparison.ts';
import { CLUSTER_PREFIX, environmentSides } from '../../changes/diff/environment-sides.ts';
import { repositorySides } from '../../changes/diff/repository-sides.ts';
import { settingsFor } from '../../changes/view.ts';
import { environmentsOf } from '../../stores/repository/discovery.ts';
import { branchesOf } from '../../stores/repository/git.ts';
import { sinceMergeBase } from '../../stores/repository/repository.ts';
import { repositoryOf } from '../../stores/repository/repository-stores.ts';
import type { Store } from '../../stores/store.ts';
import type { Resolvers } from '../graphql/generated.ts';
import type { ApiModule } from '../module.ts';

const resolvers: Resolvers = {
  Query: { repository: (_, __, { stores }) => repositoryOf(stores) },
  Repository: {
    environments: (served) => environmentsOf(served.current()),
    branches: (served) => branchesOf(served.current().top),
    clusters: ({ clusters }) => clusters?.contexts.map((context) => CLUSTER_PREFIX + context) ?? [],
    changesSince: async (served, input, context) => {
      const repository = served.current();
      const sides = await repositorySides(
        sinceMergeBase(repository, input.base),
        settingsFor(context, input),
        input.environments ?? [],
      );
      return compareRepository(sides, repository.settings);
    },
    difference: async ({ current, clusters }, input, context) => {
      const open = async (name: string): Promise<Store> => {
        if (clusters?.contexts.includes(name)) return clusters.open(name);
        throw new UserError(
          'NOT_FOUND',
          `To compare with that cluster, start the server with --compare-context ${name}.`,
        );
      };
      const sides = await environmentSides(current(), input, settingsFor(context, input), open);
      return compareRepository({ environments: [sides], gaps: [], notes: [] }, {});
    },
  },
  RepositoryComparison: { unreached: ({ each }) => each.filter(({ isReached }) => !isReached).map(({ name }) => name) },
};

export const repositoryModule: ApiModule = { resolvers, routes: [] };
