import { type Feature, kindsOf } from '../../model/feature.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { bgpFeature } from '../bgp/feature.ts';
import { WORKLOAD_KINDS } from '../workloads/workload-kinds.ts';
import { metalLbCatalogue } from './catalogue.ts';
import { metalLbEffect } from './changes/effect.ts';
import { metalLbChecks } from './checks.ts';
import { metalLbClaims } from './claims.ts';
import { endpointSliceController } from './endpoints.ts';
import { speakerController } from './generate/controller.ts';
import { METALLB_KINDS } from './setup.ts';

export const metalLbFeature: Feature = {
  name: 'metallb',
  analyses: METALLB_KINDS,
  reads: [
    ...kindsOf(bgpFeature),
    ...WORKLOAD_KINDS,
    Kind.FlaggerCanary,
    Kind.Service,
    Kind.EndpointSlice,
    Kind.Pod,
    Kind.Namespace,
    Kind.ConfigMap,
  ],
  // What peers and advertisements name comes first, as a speaker refuses everything while one is missing.
  writeStages: { CONFIGURATION: [Kind.BfdProfile, Kind.Community], BINDINGS: [Kind.IpAddressPool] },
  claims: metalLbClaims,
  controllers: [endpointSliceController, speakerController],
  catalogue: metalLbCatalogue,
  checks: metalLbChecks,
  effects: [metalLbEffect],
};
