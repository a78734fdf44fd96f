import type { Resolvers } from './graphql/generated.ts';
import type { RestRoute } from './rest/route.ts';

/** All that one area adds to the API. */
export interface ApiModule {
  readonly resolvers: Resolvers | readonly Resolvers[];
  readonly routes?: readonly RestRoute[];
}
