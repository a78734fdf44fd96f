// Findings that take evaluating connections.
import { groupBy, uniqueBy } from '../../../../../common/collections.ts';
import { Field } from '../../../../../common/field.ts';
import { describeObject, type KubeObject, keyOf, namespacedName } from '../../../../../common/object.ts';
import { listed, sortedUnique } from '../../../../../common/text.ts';
import type { Finding } from '../../../../model/findings.ts';
import { fixBySetting } from '../../../../model/fixes.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import { formatSelector } from '../../../../model/kube/selector.ts';
import { derive } from '../../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { ADDRESS_BITS, canonicalAddress } from '../../../bgp/address.ts';
import { dnsDenialOf } from '../../../network-policy/cluster-dns.ts';
import { portsFit } from '../../../network-policy/matching.ts';
import { type Party, partiesIn } from '../../../network-policy/parties.ts';
import { decide, Network, portsOf } from '../../../network-policy/passage.ts';
import { hasNetworkPolicies } from '../../../network-policy/policies.ts';
import type { Direction, Policy, Rule } from '../../../network-policy/policy.ts';
import { cutBy, isProtocol } from '../../../network-policy/ports.ts';
import type { Target } from '../../../network-policy/targets.ts';
import { denyingEnd, describeDenial, describeRule, originOf } from '../../../network-policy/words.ts';
import { routeOrigin } from '../../../routes/table/authorship.ts';
import { servicesOfWorkload } from '../../../workloads/services.ts';
import { report } from '../catalogue.ts';
import { configuredCallsOf, describeAddress, isKeptFrom } from '../configured-calls.ts';
import { reachBetween } from '../reach.ts';
import { routedHopsOf } from '../routed-hops.ts';
import { podsPickedBy } from '../unseen.ts';

/** A rule whose peers make more pairs than this is meant broadly, and is not held against the other ends. */
const MAX_PAIRS_OF_RULE = 400;

export function checkRoute(snapshot: Snapshot, route: KubeObject): Finding[] {
  return (hasNetworkPolicies(snapshot) ? routedHopsOf(snapshot, route) : []).flatMap(
    ({ host, backend, origin, reason }) =>
      reason?.status === 'BLOCKED'
        ? report('policy/network-gateway-blocked', routeOrigin(snapshot, origin), {
            message: `Requests for ${host} do not reach ${backend.namespace}/${backend.service}. ${reason.message}`,
            subject: `${backend.namespace}/${backend.service}`,
            related: reason.origin ? [reason.origin] : [],
          })
        : [],
  );
}

export function checkDns(snapshot: Snapshot, namespace: string): Finding[] {
  const network = new Network(snapshot);
  const denied = partiesIn(snapshot, namespace).flatMap((pod) => {
    const overUdp = dnsDenialOf(network, pod, 'UDP');
    const denial = overUdp ?? dnsDenialOf(network, pod, 'TCP');
    return denial ? { ...denial, pod, isWhole: !!overUdp } : [];
  });
  return [...groupBy(denied, ({ origin, isWhole }) => `${keyOf(origin.object)} ${isWhole}`).values()].map((alike) => {
    const { origin, isWhole } = alike[0] as (typeof denied)[number];
    const names = listed(sortedUnique(alike.map(({ pod }) => pod.name)), 'and', 3);
    return report(isWhole ? 'policy/network-dns-blocked' : 'policy/network-dns-tcp-blocked', origin, {
      message: `${describeObject(origin.object)} keeps ${names} from asking the cluster’s DNS${isWhole ? '' : ' over TCP'}.`,
      subject: namespace,
    });
  });
}

export function checkCalls(snapshot: Snapshot, namespace: string): Finding[] {
  const network = new Network(snapshot);
  const blocked = partiesIn(snapshot, namespace)
    .flatMap((pod) => configuredCallsOf(snapshot, pod))
    .filter(({ caller, servers, isShared }) => !isShared && isKeptFrom(network, caller, servers.flat()));
  return uniqueBy(blocked, ({ caller, service }) => `${caller.name} ${keyOf(service)}`).map((call) => {
    const { party, ...port } = call.servers.flat()[0] as Target;
    const connection = network.connection(call.caller, party, port);
    const end = denyingEnd(connection);
    const origin = end && originOf(connection[end], end, port.port);
    return report('policy/network-call-blocked', call.field, {
      message: `The settings of ${call.caller.name} name ${describeAddress(call)}, but network policies keep it from the pods there. ${describeDenial(connection)}`,
      subject: namespacedName(call.service),
      related: origin ? [origin] : [],
    });
  });
}

