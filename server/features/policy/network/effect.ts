import { uniqueBy } from '../../../../common/collections.ts';
import { sameJson } from '../../../../common/json.ts';
import { namespacedName, refOf } from '../../../../common/object.ts';
import { counted, sortedUnique } from '../../../../common/text.ts';
import type { Comparison, Effect, Regression } from '../../../model/effect.ts';
import type { Gap } from '../../../model/gap.ts';
import { dnsDenialOf } from '../../network-policy/cluster-dns.ts';
import { INTERNET, type PodParty } from '../../network-policy/parties.ts';
import { Network } from '../../network-policy/passage.ts';
import { describePorts } from '../../network-policy/ports.ts';
import { objectsSendingInto } from '../../routes/lookup/route-index.ts';
import type { ComparedPod } from './compared-pods.ts';
import { type ConnectionChange, connectionChanges } from './connection-changes.ts';
import { closedEntrances } from './entrances.ts';
import { describeGroup, describeParties, groupsOf, mayCut } from './grouping.ts';
import { istiodLosses } from './istiod.ts';
import { lostLastCallers } from './last-callers.ts';
import { routedHopsOf } from './routed-hops.ts';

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
    ...lostIsolation(changes, comparison),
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
    ...lostLastCallers(changes, comparison),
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
  return clientsAtRisk(changes, comparison).flatMap((pod) => {
    const denial = pod.after.owner && dnsDenialOf(is, pod.after, 'UDP');
    if (!denial || dnsDenialOf(was, pod.before, 'UDP')) return [];
    return {
      concern: 'OUTAGE',
      subject: subjectOf(pod.after),
      message: `${pod.after.name} can no longer ask the cluster’s DNS. ${denial.reason}`,
    } as const;
  });
}

function lostIstiod(changes: readonly ConnectionChange[], comparison: Comparison): Regression[] {
  return istiodLosses(clientsAtRisk(changes, comparison), comparison)
    .filter(({ isSure }) => isSure)
    .map(({ pod, reason }) => ({
      concern: 'OUTAGE',
      subject: subjectOf(pod),
      message: `The Istio proxy of ${pod.name} can no longer reach istiod, so its new pods do not get ready. ${reason}`,
    }));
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

/** A pod that no NetworkPolicy selects any more takes anyone's connections. */
function lostIsolation(changes: readonly ConnectionChange[], comparison: Comparison): Regression[] {
  const [was, is] = [new Network(comparison.before), new Network(comparison.after)];
  const port = { protocol: 'TCP', port: 1 } as const;
  return connectionChanges(comparison)
    .affected.filter(
      ({ before, after }) =>
        after.owner &&
        was.connection(INTERNET, before, port).verdict === 'DENIED' &&
        is.over(after, 'ingress').policies.length === 0,
    )
    .flatMap(({ after: pod }) => {
      const opened = changes.find(
        ({ from, to, after }) => from.type === 'address' && to === pod && after === 'ALLOWED',
      );
      const message =
        opened &&
        `No network policy guards ${pod.name} any more, so anyone may connect to it on ${describePorts(opened.ports)}.`;
      return message ? ({ concern: 'EXPOSURE', subject: subjectOf(pod), message } as const) : [];
    });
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

function subjectOf({ owner, name }: PodParty): string {
  return owner ? namespacedName(owner) : name;
}
