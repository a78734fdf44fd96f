import { kindIdOf, refOf } from '../../../common/object.ts';
import { pageOf } from '../../answers/paging.ts';
import { refFrom } from '../../changes/input.ts';
import { sinkCandidates } from '../../features/events/addressable.ts';
import { eventsEffect } from '../../features/events/effect.ts';
import { flowOf, partOfFlow, readinessOfNode } from '../../features/events/flow.ts';
import {
  isSource,
  listInNamespaceOrAll,
  SUBSCRIPTION_KINDS,
  subscribablesIn,
} from '../../features/events/inventory.ts';
import { eventKindOf, sourceKinds } from '../../features/events/source-kinds.ts';
import { eventingGaps, listSources, reportOn, upcomingRuns } from '../../features/events/source-report.ts';
import { statusOf } from '../../features/events/status.ts';
import {
  describeRetries,
  describeSubscriptionFilter,
  resolveSubscription,
  subscriptionsIn,
} from '../../features/events/subscriptions.ts';
import { traceEvents } from '../../features/events/trace-request.ts';
import { itemsOf } from '../../model/effect.ts';
import type { Resolvers } from '../graphql/generated.ts';

export const eventResolvers: Resolvers = {
  State: {
    eventSourceKinds: ({ snapshot }) => sourceKinds(snapshot),
    eventKind: ({ snapshot }, type) => eventKindOf(snapshot, kindIdOf(type), type.apiVersion.split('/').at(-1)),
    eventSources: ({ snapshot }, { namespace, search, ...request }) => {
      const page = pageOf(listSources(snapshot, namespace ?? undefined, search ?? undefined), request);
      return { ...page, items: page.items.map((source) => reportOn(snapshot, source)) };
    },
    eventSource: ({ snapshot }, { ref }) => {
      const object = snapshot.find(refFrom(ref));
      return object && isSource(snapshot, object) ? reportOn(snapshot, object) : null;
    },
    eventRelays: ({ snapshot }, { namespace, ...page }) =>
      pageOf(listInNamespaceOrAll(snapshot, namespace ?? undefined, subscriptionsIn), page),
    eventRelay: ({ snapshot }, { ref }) => {
      const object = snapshot.find(refFrom(ref));
      return object && SUBSCRIPTION_KINDS.includes(kindIdOf(object)) ? resolveSubscription(snapshot, object) : null;
    },
    eventHubs: ({ snapshot }, { namespace, ...page }) =>
      pageOf(listInNamespaceOrAll(snapshot, namespace ?? undefined, subscribablesIn), page),
    eventSinks: ({ snapshot }, { namespace, ...page }) => pageOf(sinkCandidates(snapshot, namespace), page),
    eventFlow: ({ snapshot }, { namespace, first }) => {
      const flow = flowOf(snapshot, namespace ?? undefined);
      const { items, totalCount } = pageOf(flow.nodes, { first });
      return { ...partOfFlow(flow, items), totalCount };
    },
    eventTrace: ({ snapshot }, { from, attributes }) =>
      traceEvents(
        snapshot,
        { kind: kindIdOf(from), namespace: from.namespace || 'default', name: from.name },
        attributes,
      ),
    eventGaps: ({ snapshot }, { namespace }) => eventingGaps(snapshot, namespace || undefined),
  },
  Plan: { events: (plan) => itemsOf(eventsEffect, plan) },
  EventKind: { crd: ({ crd }) => crd && refOf(crd) },
  EventSource: { schedule: ({ object }) => upcomingRuns(object, new Date()) },
  EventDestination: { origin: ({ field }) => field },
  EventAdapter: { workloads: ({ workloads }) => workloads.map(refOf), pods: ({ pods }) => pods.map(refOf) },
  EventAccount: { namespace: ({ account }) => account.namespace, name: ({ account }) => account.name },
  EventGrant: { binding: ({ binding }) => refOf(binding) },
  EventViolation: { origin: ({ field }) => field },
  EventEmission: { attributes: ({ event }) => event.attributes },
  EventRelay: {
    status: ({ object }) => statusOf(object),
    hub: ({ subscribableRef }) => subscribableRef,
    filter: describeSubscriptionFilter,
    retries: describeRetries,
  },
  EventFlowNode: { readiness: readinessOfNode },
  EventFlowLink: { from: ({ from }) => from.id, to: ({ to }) => to.id },
  EventTrace: { attributes: ({ event }) => event.attributes },
  EventHop: { hub: ({ subscribable }) => refOf(subscribable) },
  EventStep: { relay: ({ subscription }) => subscription },
  EventDeliveryChange: { source: ({ source }) => refOf(source) },
};
