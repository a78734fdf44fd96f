// What Knative installs or makes counts as existing, though a folder of manifests seldom holds it.

import type { KubeObject } from '../../../common/object.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { derive } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { networkConfig } from './config.ts';
import { isObstacle } from './generation.ts';
import { gatewayConfig, type KnativeGateway } from './net-istio/gateways.ts';
import { revisionsIn } from './serving/revisions.ts';
import { addressNameOf } from './serving/route.ts';
import { tagsOf } from './serving/traffic.ts';

export type KnativeBackend =
  /** `object` is the Knative Service or Route. Its Kubernetes Service leads back to the local gateway. */
  | { readonly type: 'route'; readonly object: KubeObject; readonly tag: string | undefined }
  /** `object` is the Revision, or the Service that is about to make it. */
  | { readonly type: 'revision'; readonly object: KubeObject; readonly port: number };

const NO_GATEWAYS: readonly KnativeGateway[] = [];

/** The gateways of config-istio; none where that cannot be read. */
export function knativeGateways(snapshot: Snapshot): readonly KnativeGateway[] {
  const config = gatewayConfig(snapshot);
  return isObstacle(config) ? NO_GATEWAYS : config.gateways;
}

const backendsIn = derive((snapshot: Snapshot, namespace: string): ReadonlyMap<string, KnativeBackend> => {
  const backends = new Map<string, KnativeBackend>();
  for (const { name, object, port } of revisionsIn(snapshot, namespace)) {
    backends.set(name, { type: 'revision', object, port });
  }
  // A Knative Service and its Route have the same name. The Service is set last, so it wins.
  for (const object of [Kind.KnativeRoute, Kind.KnativeService].flatMap((kind) => snapshot.list(kind, namespace))) {
    backends.set(object.metadata.name, { type: 'route', object, tag: undefined });
    const config = networkConfig(snapshot);
    if (isObstacle(config)) continue;
    for (const tag of tagsOf(object)) backends.set(addressNameOf(object, tag, config), { type: 'route', object, tag });
  }
  return backends;
});

/** What the Kubernetes Service of this name stands for, if Knative makes it. */
export function knativeServiceNamed(snapshot: Snapshot, namespace: string, name: string): KnativeBackend | undefined {
  return backendsIn(snapshot, namespace).get(name);
}

/** For suggesting a near match. */
export function knativeServiceNames(snapshot: Snapshot, namespace: string): string[] {
  return [...backendsIn(snapshot, namespace).keys()];
}
