import { z } from 'zod';
import { presentConnections } from '../../answers/network-policy/effect.ts';
import * as json from '../../answers/network-policy/json.ts';
import { pageOf } from '../../answers/paging.ts';
import { endpointFrom, endpointJson } from '../../answers/routes/trace-json.ts';
import { remedyFor } from '../../features/policy/network/allow.ts';
import { connectionsEffect } from '../../features/policy/network/effect.ts';
import { matrixOf, neighboursOf } from '../../features/policy/network/neighbours.ts';
import { reachBetween } from '../../features/policy/network/reach.ts';
import { itemsOf } from '../../model/effect.ts';
import type { Resolvers } from '../graphql/generated.ts';
import type { ApiModule } from '../module.ts';
import { viewRoute } from '../rest/route.ts';

const resolvers: Resolvers = {
  State: {
    reach: ({ snapshot }, given) => {
      const question = json.reachQuestionFrom(given);
      const reach = reachBetween(snapshot, question);
      return { ...reach, ...remedyFor(snapshot, question, reach) };
    },
    reachNeighbours: ({ snapshot }, { of }) => neighboursOf(snapshot, endpointFrom(of)),
    reachMatrix: ({ snapshot }, { namespace }) => matrixOf(snapshot, namespace),
  },
  Plan: { connections: (plan, page) => pageOf(presentConnections(itemsOf(connectionsEffect, plan)), page) },
  ReachPair: { port: ({ target }) => target.port },
};

const routes = [
  viewRoute({
    path: '/reach',
    summary: 'Whether network policies let one end connect to another, and which rules decide.',
    body: json.reachQuestionJson.shape,
    response: json.reachJson,
    answer: ({ snapshot }, body) => json.presentReach(snapshot, json.reachQuestionFrom(body)),
  }),
  viewRoute({
    path: '/reach/neighbours',
    summary: 'Who may connect to a pod or workload, and to whom it may connect.',
    body: { of: endpointJson },
    response: json.neighboursJson,
    answer: ({ snapshot }, { of }) => neighboursOf(snapshot, endpointFrom(of)),
  }),
  viewRoute({
    path: '/reach/matrix',
    summary: 'On which ports each workload of a namespace, and the internet, may connect to each other.',
    body: { namespace: z.string() },
    response: json.matrixJson,
    answer: ({ snapshot }, { namespace }) => matrixOf(snapshot, namespace),
  }),
];

export const networkPolicyModule: ApiModule = { resolvers, routes };
