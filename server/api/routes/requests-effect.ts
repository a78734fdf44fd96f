import { pageOf } from '../../answers/paging.ts';
import { presentEnding } from '../../answers/routes/trace-json.ts';
import { requestsEffect } from '../../features/routes/compare/effect.ts';
import { explainTrace } from '../../features/routes/trace/explain.ts';
import { itemsOf } from '../../model/effect.ts';
import type { Resolvers } from '../graphql/generated.ts';

export const requestsResolvers: Resolvers = {
  Plan: {
    requests: (comparison, paging) => {
      const page = pageOf(itemsOf(requestsEffect, comparison), paging);
      return { ...page, items: page.items.map((move) => ({ ...move, comparison })) };
    },
  },
  MovedRequest: {
    fromEndings: ({ fromEndings }) => fromEndings.map(presentEnding),
    toEndings: ({ toEndings }) => toEndings.map(presentEnding),
    before: ({ comparison, before }) => explainTrace(comparison.before, before),
    after: ({ comparison, after }) => explainTrace(comparison.after, after),
  },
};
