import { uniqueBy } from '../../../../common/collections.ts';
import { sameJson } from '../../../../common/json.ts';
import { refOf } from '../../../../common/object.ts';
import { counted, sortedUnique } from '../../../../common/text.ts';
import type { Comparison, Effect, Regression } from '../../../model/effect.ts';
import type { Gap } from '../../../model/gap.ts';
import { dnsDenialOf } from '../../network-policy/cluster-dns.ts';
import { Network } from '../../network-policy/passage.ts';
import { objectsSendingInto } from '../../routes/lookup/route-index.ts';
import { regressionsByCause } from './by-cause.ts';
import type { ComparedPod } from './compared-pods.ts';
import { brokenCalls, doubtfulCalls } from './configured-calls.ts';
import { type ConnectionChange, connectionChanges } from './connection-changes.ts';
import { closedEntrances } from './entrances.ts';
import { exposures } from './exposure.ts';
import { describeGroup, describeParties, groupsOf, mayCut } from './grouping.ts';
import { istiodLosses } from './istiod.ts';
import { lostLastCallers } from './last-callers.ts';
import { routedHopsOf } from './routed-hops.ts';
import { doubtfulWebhooks } from './webhooks.ts';

const MAX_SENTENCES = 30;

/** A cut on a route's way to its pods is among the requests that move, and one before an event sink among the events. */
export const connectionsEffect: Effect<ConnectionChange> = {
  id: 'connections',
  title: 'Connections',
  compare: (comparison) => connectionChanges(comparison).changes,
  headline: (changes) => {
    const cuts = changes.filter(mayCut).length;
    const parts = [
      ...(cuts > 0 ? [`cut ${counted(cuts, 'connection')}`] : []),
      ...(cuts < changes.length ? [`open ${counted(changes.length - cuts, 'connection')}`] : []),
    ];
    return `network policies ${parts.join(' and ')}`;
  },
  describe: (changes) => {
    const groups = groupsOf(changes);
    const rest = groups.length - MAX_SENTENCES;
    return [
      ...groups.slice(0, MAX_SENTENCES).map(describeGroup),
      ...(rest > 0 ? [`And ${counted(rest, 'more group')}.`] : []),
    ];
  },
  regressions: (changes, comparison) => [
    ...closedEntrances(comparison),
    ...lostDns(changes, comparison),
    ...lostIstiod(changes, comparison),
    ...brokenCalls(comparison),
    ...exposures(comparison),
  ],
  gaps: (changes, comparison) => [
    ...groupsOf(changes.filter((it) => mayCut(it) && (it.doubt || it.guardsUnseen)))
      .slice(0, MAX_SENTENCES)
      .map(
        (group): Gap => ({
          cause: group.doubt ? 'NOT_MODELLED' : 'NOT_READ',
          reason: `${describeGroup(group)}${group.doubt ? '' : ' What these pods serve and need is not known.'}`,
        }),
      ),
    ...doubtfulRoutes(comparison),
    ...doubtfulCalls(comparison),
    ...lostLastCallers(changes, comparison),
    ...doubtfulWebhooks(changes, comparison),
    ...doubtfulIstiod(changes, comparison),
    ...(connectionChanges(comparison).isComplete
      ? []
      : [{ cause: 'NOT_FINISHED', reason: 'There are too many pairs of pods to compare all connections.' } as const]),
  ],
};

/** The pods that may have lost a server: by their own policies, or by the server's. */
function clientsAtRisk(
  changes: readonly ConnectionChange[],
  comparison: Comparison,
): Pick<ComparedPod, 'before' | 'after'>[] {
  const { affected } = connectionChanges(comparison);
  const callers = changes.flatMap(({ from, to, after }) =>
    from.type === 'pod' && to.type === 'pod' && after === 'DENIED' ? { before: from, after: from } : [],
  );
  return uniqueBy([...affected, ...callers], ({ after }) => after.key);
}

function lostDns(changes: readonly ConnectionChange[], comparison: Comparison): Regression[] {
  const [was, is] = [new Network(comparison.before), new Network(comparison.after)];
  const losses = clientsAtRisk(changes, comparison).flatMap((pod) => {
    const denial = pod.after.owner && dnsDenialOf(is, pod.after, 'UDP');
    return denial && !dnsDenialOf(was, pod.before, 'UDP') ? { pod: pod.after, cause: denial.reason } : [];
  });
  return regressionsByCause(
    'OUTAGE',
    losses,
    (workloads, cause) => `${workloads} can no longer ask the cluster’s DNS. ${cause}`,
  );
}

function lostIstiod(changes: readonly ConnectionChange[], comparison: Comparison): Regression[] {
  return regressionsByCause(
    'OUTAGE',
    istiodLosses(clientsAtRisk(changes, comparison), comparison).filter(({ isSure }) => isSure),
    (workloads, cause, isOne) =>
      `The Istio ${isOne ? 'proxy' : 'proxies'} of ${workloads} can no longer reach istiod on 15012/TCP, so new pods do not get ready. ${cause}`,
  );
}

function doubtfulIstiod(changes: readonly ConnectionChange[], comparison: Comparison): Gap[] {
  const losses = istiodLosses(clientsAtRisk(changes, comparison), comparison).filter(({ isSure }) => !isSure);
  if (losses.length === 0) return [];
  return [
    {
      cause: 'NOT_READ',
      reason: `The Istio proxies of ${describeParties(losses.map(({ pod }) => pod))} lose their way to istiod, if it runs in istio-system. New pods then do not get ready.`,
      remedy: 'Allow their connections to istiod on 15012/TCP.',
    },
  ];
}

/** Routes of which it is no longer known that their proxy gets through. */
function doubtfulRoutes({ before, after }: Comparison): Gap[] {
  const namespaces = sortedUnique(connectionChanges({ before, after }).affected.map((pod) => pod.after.namespace));
  return [...new Set(namespaces.flatMap((namespace) => objectsSendingInto(after, namespace)))].flatMap((route) => {
    const stored = before.find(refOf(route));
    const earlier = stored ? routedHopsOf(before, stored) : [];
    return routedHopsOf(after, route).flatMap(({ host, backend, reason }): Gap[] => {
      const wasSure = earlier.some(
        (it) => sameJson(it.backend, backend) && (it.reason?.status ?? 'REACHES') === 'REACHES',
      );
      return wasSure && reason?.status === 'UNKNOWN'
        ? [
            {
              cause: 'NOT_READ',
              host,
              object: reason.object,
              reason: `Its requests may no longer arrive. ${reason.message}`,
            },
          ]
        : [];
    });
  });
}
