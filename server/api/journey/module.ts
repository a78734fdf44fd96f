import { z } from 'zod';
import { objectRefJson } from '../../answers/core/json.ts';
import { pageOf } from '../../answers/paging.ts';
import { requestFrom, requestJson } from '../../answers/routes/trace-json.ts';
import { statusJson } from '../../answers/workloads/json.ts';
import { LEG_STATES, STAGES } from '../../features/journey/drawing.ts';
import { darkHostsEffect } from '../../features/journey/effects.ts';
import { journeyOf } from '../../features/journey/journey.ts';
import { itemsOf } from '../../model/effect.ts';
import type { ApiModule } from '../module.ts';
import { viewRoute } from '../rest/route.ts';

const legJson = z
  .object({
    from: z.string(),
    to: z.string(),
    state: z.enum(LEG_STATES),
    reason: z.string(),
    percent: z.number().optional().describe('After a rule: the share of all requests that take it.'),
  })
  .meta({ id: 'JourneyLeg' });

const stopJson = z
  .object({
    id: z.string(),
    stage: z.enum(STAGES),
    kind: z.string(),
    name: z.string(),
    detail: z.string().optional(),
    status: statusJson.optional(),
    object: objectRefJson.optional(),
    path: z.string().optional(),
    absent: z.boolean().optional().describe('Nothing is there.'),
  })
  .meta({ id: 'JourneyStop' });

export const journeyModule: ApiModule = {
  resolvers: {
    State: { journey: ({ snapshot }, { request }) => journeyOf(snapshot, requestFrom(request)) },
    JourneyStop: { absent: ({ absent }) => absent ?? false },
    Plan: {
      darkHosts: (plan) => itemsOf(darkHostsEffect, plan),
      darkHostPage: (plan, page) => pageOf(itemsOf(darkHostsEffect, plan), page),
    },
  },
  routes: [
    viewRoute({
      path: '/journey',
      summary: 'A request’s whole way, from the BGP peers to the pods, and the first broken link.',
      body: { request: requestJson },
      response: z.object({ stops: z.array(stopJson), legs: z.array(legJson), firstBreak: legJson.optional() }),
      answer: ({ snapshot }, { request }) => journeyOf(snapshot, requestFrom(request)),
    }),
  ],
};
