import { describeObject, namespaceOf, refOf } from '../../../common/object.ts';
import { counted, listed, sortedUnique } from '../../../common/text.ts';
import type { Comparison, Effect, Regression } from '../../model/effect.ts';
import type { Gap } from '../../model/gap.ts';
import { usesOfService } from '../routes/lookup/backend-uses.ts';
import { podMoves } from '../workloads/pod-moves.ts';
import { reachOf } from '../workloads/services.ts';
import { desiredReplicas } from '../workloads/workload-kinds.ts';
import { type DarkHosts, darkHostsOf, describeDarkHosts } from './dark-hosts.ts';

export const darkHostsEffect: Effect<DarkHosts> = {
  id: 'dark-hosts',
  title: 'Hosts that go dark',
  compare: darkHostsOf,
  headline: (darkHosts) => {
    const hosts = new Set(darkHosts.flatMap(({ hosts, partlyHosts }) => [...hosts, ...partlyHosts]));
    const verb = darkHosts.every(({ certain }) => certain) ? '' : 'may ';
    return `${counted(hosts.size, 'host')} ${verb}lose${hosts.size === 1 && !verb ? 's' : ''} requests`;
  },
  describe: (darkHosts) => darkHosts.map(describeDarkHosts),
  regressions: (darkHosts) => darkHosts.filter(({ certain }) => certain).flatMap(regressionsOf),
  gaps: (darkHosts, comparison) => [
    ...darkHosts
      .filter(({ certain }) => !certain)
      .map((dark): Gap => ({ cause: 'NOT_MODELLED', reason: describeDarkHosts(dark) })),
    ...possiblyEmptied(comparison),
  ],
};

/** Services that lose all the pods in view, where others may be out of view. */
function possiblyEmptied({ before, after }: Comparison): Gap[] {
  return podMoves(before, after)
    .filter(
      ({ incomplete, podsAfter, lost, templatesLost }) =>
        incomplete && podsAfter === 0 && lost.length + templatesLost.length > 0,
    )
    .flatMap(({ service }) => after.find(refOf(service)) ?? [])
    .filter((service) => reachOf(after, service).every(({ workload }) => desiredReplicas(workload) === 0))
    .map((service) => {
      const uses = usesOfService(after, { namespace: namespaceOf(service), name: service.metadata.name });
      const hosts = listed(sortedUnique(uses.flatMap(({ hosts }) => hosts)));
      const reason = `${describeObject(service)} is left with no pods in view${hosts && `, so ${hosts} may go dark`}.`;
      return { cause: 'NOT_READ', reason, remedy: 'Check that other pods answer for it.', object: refOf(service) };
    });
}

function regressionsOf(dark: DarkHosts): Regression[] {
  return [...dark.hosts, ...dark.partlyHosts].map((host) => {
    const only = (hosts: readonly string[]): string[] => hosts.filter((each) => each === host);
    const message = describeDarkHosts({
      ...dark,
      hosts: only(dark.hosts),
      partlyHosts: only(dark.partlyHosts),
    });
    return { concern: 'OUTAGE', subject: host, message };
  });
}
