import { isDnsSubdomain } from '../../../model/kube/selector.ts';
import { invalid } from '../problems.ts';
import type { Writing } from './target.ts';

export function validateGateways({ spec, report }: Writing): void {
  for (const [index, gateway] of (spec.gateways ?? []).entries()) {
    const parts = gateway.replace(/^\.\//, '').split('/');
    if (parts.length <= 2 && parts.every(isDnsSubdomain)) continue;
    report(invalid(['spec', 'gateways', index], `"${gateway}" does not name a Gateway. Write namespace/name.`));
  }
}
