import type { Claim } from '../../model/claim.ts';
import { Kind } from '../../model/kube/kinds.ts';

export const bgpClaims: readonly Claim[] = [
  { kinds: [Kind.FrrConfiguration], analysed: ['spec.bgp|raw|nodeSelector'] },
  { kinds: [Kind.FrrK8sConfiguration], analysed: ['spec.logLevel'] },
];
