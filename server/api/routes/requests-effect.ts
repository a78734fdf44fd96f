import { z } from 'zod';
import { MOVE_KINDS } from '../../features/routes/compare/difference.ts';
import { movedRequests } from '../../features/routes/compare/moved-requests.ts';
import { explainTrace } from '../../features/routes/trace/explain.ts';
import type { Resolvers } from '../graphql/generated.ts';
import type { PlanEffect } from '../module.ts';
import { pageOf } from '../paging.ts';
import { presentTrace, requestJson, traceJson } from './trace-json.ts';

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
  })
  .meta({ id: 'MovedRequest' });

export const requestsEffect: PlanEffect = {
  title: 'Requests that move',
  shape: {
    requests: z
      .array(moveJson)
      .describe('One example for each class of request that ends differently, the gravest first.'),
    undecidedRequests: z
      .array(z.object({ host: z.string().optional(), reason: z.string() }))
      .describe('What could not be compared. With no requests and nothing here, it is proven that no request moves.'),
  },
  present: ({ before, after }) => {
    const { moves, undecided } = movedRequests(before, after);
    return {
      requests: moves.map((move) => ({
        ...move,
        before: presentTrace(before, move.before),
        after: presentTrace(after, move.after),
      })),
      undecidedRequests: undecided,
    };
  },
  describe: ({ before, after }) => {
    const { moves, undecided } = movedRequests(before, after);
    const lines = [
      ...moves.map(({ summary }) => summary),
      ...undecided.map(({ host, reason }) => `Not decided${host ? ` for ${host}` : ''}: ${reason}`),
    ];
    return lines.length > 0 ? lines : ['No request moves.'];
  },
};

export const requestsResolvers: Resolvers = {
  Plan: {
    requests: (comparison, paging) => {
      const page = pageOf(movedRequests(comparison.before, comparison.after).moves, paging);
      return { ...page, items: page.items.map((move) => ({ ...move, comparison })) };
    },
    undecidedRequests: ({ before, after }) => movedRequests(before, after).undecided,
  },
  MovedRequest: {
    before: ({ comparison, before }) => explainTrace(comparison.before, before),
    after: ({ comparison, after }) => explainTrace(comparison.after, after),
  },
};
