// Argo Rollouts and Flagger move requests to a new version in steps, by rewriting the weights of routes.
import { perObject } from '../../../common/collections.ts';
import { Field } from '../../../common/field.ts';
import { type KindId, type KubeObject, kindIdOf } from '../../../common/object.ts';
import { counted } from '../../../common/text.ts';
import { flaggerNamesOf } from '../../model/kube/flagger-names.ts';
import { Kind } from '../../model/kube/kinds.ts';

export const ROLLOUT_KINDS: readonly KindId[] = [Kind.ArgoRollout, Kind.FlaggerCanary];

/** An Argo Rollout with traffic routing, or a Flagger Canary. */
export interface Rollout {
  readonly object: KubeObject;
  readonly controller: 'Argo Rollouts' | 'Flagger';
  /** The Services of the running version and of the next, or else words for them. */
  readonly stable: string;
  readonly canary: string;
  /** The last is the promotion. */
  readonly steps: readonly RolloutStep[];
}

/** A time during which the shares stay the same. */
export interface RolloutStep {
  readonly stablePercent: number;
  readonly canaryPercent: number;
  /** What happens before the next step, such as `pause for 10m`. */
  readonly during: readonly string[];
}

export const readRollout = perObject((object: KubeObject): Rollout | undefined => {
  if (kindIdOf(object) === Kind.FlaggerCanary) return readCanary(object);
  return kindIdOf(object) === Kind.ArgoRollout ? readArgoRollout(object) : undefined;
});

function readArgoRollout(object: KubeObject): Rollout | undefined {
  const strategy = Field.of(object, 'spec', 'strategy', 'canary');
  const routing = strategy.at('trafficRouting');
  if (!routing.exists) return undefined;
  const whole = routing.at('maxTrafficWeight').number() || 100;
  const steps: { percent: number; during: string[] }[] = [];
  for (const step of strategy.at('steps').items()) {
    const weight = step.at('setWeight').number();
    if (weight !== undefined || steps.length === 0) steps.push({ percent: (100 * (weight ?? 0)) / whole, during: [] });
    if (weight === undefined) steps.at(-1)?.during.push(describeStep(step));
  }
  const nameOf = (role: string): string =>
    strategy.at(`${role}Service`).text() ?? routing.at('istio', 'destinationRule', `${role}SubsetName`).text() ?? role;
  return {
    object,
    controller: 'Argo Rollouts',
    stable: nameOf('stable'),
    canary: nameOf('canary'),
    steps: [...steps.map(({ percent, during }) => stepAt(percent, during)), PROMOTION],
  };
}

function describeStep(step: Field): string {
  const [[type = 'nothing', settings] = []] = step.entries();
  const duration = settings?.at('duration').value;
  switch (type) {
    case 'pause':
      return duration
        ? `pause for ${typeof duration === 'number' ? `${duration}s` : duration}`
        : 'pause until promoted';
    case 'setHeaderRoute':
      return `${settings?.at('match').exists ? 'route by header' : 'end the route'} ${settings?.at('name').text()}`;
    case 'setMirrorRoute':
      return `${settings?.at('match').exists ? 'mirror by' : 'end the mirror'} ${settings?.at('name').text()}`;
    default:
      return type === 'setCanaryScale' ? 'scale the canary' : type;
  }
}

function readCanary(object: KubeObject): Rollout {
  const spec = Field.of(object, 'spec');
  const analysis = spec.at('analysis');
  const check = `analysis every ${analysis.at('interval').text() ?? '1m'}`;
  const rounds = analysis.at('iterations').number();
  const byMatch = analysis.at('match').exists ? ['matching requests go to the canary'] : [];
  const steps = rounds
    ? [stepAt(0, [...byMatch, `${check}, ${counted(rounds, 'time')}`])]
    : weightsOf(analysis).map((weight) => stepAt(weight, [check]));
  const isSkipped = spec.at('skipAnalysis').boolean();
  const names = flaggerNamesOf(object);
  return {
    object,
    controller: 'Flagger',
    stable: names.primary,
    canary: names.canary,
    steps: [...(isSkipped ? [] : steps), PROMOTION],
  };
}

function weightsOf(analysis: Field): number[] {
  const step = analysis.at('stepWeight').number() ?? 0;
  if (step < 1)
    return analysis
      .at('stepWeights')
      .items()
      .flatMap((it) => it.number() ?? []);
  const last = Math.min(analysis.at('maxWeight').number() || 100, 100);
  return Array.from({ length: Math.ceil(last / step) }, (_, index) => Math.min((index + 1) * step, 100));
}

function stepAt(percent: number, during: readonly string[]): RolloutStep {
  const rounded = (share: number): number => Number(Math.min(Math.max(share, 0), 100).toFixed(4));
  return { stablePercent: rounded(100 - percent), canaryPercent: rounded(percent), during };
}

const PROMOTION = stepAt(100, ['promotion']);

/** `5% (pause until promoted), 50%, 100% (promotion)`. */
export function describeSteps({ steps }: Rollout): string {
  return steps
    .map(({ canaryPercent, during }) => `${canaryPercent}%${during.length > 0 ? ` (${during.join(', ')})` : ''}`)
    .join(', ');
}
