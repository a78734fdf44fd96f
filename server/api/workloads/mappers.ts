import type { KubeObject } from '../../../common/object.ts';
import type { Page } from '../../answers/paging.ts';
import type { Endpoint } from '../../features/workloads/endpoints.ts';
import type { WorkloadGraph } from '../../features/workloads/graph/graph.ts';
import type { Link, Vertex } from '../../features/workloads/graph/vertices.ts';
import type { OfKind } from '../../features/workloads/listing.ts';
import type { ComponentPreview } from '../../features/workloads/oam/preview.ts';
import type { MovedPod, PodMove } from '../../features/workloads/pod-moves.ts';
import type { PodRevision } from '../../features/workloads/revisions.ts';
import type { NearMiss } from '../../features/workloads/selectors/near-misses.ts';
import type { ParsedSelector } from '../../features/workloads/selectors/parse.ts';
import type { Offer } from '../../features/workloads/wiring/offer.ts';

/** Whatever can be walked on from carries its graph along. */
type InGraph<Value> = Value & { readonly graph: WorkloadGraph };

export type WorkloadVertexMapper = InGraph<Vertex>;
export type WorkloadVertexPageMapper = Page<WorkloadVertexMapper> & { readonly all: readonly OfKind[] };
export type WorkloadLinkMapper = InGraph<Link>;
export type WorkloadEndpointMapper = InGraph<Endpoint>;
export type WorkloadRevisionMapper = PodRevision;
export type WorkloadOfferMapper = Offer;
export type WorkloadComponentPreviewMapper = ComponentPreview;
export type LabelQueryMapper = InGraph<{
  readonly text: string;
  readonly namespace: string | undefined;
  readonly parsed: ParsedSelector;
}>;
export type LabelNearMissMapper = NearMiss & { readonly service?: KubeObject };
export type PodMoveMapper = PodMove;
export type MovedPodMapper = MovedPod;
