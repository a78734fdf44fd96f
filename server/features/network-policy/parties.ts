// The two ends of a connection, with all about them that a policy can test.

import { uniqueBy } from '../../../common/collections.ts';
import { type Endpoint, endpointOf } from '../../../common/endpoint.ts';
import { Field } from '../../../common/field.ts';
import { canonicalJson } from '../../../common/json.ts';
import {
  describeObject,
  type KubeObject,
  keyOf,
  kindIdOf,
  type Labels,
  namespaceOf,
  refOf,
} from '../../../common/object.ts';
import { sortedUnique } from '../../../common/text.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { formatLabels, labelsOfNamespace } from '../../model/kube/selector.ts';
import { derive } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { canonicalAddress, type Prefix, parseAddress } from '../bgp/address.ts';
import { generatedKeysOf, HASH_KEYS } from '../workloads/generated-keys.ts';
import {
  namespacesWithWorkloads,
  podsOfWorkload,
  templateOfWorkload,
  topLevelWorkloadOf,
  topLevelWorkloads,
} from '../workloads/ownership.ts';
import { nodeNameOf, podAddressOf, podStateOf } from '../workloads/pods.ts';
import { accountOf, declaredPorts, type PodTemplate, podTemplateOf } from '../workloads/templates.ts';
import { WORKLOAD_KINDS } from '../workloads/workload-kinds.ts';

/** Labels, as far as they are known. */
export interface KnownLabels {
  readonly known: Labels;
  /** Keys that are there, with a value that is not known. */
  readonly generated?: readonly string[];
  /** Why there may be others. */
  readonly whyMore?: string | undefined;
}

/** A Pod, the pods that a template makes, or pods that are only taken to exist. */
export interface PodParty {
  readonly type: 'pod';
  readonly key: string;
  readonly name: string;
  /** The top-level workload, or a Pod that has none. Undefined for pods that are not in view. */
  readonly owner: KubeObject | undefined;
  /** The Pod itself, or the workload's template. */
  readonly template: PodTemplate | undefined;
  readonly namespace: string;
  readonly labels: KnownLabels;
  readonly namespaceLabels: KnownLabels;
  readonly addresses: readonly Prefix[];
  readonly nodeName: string | undefined;
  /** The policies in view have no say at its end: it is kept elsewhere with its own, or it calls itself. */
  readonly isUnguarded?: boolean;
}

/** An address that is no pod's. */
export interface AddressParty {
  readonly type: 'address';
  readonly key: string;
  readonly name: string;
  /** Empty for a node whose address is not in view. */
  readonly addresses: readonly Prefix[];
  readonly nodeName?: string | undefined;
}

export type Party = PodParty | AddressParty;

export function addressParty(address: Prefix, name = address.text): AddressParty {
  return { type: 'address', key: name, name, addresses: [address] };
}

/** Stands for any public address. */
export const INTERNET = addressParty(parseAddress('198.18.0.1') as Prefix, 'the internet');

export function namespaceLabelsOf(snapshot: Snapshot, name: string): KnownLabels {
  const object = snapshot.get(Kind.Namespace, undefined, name);
  const whyMore = object ? undefined : `The Namespace ${name} is not in view, so its labels are not known.`;
  return { known: labelsOfNamespace(object?.metadata ?? { name }), whyMore };
}

/** Of a Pod, or of a workload's template. */
export function podParty(snapshot: Snapshot, object: KubeObject): PodParty | undefined {
  const template = templateOfWorkload(snapshot, object);
  if (!template) return undefined;
  const isPod = kindIdOf(object) === Kind.Pod;
  const isCustom = !isPod && !WORKLOAD_KINDS.includes(kindIdOf(object));
  const owner = topLevelWorkloadOf(snapshot, object) ?? object;
  const listed = Field.of(object, 'status', 'podIPs')
    .items()
    .map((it) => it.at('ip').text());
  return {
    type: 'pod',
    key: keyOf(object),
    name: describeObject(owner),
    owner,
    template,
    namespace: namespaceOf(object),
    labels: {
      known: template.labels,
      generated: generatedKeysOf(object),
      whyMore: isCustom ? `The controller of ${describeObject(object)} may give its pods further labels.` : undefined,
    },
    namespaceLabels: namespaceLabelsOf(snapshot, namespaceOf(object)),
    addresses: [...new Set([podAddressOf(object), ...listed])].flatMap((text) => (text && parseAddress(text)) || []),
    nodeName: isPod ? nodeNameOf(object) : undefined,
  };
}

/** Pods that are not in view, and are known only by some labels. */
export function unseenParty(namespace: string, namespaceLabels: KnownLabels, labels: KnownLabels): PodParty {
  const having = Object.keys(labels.known).length > 0 ? ` with ${formatLabels(labels.known)}` : '';
  const name = `pods${having} in ${namespace} (not in view)`;
  const unknown = { owner: undefined, template: undefined, addresses: [], nodeName: undefined };
  return { type: 'pod', key: name, name, namespace, namespaceLabels, labels, ...unknown };
}

/** A workload's unfinished pods; or its template, where it has none or the draft will replace them by others. */
export function partiesOf(snapshot: Snapshot, object: KubeObject): PodParty[] {
  const pods =
    kindIdOf(object) === Kind.Pod || isRedrafted(snapshot, object)
      ? []
      : podsOfWorkload(snapshot, object).filter(isUnfinished);
  return (pods.length > 0 ? pods : [object]).flatMap((it) => podParty(snapshot, it) ?? []);
}

/** Of each workload and bare Pod, one pod for each set of labels and ports. */
export const partiesIn = derive((snapshot, namespace: string): readonly PodParty[] => {
  const bare = snapshot
    .list(Kind.Pod, namespace)
    .filter((pod) => isUnfinished(pod) && !topLevelWorkloadOf(snapshot, pod));
  return [...topLevelWorkloads(snapshot, namespace), ...bare].flatMap((owner) =>
    uniqueBy(partiesOf(snapshot, owner), ({ template }) => traitsOf(template)),
  );
});

export const namespacesWithParties = derive((snapshot): readonly string[] =>
  sortedUnique([...namespacesWithWorkloads(snapshot), ...snapshot.namespacesWith(Kind.Pod)]),
);

/** Pods that are not in view have none. */
export function endpointOfParty(party: Party): Endpoint {
  if (party.type === 'address') return { ip: party.addresses.map(canonicalAddress)[0] };
  return party.owner ? endpointOf(party.owner) : {};
}

export function isInView(party: Party): boolean {
  return party.type === 'address' || party.owner !== undefined;
}

export function isOnHostNetwork(party: Party): boolean {
  return party.type === 'pod' && party.template?.spec.at('hostNetwork').value === true;
}

export function isUnfinished(pod: KubeObject): boolean {
  return podStateOf(pod) !== 'FINISHED';
}

/** Equal for two templates or pods that no policy could tell apart, but by their addresses and hashes. */
export function traitsOf(template: PodTemplate | undefined): string {
  if (!template) return '';
  const labels = Object.entries(template.labels).filter(([key]) => !HASH_KEYS.includes(key));
  const hostNetwork = template.spec.at('hostNetwork').value === true;
  return canonicalJson([Object.fromEntries(labels), declaredPorts(template), hostNetwork, accountOf(template)]);
}

function isRedrafted(snapshot: Snapshot, workload: KubeObject): boolean {
  const stored = snapshot.findBeforeDraft(refOf(workload));
  return !!stored && stored !== workload && traitsOf(podTemplateOf(stored)) !== traitsOf(podTemplateOf(workload));
}
