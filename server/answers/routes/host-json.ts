import { z } from 'zod';
import { isInternalHost, sourcesOf } from '../../features/routes/overview/hosts.ts';
import { ruleTablesOf } from '../../features/routes/overview/rule-tables.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import type { Answer } from '../answer.ts';
import { objectRefJson, originJson } from '../core/json.ts';
import { MAX_PAGE_SIZE } from '../paging.ts';
import { entryPointJson, podsJson, presentEntry, requestJson, withPresentedOrigin } from './trace-json.ts';

const ruleJson = z
  .object({
    number: z.int(),
    name: z.string().optional(),
    origin: originJson,
    matches: z.array(z.string()).describe('Any one of them selects the rule.'),
    answer: z.string().optional().describe('What it does in place of forwarding.'),
    destinations: z.array(
      z.object({
        label: z.string(),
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
      }),
    ),
    tables: z.array(
      z.object({
        entries: z.array(z.object({ entry: entryPointJson, ports: z.array(z.string()) })),
        ruleCount: z.int(),
        rules: z.array(ruleJson).describe(`In their effective order; at most ${MAX_PAGE_SIZE}.`),
        leftOut: z.array(z.object({ origin: originJson, reason: z.string() })),
        unknown: z.string().optional(),
      }),
    ),
  })
  .meta({ id: 'RouteHost' });

export function presentHost(snapshot: Snapshot, host: string): Answer<z.infer<typeof hostJson>> {
  return {
    host,
    internal: isInternalHost(host),
    sources: sourcesOf(snapshot, host),
    tables: ruleTablesOf(snapshot, host).map((table) => ({
      ...table,
      entries: table.entries.map(({ entry, ports }) => ({ entry: presentEntry(entry), ports })),
      rules: table.rules(MAX_PAGE_SIZE).map(withPresentedOrigin),
      leftOut: table.leftOut.map(({ origin, reason }) => withPresentedOrigin({ origin, reason })),
    })),
  };
}
