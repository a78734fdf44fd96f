import type { z } from 'zod';
import type { Comparison } from '../model/effect.ts';
import type { Resolvers } from './graphql/generated.ts';
import type { RestRoute } from './rest/route.ts';

/** How one effect of a change stands in a plan's JSON. GraphQL extends `Plan` in the area's own SDL file. */
export interface EffectJson {
  /** The members that it adds. */
  readonly shape: z.ZodRawShape;
  readonly present: (comparison: Comparison) => Record<string, unknown>;
}

/** All that one area adds to the API. */
export interface ApiModule {
  readonly resolvers: Resolvers | readonly Resolvers[];
  readonly routes?: readonly RestRoute[];
  readonly effects?: readonly EffectJson[];
}
