import { type Check, type ObjectCheck, once, onEach } from '../../../../model/checks.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import { namespacesWithParties } from '../../../network-policy/parties.ts';
import { Network } from '../../../network-policy/passage.ts';
import { hasNetworkPolicies, POLICY_KINDS, policyOf } from '../../../network-policy/policies.ts';
import { onEachRoute } from '../../../routes/checks/run.ts';
import {
  checkCalls,
  checkClusterIps,
  checkDns,
  checkImpliedIngress,
  checkOtherEnds,
  checkRoute,
} from './connections.ts';
import { checkPorts } from './ports.ts';
import { checkPriorities } from './priorities.ts';
import { checkPeers, checkSubject } from './selectors.ts';
import { checkHostBits, checkIgnoredRules, checkValidity } from './syntax.ts';

const checkMeaning: ObjectCheck = (snapshot, object) => {
  const policy = policyOf(object);
  if (policy.faults.length > 0) return [];
  const network = new Network(snapshot);
  return [
    ...[checkIgnoredRules, checkHostBits].flatMap((check) => check(policy)),
    ...[checkSubject, checkPeers, checkPorts].flatMap((check) => check(snapshot, policy)),
    ...[checkImpliedIngress, checkOtherEnds, checkClusterIps].flatMap((check) => check(network, policy)),
  ];
};

export const networkPolicyChecks: readonly Check[] = [
  onEach(POLICY_KINDS, [(_, object) => checkValidity(policyOf(object))]),
  onEach([Kind.NetworkPolicy], [checkMeaning]),
  {
    units: (snapshot) => (hasNetworkPolicies(snapshot) ? namespacesWithParties(snapshot) : []),
    run: (snapshot, namespace) => [...checkDns(snapshot, namespace), ...checkCalls(snapshot, namespace)],
  },
  onEachRoute([checkRoute]),
  once(checkPriorities),
];
