import { z } from 'zod';
import { refOf } from '../../../common/object.ts';
import { podsEffect } from '../../features/workloads/effect.ts';
import type { MovedPod } from '../../features/workloads/pod-moves.ts';
import { analysisGapsJson } from '../core/gaps.ts';
import { objectRefJson, presentGap } from '../core/json.ts';
import { effectJson } from '../effect-json.ts';

const movedPodJson = z
  .object({
    name: z.string(),
    byRollout: z.boolean().describe('It moves as the workload replaces or stops it, not at the moment of applying.'),
  })
  .meta({ id: 'MovedPod' });

const podMoveJson = z
  .object({
    service: objectRefJson,
    gained: z.array(movedPodJson),
    lost: z.array(movedPodJson),
    templatesGained: z.array(objectRefJson).describe('Workloads with no pods to list, whose templates come to match.'),
    templatesLost: z.array(objectRefJson),
    podsBefore: z.int(),
    podsAfter: z.int(),
    leftEmpty: z.boolean(),
    incomplete: z.boolean().meta({ deprecated: true, description: 'Whether there are analysisGaps.' }),
    analysisGaps: analysisGapsJson,
  })
  .meta({ id: 'PodMove' });

export const podsEffectJson = effectJson(
  podsEffect,
  { pods: z.array(podMoveJson).describe('The Services that gain or lose pods.') },
  (moves) => ({
    pods: moves.map(({ gaps, ...move }) => ({
      ...move,
      service: refOf(move.service),
      gained: move.gained.map(presentMovedPod),
      lost: move.lost.map(presentMovedPod),
      templatesGained: move.templatesGained.map(refOf),
      templatesLost: move.templatesLost.map(refOf),
      analysisGaps: gaps.map(presentGap),
    })),
  }),
);

function presentMovedPod({ pod, byRollout }: MovedPod): z.infer<typeof movedPodJson> {
  return { name: pod.metadata.name, byRollout };
}
