import { UserError } from '../../../../common/errors.ts';
import { type KubeObject, kindIdOf, kindLabel } from '../../../../common/object.ts';
import { didYouMean, listed } from '../../../../common/text.ts';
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

export function targetNamed(name: string): TargetName {
  const target = TARGET_NAMES.find((known) => known === name);
  if (target) return target;
  throw new UserError(
    'BAD_INPUT',
    `The target must be ${listed(TARGET_NAMES, 'or')}.${didYouMean(name, TARGET_NAMES)}`,
  );
}

/** By its kind, which people know, and its name, which they write: `VirtualService (istio)`. */
export function describeTarget(name: TargetName): string {
  return `${kindLabel(TARGETS[name])} (${name})`;
}
