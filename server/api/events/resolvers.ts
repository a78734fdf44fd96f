import { kindIdOf, refOf } from '../../../common/object.ts';
import { gravestFirst, severitiesOn } from '../../answers/core/gravity.ts';
import { pageOf } from '../../answers/paging.ts';
import { refFrom } from '../../changes/input.ts';
import { sinkCandidates } from '../../features/events/addressable.ts';
import { eventsEffect } from '../../features/events/effect.ts';
import { flowOf, linksOfPage, readinessOfNode } from '../../features/events/flow.ts';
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
import { describeGap, type Gap } from '../../model/gap.ts';
import type { Resolvers } from '../graphql/generated.ts';

const analysisGaps = ({ gaps }: { gaps: readonly Gap[] }): readonly Gap[] => gaps;
const gapSentences = ({ gaps }: { gaps: readonly Gap[] }): string[] => gaps.map(describeGap);

export const eventResolvers: Resolvers = {
  State: {
    eventSourceKinds: ({ snapshot }) => sourceKinds(snapshot),
    eventKind: ({ snapshot }, type) => eventKindOf(snapshot, kindIdOf(type), type.apiVersion.split('/').at(-1)),
    eventSources: async ({ snapshot }, { namespace, search, problemsFirst, ...request }, { signal }) => {
      const sources = listSources(snapshot, namespace ?? undefined, search ?? undefined);
      const ordered = await gravestFirst({ snapshot, problemsFirst, signal }, sources, (it) =>
        severitiesOn(snapshot, it, ['events']),
      );
      const page = pageOf(ordered, request);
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
    eventFlow: ({ snapshot }, { namespace, ...request }) => {
      const flow = flowOf(snapshot, namespace ?? undefined);
      const { items, ...page } = pageOf(flow.nodes, request);
      return { nodes: items, links: linksOfPage(flow, items), ...page };
    },
    eventTrace: ({ snapshot }, { from, attributes }) =>
      traceEvents(
        snapshot,
        { kind: kindIdOf(from), namespace: from.namespace || 'default', name: from.name },
        attributes,
      ),
    eventGaps: ({ snapshot }, { namespace }) => eventingGaps(snapshot, namespace || undefined).map(describeGap),
    eventAnalysisGaps: ({ snapshot }, { namespace }) => eventingGaps(snapshot, namespace || undefined),
  },
  Plan: {
    events: (plan) => itemsOf(eventsEffect, plan),
    eventPage: (plan, page) => pageOf(itemsOf(eventsEffect, plan), page),
  },
  EventKind: { crd: ({ crd }) => crd && refOf(crd) },
  EventSource: { schedule: ({ object }) => upcomingRuns(object, new Date()) },
  EventDestination: { origin: ({ field }) => field },
  EventAdapter: { workloads: ({ workloads }) => workloads.map(refOf), pods: ({ pods }) => pods.map(refOf) },
  EventAccount: {
    namespace: ({ account }) => account.namespace,
    name: ({ account }) => account.name,
    gaps: gapSentences,
    analysisGaps,
  },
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
  EventDeliveryChange: { source: ({ source }) => refOf(source), doubts: gapSentences, analysisGaps },
  EventArrival: { doubts: gapSentences, analysisGaps },
};
