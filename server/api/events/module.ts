import { z } from 'zod';
import { flowJson, presentFlow, presentTrace, traceJson } from '../../answers/events/flow-json.ts';
import {
  attributesJson,
  eventKindJson,
  gapsJson,
  presentEventKind,
  presentSource,
  sourceJson,
} from '../../answers/events/source-json.ts';
import { flowOf } from '../../features/events/flow.ts';
import { sourceKinds } from '../../features/events/source-kinds.ts';
import { eventingGaps, findSource, listSources, reportOn } from '../../features/events/source-report.ts';
import { traceEvents } from '../../features/events/trace-request.ts';
import type { ApiModule } from '../module.ts';
import { viewRoute } from '../rest/route.ts';
import { eventResolvers } from './resolvers.ts';

const namedJson = z.object({
  kind: z.string().describe('Such as PingSource; with its group where two kinds share a name.'),
  namespace: z.string().default('default'),
  name: z.string(),
});

const inNamespace = z.string().optional().describe('Only this namespace; by default all.');

const routes = [
  viewRoute({
    path: '/events/kinds',
    summary: 'The kinds of event source on offer, with their event types.',
    body: {},
    response: z.object({ kinds: z.array(eventKindJson), gaps: gapsJson }),
    answer: ({ snapshot }) => ({ kinds: sourceKinds(snapshot).map(presentEventKind), gaps: eventingGaps(snapshot) }),
  }),
  viewRoute({
    path: '/events/sources',
    summary: 'Event sources, with their conditions, sinks, adapters and the three questions of safety.',
    body: { inNamespace },
    response: z.object({ sources: z.array(sourceJson), gaps: gapsJson }),
    answer: ({ snapshot }, body) => ({
      sources: listSources(snapshot, body.inNamespace).map((source) => presentSource(reportOn(snapshot, source))),
      gaps: eventingGaps(snapshot, body.inNamespace),
    }),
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
    response: flowJson.extend({ gaps: gapsJson }),
    answer: ({ snapshot }, body) => ({
      ...presentFlow(flowOf(snapshot, body.inNamespace)),
      gaps: eventingGaps(snapshot, body.inNamespace),
    }),
  }),
  viewRoute({
    path: '/events/trace',
    summary: 'Which Triggers and Subscriptions pass an event, why the others do not, and where it arrives.',
    body: { from: namedJson.describe('A source, Broker or channel.'), attributes: attributesJson.nullish() },
    response: z.object({ traces: z.array(traceJson) }),
    answer: ({ snapshot }, { from, attributes }) => ({
      traces: traceEvents(snapshot, from, attributes).map(presentTrace),
    }),
  }),
];

export const eventsModule: ApiModule = { resolvers: eventResolvers, routes };
