import type { z } from 'zod';
import type { Comparison } from '../model/effect.ts';

/** How one effect of a change stands in a plan's JSON. GraphQL extends `Plan` in the area's own SDL file. */
export interface EffectJson {
  /** The members that it adds. */
  readonly shape: z.ZodRawShape;
  readonly present: (comparison: Comparison) => Record<string, unknown>;
}
