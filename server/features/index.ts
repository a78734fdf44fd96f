import type { KindId } from '../../common/object.ts';
import { sortedUnique } from '../../common/text.ts';
import type { Edit } from '../model/claim.ts';
import { chainOf } from '../model/controller.ts';
import type { Comparison } from '../model/effect.ts';
import { type Feature, kindsOf } from '../model/feature.ts';
import { Kind } from '../model/kube/kinds.ts';
import type { Snapshot } from '../model/snapshot/snapshot.ts';
import { bgpFeature } from './bgp/feature.ts';
import { designsFeature } from './designs/feature.ts';
import { dnsFeature } from './dns/feature.ts';
import { eventsFeature } from './events/feature.ts';
import { gitopsFeature } from './gitops/feature.ts';
import { istioFeature } from './istio/feature.ts';
import { journeyFeature } from './journey/feature.ts';
import { knativeFeature } from './knative/feature.ts';
import { manifestsFeature } from './manifests/feature.ts';
import { metalLbFeature } from './metallb/feature.ts';
import { authorizationFeature } from './policy/authorization/feature.ts';
import { networkPolicyFeature } from './policy/network/feature.ts';
import { rolloutsFeature } from './rollouts/feature.ts';
import { routesFeature } from './routes/feature.ts';
import { workloadsFeature } from './workloads/feature.ts';

/** A plan tells their effects in this order, and their controllers run in it. */
export const FEATURES: readonly Feature[] = [
  journeyFeature,
  routesFeature,
  rolloutsFeature,
  istioFeature,
  authorizationFeature,
  networkPolicyFeature,
  designsFeature,
  knativeFeature,
  bgpFeature,
  workloadsFeature,
  metalLbFeature,
  dnsFeature,
  eventsFeature,
  manifestsFeature,
  gitopsFeature,
];

const CONTROLLERS = FEATURES.flatMap(({ controllers = [] }) => controllers);
const ANALYSED: ReadonlySet<KindId> = new Set(FEATURES.flatMap(({ analyses = [] }) => analyses));

/** Read wherever a cluster serves them. RouteDesign is our own file format, which none does. */
export const WATCHED_KINDS = sortedUnique(FEATURES.flatMap(kindsOf)).filter((kind) => kind !== Kind.RouteDesign);

export const GENERATED_KINDS = [...new Set(CONTROLLERS.flatMap(({ generates }) => generates))];

export function generatedEdits(comparison: Comparison): Edit[] {
  return CONTROLLERS.flatMap(({ editsIn }) => editsIn?.(comparison) ?? []);
}

export function isAnalysed(kind: KindId): boolean {
  return ANALYSED.has(kind);
}

/** The Snapshot that every feature reads, with what the controllers would generate in place. */
export const withGenerated: (snapshot: Snapshot) => Snapshot = chainOf(CONTROLLERS);
