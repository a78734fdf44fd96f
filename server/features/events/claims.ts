import type { Claim, Edit } from '../../model/claim.ts';
import type { Comparison } from '../../model/effect.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { deliveryChanges } from './changes.ts';

const SUBSCRIBABLE_KINDS = [Kind.Broker, Kind.Channel, Kind.InMemoryChannel];

export const eventsClaims: readonly Claim[] = [
  {
    kinds: [Kind.PingSource, Kind.ApiServerSource, Kind.ContainerSource, Kind.SinkBinding],
    analysed: ['spec.sink.ref', 'spec.ceOverrides'],
    withWhole: ['spec.sink'],
  },
  { kinds: [Kind.PingSource], harmless: ['spec.schedule|timezone|data|dataBase64'], analysed: ['spec.contentType'] },
  {
    kinds: [Kind.ApiServerSource],
    analysed: ['spec.mode|serviceAccountName', 'spec.resources.*.kind'],
    withWhole: ['spec.resources.*.apiVersion|selector', 'spec.owner|namespaceSelector|filters'],
  },
  { kinds: [Kind.ContainerSource], freeForm: ['spec.template'], withWhole: ['spec.template'] },
  { kinds: [Kind.SinkBinding], withWhole: ['spec.subject'] },
  {
    kinds: SUBSCRIBABLE_KINDS,
    withWhole: ['spec.delivery|config|channelTemplate', 'metadata.annotations[*.knative.dev/*]'],
    doubt: (edit, comparison) => edit.before && hasUnseenSenders(edit, comparison),
  },
  {
    kinds: [Kind.Trigger, Kind.Subscription],
    analysed: ['spec.broker|channel|filter|filters', 'spec.subscriber|reply.ref'],
    withWhole: ['spec.subscriber|reply|delivery', 'metadata.labels[eventing.knative.dev/broker]'],
    doubt: hasUnseenSenders,
  },
];

/** Deliveries are compared from the sources, but any program can post to a Broker or a channel. */
function hasUnseenSenders(_: Edit, { before, after }: Comparison): string | undefined {
  return deliveryChanges(before, after).length > 0
    ? undefined
    : 'no source in view sends events that this affects, so other senders’ events were not compared';
}
