// A workload's first ALLOW policy refuses all callers but the chosen ones, which is its purpose. Which of the others
// really call is not known, so it is an outage only where something shows that one does.

import { describeObject, type KubeObject } from '../../../../common/object.ts';
import { listed } from '../../../../common/text.ts';
import { serviceNamedBy } from '../../../model/kube/hosts.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import type { Enforcer } from '../../mesh/authorization/enforcer.ts';
import { NO_GUESS } from '../../mesh/authorization/facts.ts';
import { isOfIdentity } from '../../mesh/authorization/policy.ts';
import { ruleHolds, testHolds } from '../../mesh/authorization/rules.ts';
import { isConfiguredWithService } from '../../workloads/settings.ts';
import { allGatewayPods } from '../trace/gateway-enforcers.ts';
import type { MovedClass } from './difference.ts';
import { clientNamed, identitiesIn, seenOf } from './telling-callers.ts';

export interface Narrowing {
  /** The host inside the cluster that is called. */
  readonly host: string;
  readonly refused: readonly KubeObject[];
  readonly enforcer: Enforcer;
}

export function judgedAsNarrowing(
  snapshot: Snapshot,
  move: MovedClass,
  { host, refused, enforcer }: Narrowing,
): MovedClass {
  const service = serviceNamedBy(host);
  if (!service) return move;
  const likely = refused.filter((caller) => isConfiguredWithService(snapshot, caller, service));
  if (likely.length > 0) {
    const sign = `the settings of ${listed(likely.map(describeObject))} name the Service`;
    return { ...move, details: [...move.details, sign] };
  }
  return admitsSomeone(snapshot, enforcer) ? { ...move, kind: 'GUARD' } : move;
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
