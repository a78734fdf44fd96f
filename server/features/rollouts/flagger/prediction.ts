import { Field } from '../../../../common/field.ts';
import { type KubeObject, namespaceOf } from '../../../../common/object.ts';
import { flaggerNamesOf } from '../../../model/kube/flagger-names.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { derive } from '../../../model/snapshot/derive.ts';
import { isAbsent } from '../../../model/snapshot/presence.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import type { Made } from './children.ts';
import { gatewayApiObjects } from './gateway-api.ts';
import { providerOf } from './installation.ts';
import { istioObjects } from './istio.ts';
import { primaryAndServices, targetKindOf } from './primary.ts';

/** What Flagger keeps for a Canary between two rollouts, when the primary gets every request. */
export interface Prediction {
  readonly objects: readonly KubeObject[];
  /** Why there may be more, as a clause. */
  readonly unknown: string | undefined;
}

const ROUTERS = new Map<string, (canary: KubeObject) => Made>([
  ['istio', istioObjects],
  ['gatewayapi:v1', (canary) => gatewayApiObjects(canary, 'v1')],
  ['gatewayapi:v1beta1', (canary) => gatewayApiObjects(canary, 'v1beta1')],
  ['kubernetes', () => ({ objects: [] })],
  // Its canary Ingress takes no request between two rollouts.
  ['nginx', () => ({ objects: [] })],
]);

export function predictionFor(snapshot: Snapshot, canary: KubeObject): Prediction {
  return predictionAt(snapshot, namespaceOf(canary), canary.metadata.name);
}

const predictionAt = derive((snapshot: Snapshot, namespace: string, name: string): Prediction => {
  const canary = snapshot.get(Kind.FlaggerCanary, namespace, name);
  const parts = canary ? partsOf(snapshot, canary) : [];
  return {
    objects: parts.flatMap((part) => ('objects' in part ? part.objects : [])),
    unknown: parts.flatMap((part) => ('unknown' in part ? part.unknown : []))[0],
  };
});

function partsOf(snapshot: Snapshot, canary: KubeObject): Made[] {
  const kind = targetKindOf(canary);
  const { target } = flaggerNamesOf(canary);
  if (!kind) return [{ unknown: 'its target is neither a Deployment nor a DaemonSet' }];
  if (isAbsent(snapshot, kind, namespaceOf(canary), target))
    return [{ unknown: `its target ${target} is not in view` }];
  if (!Field.of(canary, 'spec', 'service', 'port').number()) return [{ unknown: 'its service has no port number' }];
  return [primaryAndServices(snapshot, canary), routesOf(snapshot, canary)];
}

function routesOf(snapshot: Snapshot, canary: KubeObject): Made {
  const provider = providerOf(snapshot, canary);
  if (!provider) return { unknown: 'it names no provider, and Flagger’s own is not known' };
  return ROUTERS.get(provider)?.(canary) ?? { unknown: `the provider ${provider} is not modelled` };
}
