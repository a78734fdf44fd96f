import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { sameJson } from '../../../common/json.ts';
import { type KubeObject, namespaceOf, refOf } from '../../../common/object.ts';
import { sortedUnique } from '../../../common/text.ts';
import { changedObjects } from '../../model/snapshot/changed-objects.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { podStateOf } from '../workloads/pods.ts';
import { composeResolvConf, renderResolvConf } from './compose.ts';
import { type DnsSpec, textsOf } from './dns-spec.ts';
import type { KubeletInputs } from './kubelet.ts';
import { dnsSpecOf, ownerSpecsIn, podsByOwnerIn } from './owners.ts';
import { podDnsOf } from './pod-dns.ts';
import { type Restart, restartOf } from './restart.ts';

export interface DnsChange {
  readonly object: KubeObject;
  /** The two files. They can be equal, when only entries that are cut change, and the pods still restart. */
  readonly before: string;
  readonly after: string;
  readonly restart: Restart;
  readonly inputs: KubeletInputs;
}

/** The existing objects whose DNS settings differ. Both files are worked out for the same kubelet. */
export function dnsChanges(before: Snapshot, after: Snapshot): DnsChange[] {
  const edited = changedObjects(before, after, after.kinds()).come.filter(dnsSpecOf);
  const namespaces = sortedUnique(edited.map(({ metadata }) => metadata.namespace ?? ''));
  return namespaces
    .flatMap((namespace) => ownerSpecsIn(after, namespace))
    .flatMap((newSpec) => {
      const old = before.find(refOf(newSpec.field.object));
      const oldSpec = old && dnsSpecOf(old);
      if (!oldSpec || oldSpec === newSpec) return [];
      const { conf, kubelet, inputs } = podDnsOf(after, newSpec);
      const files = { before: renderResolvConf(composeResolvConf(oldSpec, kubelet)), after: renderResolvConf(conf) };
      if (files.before === files.after && sameJson(settingsOf(oldSpec), settingsOf(newSpec))) return [];
      const { object } = newSpec.field;
      return [{ object, ...files, inputs, restart: restartOf(object, runningPods(before, oldSpec.field.object)) }];
    });
}

export function diffOfFiles({ before, after }: DnsChange): string {
  if (before === after) return '';
  const options = { headerOptions: FILE_HEADERS_ONLY };
  return createTwoFilesPatch('a/etc/resolv.conf', 'b/etc/resolv.conf', before, after, undefined, undefined, options);
}

/** As the API server stores them, so that writing out the default policy is no change. */
function settingsOf({ policy = 'ClusterFirst', nameservers, searches, options }: DnsSpec): unknown {
  return [policy, textsOf(nameservers), textsOf(searches), options.map(({ name, value }) => [name, value])];
}

function runningPods(snapshot: Snapshot, holder: KubeObject): number {
  const pods = podsByOwnerIn(snapshot, namespaceOf(holder)).get(holder) ?? [];
  return pods.filter((pod) => podStateOf(pod) !== 'FINISHED').length;
}
