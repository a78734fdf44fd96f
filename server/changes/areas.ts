import { bgpCatalogue } from '../features/bgp/catalogue.ts';
import { bgpChecks } from '../features/bgp/checks.ts';
import { dnsCatalogue } from '../features/dns/catalogue.ts';
import { dnsChecks } from '../features/dns/checks.ts';
import { eventsCatalogue } from '../features/events/catalogue.ts';
import { eventsChecks } from '../features/events/checks.ts';
import { manifestCatalogue } from '../features/manifests/catalogue.ts';
import { manifestChecks } from '../features/manifests/checks.ts';
import { routeCatalogue } from '../features/routes/catalogue.ts';
import { routeChecks } from '../features/routes/checks.ts';
import { designCatalogue } from '../features/routes/design/catalogue.ts';
import { designChecks } from '../features/routes/design/checks.ts';
import { knativeCatalogue } from '../features/routes/knative/catalogue.ts';
import { knativeChecks } from '../features/routes/knative/checks.ts';
import { workloadCatalogue } from '../features/workloads/catalogue.ts';
import { workloadChecks } from '../features/workloads/checks.ts';
import type { Catalogue, Check } from '../model/findings.ts';

interface Area {
  readonly catalogue: Catalogue;
  readonly checks: readonly Check[];
}

/** Everything that raises findings. */
export const AREAS: readonly Area[] = [
  { catalogue: manifestCatalogue, checks: manifestChecks },
  { catalogue: workloadCatalogue, checks: workloadChecks },
  { catalogue: bgpCatalogue, checks: bgpChecks },
  { catalogue: dnsCatalogue, checks: dnsChecks },
  { catalogue: eventsCatalogue, checks: eventsChecks },
  { catalogue: designCatalogue, checks: designChecks },
  { catalogue: knativeCatalogue, checks: knativeChecks },
  { catalogue: routeCatalogue, checks: routeChecks },
];
