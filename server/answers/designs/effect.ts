import { z } from 'zod';
import { testsEffect } from '../../features/designs/effect.ts';
import { originJson, presentOrigin } from '../core/json.ts';
import { effectJson } from '../effect-json.ts';

const testJson = z.object({
  origin: originJson,
  name: z.string(),
  passed: z.boolean().nullable().describe('Null where the trace is UNKNOWN.'),
  message: z.string(),
});

export const testsEffectJson = effectJson(
  testsEffect,
  { designTests: z.array(testJson).describe('The tests of designs whose hosts the change touches.') },
  (results) => ({
    designTests: results.map(({ origin, name, passed = null, message }) => ({
      origin: presentOrigin(origin),
      name,
      passed,
      message,
    })),
  }),
);
