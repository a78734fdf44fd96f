import { z } from 'zod';
import { UserError } from '../../../common/errors.ts';
import { pageOf } from '../../answers/paging.ts';
import { hostJson, presentHost } from '../../answers/routes/host-json.ts';
import { presentRemedy, remedyJson } from '../../answers/routes/remedy.ts';
import { presentTrace, requestFrom, requestJson, traceJson } from '../../answers/routes/trace-json.ts';
import { remedyFor } from '../../features/policy/authorization/remedy.ts';
import { readCurl } from '../../features/routes/curl.ts';
import { listHosts } from '../../features/routes/overview/hosts.ts';
import { type RestRoute, viewRoute } from '../rest/route.ts';
import { pacedTrace } from './paced-trace.ts';

export const routeRoutes: readonly RestRoute[] = [
  viewRoute({
    path: '/trace',
    summary: 'Where a request would go, and why. No traffic is sent.',
    body: {
      request: requestJson.nullish(),
      curl: z.string().nullish().describe('A curl line, in place of request.'),
    },
    response: traceJson,
    answer: async ({ snapshot }, { request, curl }, { signal }) => {
      if (!request === !curl) throw new UserError('BAD_INPUT', 'Give either "request", with its url, or "curl".');
      const sent = request ? requestFrom(request) : readCurl(curl ?? '');
      return presentTrace(snapshot, await pacedTrace(snapshot, sent, signal));
    },
  }),
  viewRoute({
    path: '/trace/remedy',
    summary: "What would let a request through that Istio's policies refuse. Empty if none is sure to refuse it.",
    body: { request: requestJson },
    response: remedyJson,
    answer: ({ snapshot }, { request }) => presentRemedy(remedyFor(snapshot, requestFrom(request))),
  }),
  viewRoute({
    path: '/routes/hosts',
    summary: 'The hosts that routes name, each with its rules in their effective order.',
    body: {
      filter: z
        .strictObject({
          text: z.string().nullish().describe('Looked for in the host and in the names of its objects.'),
          namespace: z.string().nullish(),
          internal: z.boolean().nullish().describe('True for cluster-local hosts only, false for public ones only.'),
        })
        .nullish(),
      first: z.int().nullish().describe('The size of the page; 50 if not given.'),
      after: z.string().nullish().describe('The nextCursor of the page before.'),
      rulesAfter: z.string().nullish().describe("A table's nextCursor, for its further rules."),
    },
    response: z.object({ hosts: z.array(hostJson), totalCount: z.int(), nextCursor: z.string().nullable() }),
    answer: ({ snapshot }, { filter, first, after, rulesAfter }) => {
      const { items, ...page } = pageOf(listHosts(snapshot, filter ?? {}), { first: first ?? 50, after });
      return { hosts: items.map((host) => presentHost(snapshot, host, rulesAfter)), ...page };
    },
  }),
];
