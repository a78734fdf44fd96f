import type { Feature } from '../../model/feature.ts';
import { kindsOf } from '../../model/feature.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { routesFeature } from '../routes/feature.ts';
import { eventsCatalogue } from './catalogue.ts';
import { eventsChecks } from './checks.ts';
import { eventsClaims } from './claims.ts';
import { eventsEffect } from './effect.ts';

export const eventsFeature: Feature = {
  name: 'events',
  analyses: [
    Kind.Broker,
    Kind.Trigger,
    Kind.Channel,
    Kind.InMemoryChannel,
    Kind.Subscription,
    Kind.ApiServerSource,
    Kind.ContainerSource,
    Kind.PingSource,
    Kind.SinkBinding,
  ],
  reads: [
    ...kindsOf(routesFeature),
    Kind.KnativeRoute,
    'EventTransform.eventing.knative.dev',
    Kind.ServiceAccount,
    Kind.Role,
    Kind.RoleBinding,
    Kind.ClusterRole,
    Kind.ClusterRoleBinding,
  ],
  readsInFiles: routesFeature.readsInFiles ?? [],
  discoversIn: ['flows.knative.dev', 'messaging.knative.dev', 'sinks.knative.dev', 'sources.knative.dev'],
  writeStages: {
    CONFIGURATION: [Kind.ServiceAccount, Kind.Role, Kind.ClusterRole],
    BINDINGS: [Kind.RoleBinding, Kind.ClusterRoleBinding],
    SERVICES: [Kind.Broker, Kind.Channel, Kind.InMemoryChannel],
  },
  claims: eventsClaims,
  catalogue: eventsCatalogue,
  checks: eventsChecks,
  effects: [eventsEffect],
};
