import type { Remedy } from '../../features/policy/network/allow.ts';
import type { Reach, ReachPair, ReachSide } from '../../features/policy/network/reach.ts';

export type ReachMapper = Reach & Remedy;
export type ReachPairMapper = ReachPair;
export type ReachSideMapper = ReachSide;
