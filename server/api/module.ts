import type { z } from 'zod';
import type { Comparison } from '../changes/plan.ts';
import type { Resolvers } from './graphql/generated.ts';
import type { RestRoute } from './rest/route.ts';

/** One kind of effect of a change, for REST and the terminal. GraphQL extends `Plan` in the area's own SDL file. */
export interface PlanEffect {
  /** The members that it adds to a plan's JSON. */
  readonly shape: z.ZodRawShape;
  readonly present: (comparison: Comparison) => Record<string, unknown>;
  /** The heading for `describe`'s lines. */
  readonly title: string;
  /** Plain sentences, one for each effect; none if there is nothing to say. */
  readonly describe: (comparison: Comparison) => readonly string[];
}

/** All that one area adds to the API. */
export interface ApiModule {
  readonly resolvers: Resolvers | readonly Resolvers[];
  readonly routes?: readonly RestRoute[];
  readonly effects?: readonly PlanEffect[];
}
