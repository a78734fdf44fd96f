import { z } from 'zod';
import { eventsEffect } from '../../features/events/effect.ts';
import { effectJson } from '../effect-json.ts';
import { deliveryChangeJson, presentDeliveryChange } from './flow-json.ts';

export const eventsEffectJson = effectJson(
  eventsEffect,
  { events: z.array(deliveryChangeJson).describe('The subscribers that gain or lose a source’s events.') },
  (changes) => ({ events: changes.map(presentDeliveryChange) }),
);
