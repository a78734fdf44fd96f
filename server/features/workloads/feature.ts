import type { Feature } from '../../model/feature.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { DEPLOYING_KINDS } from '../../model/snapshot/presence.ts';
import { workloadCatalogue } from './catalogue.ts';
import { workloadChecks } from './checks.ts';
import { workloadClaims } from './claims.ts';
import { podsEffect } from './effect.ts';
import { garbageCollector } from './garbage.ts';
import { UNWATCHED_SELECTING_KINDS } from './selectors/selected-by.ts';
import { WORKLOAD_KINDS } from './workload-kinds.ts';

const OAM_KINDS = [
  Kind.OamApplication,
  Kind.OamApplicationConfiguration,
  Kind.OamComponent,
  Kind.OamContainerizedWorkload,
  Kind.OamComponentDefinition,
  Kind.OamTraitDefinition,
  Kind.OamWorkloadDefinition,
  Kind.OamManualScalerTrait,
];

export const workloadsFeature: Feature = {
  name: 'workloads',
  analyses: [
    ...WORKLOAD_KINDS,
    ...OAM_KINDS,
    Kind.Pod,
    Kind.Service,
    Kind.EndpointSlice,
    Kind.Namespace,
    Kind.Node,
    Kind.ConfigMap,
    Kind.Secret,
  ],
  reads: [
    Kind.ConfigMap,
    Kind.ControllerRevision,
    Kind.CustomResourceDefinition,
    Kind.HorizontalPodAutoscaler,
    // What selects pods.
    Kind.PodDisruptionBudget,
    Kind.NetworkPolicy,
    Kind.Sidecar,
    Kind.EnvoyFilter,
    Kind.IstioGateway,
    // What makes them.
    Kind.FlaggerCanary,
    Kind.KnativeService,
    Kind.KnativeConfiguration,
    Kind.KnativeRevision,
  ],
  readsInFiles: [...DEPLOYING_KINDS, ...UNWATCHED_SELECTING_KINDS],
  discoversIn: ['apps.kruise.io', 'core.oam.dev'],
  writeStages: {
    NAMESPACES: [Kind.Namespace],
    DEFINITIONS: [Kind.CustomResourceDefinition],
    CONFIGURATION: [Kind.Secret, Kind.ConfigMap],
    SERVICES: [Kind.Service],
    WORKLOADS: [Kind.Deployment, Kind.StatefulSet, Kind.DaemonSet],
  },
  claims: workloadClaims,
  controllers: [garbageCollector],
  catalogue: workloadCatalogue,
  checks: workloadChecks,
  effects: [podsEffect],
};
