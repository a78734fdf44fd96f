import { z } from 'zod';
import { UserError } from '../../../common/errors.ts';
import { filterFindings } from '../../answers/core/findings.ts';
import { presentGap } from '../../answers/core/json.ts';
import { pageOf } from '../../answers/paging.ts';
import { fileComparisonJson, presentFileComparison } from '../../answers/plan/comparison.ts';
import {
  acceptOutagesJson,
  appliedJson,
  concernJson,
  downloadJson,
  planJson,
  presentApplied,
  presentPlan,
  warningsOf,
} from '../../answers/plan/json.ts';
import { type AppliedChange, type ApplyOptions, applyPlan } from '../../changes/apply.ts';
import { diffOf } from '../../changes/change.ts';
import { downloadOf } from '../../changes/download.ts';
import { effectsOf, gapsOf } from '../../changes/effects.ts';
import { foldFindings } from '../../changes/findings.ts';
import { errorsIdOf, makePlan } from '../../changes/plan.ts';
import { sourceGapsOf } from '../../changes/source-gaps.ts';
import { verdictOf } from '../../changes/verdict.ts';
import { openStore, openView, type RequestContext, type ViewInput } from '../../changes/view.ts';
import { managerOf } from '../../model/kube/managers.ts';
import type { Resolvers } from '../graphql/generated.ts';
import type { ApiModule } from '../module.ts';
import { manifestsShape, route, viewRoute, viewShape } from '../rest/route.ts';
import { compareManifests } from './compare.ts';
import { heldPlan } from './held-plans.ts';

async function apply(context: RequestContext, input: ViewInput, options: ApplyOptions): Promise<AppliedChange> {
  // An edit that was saved a moment ago must count, although the watcher has not told of it yet.
  (await openStore(context, input.context)).refresh?.();
  const view = await openView({ ...context, signal: undefined }, input);
  return applyPlan(view.store, view, options);
}

const FINDING_LISTS = { INTRODUCED: 'introduced', FIXED: 'fixed', SILENCED: 'silenced' } as const;

const resolvers: Resolvers = {
  Query: {
    plan: async (_, { view: input }, context, info) =>
      heldPlan(await openStore(context, input.context), [input, context.settings], info, async () => {
        const view = await openView(context, input);
        return makePlan(view.store, view, context.signal);
      }),
    compare: async (_, input, context, info) =>
      heldPlan(await context.stores.open(), [input, context.settings], info, () => compareManifests(context, input)),
  },
  Mutation: {
    apply: (_, { view, ...options }, context) => apply(context, view, options),
  },
  Comparison: {
    plan: (comparison) => comparison,
    problemPage: ({ problems }, page) => pageOf(problems, page),
    oldRead: ({ read }) => read.old,
    newRead: ({ read }) => read.new,
  },
  Plan: {
    id: (plan) => ('id' in plan ? plan.id : ''),
    effects: effectsOf,
    changePage: ({ changes }, page) => pageOf(changes, page),
    findingPage: ({ findings }, { change, filter, ...page }) =>
      pageOf(filterFindings(findings[FINDING_LISTS[change]], filter ?? {}), page),
    warnings: warningsOf,
    warningPage: (plan, page) => pageOf(warningsOf(plan), page),
    gapPage: (plan, page) => pageOf(gapsOf(plan), page),
    sourceGaps: (plan) => ('store' in plan ? sourceGapsOf(plan.before, plan.store) : plan.sourceGaps),
    findings: ({ findings }, { folded }) =>
      folded
        ? { ...findings, introduced: foldFindings(findings.introduced), fixed: foldFindings(findings.fixed) }
        : findings,
    verdict: verdictOf,
    undecidedRequests: (plan) => gapsOf(plan).map(presentGap),
    errorsId: errorsIdOf,
    download: (plan, { format }) => {
      if ('store' in plan) return downloadOf(plan, format);
      throw new UserError('BAD_INPUT', 'A comparison has no draft to download.');
    },
  },
  PlanEffect: { sentencePage: ({ sentences }, page) => pageOf(sentences, page) },
  PlanVerdict: { reasonPage: ({ reasons }, page) => pageOf(reasons, page) },
  ObjectChange: { diff: diffOf, managedBy: ({ current }) => current && managerOf(current) },
  KubeObject: { managedBy: managerOf },
};

const routes = [
  viewRoute({
    path: '/plan',
    summary: 'What applying a draft would do. Nothing is stored.',
    body: { acceptOutages: acceptOutagesJson },
    response: planJson,
    answer: async (view, gate, { signal }) => {
      const plan = await makePlan(view.store, view, signal);
      return presentPlan(plan, verdictOf(plan, gate));
    },
  }),
  viewRoute({
    path: '/plan/download',
    summary: 'A draft as manifests, or as a patch for git apply. Nothing is stored.',
    body: { format: z.enum(['MANIFESTS', 'PATCH']) },
    response: downloadJson,
    answer: async (view, { format }, { signal }) => downloadOf(await makePlan(view.store, view, signal), format),
  }),
  route({
    path: '/compare',
    summary: 'What going from one set of manifests to another does, as signalbox diff tells it. No cluster is read.',
    body: {
      old: z.strictObject(manifestsShape),
      new: z.strictObject(manifestsShape),
      partial: z.boolean().nullish().describe('The files are only part of a cluster: what they lack is unknown.'),
      namespace: viewShape.namespace,
      settings: viewShape.settings,
      acceptOutages: acceptOutagesJson,
    },
    response: fileComparisonJson,
    answer: async (body, context) => {
      const comparison = await compareManifests(context, body);
      return presentFileComparison(comparison, verdictOf(comparison, body));
    },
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
