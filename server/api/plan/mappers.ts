import type { FileComparison } from '../../answers/plan/comparison.ts';
import type { ObjectChange } from '../../changes/change.ts';
import type { Assessment } from '../../changes/effects.ts';
import type { Plan } from '../../changes/plan.ts';
import type { Verdict } from '../../changes/verdict.ts';

export type PlanMapper = Plan | FileComparison;
export type ComparisonMapper = FileComparison;
export type PlanEffectMapper = Assessment;
export type PlanVerdictMapper = Verdict;
export type ObjectChangeMapper = ObjectChange;
