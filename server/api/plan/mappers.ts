import type { ObjectChange } from '../../changes/change.ts';
import type { Plan } from '../../changes/plan.ts';

export type PlanMapper = Plan;
export type ObjectChangeMapper = ObjectChange;
