import { type Feature, kindsOf } from '../../../model/feature.ts';
import { ALL_POLICY_KINDS, POLICY_KINDS, policyOf } from '../../network-policy/policies.ts';
import { routesFeature } from '../../routes/feature.ts';
import { networkPolicyCatalogue } from './catalogue.ts';
import { networkPolicyChecks } from './checks/index.ts';
import { connectionsEffect } from './effect.ts';
import { WEBHOOK_KINDS } from './webhooks.ts';

export const networkPolicyFeature: Feature = {
  name: 'network policies',
  analyses: POLICY_KINDS,
  reads: [...ALL_POLICY_KINDS, ...kindsOf(routesFeature)],
  readsInFiles: [...WEBHOOK_KINDS, ...(routesFeature.readsInFiles ?? [])],
  claims: [
    {
      kinds: POLICY_KINDS,
      analysed: ['spec'],
      doubt: ({ before, after }) => {
        const rules = [before, after].flatMap((it) => (it ? policyOf(it).rules.egress : []));
        const namesDomains = rules.some(({ peers }) => peers.some(({ type }) => type === 'domainNames'));
        if (namesDomains) return 'which addresses its domainNames have is not known';
        return after && policyOf(after).faults.length > 0 ? 'it cannot be read as it stands' : undefined;
      },
    },
  ],
  catalogue: networkPolicyCatalogue,
  checks: networkPolicyChecks,
  effects: [connectionsEffect],
};
