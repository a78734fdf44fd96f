import { z } from 'zod';
import type { Endpoint } from '../../../common/endpoint.ts';
import { UserError } from '../../../common/errors.ts';
import type { Origin } from '../../../common/field.ts';
import type { EntryPoint } from '../../features/routes/table/types.ts';
import { DELIVERY_CAUSES } from '../../features/routes/table/types.ts';
import { DELIVERY_STATUSES, type Delivery } from '../../features/routes/trace/delivery.ts';
import { type ExplainedStep, explainTrace } from '../../features/routes/trace/explain.ts';
import { gapOf } from '../../features/routes/trace/provisos.ts';
import type { Trace, TraceRequest } from '../../features/routes/trace/trace.ts';
import type { Ending } from '../../features/routes/trace/types.ts';
import { describeEnding } from '../../features/routes/trace/words.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import type { Answer } from '../answer.ts';
import { gapJson, objectRefJson, originJson, presentGap, presentOrigin } from '../core/json.ts';

const headersJson = z.record(z.string(), z.string());
const claimsJson = z.record(z.string(), z.unknown());

export const endpointJson = z
  .strictObject({
    namespace: z.string().nullish(),
    name: z.string().nullish(),
    kind: z.string().nullish().describe('Of a workload. Pod if not given.'),
    ip: z.string().nullish().describe('In place of a name.'),
  })
  .meta({ id: 'NetworkEndpoint' });

export const requestJson = z
  .strictObject({
    url: z.string(),
    method: z.string().nullish().describe('GET if not given.'),
    headers: headersJson.nullish().describe('"host" overrides the host of the URL.'),
    gateway: z
      .string()
      .nullish()
      .describe(
        "namespace/name of a Gateway, mesh, ingress:CLASS or knative:CLASS; by default whichever serves the URL's host and port.",
      ),
    from: endpointJson
      .nullish()
      .describe('The caller. A pod or workload calls from inside the cluster, through its sidecar if it has one.'),
    jwt: claimsJson.nullish().describe('The claims of a valid token that it carries, such as {iss, sub, groups}.'),
  })
  .meta({ id: 'TraceRequest' });

export const entryPointJson = z
  .object({
    type: z.enum(['ISTIO_GATEWAY', 'GATEWAY', 'INGRESS_CLASS', 'KNATIVE_CLASS', 'MESH']),
    gateway: z.string().describe("What a request's gateway takes."),
    label: z.string(),
    internal: z.boolean(),
  })
  .meta({ id: 'RouteEntryPoint' });

export const podsJson = z
  .object({ ready: z.int(), total: z.int(), names: z.array(z.string()), scalesToZero: z.boolean() })
  .meta({ id: 'RouteBackendPods' });

export const conditionJson = z
  .object({
    part: z.enum(['path', 'method', 'authority', 'scheme', 'header', 'query', 'unknown']),
    name: z.string().describe('Of the header or parameter; for `unknown`, what the match depends on.'),
    test: z.object({
      type: z.enum(['exact', 'prefix', 'segments', 'regex', 'present']),
      value: z.string().optional(),
      written: z.string().optional().describe("The proxy's own pattern, where `value` is a translation of it."),
      ignoreCase: z.boolean().optional(),
    }),
    negated: z.boolean().optional(),
  })
  .meta({ id: 'RouteCondition' });

export const backendShape = {
  namespace: z.string(),
  service: z.string(),
  port: z.int().optional(),
  subset: z.string().optional(),
};

const outcomeJson = z.enum(['FORWARD', 'REDIRECT', 'RESPOND', 'NO_ROUTE', 'UNKNOWN']);

const deliveryJson = z
  .object({
    status: z.enum(DELIVERY_STATUSES).describe('Where only some shares fail, that of the rest.'),
    partial: z.boolean(),
    reasons: z.array(
      z.object({
        status: z.enum(DELIVERY_STATUSES),
        cause: z.enum(DELIVERY_CAUSES),
        message: z.string(),
        origin: originJson.optional().describe('The setting to change.'),
        object: objectRefJson,
        connection: z
          .object({ from: endpointJson, to: endpointJson, port: z.int() })
          .optional()
          .describe('What network policies deny, as /reach takes it.'),
        httpStatus: z.int().optional().describe('What the caller gets.'),
      }),
    ),
  })
  .meta({ id: 'Delivery' });

const endShape = {
  outcome: outcomeJson,
  expected: outcomeJson
    .optional()
    .describe('For UNKNOWN: the outcome if nothing in `unless` comes true. The other fields then describe that.'),
  summary: z.string(),
  reason: z.string().optional(),
  forwarded: z.object({ host: z.string(), path: z.string(), headers: headersJson }).optional(),
  status: z.int().optional(),
  location: z.string().optional(),
};

