// ClusterNetworkPolicy, and the AdminNetworkPolicy and BaselineAdminNetworkPolicy that came before it:
// https://github.com/kubernetes-sigs/network-policy-api/tree/0eec1b0/apis
import { Field } from '../../../common/field.ts';
import type { KubeObject } from '../../../common/object.ts';
import { listed } from '../../../common/text.ts';
import {
  DIRECTIONS,
  type Direction,
  type Peer,
  type PodsPeer,
  type Policy,
  type Rule,
  type RulePort,
} from './policy.ts';
import { PROTOCOLS, type Protocol } from './ports.ts';
import { PEERS_KEY } from './read-network-policy.ts';
import { PolicyReader } from './reader.ts';

const MAX_PRIORITY = 1_000;

const ACTIONS: Readonly<Record<string, Readonly<Record<string, Rule['action']>>>> = {
  ClusterNetworkPolicy: { Accept: 'ALLOW', Deny: 'DENY', Pass: 'PASS' },
  AdminNetworkPolicy: { Allow: 'ALLOW', Deny: 'DENY', Pass: 'PASS' },
  BaselineAdminNetworkPolicy: { Allow: 'ALLOW', Deny: 'DENY' },
};

export function readTierPolicy(object: KubeObject): Policy {
  const reader = new PolicyReader();
  const spec = Field.of(object, 'spec');
  const rulesOf = (direction: Direction): Rule[] =>
    reader.items(spec.at(direction)).map((rule) => readRule(reader, rule, direction));
  const rules = { ingress: rulesOf('ingress'), egress: rulesOf('egress') };
  const field = spec.at('subject');
  reader.expectFields(field, 'namespaces', 'pods');
  const subject = readPods(reader, field);
  if (!subject) reader.refuse(field, 'it needs namespaces or pods');
  return {
    object,
    ...readRank(reader, spec),
    subject: subject ?? { type: 'pods', field, namespaces: [], pods: undefined },
    directions: DIRECTIONS.filter((direction) => rules[direction].length > 0),
    rules,
    faults: reader.faults,
  };
}

function readRank(reader: PolicyReader, spec: Field): Pick<Policy, 'tier' | 'priority'> {
  const { kind, metadata } = spec.object;
  if (kind === 'BaselineAdminNetworkPolicy') {
    if (metadata.name !== 'default') reader.refuse(Field.of(spec.object, 'metadata', 'name'), 'it must be "default"');
    return { tier: 'BASELINE', priority: MAX_PRIORITY + 1 };
  }
  const tier = kind === 'AdminNetworkPolicy' ? 'Admin' : spec.at('tier').text();
  const priority = spec.at('priority').number() ?? -1;
  if (tier !== 'Admin' && tier !== 'Baseline') reader.refuse(spec.at('tier'), 'it must be Admin or Baseline');
  if (!Number.isInteger(priority) || priority < 0 || priority > MAX_PRIORITY)
    reader.refuse(spec.at('priority'), `it must be a number from 0 to ${MAX_PRIORITY}`);
  return { tier: tier === 'Baseline' ? 'BASELINE' : 'ADMIN', priority };
}

function readRule(reader: PolicyReader, field: Field, direction: Direction): Rule {
  const actions = ACTIONS[field.object.kind] ?? {};
  const portsKey = field.object.kind === 'ClusterNetworkPolicy' ? 'protocols' : 'ports';
  reader.expectFields(field, 'name', 'action', PEERS_KEY[direction], portsKey);
  const [peerList, portList] = [field.at(PEERS_KEY[direction]), field.at(portsKey)];
  const action = Object.entries(actions).find(([name]) => name === field.at('action').value)?.[1];
  if (!action) reader.refuse(field.at('action'), `it must be ${listed(Object.keys(actions), 'or')}`);
  if (peerList.items().length === 0) reader.refuse(peerList, 'it needs at least one peer');
  if (portList.exists && portList.items().length === 0)
    reader.refuse(portList, 'it cannot be empty; leave it out for all ports');
  const peers = peerList.items().flatMap((peer) => readPeer(reader, peer, direction));
  const ports = portList.items().flatMap((port) => readPort(reader, port));
  const named = ports.find((port) => 'name' in port);
  if (named && peers.some(({ type }) => type !== 'pods')) reader.refuse(named.field, 'only pods have named ports');
  return { field, action: action ?? 'DENY', peers, ports };
}

function readPeer(reader: PolicyReader, field: Field, direction: Direction): Peer[] {
  const keys = ['namespaces', 'pods', ...(direction === 'egress' ? ['networks', 'nodes', 'domainNames'] : [])];
  reader.expectFields(field, ...keys);
  if (field.entries().filter(([, it]) => it.exists).length !== 1)
    return reader.refuse(field, `a peer has just one of ${listed(keys)}`);
  const [pods, nodes] = [readPods(reader, field), reader.selector(field.at('nodes'))];
  if (pods) return [pods];
  if (nodes) return [{ type: 'nodes', field, nodes }];
  if (field.at('domainNames').exists) return [{ type: 'domainNames', field }];
  return reader
    .items(field.at('networks'))
    .flatMap((item) => reader.prefix(item).map((cidr): Peer => ({ type: 'networks', field: item, cidr, except: [] })));
}

function readPods(reader: PolicyReader, field: Field): PodsPeer | undefined {
  const [namespaces, pods] = [reader.selector(field.at('namespaces')), field.at('pods')];
  if (namespaces) return { type: 'pods', field, namespaces, pods: undefined };
  if (!pods.exists) return undefined;
  reader.expectFields(pods, 'namespaceSelector', 'podSelector');
  return {
    type: 'pods',
    field,
    namespaces: reader.selector(pods.at('namespaceSelector')) ?? [],
    pods: reader.selector(pods.at('podSelector')),
  };
}

function readPort(reader: PolicyReader, field: Field): RulePort[] {
  const name = field.at('destinationNamedPort').text() ?? field.at('namedPort').text();
  if (name) return [{ field, name, protocol: undefined }];
  const single = (protocol: Protocol, number: Field): RulePort[] => {
    const port = reader.port(number);
    return [{ field, protocol, port, endPort: port }];
  };
  const range = (protocol: Protocol, ends: Field): RulePort[] => {
    const [port, endPort] = [reader.port(ends.at('start')), reader.port(ends.at('end'))];
    return port < endPort
      ? [{ field, protocol, port, endPort }]
      : reader.refuse(ends, 'its start must be below its end');
  };
  const [portNumber, portRange] = [field.at('portNumber'), field.at('portRange')];
  if (portNumber.exists) return single(reader.protocol(portNumber.at('protocol')), portNumber.at('port'));
  if (portRange.exists) return range(reader.protocol(portRange.at('protocol')), portRange);
  const protocol = PROTOCOLS.find((it) => field.at(it.toLowerCase(), 'destinationPort').exists);
  if (!protocol) return reader.refuse(field, 'it names no port');
  const port = field.at(protocol.toLowerCase(), 'destinationPort');
  return port.at('range').exists ? range(protocol, port.at('range')) : single(protocol, port.at('number'));
}
