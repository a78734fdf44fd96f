// Who may reach a workload and whom it may reach, and the same for all workloads of a namespace.

import { groupBy, uniqueBy } from '../../../../common/collections.ts';
import type { Endpoint } from '../../../../common/endpoint.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import {
  endpointOfParty,
  INTERNET,
  namespacesWithParties,
  type Party,
  type PodParty,
  partiesIn,
} from '../../network-policy/parties.ts';
import { decide, Network, portsOf } from '../../network-policy/passage.ts';
import type { Direction } from '../../network-policy/policy.ts';
import { cutBy, describePorts, holdsPort, isProtocol, joined, type Port } from '../../network-policy/ports.ts';
import { declaredPorts } from '../../workloads/templates.ts';
import { sourceAt } from './ends.ts';
import { describeParties } from './grouping.ts';
import { joinedRanges, outsideRanges, partyOfRange } from './outside.ts';

export const EXTENTS = ['ALL', 'SOME', 'NONE', 'UNKNOWN'] as const;

/** On which ports one party may connect to another. */
export interface Access {
  readonly extent: (typeof EXTENTS)[number];
  readonly ports: string;
  /** A port to ask about: one that is open, and of those one that the destination declares. */
  readonly example: Port;
}

export interface Neighbour extends Access {
  readonly name: string;
  /** One of them. */
  readonly endpoint: Endpoint;
}

export interface Neighbours extends Readonly<Record<Direction, readonly Neighbour[]>> {
  readonly name: string;
}

export interface Matrix {
  readonly ends: readonly { readonly name: string; readonly endpoint: Endpoint }[];
  /** A row for each caller, in the order of `ends`. */
  readonly rows: readonly (readonly Access[])[];
  /** The workloads that are left out. */
  readonly omitted: number;
}

const MAX_MATRIX_WORKLOADS = 40;
const MAX_NAMED_NEIGHBOURS = 6;

export function neighboursOf(snapshot: Snapshot, endpoint: Endpoint): Neighbours {
  const network = new Network(snapshot);
  const own = sourceAt(snapshot, endpoint).parties[0] as Party;
  const pods = namespacesWithParties(snapshot)
    .flatMap((it) => workloadsIn(snapshot, it))
    .filter(({ name }) => name !== own.name);
  const towards = (direction: Direction): Neighbour[] => {
    const accessOf = (other: Party): Access =>
      direction === 'egress' ? accessBetween(network, own, other) : accessBetween(network, other, own);
    const ranges = outsideRanges([network.over(own, direction)], direction).map((range) => ({
      range,
      access: accessOf(partyOfRange(range)),
    }));
    const all = [
      ...pods.map((party) => ({ party, access: accessOf(party) })),
      ...joinedRanges(own.type === 'pod' ? ranges : [], ({ access }) => access.ports).map(({ range, access }) => ({
        party: partyOfRange(range),
        access,
      })),
    ].filter(({ access }) => access.extent !== 'NONE');
    return [...groupBy(all, ({ party, access }) => `${party.type} ${access.ports}`).values()].flatMap((alike) =>
      (alike.length > MAX_NAMED_NEIGHBOURS ? [alike] : alike.map((it) => [it])).map((group) => {
        const { party, access } = group[0] as (typeof all)[number];
        return { ...access, name: describeParties(group.map((it) => it.party)), endpoint: endpointOfParty(party) };
      }),
    );
  };
  return { name: own.name, ingress: towards('ingress'), egress: towards('egress') };
}

export function matrixOf(snapshot: Snapshot, namespace: string): Matrix {
  const network = new Network(snapshot);
  const workloads = workloadsIn(snapshot, namespace);
  const parties = [...workloads.slice(0, MAX_MATRIX_WORKLOADS), INTERNET];
  const namesakes = groupBy(workloads, ({ owner }) => owner?.metadata.name);
  const nameOf = (party: Party): string => {
    const short = party.type === 'pod' ? party.owner?.metadata.name : undefined;
    return short && namesakes.get(short)?.length === 1 ? short : party.name;
  };
  return {
    ends: parties.map((it) => ({
      name: nameOf(it),
      endpoint: endpointOfParty(it),
    })),
    rows: parties.map((from) => parties.map((to) => accessBetween(network, from, to))),
    omitted: Math.max(0, workloads.length - MAX_MATRIX_WORKLOADS),
  };
}

function workloadsIn(snapshot: Snapshot, namespace: string): PodParty[] {
  return uniqueBy(partiesIn(snapshot, namespace), ({ owner }) => owner);
}

function accessBetween(network: Network, from: Party, to: Party): Access {
  const passage = network.passage(from, to);
  const pieces = cutBy(portsOf(passage)).map((range) => ({ range, verdict: decide(passage, range).verdict }));
  const [open = [], doubtful = []] = ['ALLOWED', 'UNKNOWN'].map((verdict) =>
    joined(pieces.flatMap((it) => (it.verdict === verdict ? it.range : []))),
  );
  const declared = (to.type === 'pod' && to.template ? declaredPorts(to.template) : []).flatMap(({ port, protocol }) =>
    isProtocol(protocol) ? { port, protocol } : [],
  );
  const ranges = [...open, ...doubtful];
  const isOpen = (port: Port): boolean => ranges.some((range) => holdsPort(range, port));
  const usual = { protocol: 'TCP', port: to.type === 'pod' ? 80 : 443 } as const;
  const { protocol, port } = [...declared, usual].find(isOpen) ?? ranges[0] ?? declared[0] ?? usual;
  const words = [
    ...(open.length > 0 ? [describePorts(open)] : []),
    ...(doubtful.length > 0 ? [`perhaps ${describePorts(doubtful)}`] : []),
  ];
  const isAll = pieces.every(({ verdict }) => verdict === 'ALLOWED');
  const extent = (isAll && 'ALL') || (open.length > 0 && 'SOME') || (doubtful.length > 0 ? 'UNKNOWN' : 'NONE');
  return { extent, ports: words.join('; ') || 'no port', example: { protocol, port } };
}
