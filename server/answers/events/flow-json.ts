import { z } from 'zod';
import { refOf } from '../../../common/object.ts';
import { DELIVERY_SHIFTS, type DeliveryChange } from '../../features/events/changes.ts';
import { FILTER_RESULTS } from '../../features/events/filters/match.ts';
import { FLOW_LINK_TYPES, FLOW_ROLES, flowOf, readinessOfNode } from '../../features/events/flow.ts';
import { eventingGaps } from '../../features/events/source-report.ts';
import type { LabelledTrace } from '../../features/events/trace-request.ts';
import { describeGap, type Gap } from '../../model/gap.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import type { Answer } from '../answer.ts';
import { analysisGapsJson, gapSentencesJson, gapsShape, presentGaps } from '../core/gaps.ts';
import { objectRefJson, presentGap } from '../core/json.ts';
import { attributesJson, destinationJson, presentDestination, readinessJson } from './source-json.ts';

const texts = z.array(z.string());

export const flowJson = z.object({
  nodes: z.array(
    z.object({
      id: z.string(),
      role: z.enum(FLOW_ROLES),
      ref: objectRefJson.optional(),
      detail: z.string().optional().describe('A Trigger’s filter, or the URI of a sink that is no object.'),
      isMissing: z.boolean(),
      readiness: readinessJson,
    }),
  ),
  links: z.array(
    z.object({
      from: z.string(),
      to: z.string(),
      type: z.enum(FLOW_LINK_TYPES),
      problem: z.string().optional().describe('Why nothing can pass this way.'),
    }),
  ),
  ...gapsShape,
});

const doubtsShape = { doubts: gapSentencesJson, analysisGaps: analysisGapsJson };

const stepJson = z.object({
  relay: objectRefJson.describe('The Trigger or Subscription.'),
  subscriber: destinationJson,
  verdict: z.enum(FILTER_RESULTS),
  reasons: texts,
  loops: z.boolean(),
});

const traceJson = z.object({
  label: z.string(),
  attributes: attributesJson,
  summary: z.string(),
  hops: z.array(z.object({ hub: objectRefJson, steps: z.array(stepJson) })),
  arrivals: z.array(z.object({ destination: destinationJson, ...doubtsShape })),
  notes: texts,
});

export const tracesJson = z.object({ traces: z.array(traceJson) });

export const deliveryChangeJson = z.object({
  source: objectRefJson,
  subscriber: destinationJson,
  shift: z.enum(DELIVERY_SHIFTS),
  events: texts,
  ...doubtsShape,
});

export function presentFlow(snapshot: Snapshot, namespace?: string): Answer<typeof flowJson> {
  const { nodes, links } = flowOf(snapshot, namespace);
  return {
    nodes: nodes.map((node) => {
      const { object, ...shown } = node;
      return { ...shown, readiness: readinessOfNode(node) };
    }),
    links: links.map(({ from, to, ...link }) => ({ from: from.id, to: to.id, ...link })),
    ...presentGaps(eventingGaps(snapshot, namespace)),
  };
}

export function presentTraces(traces: readonly LabelledTrace[]): Answer<typeof tracesJson> {
  return { traces: traces.map(presentTrace) };
}

function presentTrace({ label, event, summary, hops, arrivals, notes }: LabelledTrace): Answer<typeof traceJson> {
  return {
    label,
    attributes: event.attributes,
    summary,
    hops: hops.map(({ subscribable, steps }) => ({
      hub: refOf(subscribable),
      steps: steps.map(({ subscription, ...step }) => ({
        relay: refOf(subscription.object),
        subscriber: presentDestination(subscription.subscriber),
        ...step,
      })),
    })),
    arrivals: arrivals.map(({ destination, gaps }) => ({
      destination: presentDestination(destination),
      ...presentDoubts(gaps),
    })),
    notes,
  };
}

export function presentDeliveryChange({
  source,
  subscriber,
  gaps,
  ...change
}: DeliveryChange): Answer<typeof deliveryChangeJson> {
  return { source: refOf(source), subscriber: presentDestination(subscriber), ...change, ...presentDoubts(gaps) };
}

function presentDoubts(gaps: readonly Gap[]): Answer<z.ZodObject<typeof doubtsShape>> {
  return { doubts: gaps.map(describeGap), analysisGaps: gaps.map(presentGap) };
}
