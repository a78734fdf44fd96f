// https://kubernetes.io/docs/reference/kubernetes-api/policy-resources/network-policy-v1/
import { Field } from '../../../common/field.ts';
import type { KubeObject } from '../../../common/object.ts';
import { capitalised } from '../../../common/text.ts';
import { covers, samePrefix } from '../bgp/address.ts';
import { DIRECTIONS, type Direction, type Peer, type Policy, type Rule, type RulePort } from './policy.ts';
import { MAX_PORT } from './ports.ts';
import { PolicyReader } from './reader.ts';

export const PEERS_KEY = { ingress: 'from', egress: 'to' } as const;

const PORT_NAME = /^(?=.{1,15}$)(?=.*[a-z])[a-z\d]+(-[a-z\d]+)*$/;

export function readNetworkPolicy(object: KubeObject): Policy {
  const reader = new PolicyReader();
  const spec = Field.of(object, 'spec');
  reader.expectFields(spec, 'podSelector', 'policyTypes', ...DIRECTIONS);
  const field = spec.at('podSelector');
  const rulesOf = (direction: Direction): Rule[] =>
    reader.items(spec.at(direction)).map((rule) => readRule(reader, rule, PEERS_KEY[direction]));
  const rules = { ingress: rulesOf('ingress'), egress: rulesOf('egress') };
  return {
    object,
    tier: 'NAMESPACE',
    priority: 0,
    subject: { type: 'pods', field, namespaces: undefined, pods: reader.selector(field) },
    directions: readTypes(reader, spec.at('policyTypes')) ?? (rules.egress.length > 0 ? DIRECTIONS : ['ingress']),
    rules,
    faults: reader.faults,
  };
}

function readTypes(reader: PolicyReader, field: Field): Direction[] | undefined {
  const types = reader.items(field);
  if (types.length > DIRECTIONS.length) reader.refuse(field, 'it may have at most two entries');
  const directions = types.flatMap(
    (type) =>
      DIRECTIONS.find((it) => capitalised(it) === type.value) ?? reader.refuse(type, 'it must be Ingress or Egress'),
  );
  return types.length > 0 ? directions : undefined;
}

function readRule(reader: PolicyReader, field: Field, peersKey: string): Rule {
  reader.expectFields(field, peersKey, 'ports');
  return {
    field,
    action: 'ALLOW',
    peers: reader.items(field.at(peersKey)).flatMap((peer) => readPeer(reader, peer)),
    ports: reader.items(field.at('ports')).map((port) => readPort(reader, port)),
  };
}

function readPeer(reader: PolicyReader, field: Field): Peer[] {
  reader.expectFields(field, 'podSelector', 'namespaceSelector', 'ipBlock');
  const [pods, namespaces] = [reader.selector(field.at('podSelector')), reader.selector(field.at('namespaceSelector'))];
  const block = field.at('ipBlock');
  if (!block.exists) {
    if (pods || namespaces) return [{ type: 'pods', field, namespaces, pods }];
    return reader.refuse(field, 'a peer needs a podSelector, a namespaceSelector or an ipBlock');
  }
  if (pods || namespaces) return reader.refuse(block, 'an ipBlock cannot stand beside a selector in one peer');
  reader.expectFields(block, 'cidr', 'except');
  return reader.prefix(block.at('cidr')).map((cidr) => {
    const except = reader.items(block.at('except')).flatMap((item) => {
      const prefixes = reader.prefix(item);
      const isInside = prefixes.every((it) => covers(cidr, it) && !samePrefix(cidr, it));
      return isInside ? prefixes : reader.refuse(item, `it must lie strictly inside ${cidr.text}`);
    });
    return { type: 'ipBlock', field: block, cidr, except };
  });
}

function readPort(reader: PolicyReader, field: Field): RulePort {
  reader.expectFields(field, 'protocol', 'port', 'endPort');
  const protocol = reader.protocol(field.at('protocol'));
  const [first, last] = [field.at('port'), field.at('endPort')];
  const name = first.text();
  if (last.exists && first.number() === undefined) reader.refuse(last, 'it needs a port that is a number');
  if (!first.exists) return { field, protocol, port: 1, endPort: MAX_PORT };
  if (name !== undefined) {
    const shape =
      'a port’s name has up to 15 lower-case letters, digits and "-", with at least one letter. Write a number without quotes';
    if (!PORT_NAME.test(name)) reader.refuse(first, shape);
    return { field, protocol, name };
  }
  const port = reader.port(first);
  const endPort = last.exists ? reader.port(last) : port;
  if (endPort < port) reader.refuse(last, 'it is below the port');
  return { field, protocol, port, endPort };
}
