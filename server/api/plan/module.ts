import { z } from 'zod';
import { applyPlan } from '../../changes/apply.ts';
import { diffOf } from '../../changes/change.ts';
import { foldFindings } from '../../changes/findings.ts';
import { makePlan } from '../../changes/plan.ts';
import { openView } from '../context.ts';
import type { Resolvers } from '../graphql/generated.ts';
import type { ApiModule, PlanEffect } from '../module.ts';
import { viewRoute } from '../rest/route.ts';
import { appliedJson, planJson, presentApplied, presentPlan } from './json.ts';

const resolvers: Resolvers = {
  Query: {
    plan: async (_, args, context) => {
      const view = await openView(context, args.view);
      return makePlan(view.backend, view);
    },
  },
  Mutation: {
    apply: async (_, { view: input, ...options }, context) => {
      const view = await openView(context, input);
      return applyPlan(view.backend, view, options);
    },
  },
  Plan: {
    findings: ({ findings }, { folded }) =>
      folded ? { introduced: foldFindings(findings.introduced), fixed: foldFindings(findings.fixed) } : findings,
  },
  ObjectChange: { diff: diffOf },
};

export function planModule(effects: readonly PlanEffect[]): ApiModule {
  const plan = viewRoute({
    path: '/plan',
    summary: 'What applying a draft would do. Nothing is stored.',
    body: {},
    response: z.object(Object.assign({}, planJson.shape, ...effects.map(({ shape }) => shape))),
    answer: async (view) => presentPlan(await makePlan(view.backend, view), effects),
  });
  const apply = viewRoute({
    path: '/apply',
    summary: 'Writes a draft: 409 if the plan is stale or a field has another manager, 422 if it introduces an ERROR.',
    body: {
      planId: z.string().describe('The id of the plan for this same draft.'),
      force: z.boolean().default(false).describe('Applies although the plan introduces an ERROR finding.'),
      forceConflicts: z.boolean().default(false).describe('Takes fields that another manager owns.'),
    },
    response: appliedJson,
    answer: async (view, options) => presentApplied(await applyPlan(view.backend, view, options)),
  });
  return { resolvers, routes: [plan, apply] };
}