const stepJson = z
  .object({
    entry: entryPointJson,
    listener: originJson.optional(),
    scheme: z.string(),
    port: z.int(),
    virtualHost: z.string(),
    host: z.string(),
    path: z.string(),
    percent: z.number(),
    through: z.string().optional().describe('For a hop: the Service that led back to a gateway.'),
    rule: z
      .object({
        number: z.int(),
        name: z.string().optional(),
        origin: originJson,
        match: z.string(),
        conditions: z.array(conditionJson).describe('The same as data. All must hold.'),
        effects: z.array(z.string()),
      })
      .optional(),
    influences: z
      .array(z.object({ origin: originJson, reason: z.string() }))
      .describe('The settings outside the winning rule that shape the answer, such as another Ingress’s regex.'),
    rivals: z.array(
      z.object({
        number: z.int().optional(),
        name: z.string().optional(),
        origin: originJson,
        match: z.string().optional(),
        fits: z.boolean(),
        reason: z.string(),
      }),
    ),
    rivalCount: z.int(),
  })
  .meta({ id: 'TraceStep' });

export const endingJson = z.object({
  ...endShape,
  percent: z.number(),
  backend: z.object(backendShape).optional(),
  traits: z.array(z.string()).describe('Timeouts, faults, mirrors and settings that are not modelled.'),
  backendTraits: z.array(z.string()).optional().describe('The same, from DestinationRules.'),
});

export const traceJson = z
  .object({
    request: requestJson,
    ...endShape,
    unless: z.array(gapJson).describe('What could make the request end otherwise.'),
    delivery: deliveryJson.optional().describe('Whether it gets to its pods.'),
    headline: z.string().describe('Routing and delivery together.'),
    callers: z
      .array(
        z.object({
          example: endpointJson,
          count: z.int(),
          names: z.array(z.string()).describe('Of the first few.'),
          summary: z.string(),
          delivery: z.enum(DELIVERY_STATUSES).optional(),
        }),
      )
      .describe('For a request inside the cluster with no `from`: each group of callers, if any fares otherwise.'),
    backends: z.array(
      z.object({ ...backendShape, percent: z.number(), object: objectRefJson.optional(), pods: podsJson.optional() }),
    ),
    endings: z.array(endingJson).describe('Every share of the requests, forwarded or not.'),
    steps: z.array(stepJson).describe('Each pass through an entry point.'),
    alternatives: z.array(entryPointJson).describe('Other entry points that serve the same host and port.'),
    assumptions: z.array(z.string()),
  })
  .meta({ id: 'Trace' });

export function requestFrom({
  url,
  method,
  headers,
  gateway,
  from,
  jwt,
}: Omit<z.infer<typeof requestJson>, 'headers' | 'jwt'> & { headers?: unknown; jwt?: unknown }): TraceRequest {
  const parsed = headersJson.nullish().safeParse(headers);
  if (!parsed.success) throw new UserError('BAD_INPUT', "A request's headers must be a map from name to text.");
  const claims = claimsJson.nullish().safeParse(jwt);
  if (!claims.success) throw new UserError('BAD_INPUT', "A request's jwt must be a map of claims, such as {iss, sub}.");
  return {
    url,
    method: method ?? undefined,
    headers: parsed.data ?? undefined,
    gateway: gateway ?? undefined,
    from: from ? endpointFrom(from) : undefined,
    jwt: claims.data ?? undefined,
  };
}

export function endpointFrom(given: z.infer<typeof endpointJson>): Endpoint {
  return Object.fromEntries(Object.entries(given).filter(([, value]) => value));
}

export function presentTrace(snapshot: Snapshot, trace: Trace): Answer<typeof traceJson> {
  const explained = explainTrace(snapshot, trace);
  return {
    ...explained,
    unless: explained.unless.map(gapOf).map(presentGap),
    delivery: explained.delivery && presentDelivery(explained.delivery),
    endings: trace.endings.map(presentEnding),
    steps: explained.steps.map(presentStep),
    alternatives: explained.alternatives.map(presentEntry),
  };
}

function presentDelivery({ status, partial, reasons }: Delivery): Answer<typeof deliveryJson> {
  return { status, partial, reasons: reasons.map((it) => ({ ...it, origin: it.origin && presentOrigin(it.origin) })) };
}

export function presentEnding(ending: Ending): Answer<typeof endingJson> {
  const { loops, unless, interceptors, ...shown } = ending;
  return { ...shown, summary: describeEnding(ending) };
}

export function presentEntry({ type, gateway, label, internal }: EntryPoint): z.infer<typeof entryPointJson> {
  return { type, gateway, label, internal };
}

export function withPresentedOrigin<Item extends { readonly origin: Origin }>(
  item: Item,
): Omit<Item, 'origin'> & { origin: z.infer<typeof originJson> } {
  return { ...item, origin: presentOrigin(item.origin) };
}

function presentStep(step: ExplainedStep): Answer<typeof stepJson> {
  return {
    ...step,
    entry: presentEntry(step.entry),
    listener: step.listener && presentOrigin(step.listener),
    rule: step.rule && withPresentedOrigin(step.rule),
    influences: step.influences.map(withPresentedOrigin),
    rivals: step.rivals.map(withPresentedOrigin),
  };
}
