import { z } from 'zod';
import { endpointOfParty, isInView } from '../../features/network-policy/parties.ts';
import type { ConnectionChange } from '../../features/policy/network/connection-changes.ts';
import { connectionsEffect } from '../../features/policy/network/effect.ts';
import { mayCut } from '../../features/policy/network/grouping.ts';
import type { Answer } from '../answer.ts';
import { effectJson } from '../effect-json.ts';
import { endpointJson } from '../routes/trace-json.ts';
import { protocolJson, reachVerdictJson } from './json.ts';

const MAX_LISTED = 5_000;

const connectionJson = z
  .object({
    from: endpointJson,
    to: endpointJson,
    addresses: z.string().optional().describe('Where an end is an address: the range that it stands for.'),
    ports: z.array(z.object({ protocol: protocolJson, port: z.int(), endPort: z.int() })),
    before: reachVerdictJson,
    after: reachVerdictJson,
  })
  .meta({ id: 'ConnectionChange' });

export const connectionsEffectJson = effectJson(
  connectionsEffect,
  {
    connections: z
      .array(connectionJson)
      .describe(`What network policies would cut or open, cuts first; at most ${MAX_LISTED}.`),
    connectionCount: z.int(),
  },
  (changes) => {
    const all = presentConnections(changes);
    return { connections: all.slice(0, MAX_LISTED), connectionCount: all.length };
  },
);

/** Pods that are not in view have no endpoint, so only the effect's sentences tell of them. */
export function presentConnections(changes: readonly ConnectionChange[]): Answer<typeof connectionJson>[] {
  return changes
    .filter(({ from, to }) => [from, to].every(isInView))
    .sort((a, b) => Number(mayCut(b)) - Number(mayCut(a)))
    .map(({ from, to, ports, before, after }) => ({
      from: endpointOfParty(from),
      to: endpointOfParty(to),
      addresses: [from, to].find(({ type }) => type === 'address')?.name,
      ports,
      before,
      after,
    }));
}
