import { z } from 'zod';
import { flowJson, presentFlow, presentTraces, tracesJson } from '../../answers/events/flow-json.ts';
import {
  attributesJson,
  kindsJson,
  presentKinds,
  presentSource,
  presentSources,
  sourceJson,
  sourcesJson,
} from '../../answers/events/source-json.ts';
import { findSource, reportOn } from '../../features/events/source-report.ts';
import { traceEvents } from '../../features/events/trace-request.ts';
import type { ApiModule } from '../module.ts';
import { viewRoute } from '../rest/route.ts';
import { eventResolvers } from './resolvers.ts';

const namedJson = z.object({
  kind: z.string().describe('Such as PingSource; with its group where two kinds share a name.'),
  namespace: z.string().default('default'),
  name: z.string(),
});

const inNamespace = z.string().nullish().describe('Only this namespace; by default all.');

const routes = [
  viewRoute({
    path: '/events/kinds',
    summary: 'The kinds of event source on offer, with their event types.',
    body: {},
    response: kindsJson,
    answer: ({ snapshot }) => presentKinds(snapshot),
  }),
  viewRoute({
    path: '/events/sources',
    summary: 'Event sources, with their conditions, sinks, adapters and the three questions of safety.',
    body: { inNamespace },
    response: sourcesJson,
    answer: ({ snapshot }, body) => presentSources(snapshot, body.inNamespace ?? undefined),
  }),
  viewRoute({
    path: '/events/source',
    summary: 'One event source.',
    body: { source: namedJson },
    response: sourceJson,
    answer: ({ snapshot }, { source }) => presentSource(reportOn(snapshot, findSource(snapshot, source))),
  }),
  viewRoute({
    path: '/events/flow',
    summary: 'The graph from sources to sinks, with replies and dead letters.',
    body: { inNamespace },
    response: flowJson,
    answer: ({ snapshot }, body) => presentFlow(snapshot, body.inNamespace ?? undefined),
  }),
  viewRoute({
    path: '/events/trace',
    summary: 'Which Triggers and Subscriptions pass an event, why the others do not, and where it arrives.',
    body: { from: namedJson.describe('A source, Broker or channel.'), attributes: attributesJson.nullish() },
    response: tracesJson,
    answer: ({ snapshot }, { from, attributes }) => presentTraces(traceEvents(snapshot, from, attributes)),
  }),
];

export const eventsModule: ApiModule = { resolvers: eventResolvers, routes };
