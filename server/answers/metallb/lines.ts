import { describeObject, namespacedName } from '../../../common/object.ts';
import { listed } from '../../../common/text.ts';
import { nodeNames } from '../../features/bgp/wording.ts';
import { type Allocation, describeAddress } from '../../features/metallb/allocation.ts';
import { type Announcement, announcementFor, type NodeAnswer } from '../../features/metallb/announcement.ts';
import { type PoolUse, poolUses, sentRoutes } from '../../features/metallb/listing.ts';
import { usesMetalLb } from '../../features/metallb/setup.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { ANSWER_COLOURS, originLines } from '../bgp/lines.ts';
import { inWords, type Line, styled, table } from '../lines.ts';

const NOT_IN_USE = 'Nothing of MetalLB is in view.';
const PROTOCOL_NAMES = { BGP: 'BGP', LAYER2: 'Layer 2' } as const;

export function serviceLines(snapshot: Snapshot, allocations: readonly Allocation[]): Line[] {
  if (allocations.length === 0) return [usesMetalLb(snapshot) ? 'No LoadBalancer Service is MetalLB’s.' : NOT_IN_USE];
  const rows = allocations.map((allocation) => {
    const { answer, summary } = announcementFor(snapshot, allocation);
    return [namespacedName(allocation.request.service), describeAddress(allocation), answer.toLowerCase(), summary];
  });
  return table(['service', 'address', 'announced', 'details'], rows);
}

export function announcementLines({ allocation, answer, summary, groups }: Announcement): Line[] {
  const question = `${describeObject(allocation.request.service)} announced: `;
  return [
    [styled('bold', question), styled(ANSWER_COLOURS[answer], answer.toLowerCase())],
    `  ${summary}`,
    ...originLines(allocation.denial ? [allocation.denial.origin] : []),
    ...groups.flatMap(groupLines),
  ];
}

function groupLines(group: NodeAnswer): Line[] {
  const { protocol, nodes, answer, explanation, origins } = group;
  const routes = sentRoutes(group).map(({ peer, prefix = 'Its address', communities, localPref }) => {
    const attributes = [
      communities.length > 0 && `communities ${communities.join(' ')}`,
      localPref && `local preference ${localPref}`,
    ];
    return [`  ${prefix} to ${peer}`, ...attributes.filter(Boolean)].join(', ');
  });
  return [
    '',
    [
      styled('bold', `${PROTOCOL_NAMES[protocol]} on ${nodeNames(nodes)}: `),
      styled(ANSWER_COLOURS[answer], answer.toLowerCase()),
    ],
    ...(routes.length > 0 ? routes : [`  ${explanation}`]),
    ...originLines(origins),
  ];
}

export function poolLines(snapshot: Snapshot): Line[] {
  const pools = poolUses(snapshot);
  if (pools.length === 0) return [usesMetalLb(snapshot) ? 'There is no IPAddressPool.' : NOT_IN_USE];
  return pools.flatMap((pool, index) => [...(index > 0 ? [''] : []), ...linesOfPool(pool)]);
}

function linesOfPool({ object, ranges, size, takenCount, autoAssign, advertisements, uses }: PoolUse): Line[] {
  const rows = uses.map(({ address, services, source, isCertain }) => [
    address ?? (isCertain ? 'not assigned yet' : 'perhaps one, or one of another pool'),
    services.map(namespacedName).join(', '),
    source === 'POOL' ? '-' : inWords(source),
  ]);
  const advertised = listed(advertisements.map(describeObject)) || 'nothing';
  return [
    styled('bold', `${object.metadata.name}: ${ranges.join(', ')}`),
    `${takenCount}${size ? ` of ${size}` : ''} taken${autoAssign ? '' : ', and only on request'}. Advertised by ${advertised}.`,
    ...(rows.length > 0 ? table(['address', 'services', 'source'], rows) : []),
  ];
}
