import { z } from 'zod';
import { CONCERNS } from '../../changes/verdict.ts';

export const concernJson = z.enum(CONCERNS).meta({ id: 'Concern' });

const reasonJson = z
  .object({
    concern: concernJson,
    subject: z.string().optional().describe('For an outage or an exposure: a host, an address or namespace/name.'),
    message: z.string(),
  })
  .meta({ id: 'VerdictReason' });

export const verdictJson = z
  .object({
    hasEffects: z.boolean(),
    concerns: z.array(concernJson).describe('The gravest first. The all-clear is no effect and no concern.'),
    summary: z.string().describe('One line, whose first words say whether the change is safe.'),
    reasons: z.array(reasonJson),
    accepted: z.array(reasonJson).describe('Outages that were accepted by name, and so are no concern.'),
  })
  .meta({ id: 'PlanVerdict' });

export const acceptOutagesJson = z
  .array(z.string())
  .nullish()
  .describe("Outages that are meant, by the subjects of the verdict's reasons.");
