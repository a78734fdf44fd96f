import { type FieldPath, formatPath, valueAt } from '../../../common/field.ts';
import { sameJson } from '../../../common/json.ts';
import { type KubeObject, namespacedName, namespaceOf } from '../../../common/object.ts';
import { listed } from '../../../common/text.ts';
import { type Claim, type Edit, versionsOf } from '../../model/claim.ts';
import type { Comparison } from '../../model/effect.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { coverageGaps } from '../../model/snapshot/coverage.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { allocationsOf } from './allocation.ts';
import { speakerNodesOf } from './nodes.ts';
import { holdsVariable } from './objects/reading.ts';
import { EXCLUDE_LABEL } from './profile.ts';
import { isLoadBalancer } from './request.ts';
import { METALLB_KINDS, setupOf, usesMetalLb } from './setup.ts';

const SELECTION = 'spec.ipAddressPools|ipAddressPoolSelectors|nodeSelectors|serviceSelectors';

const SERVICE_FIELDS: readonly FieldPath[] = [
  ...['externalTrafficPolicy', 'healthCheckNodePort', 'loadBalancerIP'].map((key) => ['spec', key]),
  ...['metallb.io', 'metallb.universe.tf'].flatMap((domain) =>
    ['loadBalancerIPs', 'address-pool', 'allow-shared-ip'].map((name) => [
      'metadata',
      'annotations',
      `${domain}/${name}`,
    ]),
  ),
];

export const metalLbClaims: readonly Claim[] = [
  { kinds: METALLB_KINDS, doubt: isNotJudged },
  {
    kinds: [Kind.BgpPeer],
    analysed: [
      'spec.myASN|peerASN|dynamicASN|localASN|peerAddress|interface|peerPort|sourceAddress|routerID|vrf|nodeSelectors',
      'spec.holdTime|keepaliveTime|connectTime|password|passwordSecret|bfdProfile',
      'spec.ebgpMultiHop|enableGracefulRestart|disableMP|dualStackAddressFamily',
    ],
    doubt: (edit, { after }) => hasUnreadPassword(edit, after),
  },
  { kinds: [Kind.IpAddressPool], analysed: ['spec.addresses|autoAssign|avoidBuggyIPs|serviceAllocation'] },
  {
    kinds: [Kind.BgpAdvertisement],
    analysed: [SELECTION, 'spec.peers|aggregationLength|aggregationLengthV6|communities|localPref'],
  },
  {
    kinds: [Kind.L2Advertisement],
    analysed: [SELECTION],
    advice: { 'spec.interfaces': 'Check that the nodes have those interfaces.' },
  },
  {
    kinds: [Kind.BfdProfile],
    analysed: ['spec.receiveInterval|transmitInterval|detectMultiplier|echoInterval|echoMode|passiveMode|minimumTtl'],
  },
  { kinds: [Kind.Community], analysed: ['spec.communities'] },
  {
    kinds: [Kind.Service],
    when: isLoadBalancer,
    analysed: SERVICE_FIELDS.map(([...steps]) => steps.map((step) => `[${step}]`).join('')),
    harmless: ['metadata.annotations[metallb.io/ip-allocated-from-pool|metallb.universe.tf/ip-allocated-from-pool]'],
    withWhole: ['spec.type', 'spec.ports.*.nodePort'],
    doubt: isBalancedElsewhere,
  },
  { kinds: [Kind.Node], analysed: [`metadata.labels[${EXCLUDE_LABEL}]`], doubt: isExcludedElsewhere },
];

function changes({ before, after }: Edit, path: FieldPath): boolean {
  return !sameJson(valueAt(before, path) ?? null, valueAt(after, path) ?? null);
}

function isNotJudged(edit: Edit, comparison: Comparison): string | undefined {
  if (versionsOf(edit).some(holdsVariable)) return 'it holds a variable that is not filled in';
  const hasNodes = comparison.after.list(Kind.Node).length > 0;
  if (!hasNodes && edit.before && edit.after && changes(edit, ['spec', 'nodeSelectors']))
    return 'no Node is in view to show which ones it then selects';
  return isInNewNamespace(edit, comparison) ?? whyBlind(comparison);
}

/** With no speaker in view, objects of every namespace are taken to count, though only one namespace does. */
function isInNewNamespace(edit: Edit, { before, after }: Comparison): string | undefined {
  if (!edit.after || setupOf(after).speaker.daemonSet) return undefined;
  const known = new Set(METALLB_KINDS.flatMap((kind) => before.list(kind)).map(namespaceOf));
  return known.size > 0 && !known.has(namespaceOf(edit.after))
    ? `MetalLB reads only one namespace, and until now its objects are in ${listed([...known])}`
    : undefined;
}

function whyBlind({ before, after }: Comparison): string | undefined {
  const [gap] = [...setupOf(after).gaps, ...coverageGaps(after, [Kind.Service, Kind.Node])];
  if (gap) return `what MetalLB then does is not known: ${gap.reason.slice(0, -1)}`;
  const isRefused = (side: Snapshot): boolean => speakerNodesOf(side).some(({ profile }) => profile.faults.length > 0);
  return isRefused(before) && isRefused(after)
    ? 'MetalLB still refuses its configuration on some nodes, where the change may take effect only later'
    : undefined;
}

function hasUnreadPassword(edit: Edit, snapshot: Snapshot): string | undefined {
  const { secret } = setupOf(snapshot).peers.find(({ name }) => name === edit.after?.metadata.name) ?? {};
  const isUnread = edit.before && secret && 'gap' in secret && changes(edit, ['spec', 'passwordSecret']);
  return isUnread ? 'whether its password changes is not known, as its Secret cannot be read' : undefined;
}

function isBalancedElsewhere(edit: Edit, comparison: Comparison): string | undefined {
  const policyOf = (service: KubeObject | undefined): unknown =>
    valueAt(service, ['spec', 'externalTrafficPolicy']) ?? 'Cluster';
  const changed = SERVICE_FIELDS.filter((path) =>
    path[1] === 'externalTrafficPolicy' ? policyOf(edit.before) !== policyOf(edit.after) : changes(edit, path),
  );
  const comesOrGoes = !edit.before || !edit.after;
  if (changed.length === 0 && !comesOrGoes) return undefined;
  const key = namespacedName(versionsOf(edit)[0] as KubeObject);
  const isOurs = [comparison.before, comparison.after].some((side) => allocationsOf(side).get(key)?.pools.length);
  if (!isOurs && comesOrGoes) return 'who can reach it through its load balancer, and at which address, is not known';
  if (!isOurs) return `what its load balancer makes of ${listed(changed.map(formatPath))} is not analysed`;
  const [was, is] = [comparison.before, comparison.after].map((side) => allocationsOf(side).get(key));
  if (was?.request.isOpen || is?.request.isOpen)
    return 'the address that it asks for is a variable that is not filled in';
  return whyBlind(comparison);
}

function isExcludedElsewhere(edit: Edit, comparison: Comparison): string | undefined {
  if (!changes(edit, ['metadata', 'labels', EXCLUDE_LABEL])) return undefined;
  return usesMetalLb(comparison.after)
    ? whyBlind(comparison)
    : `what load balancers make of its label ${EXCLUDE_LABEL} is not analysed`;
}
