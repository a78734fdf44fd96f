import { Field } from '../../../common/field.ts';
import type { KubeObject } from '../../../common/object.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { envoyGateway } from '../routes/apis/envoy-gateway/index.ts';
import { controllerNameOf } from '../routes/apis/gateway-api/gateways.ts';
import { istioGateways } from '../routes/apis/gateway-api/istio.ts';
import { traefikGateways } from '../routes/apis/gateway-api/traefik.ts';

/** The proxy that routes are written for. What they then do is for its `Implementation` to say. */
export interface Dialect {
  readonly id: 'ENVOY_GATEWAY' | 'ISTIO' | 'TRAEFIK' | 'STANDARD';
  /** For sentences. */
  readonly name: string;
}

const MODELLED = [
  ['ENVOY_GATEWAY', envoyGateway],
  ['ISTIO', istioGateways],
  ['TRAEFIK', traefikGateways],
] as const;

export function dialectOf(gatewayClass: KubeObject): Dialect {
  return dialectOfController(Field.of(gatewayClass, 'spec', 'controllerName').text() ?? '');
}

/** `gateway` is `namespace/name`. */
export function dialectOfGateway(snapshot: Snapshot, gateway: string): Dialect {
  return dialectOfController(controllerNameOf(snapshot, gateway));
}

function dialectOfController(controllerName: string): Dialect {
  const [id, implementation] = MODELLED.find(([, { controller }]) => controller.test(controllerName)) ?? [];
  return { id: id ?? 'STANDARD', name: implementation?.name ?? 'the standard Gateway API' };
}