export function checkImpliedIngress(network: Network, { object, subject, rules }: Policy): Finding[] {
  const spec = Field.of(object, 'spec');
  if (rules.egress.length === 0 || spec.at('policyTypes').items().length > 0 || spec.at('ingress').exists) return [];
  const served = podsPickedBy(network.snapshot, subject).find(
    (pod) =>
      pod.owner &&
      servicesOfWorkload(network.snapshot, pod.owner).length > 0 &&
      network
        .over(pod, 'ingress')
        .policies.every(({ policy }) => policy.tier !== 'NAMESPACE' || policy.object === object),
  );
  if (!served) return [];
  return [
    report('policy/network-implied-ingress', spec.at('egress'), {
      message: `${describeObject(object)} has no policyTypes, so it also closes all ingress to ${served.name}, which stands behind a Service.`,
      fixes: fixBySetting('Restrict egress alone', 'Sets policyTypes to Egress.', [spec.at('policyTypes'), ['Egress']]),
    }),
  ];
}

export function checkOtherEnds(network: Network, { subject, directions, rules }: Policy): Finding[] {
  const own = podsPickedBy(network.snapshot, subject);
  return directions.flatMap((direction) =>
    rules[direction].flatMap((rule) =>
      rule.peers.flatMap((peer) => {
        if (peer.type !== 'pods' || !peer.pods?.length) return [];
        const others = podsPickedBy(network.snapshot, peer);
        const pairs = own.length * others.length;
        const isDenied = (pod: Party): boolean =>
          others.every((other) => isDeniedAtOtherEnd(network, rule, direction, pod, other));
        if (pairs === 0 || pairs > MAX_PAIRS_OF_RULE || !own.every(isDenied)) return [];
        const names = listed(sortedUnique(others.map(({ name }) => name)), 'and', 3);
        const end = direction === 'egress' ? 'ingress' : 'egress';
        const message = `All that ${describeRule(rule.field)} allows ${direction === 'egress' ? 'to' : 'from'} ${names} is denied by the ${end} policies there.`;
        return report('policy/network-one-sided', peer.field, {
          message,
          subject: `${direction} ${formatSelector(peer.pods)}`,
        });
      }),
    ),
  );
}

function isDeniedAtOtherEnd(network: Network, rule: Rule, direction: Direction, pod: Party, other: Party): boolean {
  const [from, to] = direction === 'egress' ? [pod, other] : [other, pod];
  const end = direction === 'egress' ? 'ingress' : 'egress';
  if (network.over(other, end).policies.length === 0) return false;
  const passage = network.passage(from, to);
  const allowed = cutBy(portsOf(passage)).filter((port) => portsFit(rule, to, port));
  return allowed.length > 0 && allowed.every((port) => decide(passage, port)[end].verdict === 'DENIED');
}

export function checkClusterIps({ snapshot }: Network, { object, subject, directions, rules }: Policy): Finding[] {
  const blocks = (directions.includes('egress') ? rules.egress : []).flatMap(({ peers }) =>
    peers.filter((it) => it.type === 'ipBlock'),
  );
  return blocks.flatMap((block) => {
    if (!('cidr' in block) || block.cidr.length !== ADDRESS_BITS[block.cidr.family]) return [];
    const ip = canonicalAddress(block.cidr);
    const service = servicesByAddress(snapshot).get(ip)?.[0];
    const [pod] = uniqueBy(podsPickedBy(snapshot, subject), ({ owner }) => owner);
    const ports = service ? Field.of(service, 'spec', 'ports').items() : [];
    if (!service || !pod?.owner || ports.some((it) => it.at('port').value === 53)) return [];
    const from = { namespace: pod.namespace, kind: pod.owner.kind, name: pod.owner.metadata.name };
    const isDenied = ports.every((entry) => {
      const [port = 1, protocol = 'TCP'] = [entry.at('port').number(), entry.at('protocol').text()];
      return isProtocol(protocol) && reachBetween(snapshot, { from, to: { ip }, port, protocol }).verdict === 'DENIED';
    });
    const message = `${describeObject(object)} allows ${ip}, the cluster IP of ${describeObject(service)}, but policies see its endpoints, and deny them.`;
    return isDenied && ports.length > 0
      ? report('policy/network-cluster-ip', block.field.at('cidr'), { message, subject: ip })
      : [];
  });
}

const servicesByAddress = derive((snapshot) =>
  groupBy(snapshot.list(Kind.Service), (it) => Field.of(it, 'spec', 'clusterIP').text()),
);
