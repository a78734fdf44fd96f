import type { z } from 'zod';
import { type Comparison, type Effect, itemsOf } from '../model/effect.ts';
import type { Answer } from './answer.ts';

/** Adds an effect's items to a plan's JSON as data. It is optional: every effect is in `effects`, in words. */
export interface EffectJson<Shape extends z.ZodRawShape = z.ZodRawShape> {
  readonly shape: Shape;
  readonly present: (comparison: Comparison) => Answer<z.ZodObject<Shape>>;
}

export function effectJson<Item, Shape extends z.ZodRawShape>(
  effect: Effect<Item>,
  shape: Shape,
  present: (items: readonly Item[], comparison: Comparison) => Answer<z.ZodObject<NoInfer<Shape>>>,
): EffectJson<Shape> {
  return { shape, present: (comparison) => present(itemsOf(effect, comparison), comparison) };
}
