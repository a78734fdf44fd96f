import { z } from 'zod';
import { MOVE_KINDS } from '../../features/routes/compare/difference.ts';
import { requestsEffect } from '../../features/routes/compare/effect.ts';
import type { Move } from '../../features/routes/compare/moved-requests.ts';
import type { Comparison } from '../../model/effect.ts';
import type { Answer } from '../answer.ts';
import { effectJson } from '../effect-json.ts';
import {
  endingJson,
  entryPointJson,
  presentEnding,
  presentEntry,
  presentTrace,
  requestJson,
  traceJson,
} from './trace-json.ts';

export const moveJson = z
  .object({
    request: requestJson,
    before: traceJson,
    after: traceJson,
    kind: z.enum(MOVE_KINDS),
    host: z.string(),
    summary: z.string(),
    matching: z.string().describe('What the requests of the class have in common, in words.'),
    where: z.array(z.string()).describe('Every entry point and port at which they move in this way.'),
    from: z.string(),
    to: z.string(),
    fromEndings: z.array(endingJson).describe('`from`, as data.'),
    toEndings: z.array(endingJson).describe('`to`, as data.'),
    places: z
      .array(z.object({ entry: entryPointJson, scheme: z.string(), port: z.int() }))
      .describe('`where`, as data.'),
    details: z.array(z.string()),
    exposure: z.string().optional().describe('How a request that is still served is less protected.'),
  })
  .meta({ id: 'MovedRequest' });

export const requestsEffectJson = effectJson(
  requestsEffect,
  {
    requests: z
      .array(moveJson)
      .describe('One example for each class of request that ends differently, the gravest first.'),
  },
  (moves, comparison) => ({ requests: moves.map((move) => presentMove(move, comparison)) }),
);

export function presentMove(
  { caveat, doubts, isByPolicy, callers, ...move }: Move,
  { before, after }: Pick<Comparison, 'before' | 'after'>,
): Answer<typeof moveJson> {
  return {
    ...move,
    fromEndings: move.fromEndings.map(presentEnding),
    toEndings: move.toEndings.map(presentEnding),
    places: move.places.map((place) => ({ ...place, entry: presentEntry(place.entry) })),
    before: presentTrace(before, move.before),
    after: presentTrace(after, move.after),
  };
}
