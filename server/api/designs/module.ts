import { z } from 'zod';
import { originJson, presentOrigin } from '../../answers/core/json.ts';
import type { EffectJson } from '../../answers/effect-json.ts';
import { testsTouched } from '../../features/designs/tests.ts';
import type { ApiModule } from '../module.ts';
import { designResolvers } from './resolvers.ts';
import { designRoutes } from './rest.ts';

const testJson = z.object({
  origin: originJson,
  name: z.string(),
  passed: z.boolean().nullable().describe('Null where the trace is UNKNOWN.'),
  message: z.string(),
});

const testsEffect: EffectJson = {
  shape: { designTests: z.array(testJson).describe('The tests of designs whose hosts the change touches.') },
  present: ({ before, after }) => ({
    designTests: testsTouched(before, after).map(({ origin, name, passed = null, message }) => ({
      origin: presentOrigin(origin),
      name,
      passed,
      message,
    })),
  }),
};

export const designsModule: ApiModule = { resolvers: designResolvers, routes: designRoutes, effects: [testsEffect] };
