import { z } from 'zod';
import { VERSION } from '../../package/assets.ts';
import type { RestRoute } from './route.ts';

export const REST_PREFIX = '/api/v1';

const problemJson = z
  .looseObject({ type: z.string(), title: z.string(), status: z.int(), detail: z.string(), code: z.string() })
  .meta({ id: 'Problem', description: 'RFC 9457. `code` is stable across releases.' });

export function openApiDocument(routes: readonly RestRoute[]): object {
  const uri = (id: string): string => `#/components/schemas/${id}`;
  const content = (mediaType: string, schema: z.ZodType): object => ({
    [mediaType]: { schema: { $ref: uri(`${schema.meta()?.id}`) } },
  });
  // Every schema that has an id. As `input`, an object is left open to the members that later releases add.
  const { schemas } = z.toJSONSchema(z.globalRegistry, { io: 'input', uri });
  const components = Object.entries(schemas).map(([id, { $id, $schema, ...schema }]) => [id, schema]);
  const operation = ({ operationId, summary, body, response }: RestRoute): object => ({
    operationId,
    summary,
    requestBody: { content: content('application/json', body) },
    responses: {
      200: { description: 'The answer.', content: content('application/json', response) },
      default: { description: 'A refusal or failure.', content: content('application/problem+json', problemJson) },
    },
  });
  const probe = (operationId: string, summary: string): object => ({
    get: { operationId, summary, responses: { 200: { description: 'Yes.' }, 503: { description: 'Not yet.' } } },
  });
  return {
    openapi: '3.1.0',
    info: { title: 'Signalbox', version: VERSION, license: { name: 'Apache-2.0', identifier: 'Apache-2.0' } },
    paths: {
      ...Object.fromEntries(routes.map((route) => [REST_PREFIX + route.path, { post: operation(route) }])),
      '/healthz': probe('healthz', 'Whether the process is up.'),
      '/readyz': probe('readyz', 'Whether the first sync is done.'),
    },
    components: { schemas: Object.fromEntries(components) },
  };
}
