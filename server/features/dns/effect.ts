import { describeObject, namespacedName } from '../../../common/object.ts';
import { counted, listed } from '../../../common/text.ts';
import type { Effect } from '../../model/effect.ts';
import { type DnsChange, diffOfFiles, dnsChanges } from './changes.ts';
import { listKubeletInputs } from './kubelet.ts';

export const dnsEffect: Effect<DnsChange> = {
  id: 'dns',
  title: 'Pod DNS',
  compare: ({ before, after }) => dnsChanges(before, after),
  headline: (changes) => `${counted(changes.length, 'workload gets', 'workloads get')} other DNS settings`,
  describe: (changes) => changes.flatMap(describeChange),
  regressions: (changes) =>
    changes.filter(losesClusterDns).map(({ object }) => ({
      concern: 'OUTAGE',
      subject: namespacedName(object),
      message: `${describeObject(object)} no longer asks the cluster’s DNS, so the names of Services stop resolving.`,
    })),
};

function losesClusterDns({ before, after, inputs }: DnsChange): boolean {
  const asksCluster = (file: string): boolean =>
    inputs.clusterDNS.value.some((address) => file.includes(`nameserver ${address}\n`));
  return asksCluster(before) && !asksCluster(after);
}

function describeChange(change: DnsChange): string[] {
  const lines = diffOfFiles(change).match(/^[-+][a-z].*/gm) ?? [];
  const assumed = listKubeletInputs(change.inputs).flatMap(({ setting, certainty }) =>
    certainty === 'ASSUMED' ? setting : [],
  );
  const what = lines.length > 0 ? 'gets another resolv.conf' : 'has other DNS settings, but the same resolv.conf';
  const caveat = assumed.length > 0 ? ` Assumed: the kubelet’s ${listed(assumed)}.` : '';
  return [
    `${describeObject(change.object)} ${what}. ${change.restart.explanation}${caveat}`,
    ...lines.map((line) => `  ${line}`),
  ];
}
