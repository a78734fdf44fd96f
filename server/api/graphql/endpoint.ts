import { ApolloServer, type ApolloServerPlugin } from '@apollo/server';
import { unwrapResolverError } from '@apollo/server/errors';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import { fastifyApolloHandler } from '@as-integrations/fastify';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { GraphQLError, type GraphQLFormattedError, type GraphQLSchema } from 'graphql';
import { valueAt } from '../../../common/field.ts';
import type { RequestContext } from '../../changes/view.ts';
import { describeFailure } from '../http/failures.ts';
import { isOverBudget, TOO_COSTLY } from './meter.ts';
import { parseWithinLimits } from './query-size.ts';

export async function serveGraphql(
  app: FastifyInstance,
  schema: GraphQLSchema,
  contextFor: (request: FastifyRequest) => RequestContext,
): Promise<void> {
  const formatError = (formatted: GraphQLFormattedError, error: unknown): GraphQLFormattedError => {
    const cause = unwrapResolverError(error);
    if (cause instanceof GraphQLError) return formatted;
    const { code, message, details } = describeFailure(cause, app.log);
    return { ...formatted, message, extensions: { ...details, code } };
  };
  const apollo = new ApolloServer<RequestContext>({
    schema,
    formatError,
    introspection: true,
    includeStacktraceInErrorResponses: false,
    stopOnTerminationSignals: false,
    // A stored query would get past the check of its size.
    persistedQueries: false,
    plugins: [
      refuseWholeWhenOverBudget,
      // It would hook into every field of every answer, and no answer may be cached.
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
    ],
  });
  await apollo.start();
  app.addHook('onClose', () => apollo.stop());
  app.route({
    method: ['GET', 'POST'],
    url: '/graphql',
    preHandler: async ({ method, body, query }) => {
      parseWithinLimits(valueAt(method === 'POST' ? body : query, ['query']));
    },
    handler: fastifyApolloHandler(apollo, { context: async (request) => contextFor(request) }),
  });
}

/** A query that runs out of budget gets one error and no data, since a partial answer would mislead. */
const refuseWholeWhenOverBudget: ApolloServerPlugin<RequestContext> = {
  requestDidStart: async () => ({
    willSendResponse: async ({ contextValue, response, operation }) => {
      // What a mutation has done must not be hidden.
      if (operation?.operation !== 'query' || !isOverBudget(contextValue)) return;
      const errors = [{ message: TOO_COSTLY.message, extensions: { code: TOO_COSTLY.code } }];
      response.body = { kind: 'single', singleResult: { data: null, errors } };
    },
  }),
};
