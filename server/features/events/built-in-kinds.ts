// What is known of Knative's own kinds without their CRDs, which a folder of manifests seldom holds.

import type { JsonRecord, KindId } from '../../../common/object.ts';
import { Kind } from '../../model/kube/kinds.ts';

export const SOURCES_GROUP = 'sources.knative.dev';
export const INTEGRATION_SOURCE: KindId = `IntegrationSource.${SOURCES_GROUP}`;
export const SAMPLE_SOURCE: KindId = 'SampleSource.samples.knative.dev';

export const PING_EVENT_TYPE = 'dev.knative.sources.ping';

export function apiServerEventTypes(mode: 'ref' | 'resource'): string[] {
  return ['add', 'update', 'delete'].map((action) => `dev.knative.apiserver.${mode}.${action}`);
}

export interface BuiltInKind {
  readonly version: string;
  readonly description: string;
  readonly eventTypes?: readonly string[];
  /** Those that `Ready` sums up. */
  readonly conditions?: readonly string[];
  /** Of `spec`, for the form. Destinations and overrides have editors of their own, so they are left open here. */
  readonly schema?: JsonRecord;
}

const text = (description: string): JsonRecord => ({ type: 'string', description });
const record = (properties: JsonRecord, required: string[] = []): JsonRecord => ({
  type: 'object',
  properties,
  required,
});
const listOf = (items: JsonRecord): JsonRecord => ({ type: 'array', items });
const ANY_RECORD = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };
const TEXT_MAP = { type: 'object', additionalProperties: { type: 'string' } };
const TYPE_FIELDS = { apiVersion: text('Such as v1 or apps/v1.'), kind: text('In the singular, such as Deployment.') };
const FILTERS = {
  ...listOf(
    record({
      exact: TEXT_MAP,
      prefix: TEXT_MAP,
      suffix: TEXT_MAP,
      all: listOf(ANY_RECORD),
      any: listOf(ANY_RECORD),
      not: ANY_RECORD,
      cesql: text('A CloudEvents SQL expression.'),
    }),
  ),
  description: 'All must pass.',
};
const SOURCE_FIELDS = { sink: ANY_RECORD, ceOverrides: record({ extensions: TEXT_MAP }) };

export const BUILT_IN_SOURCES: ReadonlyMap<KindId, BuiltInKind> = new Map<KindId, BuiltInKind>([
  [
    Kind.PingSource,
    {
      version: 'v1',
      description: 'Sends a fixed payload on a cron schedule.',
      eventTypes: [PING_EVENT_TYPE],
      conditions: ['SinkProvided', 'Deployed'],
      schema: record({
        ...SOURCE_FIELDS,
        schedule: text('Five cron fields, or six with seconds first. Every minute if left empty.'),
        timezone: text('An IANA name, such as Europe/Paris.'),
        contentType: text('The media type of the payload.'),
        data: text('The payload.'),
        dataBase64: text('The payload in base64, instead of data.'),
      }),
    },
  ],
  [
    Kind.ApiServerSource,
    {
      version: 'v1',
      description: 'Sends an event whenever a Kubernetes object of the chosen kinds is added, updated or deleted.',
      eventTypes: [...apiServerEventTypes('ref'), ...apiServerEventTypes('resource')],
      conditions: ['SinkProvided', 'Deployed', 'SufficientPermissions'],
      schema: record(
        {
          ...SOURCE_FIELDS,
          resources: listOf(record(TYPE_FIELDS, ['apiVersion', 'kind'])),
          mode: { ...text('Whether an event names the object, or holds all of it.'), enum: ['Reference', 'Resource'] },
          serviceAccountName: text('It needs get, list and watch on each resource.'),
        },
        ['resources'],
      ),
    },
  ],
  [
    Kind.ContainerSource,
    {
      version: 'v1',
      description: 'Runs a container of yours, and tells it where to send its events.',
      conditions: ['SinkBindingReady', 'ReceiveAdapterReady'],
      schema: record({
        ...SOURCE_FIELDS,
        template: record({
          spec: record({
            serviceAccountName: text('The account that the pod runs as.'),
            containers: listOf(record({ name: { type: 'string' }, image: { type: 'string' } }, ['image'])),
          }),
        }),
      }),
    },
  ],
  [
    Kind.SinkBinding,
    {
      version: 'v1',
      description: 'Tells an existing workload where to send its events, through the variable K_SINK.',
      conditions: ['SinkProvided', 'SinkBindingAvailable'],
      schema: record({
        ...SOURCE_FIELDS,
        subject: record({
          ...TYPE_FIELDS,
          name: text('Give either a name or a selector.'),
          selector: record({ matchLabels: TEXT_MAP }),
        }),
      }),
    },
  ],
  [
    INTEGRATION_SOURCE,
    {
      version: 'v1alpha1',
      description: 'Brings in events from another system, through an Apache Camel connector.',
      conditions: ['ContainerSourceReady'],
    },
  ],
]);

export const BUILT_IN_TRIGGER: BuiltInKind = {
  version: 'v1',
  description: 'Passes the events of a Broker that fit a filter on to a subscriber.',
  schema: record(
    {
      broker: text('A Broker in the same namespace.'),
      subscriber: ANY_RECORD,
      filter: {
        ...record({ attributes: TEXT_MAP }),
        description: 'The older form. It is ignored if there are filters.',
      },
      filters: FILTERS,
      delivery: record({
        deadLetterSink: ANY_RECORD,
        retry: { type: 'integer', description: 'How often a failed delivery is tried again.' },
        backoffPolicy: { type: 'string', enum: ['linear', 'exponential'] },
        backoffDelay: text('An ISO 8601 duration, such as PT0.2S.'),
      }),
    },
    ['broker'],
  ),
};
