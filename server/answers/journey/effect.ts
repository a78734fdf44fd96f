import { z } from 'zod';
import { DARK_CAUSES } from '../../features/journey/dark-hosts.ts';
import { darkHostsEffect } from '../../features/journey/effects.ts';
import { effectJson } from '../effect-json.ts';

const blackoutJson = z
  .object({
    cause: z.enum(DARK_CAUSES),
    reason: z.string(),
    hosts: z.array(z.string()).describe('The hosts that lose all of their requests.'),
    partlyHosts: z.array(z.string()).describe('The hosts that lose some.'),
    certain: z.boolean(),
  })
  .meta({ id: 'Blackout' });

export const darkHostsEffectJson = effectJson(
  darkHostsEffect,
  { darkHosts: z.array(blackoutJson).describe('Hosts left with no way in, or with no pods to answer.') },
  (darkHosts) => ({ darkHosts }),
);
