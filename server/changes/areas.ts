import { bgpCatalogue } from '../features/bgp/catalogue.ts';
import { bgpChecks } from '../features/bgp/checks.ts';
import { workloadCatalogue } from '../features/workloads/catalogue.ts';
import { workloadChecks } from '../features/workloads/checks.ts';
import type { Catalogue, Check } from '../model/findings.ts';

interface Area {
  readonly catalogue: Catalogue;
  readonly checks: readonly Check[];
}

/** Everything that raises findings. */
export const AREAS: readonly Area[] = [
  { catalogue: workloadCatalogue, checks: workloadChecks },
  { catalogue: bgpCatalogue, checks: bgpChecks },
];
