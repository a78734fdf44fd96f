import { z } from 'zod';
import { isInternalHost, sourcesOf } from '../../features/routes/overview/hosts.ts';
import { type ListedRule, type RuleTable, ruleTablesOf } from '../../features/routes/overview/rule-tables.ts';
import { ANNOTATION_ROLES } from '../../features/routes/table/extension-points.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import type { Answer } from '../answer.ts';
import { objectRefJson, originJson } from '../core/json.ts';
import { MAX_PAGE_SIZE, type Page, type PageRequest, pageOf } from '../paging.ts';
import {
  backendShape,
  conditionJson,
  entryPointJson,
  podsJson,
  presentEntry,
  requestJson,
  withPresentedOrigin,
} from './trace-json.ts';

const ruleJson = z
  .object({
    number: z.int(),
    name: z.string().optional(),
    origin: originJson,
    matches: z.array(z.string()).describe('Any one of them selects the rule.'),
    conditions: z
      .array(z.array(conditionJson))
      .describe('The same as data: a list for each match, all of which must hold.'),
    answer: z.string().optional().describe('What it does in place of forwarding.'),
    destinations: z.array(
      z.object({
        label: z.string(),
        backend: z.object(backendShape).optional(),
        percent: z.number(),
        object: objectRefJson.optional(),
        fault: z.string().optional(),
        pods: podsJson.optional(),
      }),
    ),
    effects: z.array(z.string()),
    example: requestJson.optional().describe('A request that this rule wins.'),
    shadowed: z.boolean(),
    undecided: z.boolean().describe('The budget ran out before it was found to win a request, or none.'),
  })
  .meta({ id: 'RouteRule' });

export const hostJson = z
  .object({
    host: z.string(),
    internal: z.boolean(),
    sources: z.array(
      z.object({
        object: objectRefJson,
        stored: objectRefJson.optional().describe('What deleting it removes.'),
        readiness: z.object({
          state: z.enum(['READY', 'NOT_READY', 'PENDING', 'IN_DRAFT', 'NO_STATUS']),
          message: z.string().optional(),
        }),
        annotations: z
          .array(
            z.object({
              name: z.string(),
              role: z.enum(ANNOTATION_ROLES),
              explanation: z.string().optional(),
              ignored: z.string().optional().describe('Why it does not do that here.'),
            }),
          )
          .describe('For an Ingress of ingress-nginx: those with its prefix.'),
        rollout: z
          .object({
            object: objectRefJson,
            controller: z.string(),
            stable: z.string(),
            canary: z.string(),
            steps: z.array(
              z.object({ stablePercent: z.number(), canaryPercent: z.number(), during: z.array(z.string()) }),
            ),
          })
          .optional()
          .describe('The Argo Rollout or Flagger Canary whose controller rewrites its weights.'),
      }),
    ),
    tables: z.array(
      z.object({
        entries: z.array(
          z.object({
            entry: entryPointJson,
            ports: z.array(z.string()),
            listeners: z.array(z.object({ scheme: z.string(), port: z.int() })),
          }),
        ),
        ruleCount: z.int(),
        rules: z.array(ruleJson).describe(`In their effective order; at most ${MAX_PAGE_SIZE}.`),
        nextCursor: z.string().nullable().describe('Pass it as rulesAfter for the next rules.'),
        leftOut: z.array(z.object({ origin: originJson, reason: z.string() })),
        unknown: z.string().optional(),
      }),
    ),
  })
  .meta({ id: 'RouteHost' });

export function presentHost(snapshot: Snapshot, host: string, rulesAfter?: string | null): Answer<typeof hostJson> {
  return {
    host,
    internal: isInternalHost(snapshot, host),
    sources: sourcesOf(snapshot, host),
    tables: ruleTablesOf(snapshot, host).map((table) => {
      const { items, nextCursor } = pageOfRules(table, { first: MAX_PAGE_SIZE, after: rulesAfter });
      return {
        ...table,
        entries: table.entries.map((it) => ({ ...it, entry: presentEntry(it.entry) })),
        rules: items.map(withPresentedOrigin),
        nextCursor,
        leftOut: table.leftOut.map(({ origin, reason }) => withPresentedOrigin({ origin, reason })),
      };
    }),
  };
}

/** Only the rules of the page are worked out, as finding an example for each is costly. */
export function pageOfRules(table: RuleTable, request: PageRequest): Page<ListedRule> {
  const page = pageOf([...Array(table.ruleCount).keys()], request);
  const [start = 0] = page.items;
  return { ...page, items: table.rules(start, start + page.items.length) };
}
