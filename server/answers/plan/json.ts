import { z } from 'zod';
import type { AppliedChange } from '../../changes/apply.ts';
import { diffOf, type ObjectChange } from '../../changes/change.ts';
import { effectsOf, gapsOf } from '../../changes/effects.ts';
import { errorsIdOf, type Plan, type Report } from '../../changes/plan.ts';
import { CONCERNS, type Verdict } from '../../changes/verdict.ts';
import { describeGap } from '../../model/gap.ts';
import { managerOf } from '../../model/kube/managers.ts';
import type { Answer } from '../answer.ts';
import { bgpEffectJson } from '../bgp/effect.ts';
import { findingJson, gapJson, objectRefJson, presentFinding, presentGap } from '../core/json.ts';
import { testsEffectJson } from '../designs/effect.ts';
import { dnsEffectJson } from '../dns/effect.ts';
import type { EffectJson } from '../effect-json.ts';
import { eventsEffectJson } from '../events/effect.ts';
import { darkHostsEffectJson } from '../journey/effect.ts';
import { connectionsEffectJson } from '../network-policy/effect.ts';
import { requestsEffectJson } from '../routes/effect.ts';
import { podsEffectJson } from '../workloads/effect.ts';

/** The effects whose items a plan gives as data too. */
const EFFECT_DATA: readonly EffectJson[] = [
  darkHostsEffectJson,
  requestsEffectJson,
  connectionsEffectJson,
  testsEffectJson,
  bgpEffectJson,
  podsEffectJson,
  dnsEffectJson,
  eventsEffectJson,
];

export const concernJson = z.enum(CONCERNS).meta({ id: 'Concern' });

const reasonJson = z
  .object({
    concern: concernJson,
    subject: z.string().optional().describe('For an outage or an exposure: a host, an address or namespace/name.'),
    message: z.string(),
  })
  .meta({ id: 'VerdictReason' });

export const verdictJson = z
  .object({
    hasEffects: z.boolean(),
    concerns: z.array(concernJson).describe('The gravest first. The all-clear is no effect and no concern.'),
    summary: z.string().describe('One line, whose first words say whether the change is safe.'),
    reasons: z.array(reasonJson),
    accepted: z.array(reasonJson).describe('Outages that were accepted by name, and so are no concern.'),
  })
  .meta({ id: 'PlanVerdict' });

export const acceptOutagesJson = z
  .array(z.string())
  .nullish()
  .describe("Outages that are meant, by the subjects of the verdict's reasons.");

const changeJson = z
  .object({
    action: z.enum(['CREATE', 'UPDATE', 'DELETE', 'NONE']),
    object: objectRefJson,
    diff: z.string().describe('Unified text.'),
    file: z.string().optional().describe('The file that is written, in a folder.'),
    verdict: z.enum(['ACCEPTED', 'UNVERIFIED', 'REJECTED']).describe('What the dry run said.'),
    reason: z.string().optional().describe('Why it is unverified or rejected.'),
    conflicts: z.array(z.object({ manager: z.string(), field: z.string() })),
    managedBy: z
      .object({ type: z.enum(['ARGO_CD', 'FLUX', 'HELM', 'CONTROLLER']), name: z.string(), advice: z.string() })
      .optional()
      .describe('What will revert this change.'),
  })
  .meta({ id: 'ObjectChange' });

const effectJson = z
  .object({
    id: z.string().describe('Stable across releases. Later ones may add more.'),
    title: z.string(),
    headline: z.string().nullable().describe("Its clause in the verdict's summary; null if it has none."),
    sentences: z.array(z.string()).describe('One that starts with spaces is a detail of the one before.'),
  })
  .meta({ id: 'PlanEffect' });

export const reportJson = z.object({
  verdict: verdictJson,
  effects: z.array(effectJson).describe('Every effect that has something to say, in words.'),
  undecidedRequests: z
    .array(z.object(gapJson.shape))
    .describe('What could not be decided. With no requests and nothing here, no request moves.'),
  changes: z.array(changeJson),
  findings: z.object({ introduced: z.array(findingJson), fixed: z.array(findingJson), silenced: z.array(findingJson) }),
  warnings: z.array(
    z.object({
      code: z.enum(['MANAGED', 'LATER_EDIT', 'CASCADE', 'STEP_LEFT', 'BLIND_SPOT']),
      message: z.string(),
      object: objectRefJson.optional(),
    }),
  ),
  ...(Object.assign({}, ...EFFECT_DATA.map(({ shape }) => shape)) as object),
});

export const planJson = z.object({
  id: z.string().describe('What apply takes as planId.'),
  errorsId: z.string().optional().describe('Stands for the errors that it introduces; apply takes it as acceptErrors.'),
  ...reportJson.shape,
});

export const downloadJson = z.object({ fileName: z.string(), text: z.string(), notes: z.array(z.string()) });

export const appliedJson = z.object({ changeId: z.string(), changes: z.array(changeJson), verdict: verdictJson });

export function presentPlan(plan: Plan, verdict: Verdict): Answer<typeof planJson> {
  return { id: plan.id, errorsId: errorsIdOf(plan), ...presentReport(plan, verdict) };
}

export function presentReport(report: Report, verdict: Verdict): Answer<typeof reportJson> {
  const { introduced, fixed, silenced } = report.findings;
  return {
    verdict,
    effects: effectsOf(report).map(({ id, title, headline = null, sentences }) => ({ id, title, headline, sentences })),
    undecidedRequests: gapsOf(report).map(presentGap),
    changes: report.changes.map(presentChange),
    findings: {
      introduced: introduced.map(presentFinding),
      fixed: fixed.map(presentFinding),
      silenced: silenced.map(presentFinding),
    },
    warnings: warningsOf(report),
    ...Object.assign({}, ...EFFECT_DATA.map((effect) => effect.present(report))),
  };
}

export function presentApplied({ changeId, changes, verdict }: AppliedChange): Answer<typeof appliedJson> {
  return { changeId, changes: changes.map(presentChange), verdict };
}

/** Files that were not compared are warnings too, for programs that do not read the verdict. */
export function warningsOf({ warnings, fileGaps = [] }: Report): Report['warnings'] {
  return [...warnings, ...fileGaps.map((gap) => ({ code: 'BLIND_SPOT' as const, message: describeGap(gap) }))];
}

function presentChange(change: ObjectChange): z.infer<typeof changeJson> {
  const { action, object, file, verdict, reason, conflicts, current } = change;
  const managedBy = current && managerOf(current);
  return { action, object, diff: diffOf(change), file, verdict, reason, conflicts: [...conflicts], managedBy };
}
