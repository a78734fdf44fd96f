import { describeObject, refOf } from '../../../common/object.ts';
import { counted } from '../../../common/text.ts';
import { once, onEach } from '../../model/checks.ts';
import type { Effect } from '../../model/effect.ts';
import { type Feature, kindsOf } from '../../model/feature.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { changedObjects } from '../../model/snapshot/changed-objects.ts';
import { DEPLOYING_KINDS } from '../../model/snapshot/presence.ts';
import { workloadsFeature } from '../workloads/feature.ts';
import {
  checkEdits,
  checkRoutesExist,
  checkRulesSteerable,
  checkServicesExist,
  checkTargetExists,
  rolloutCatalogue,
} from './checks.ts';
import { flaggerClaims } from './flagger/claims.ts';
import { flaggerController } from './flagger/controller.ts';
import { describeSteps, ROLLOUT_KINDS, type Rollout, readRollout } from './rollouts.ts';
import { STEERED_KINDS } from './steered-routes.ts';

interface StepsChange {
  readonly before: Rollout | undefined;
  readonly after: Rollout;
}

const stepsEffect: Effect<StepsChange> = {
  id: 'rollouts',
  title: 'Steps of rollouts',
  compare: ({ before, after }) =>
    changedObjects(before, after, ROLLOUT_KINDS).come.flatMap((object) => {
      const stored = before.find(refOf(object));
      const [was, is] = [stored && readRollout(stored), readRollout(object)];
      return is && describeSteps(is) !== (was && describeSteps(was)) ? { before: was, after: is } : [];
    }),
  headline: (changes) => `${counted(changes.length, 'rollout gets', 'rollouts get')} new steps`,
  describe: (changes) =>
    changes.map(
      ({ before, after }) =>
        `${describeObject(after.object)} gives a new version, at ${after.canary}: ${before ? `${describeSteps(before)} → ` : ''}${describeSteps(after)}`,
    ),
};

export const rolloutsFeature: Feature = {
  name: 'rollouts',
  analyses: [Kind.FlaggerCanary],
  reads: [...ROLLOUT_KINDS, ...STEERED_KINDS, Kind.DestinationRule, ...kindsOf(workloadsFeature)],
  readsInFiles: DEPLOYING_KINDS,
  claims: flaggerClaims,
  controllers: [flaggerController],
  catalogue: rolloutCatalogue,
  checks: [
    once(checkEdits),
    onEach(ROLLOUT_KINDS, [checkRoutesExist, checkRulesSteerable]),
    onEach([Kind.ArgoRollout], [checkServicesExist]),
    onEach([Kind.FlaggerCanary], [checkTargetExists]),
  ],
  effects: [stepsEffect],
};
