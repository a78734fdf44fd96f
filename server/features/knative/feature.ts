import type { Feature } from '../../model/feature.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { knativeCatalogue } from './catalogue.ts';
import { knativeChecks } from './checks.ts';
import { knativeClaims } from './claims.ts';
import { knativeControllers, OWNER_KINDS } from './controllers.ts';

export const knativeFeature: Feature = {
  name: 'knative',
  analyses: [
    ...OWNER_KINDS,
    Kind.KnativeConfiguration,
    Kind.KnativeRevision,
    Kind.ClusterDomainClaim,
    Kind.KnativeServing,
  ],
  reads: [
    Kind.ConfigMap,
    Kind.Deployment,
    Kind.Secret,
    Kind.Service,
    Kind.IstioGateway,
    Kind.VirtualService,
    Kind.Gateway,
    Kind.HttpRoute,
    Kind.EnvoyFilter,
  ],
  writeStages: {
    CONFIGURATION: [Kind.KnativeServing, Kind.ClusterDomainClaim],
    WORKLOADS: [Kind.KnativeService, Kind.KnativeConfiguration],
    KNATIVE_ROUTES: [Kind.KnativeRoute, Kind.DomainMapping, Kind.KnativeIngress],
  },
  claims: knativeClaims,
  controllers: knativeControllers,
  catalogue: knativeCatalogue,
  checks: knativeChecks,
};
