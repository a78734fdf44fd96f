import { z } from 'zod';
import { refOf } from '../../../common/object.ts';
import { objectRefJson } from '../../answers/core/json.ts';
import type { EffectJson } from '../../answers/effect-json.ts';
import { describePodMove, type MovedPod, podMoves } from '../../features/workloads/pod-moves.ts';
import type { Resolvers } from '../graphql/generated.ts';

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
    incomplete: z.boolean().describe('Pods or workloads of the namespace could not be read.'),
  })
  .meta({ id: 'PodMove' });

export const podEffect: EffectJson = {
  shape: { pods: z.array(podMoveJson).describe('The Services that gain or lose pods.') },
  present: ({ before, after }) => ({
    pods: podMoves(before, after).map(
      (move): z.infer<typeof podMoveJson> => ({
        ...move,
        service: refOf(move.service),
        gained: move.gained.map(presentMovedPod),
        lost: move.lost.map(presentMovedPod),
        templatesGained: move.templatesGained.map(refOf),
        templatesLost: move.templatesLost.map(refOf),
      }),
    ),
  }),
};

export const effectResolvers: Resolvers = {
  Plan: {
    pods: ({ before, after }) => podMoves(before, after),
  },
  PodMove: {
    service: ({ service }) => refOf(service),
    summary: describePodMove,
    templatesGained: ({ templatesGained }) => templatesGained.map(refOf),
    templatesLost: ({ templatesLost }) => templatesLost.map(refOf),
  },
  MovedPod: {
    name: ({ pod }) => pod.metadata.name,
  },
};

function presentMovedPod({ pod, byRollout }: MovedPod): z.infer<typeof movedPodJson> {
  return { name: pod.metadata.name, byRollout };
}
