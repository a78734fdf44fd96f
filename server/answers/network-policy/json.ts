import { z } from 'zod';
import { PROTOCOLS } from '../../features/network-policy/ports.ts';
import { VERDICTS } from '../../features/network-policy/side.ts';
import { remedyFor } from '../../features/policy/network/allow.ts';
import { EXTENTS } from '../../features/policy/network/neighbours.ts';
import { type ReachQuestion, type ReachSide, reachBetween } from '../../features/policy/network/reach.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import type { Answer } from '../answer.ts';
import { fixJson, originJson, presentFix, presentOrigin } from '../core/json.ts';
import { endpointFrom, endpointJson } from '../routes/trace-json.ts';

export const protocolJson = z.enum(PROTOCOLS);
export const reachVerdictJson = z.enum(VERDICTS).meta({ id: 'ReachVerdict' });

export const reachQuestionJson = z.object({
  from: endpointJson,
  to: endpointJson.describe('Its kind may be Service too.'),
  port: z.int(),
  protocol: protocolJson.nullish().describe('TCP if not given.'),
});

const sideJson = z
  .object({
    verdict: reachVerdictJson,
    reason: z.string(),
    origin: originJson.optional().describe('The rule that decides, or the policy that isolates.'),
    nearMisses: z.array(z.object({ message: z.string(), origin: originJson })),
  })
  .meta({ id: 'ReachSide' });

export const reachJson = z
  .object({
    verdict: reachVerdictJson,
    summary: z.string(),
    pairs: z
      .array(
        z.object({
          from: z.string(),
          to: z.string(),
          port: z.int().describe('On the destination’s pods.'),
          verdict: reachVerdictJson,
          egress: sideJson,
          ingress: sideJson,
        }),
      )
      .describe('One for the pods of the two ends that fare alike.'),
    assumptions: z.array(z.string()),
    fix: fixJson.optional().describe('For DENIED: the narrowest policies that allow it and cut nothing.'),
    advice: z.string().optional().describe('For DENIED with no fix: what must change.'),
  })
  .meta({ id: 'Reach' });

const accessShape = {
  extent: z.enum(EXTENTS),
  ports: z.string(),
  example: z.object({ protocol: protocolJson, port: z.int() }).describe('A port to ask /reach about.'),
};

const neighbourListJson = z.array(z.object({ name: z.string(), endpoint: endpointJson, ...accessShape }));

export const neighboursJson = z.object({ name: z.string(), ingress: neighbourListJson, egress: neighbourListJson });

export const matrixJson = z.object({
  ends: z.array(z.object({ name: z.string(), endpoint: endpointJson })),
  rows: z.array(z.array(z.object(accessShape))).describe('A row for each caller, in the order of `ends`.'),
  omitted: z.int().describe('How many workloads are left out.'),
});

export function reachQuestionFrom({ from, to, port, protocol }: z.infer<typeof reachQuestionJson>): ReachQuestion {
  return { from: endpointFrom(from), to: endpointFrom(to), port, protocol: protocol ?? 'TCP' };
}

export function presentReach(snapshot: Snapshot, question: ReachQuestion): Answer<typeof reachJson> {
  const reach = reachBetween(snapshot, question);
  const { fix, advice } = remedyFor(snapshot, question, reach);
  const pairs = reach.pairs.map(({ from, to, target: { port }, verdict, egress, ingress }) => {
    return { from, to, port, verdict, egress: presentSide(egress), ingress: presentSide(ingress) };
  });
  return { ...reach, pairs, fix: fix && presentFix(fix), advice };
}

function presentSide({ origin, nearMisses, ...side }: ReachSide): Answer<typeof sideJson> {
  return {
    ...side,
    origin: origin && presentOrigin(origin),
    nearMisses: nearMisses.map((miss) => ({ ...miss, origin: presentOrigin(miss.origin) })),
  };
}
