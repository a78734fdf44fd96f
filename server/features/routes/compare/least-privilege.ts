// A workload's first ALLOW policy refuses all callers but the chosen ones, which is its purpose. Which of the others
// really call is not known, so it is an outage only where something shows that one does.

import { describeObject, type KubeObject, refOf } from '../../../../common/object.ts';
import { listed } from '../../../../common/text.ts';
import { hostOfService, serviceNamedBy } from '../../../model/kube/hosts.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import type { Enforcer } from '../../mesh/authorization/enforcer.ts';
import { NO_GUESS } from '../../mesh/authorization/facts.ts';
import { isOfIdentity, testsOf } from '../../mesh/authorization/policy.ts';
import { ruleHolds, testHolds } from '../../mesh/authorization/rules.ts';
import { hostPortsOf } from '../../mesh/ports.ts';
import { serviceAddressesOf } from '../../workloads/addresses.ts';
import type { Place } from '../request-space/request-space.ts';
import { type JudgedWay, refusedAt } from '../trace/authorization.ts';
import { allGatewayPods } from '../trace/gateway-enforcers.ts';
import type { MovedClass } from './difference.ts';
import { clientNamed, identitiesIn, seenOf } from './telling-callers.ts';

export interface Narrowing {
  /** The host inside the cluster that is called. */
  readonly host: string;
  readonly refused: readonly KubeObject[];
  readonly enforcer: Enforcer;
}

/** Those whose settings show that they call the host. */
export function likelyCallers(snapshot: Snapshot, host: string, callers: readonly KubeObject[]): KubeObject[] {
  const isLikely = (it: KubeObject): boolean =>
    serviceAddressesOf(snapshot, snapshot.find(refOf(it)) ?? it).some(({ service }) => hostOfService(service) === host);
  return callers.filter(isLikely);
}

/** For callers that the policy leaves out. */
export function judgedAsNarrowing(
  snapshot: Snapshot,
  move: MovedClass,
  { host, refused, enforcer }: Narrowing,
): MovedClass {
  if (!serviceNamedBy(host)) return move;
  const likely = likelyCallers(snapshot, host, refused);
  if (likely.length > 0) {
    const sign = `the settings of ${listed(likely.map(describeObject))} name the Service`;
    return { ...move, details: [...move.details, sign] };
  }
  return admitsSomeone(snapshot, enforcer) ? { ...move, kind: 'GUARD' } : move;
}

/** A rule for anyone, as for health checks, does not show that a caller was thought of. */
export function admitsByName(way: JudgedWay): boolean {
  const tests = way.checks.flatMap(({ verdict: { admittedBy } }) => (admittedBy ? testsOf(admittedBy) : []));
  return !refusedAt(way) && tests.some((it) => isOfIdentity(it) && !it.negated && !it.values.includes('*'));
}

/** Every call of gRPC is a POST. */
export function speaksGrpc(snapshot: Snapshot, { host, port }: Place): boolean {
  const name = serviceNamedBy(host);
  const service = name && snapshot.get(Kind.Service, name.namespace, name.name);
  const field = service && hostPortsOf(service).find(({ number }) => number === port)?.field;
  return /^grpc(-|$)/i.test(field?.at('appProtocol').text() ?? field?.at('name').text() ?? '');
}

/** A policy that admits no workload and no gateway in view more likely holds a slip. */
function admitsSomeone(snapshot: Snapshot, { policies }: Enforcer): boolean {
  const rules = policies.flatMap(({ action, rules }) => (action === 'ALLOW' ? rules : []));
  const gateways = allGatewayPods(snapshot).flatMap(({ identity }) => identity ?? []);
  return [...gateways, ...identitiesIn(snapshot)].some((identity) => {
    const seen = seenOf(snapshot, clientNamed(identity));
    return rules.some((rule) => ruleHolds(rule, (it) => !isOfIdentity(it) || testHolds(it, seen, NO_GUESS)));
  });
}
