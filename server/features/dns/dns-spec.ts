import type { Field } from '../../../common/field.ts';
import { namespaceOf } from '../../../common/object.ts';

export const DNS_POLICIES = ['ClusterFirst', 'ClusterFirstWithHostNet', 'Default', 'None'] as const;

/** What the pod's own entries are added to. */
export type Base = 'CLUSTER' | 'NODE' | 'NONE';

export interface Written {
  readonly text: string;
  readonly field: Field;
}

export interface WrittenOption {
  readonly name: string;
  readonly value: string;
  readonly field: Field;
}

/** What a pod or pod template says about DNS. */
export interface DnsSpec {
  /** The pod spec. */
  readonly field: Field;
  readonly namespace: string;
  /** As written, valid or not; undefined if unset. */
  readonly policy: string | undefined;
  readonly hostNetwork: boolean;
  /** Even an empty `dnsConfig` has an effect: it removes duplicates. */
  readonly hasConfig: boolean;
  readonly nameservers: readonly Written[];
  readonly searches: readonly Written[];
  readonly options: readonly WrittenOption[];
}

export function readDnsSpec(podSpec: Field): DnsSpec {
  const config = podSpec.at('dnsConfig');
  const written = (field: Field): Written => ({ text: asText(field), field });
  return {
    field: podSpec,
    namespace: namespaceOf(podSpec.object),
    policy: asText(podSpec.at('dnsPolicy')) || undefined,
    hostNetwork: podSpec.at('hostNetwork').boolean() ?? false,
    hasConfig: config.exists,
    nameservers: config.at('nameservers').items().map(written),
    searches: config.at('searches').items().map(written),
    options: config
      .at('options')
      .items()
      .map((field) => ({ name: asText(field.at('name')), value: asText(field.at('value')), field })),
  };
}

/** The base that the policy asks for. The kubelet takes a policy that it does not know for the cluster's. */
export function requestedBase({ policy = 'ClusterFirst', hostNetwork }: DnsSpec): Base {
  if (policy === 'None') return 'NONE';
  return policy === 'Default' || (policy === 'ClusterFirst' && hostNetwork) ? 'NODE' : 'CLUSTER';
}

export function textsOf(entries: readonly { readonly text: string }[]): string[] {
  return entries.map(({ text }) => text);
}

/** A value of the wrong type is shown as it was meant; `dns/invalid-type` says that it will be refused. */
function asText(field: Field): string {
  return field.text() ?? (field.exists ? JSON.stringify(field.value) : '');
}
