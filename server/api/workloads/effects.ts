import { refOf } from '../../../common/object.ts';
import { pageOf } from '../../answers/paging.ts';
import { podsEffect } from '../../features/workloads/effect.ts';
import { describePodMove } from '../../features/workloads/pod-moves.ts';
import { itemsOf } from '../../model/effect.ts';
import type { Resolvers } from '../graphql/generated.ts';

export const effectResolvers: Resolvers = {
  Plan: {
    pods: (plan) => itemsOf(podsEffect, plan),
    podPage: (plan, page) => pageOf(itemsOf(podsEffect, plan), page),
  },
  PodMove: {
    service: ({ service }) => refOf(service),
    summary: describePodMove,
    analysisGaps: ({ gaps }) => gaps,
    templatesGained: ({ templatesGained }) => templatesGained.map(refOf),
    templatesLost: ({ templatesLost }) => templatesLost.map(refOf),
  },
  MovedPod: {
    name: ({ pod }) => pod.metadata.name,
  },
};
