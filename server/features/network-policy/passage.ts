import { perObject } from '../../../common/collections.ts';
import { Kind } from '../../model/kube/kinds.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { IP_FAMILIES, type IpFamily } from '../bgp/address.ts';
import { isNode, portsNamed } from './matching.ts';
import { isOnHostNetwork, type Party, type PodParty } from './parties.ts';
import { type Doubt, policiesSelecting, type Selecting } from './policies.ts';
import { DIRECTIONS, type Direction } from './policy.ts';
import { isProtocol, type Port, type PortRange } from './ports.ts';
import { type Decision, decideSide, type Side, sideOf, type Verdict } from './side.ts';

/** The way from one party to another, ready to be asked about any port. */
export interface Passage {
  /** One for each address family, and for each way to read an end that is on its node's network. */
  readonly readings: readonly Readonly<Record<Direction, Side>>[];
}

export interface Connection extends Readonly<Record<Direction, Decision>> {
  readonly verdict: Verdict;
  readonly doubts: readonly Doubt[];
}

const UNGUARDED: Selecting = { policies: [], doubts: [] };

/** Asks for the policies over each pod once. It must not outlive the derived function or the request that made it. */
export class Network {
  readonly snapshot: Snapshot;
  readonly #selecting: (pod: PodParty) => Readonly<Record<Direction, Selecting>>;

  constructor(snapshot: Snapshot) {
    this.snapshot = snapshot;
    this.#selecting = perObject((pod: PodParty) => ({
      egress: policiesSelecting(snapshot, pod, 'egress'),
      ingress: policiesSelecting(snapshot, pod, 'ingress'),
    }));
  }

  over(party: Party, direction: Direction): Selecting {
    return party.type === 'pod' && !party.isUnguarded ? this.#selecting(party)[direction] : UNGUARDED;
  }

  passage(source: Party, destination: Party, family?: IpFamily): Passage {
    const readings = (family ? [family] : familiesOf(source, destination)).flatMap((it) =>
      readingsOf(source).flatMap((from) =>
        readingsOf(destination).map((to) => ({
          egress: sideOf(this.snapshot, this.over(from, 'egress'), 'egress', [from, to], it),
          ingress: sideOf(this.snapshot, this.#atIngress(from, to), 'ingress', [from, to], it),
        })),
      ),
    );
    return { readings };
  }

  connection(source: Party, destination: Party, port: Port, family?: IpFamily): Connection {
    return decide(this.passage(source, destination, family), port);
  }

  /** A pod's own node always gets in. */
  #atIngress(from: Party, to: Party): Selecting {
    const selecting = this.over(to, 'ingress');
    if (from.type === 'pod' || to.type !== 'pod' || selecting.policies.length === 0) return selecting;
    const node = from.nodeName ?? this.snapshot.list(Kind.Node).find((it) => isNode(it, from))?.metadata.name;
    if (!node || to.nodeName) return node && node === to.nodeName ? UNGUARDED : selecting;
    return { ...selecting, mayBeExempt: `${to.name} may run on ${node}, and a pod’s own node always gets in.` };
  }
}

export function decide({ readings }: Passage, port: Port): Connection {
  const all = readings.map((sides): Connection => {
    const [egress, ingress] = [decideSide(sides.egress, port), decideSide(sides.ingress, port)];
    const verdict =
      (['DENIED', 'UNKNOWN'] as const).find((it) => egress.verdict === it || ingress.verdict === it) ?? 'ALLOWED';
    return { verdict, egress, ingress, doubts: verdict === 'UNKNOWN' ? [...egress.doubts, ...ingress.doubts] : [] };
  });
  const first = all[0] as Connection;
  if (all.every(({ verdict }) => verdict === first.verdict)) return first;
  const reason =
    'It depends on the address family, or on whether the plugin takes a pod with hostNetwork for its node.';
  return { ...first, verdict: 'UNKNOWN', doubts: [{ reason }] };
}

/** The ranges at whose edges a passage's verdict may change. */
export function portsOf({ readings }: Passage): PortRange[] {
  return readings
    .flatMap((sides) => DIRECTIONS.map((direction) => sides[direction]))
    .flatMap(({ candidates, destination }) =>
      candidates
        .flatMap(({ rule }) => rule.ports)
        .flatMap((written): PortRange[] =>
          'name' in written
            ? portsNamed(destination, written.name).flatMap(({ port, protocol }) =>
                isProtocol(protocol) ? { protocol, port, endPort: port } : [],
              )
            : [written],
        ),
    );
}

/** Where all agree. */
export function commonVerdict(verdicts: readonly Verdict[]): Verdict {
  const [first = 'UNKNOWN'] = verdicts;
  return verdicts.every((it) => it === first) ? first : 'UNKNOWN';
}

/** The specification lets a pod on its node's network count as a pod, or as that node. */
function readingsOf(party: Party): Party[] {
  const { key, name, addresses, nodeName } = party;
  return isOnHostNetwork(party) ? [party, { type: 'address', key, name, addresses, nodeName }] : [party];
}

function familiesOf(...ends: Party[]): IpFamily[] {
  const placed = ends.filter(({ addresses }) => addresses.length > 0);
  const shared = IP_FAMILIES.filter((family) =>
    placed.every(({ addresses }) => addresses.some((it) => it.family === family)),
  );
  if (placed.length === ends.length && shared.length > 0) return shared;
  return [(placed.find(({ type }) => type === 'address') ?? placed[0])?.addresses[0]?.family ?? 'ipv4'];
}
