import { z } from 'zod';
import { refOf } from '../../../common/object.ts';
import type { DeliveryChange } from '../../features/events/changes.ts';
import { type Flow, readinessOfNode } from '../../features/events/flow.ts';
import type { LabelledTrace } from '../../features/events/trace-request.ts';
import { objectRefJson } from '../core/json.ts';
import { attributesJson, destinationJson, type Presented, presentDestination, readinessJson } from './source-json.ts';

const texts = z.array(z.string());

export const flowJson = z.object({
  nodes: z.array(
    z.object({
      id: z.string(),
      role: z.enum(['SOURCE', 'HUB', 'RELAY', 'SINK']),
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
      type: z.enum(['EVENTS', 'REPLY', 'DEAD_LETTER']),
      problem: z.string().optional().describe('Why nothing can pass this way.'),
    }),
  ),
});

const stepJson = z.object({
  relay: objectRefJson.describe('The Trigger or Subscription.'),
  subscriber: destinationJson,
  verdict: z.enum(['PASS', 'FAIL', 'UNKNOWN']),
  reasons: texts,
  loops: z.boolean(),
});

export const traceJson = z.object({
  label: z.string(),
  attributes: attributesJson,
  summary: z.string(),
  hops: z.array(z.object({ hub: objectRefJson, steps: z.array(stepJson) })),
  arrivals: z.array(z.object({ destination: destinationJson, doubts: texts.describe('Empty if it is certain.') })),
  notes: texts,
});

export const deliveryChangeJson = z.object({
  source: objectRefJson,
  subscriber: destinationJson,
  shift: z.enum(['GAINS', 'LOSES', 'MAY_GAIN', 'MAY_LOSE', 'MAY_CHANGE']),
  events: texts,
  doubts: texts,
});

export function presentFlow({ nodes, links }: Flow): Presented<typeof flowJson> {
  return {
    nodes: nodes.map((node) => {
      const { object, ...shown } = node;
      return { ...shown, readiness: readinessOfNode(node) };
    }),
    links: links.map(({ from, to, ...link }) => ({ from: from.id, to: to.id, ...link })),
  };
}

export function presentTrace({
  label,
  event,
  summary,
  hops,
  arrivals,
  notes,
}: LabelledTrace): Presented<typeof traceJson> {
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
    arrivals: arrivals.map(({ destination, doubts }) => ({ destination: presentDestination(destination), doubts })),
    notes,
  };
}

export function presentDeliveryChange({
  source,
  subscriber,
  ...change
}: DeliveryChange): Presented<typeof deliveryChangeJson> {
  return { source: refOf(source), subscriber: presentDestination(subscriber), ...change };
}
