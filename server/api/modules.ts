import { bgpModule } from './bgp/module.ts';
import { coreModule } from './core/module.ts';
import { designsModule } from './designs/module.ts';
import { dnsModule } from './dns/module.ts';
import { eventsModule } from './events/module.ts';
import { historyModule } from './history/module.ts';
import { journeyModule } from './journey/module.ts';
import { knativeModule } from './knative/module.ts';
import { metalLbModule } from './metallb/module.ts';
import { migrateModule } from './migrate/module.ts';
import type { ApiModule } from './module.ts';
import { networkPolicyModule } from './network-policy/module.ts';
import { picturesModule } from './pictures/module.ts';
import { planModule } from './plan/module.ts';
import { repositoryModule } from './repository/module.ts';
import { routesModule } from './routes/module.ts';
import { workloadsModule } from './workloads/module.ts';

export const MODULES: readonly ApiModule[] = [
  coreModule,
  planModule,
  repositoryModule,
  networkPolicyModule,
  historyModule,
  journeyModule,
  picturesModule,
  routesModule,
  designsModule,
  migrateModule,
  knativeModule,
  bgpModule,
  metalLbModule,
  workloadsModule,
  dnsModule,
  eventsModule,
];
