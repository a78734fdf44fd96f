import { type KubeObject, kindIdOf } from '../../../../model/object.ts';
import type { TargetName } from '../schema.ts';
import { gatewayApiTarget } from './gateway-api.ts';
import { ingressTarget } from './ingress.ts';
import { istioTarget } from './istio.ts';
import { knativeTarget } from './knative.ts';
import type { Target } from './target.ts';

export const TARGETS: Readonly<Record<TargetName, Target>> = {
  knative: knativeTarget,
  istio: istioTarget,
  'gateway-api': gatewayApiTarget,
  ingress: ingressTarget,
};

export const TARGET_NAMES = Object.keys(TARGETS) as readonly TargetName[];

/** The target whose route objects are of this kind. */
export function targetOf(object: Pick<KubeObject, 'apiVersion' | 'kind'>): TargetName | undefined {
  return TARGET_NAMES.find((name) => TARGETS[name].kindId === kindIdOf(object));
}
