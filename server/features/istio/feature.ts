import { type Feature, kindsOf } from '../../model/feature.ts';
import { routesFeature } from '../routes/feature.ts';
import { istioCatalogue } from './catalogue.ts';
import { istioChecks } from './checks.ts';
import { WORKLOAD_ENTRY } from './kinds.ts';

/** What is wrong with Istio's configuration. How Istio routes is in `mesh` and `routes`, whose answers it reports. */
export const istioFeature: Feature = {
  name: 'istio',
  reads: [...kindsOf(routesFeature), WORKLOAD_ENTRY],
  catalogue: istioCatalogue,
  checks: istioChecks,
};
