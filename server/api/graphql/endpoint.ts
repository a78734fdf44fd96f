import { ApolloServer } from '@apollo/server';
import { unwrapResolverError } from '@apollo/server/errors';
import {
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import { fastifyApolloHandler } from '@as-integrations/fastify';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { GraphQLError, type GraphQLFormattedError } from 'graphql';
import { createHandler } from 'graphql-sse/lib/use/fastify';
import type { ApiContext } from '../context.ts';
import { describeFailure } from '../http/failures.ts';
import { buildSchema } from './schema.ts';

export async function serveGraphql(
  app: FastifyInstance,
  contextFor: (request: FastifyRequest) => Promise<ApiContext>,
): Promise<void> {
  const schema = buildSchema();

  const formatError = (formatted: GraphQLFormattedError, error: unknown): GraphQLFormattedError => {
    const cause = unwrapResolverError(error);
    if (cause instanceof GraphQLError) return formatted;
    const { code, message, details } = describeFailure(cause, app.log);
    return { ...formatted, message, extensions: { ...details, code } };
  };
  const apollo = new ApolloServer<ApiContext>({
    schema,
    formatError,
    introspection: true,
    includeStacktraceInErrorResponses: false,
    stopOnTerminationSignals: false,
    plugins: [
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
    handler: fastifyApolloHandler(apollo, { context: contextFor }),
  });

  // Apollo has no transport for subscriptions. Server-sent events pass through the same hooks as any other request.
  const stream = createHandler({ schema, context: async ({ raw }) => ({ ...(await contextFor(raw)) }) });
  app.post('/graphql/stream', stream);
}
