import { z } from 'zod';
import { presentGap } from '../../answers/core/json.ts';
import { appliedJson, downloadJson, planJson, presentApplied, presentPlan } from '../../answers/plan/json.ts';
import { acceptOutagesJson, concernJson } from '../../answers/plan/verdict-json.ts';
import { type AppliedChange, type ApplyOptions, applyPlan } from '../../changes/apply.ts';
import { diffOf } from '../../changes/change.ts';
import { downloadOf } from '../../changes/download.ts';
import { gapsOf } from '../../changes/effects.ts';
import { foldFindings } from '../../changes/findings.ts';
import { managerOf } from '../../changes/managers.ts';
import { errorsIdOf, makePlan } from '../../changes/plan.ts';
import { verdictOf } from '../../changes/verdict.ts';
import { openStore, openView, type RequestContext, type ViewInput } from '../../changes/view.ts';
import type { Resolvers } from '../graphql/generated.ts';
import type { ApiModule } from '../module.ts';
import { viewRoute } from '../rest/route.ts';

async function apply(context: RequestContext, input: ViewInput, options: ApplyOptions): Promise<AppliedChange> {
  // An edit that was saved a moment ago must count, although the watcher has not told of it yet.
  (await openStore(context, input.context)).refresh?.();
  const view = await openView(context, input);
  return applyPlan(view.store, view, options);
}

const resolvers: Resolvers = {
  Query: {
    plan: async (_, args, context) => {
      const view = await openView(context, args.view);
      return makePlan(view.store, view);
    },
  },
  Mutation: {
    apply: (_, { view, ...options }, context) => apply(context, view, options),
  },
  Plan: {
    findings: ({ findings }, { folded }) =>
      folded
        ? { ...findings, introduced: foldFindings(findings.introduced), fixed: foldFindings(findings.fixed) }
        : findings,
    verdict: verdictOf,
    undecidedRequests: (plan) => gapsOf(plan).map(presentGap),
    errorsId: errorsIdOf,
    download: (plan, { format }) => downloadOf(plan, format),
  },
  ObjectChange: { diff: diffOf, managedBy: ({ current }) => current && managerOf(current) },
  KubeObject: { managedBy: managerOf },
};

const routes = [
  viewRoute({
    path: '/plan',
    summary: 'What applying a draft would do. Nothing is stored.',
    body: { acceptOutages: acceptOutagesJson },
    response: planJson,
    answer: async (view, gate) => {
      const plan = await makePlan(view.store, view);
      return presentPlan(plan, verdictOf(plan, gate));
    },
  }),
  viewRoute({
    path: '/plan/download',
    summary: 'A draft as manifests, or as a patch for git apply. Nothing is stored.',
    body: { format: z.enum(['MANIFESTS', 'PATCH']) },
    response: downloadJson,
    answer: async (view, { format }) => downloadOf(await makePlan(view.store, view), format),
  }),
  viewRoute({
    path: '/apply',
    summary:
      'Writes a draft: 409 if the plan is stale or a field has another manager, 422 if it introduces an ERROR or has a concern that failOn names.',
    body: {
      planId: z.string().describe('The id of the plan for this same draft.'),
      force: z.boolean().default(false).describe('Applies although the plan introduces an ERROR finding.'),
      acceptErrors: z.string().nullish().describe("The plan's errorsId: like force, but only for those errors."),
      forceConflicts: z.boolean().default(false).describe('Takes fields that another manager owns.'),
      failOn: z.array(concernJson).nullish().describe('Further concerns for which nothing is written.'),
      acceptOutages: acceptOutagesJson,
      reason: z.string().nullish().describe('Why, for the history.'),
    },
    response: appliedJson,
    answer: async (_, body, context) => presentApplied(await apply(context, body as ViewInput, body)),
  }),
];

export const planModule: ApiModule = { resolvers, routes };
