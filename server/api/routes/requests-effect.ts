import { z } from 'zod';
import type { EffectJson } from '../../answers/effect-json.ts';
import { pageOf } from '../../answers/paging.ts';
import { presentTrace, requestJson, traceJson } from '../../answers/routes/trace-json.ts';
import { MOVE_KINDS } from '../../features/routes/compare/difference.ts';
import { movedRequests } from '../../features/routes/compare/moved-requests.ts';
import { explainTrace } from '../../features/routes/trace/explain.ts';
import type { Resolvers } from '../graphql/generated.ts';

const moveJson = z
  .object({
    request: requestJson,
    before: traceJson,
    after: traceJson,
    kind: z.enum(MOVE_KINDS),
    host: z.string(),
    summary: z.string(),
    matching: z.string().describe('What the requests of the class have in common, in words.'),
    where: z.array(z.string()).describe('Every entry point and port at which they move in this way.'),
    from: z.string(),
    to: z.string(),
    details: z.array(z.string()),
    exposure: z.string().optional().describe('How a request that is still served is less protected.'),
  })
  .meta({ id: 'MovedRequest' });

export const requestsEffect: EffectJson = {
  shape: {
    requests: z
      .array(moveJson)
      .describe('One example for each class of request that ends differently, the gravest first.'),
  },
  present: ({ before, after }) => ({
    requests: movedRequests(before, after).moves.map(({ caveat, doubts, ...move }) => ({
      ...move,
      before: presentTrace(before, move.before),
      after: presentTrace(after, move.after),
    })),
  }),
};

export const requestsResolvers: Resolvers = {
  Plan: {
    requests: (comparison, paging) => {
      const page = pageOf(movedRequests(comparison.before, comparison.after).moves, paging);
      return { ...page, items: page.items.map((move) => ({ ...move, comparison })) };
    },
  },
  MovedRequest: {
    before: ({ comparison, before }) => explainTrace(comparison.before, before),
    after: ({ comparison, after }) => explainTrace(comparison.after, after),
  },
};
