// Whether a rule's peers and ports fit a connection: yes, no or maybe.
import { perObject } from '../../../common/collections.ts';
import { Field } from '../../../common/field.ts';
import { type KubeObject, namespaceOf } from '../../../common/object.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { labelValue, type Requirement, type Selector, satisfies, selects } from '../../model/kube/selector.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { covers, type IpFamily, type Prefix, parseAddress, parsePrefix, samePrefix } from '../bgp/address.ts';
import { type ContainerPort, declaredPorts } from '../workloads/templates.ts';
import { isOnHostNetwork, type KnownLabels, type Party, type PodParty } from './parties.ts';
import type { BlockPeer, Peer, PodsPeer, Rule, RulePort } from './policy.ts';
import { holdsPort, type Port } from './ports.ts';
import { allOf, anyOf, type Truth } from './truth.ts';

/** Where a pod or node whose address is not in view is taken to be. */
const PRIVATE_RANGES = ['10.0.0.0/8', '172.16.0.0/12', '192.168.0.0/16'].flatMap((it) => parsePrefix(it) ?? []);
/** A narrower block is taken for something else than the cluster's pods. */
const NARROWEST_POD_RANGE = 16;

export function requirementFits(requirement: Requirement, { known, generated, whyMore }: KnownLabels): Truth {
  const { key, operator } = requirement;
  if (labelValue(known, key) !== undefined) return satisfies(known, requirement);
  if (!generated?.includes(key)) return whyMore ?? satisfies(known, requirement);
  if (operator === 'Exists' || operator === 'DoesNotExist') return operator === 'Exists';
  return `The label ${key} gets its value only as each pod is made.`;
}

export function selectorFits(selector: Selector | undefined, labels: KnownLabels): Truth {
  return allOf((selector ?? []).map((requirement) => requirementFits(requirement, labels)));
}

export function namespaceFits({ field, namespaces }: PodsPeer, party: PodParty): Truth {
  return namespaces ? selectorFits(namespaces, party.namespaceLabels) : party.namespace === namespaceOf(field.object);
}

export function podsFit(peer: PodsPeer, party: Party): Truth {
  const isOfTier = peer.field.object.kind !== 'NetworkPolicy';
  if (party.type !== 'pod' || (isOfTier && isOnHostNetwork(party))) return false;
  const inNamespace = namespaceFits(peer, party);
  return inNamespace && allOf([inNamespace, selectorFits(peer.pods, party.labels)]);
}

export function peersFit(snapshot: Snapshot, { peers }: Rule, party: Party, family: IpFamily): Truth {
  return peers.length === 0 || anyOf(peers.map((peer) => peerFits(snapshot, peer, party, family)));
}

function peerFits(snapshot: Snapshot, peer: Peer, party: Party, family: IpFamily): Truth {
  switch (peer.type) {
    case 'pods':
      return podsFit(peer, party);
    case 'domainNames':
      return party.type === 'address' && 'Which addresses the domainNames have is not in the objects.';
    case 'nodes': {
      if (party.type === 'pod') return false;
      const nodes = snapshot.list(Kind.Node);
      if (nodes.length === 0) return 'No Node is in view, so their addresses are not known.';
      return nodes.some((node) => selects(peer.nodes, node.metadata.labels) && isNode(node, party));
    }
    default:
      return peer.cidr.family === family && blockFits(peer, party);
  }
}

function blockFits({ type, cidr, except }: BlockPeer, party: Party): Truth {
  const holds = (it: Prefix): boolean => covers(cidr, it) && !except.some((hole) => covers(hole, it));
  const address = party.addresses.find(({ family }) => family === cidr.family);
  const isOpen = type === 'ipBlock' && party.type === 'pod';
  const ifHeld = !isOpen || `Network plugins differ on whether an ipBlock, here ${cidr.text}, can match a pod.`;
  if (address) return holds(address) && ifHeld;
  if (except.length === 0 && (cidr.length === 0 || PRIVATE_RANGES.every(holds))) return ifHeld;
  const overlaps = PRIVATE_RANGES.some((range) => (covers(range, cidr) ? holds(cidr) : holds(range)));
  const mayHold = cidr.family === 'ipv6' || (cidr.length <= NARROWEST_POD_RANGE && overlaps);
  return mayHold && `An address that is not in view may lie in ${cidr.text}.`;
}

export function isNode(node: KubeObject, party: Party): boolean {
  return (
    party.nodeName === node.metadata.name ||
    party.addresses.some((it) => addressesOfNode(node).some((own) => samePrefix(own, it)))
  );
}

export const addressesOfNode = perObject((node: KubeObject): readonly Prefix[] =>
  Field.of(node, 'status', 'addresses')
    .items()
    .flatMap((entry) => parseAddress(entry.at('address').text() ?? '') ?? []),
);

export function portsFit({ ports }: Rule, destination: Party, port: Port): Truth {
  return ports.length === 0 || anyOf(ports.map((it) => portFits(it, destination, port)));
}

function portFits(written: RulePort, destination: Party, port: Port): Truth {
  if (!('name' in written)) return holdsPort(written, port);
  const { name, protocol = port.protocol } = written;
  if (destination.type !== 'pod' || protocol !== port.protocol) return false;
  if (!destination.template) return `Which port has the name ${name} is not known.`;
  const named = portsNamed(destination, name);
  const index = named.findIndex((it) => it.port === port.port && it.protocol === protocol);
  const isInContainer = destination.template.spec
    .at('containers')
    .items()
    .some((container) =>
      container
        .at('ports')
        .items()
        .some((it) => it.at('name').value === name),
    );
  const isPlain = index === 0 && isInContainer;
  return (
    index >= 0 &&
    (isPlain || `Network plugins differ on the port name ${name}, as it is a sidecar’s or is declared twice.`)
  );
}

export function portsNamed(party: Party, name: string): ContainerPort[] {
  return party.type === 'pod' && party.template ? declaredPorts(party.template).filter((it) => it.name === name) : [];
}
