import type { Claim } from '../../model/claim.ts';
import { POD_SPECS } from '../workloads/claims.ts';

export const dnsClaims: readonly Claim[] = POD_SPECS.map(([kinds, at]) => ({
  kinds,
  analysed: [`${at}.dnsPolicy|dnsConfig`],
}));
