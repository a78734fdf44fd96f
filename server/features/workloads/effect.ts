import { describeObject, namespacedName } from '../../../common/object.ts';
import { counted } from '../../../common/text.ts';
import type { Effect } from '../../model/effect.ts';
import { describePodMove, type PodMove, podMoves } from './pod-moves.ts';

export const podsEffect: Effect<PodMove> = {
  id: 'pods',
  title: 'Pods gained and lost',
  compare: ({ before, after }) => podMoves(before, after),
  headline: (moves) => `${counted(moves.length, 'Service gains or loses', 'Services gain or lose')} pods`,
  describe: (moves) => moves.map(describePodMove),
  // Even with no route to it, other pods may call it.
  regressions: (moves) =>
    moves
      .filter(({ leftEmpty }) => leftEmpty)
      .map(({ service }) => ({
        concern: 'OUTAGE',
        subject: namespacedName(service),
        message: `${describeObject(service)} is left with no pods.`,
      })),
};
