import { groupBy } from '../../../../common/collections.ts';
import { describeEndpoint } from '../../../../common/endpoint.ts';
import { counted, listed } from '../../../../common/text.ts';
import type { Effect, Regression } from '../../../model/effect.ts';
import { describeRequest } from '../request.ts';
import { findingMovedRequests, type Move, movedRequests } from './moved-requests.ts';

export const requestsEffect: Effect<Move> = {
  id: 'requests',
  title: 'Requests that move',
  prepare: ({ before, after }) => findingMovedRequests(before, after),
  compare: ({ before, after }) => movedRequests(before, after).moves,
  headline: (moves) => counted(moves.length, 'kind of request moves', 'kinds of request move'),
  describe: (moves) => byCause(moves).map(({ summary }) => summary),
  regressions: (moves) => byCause(moves).flatMap(regressionsOf),
  gaps: (_, { before, after }) => movedRequests(before, after).undecided,
};

/** A policy over a gateway meets each of its routes, and an obstacle each of its callers. Either is one line. */
function byCause(moves: readonly Move[]): Move[] {
  const groups = groupBy(moves, (it) =>
    it.isByPolicy
      ? JSON.stringify([it.host, it.kind, it.details, it.where, it.request.from])
      : (keyOfObstacle(it) ?? it),
  );
  return [...groups.values()].map((alike) => {
    const [first, ...others] = alike as [Move, ...Move[]];
    if (others.length === 0) return first;
    if (!first.isByPolicy) {
      const callers = others.flatMap(({ request: { from } }) => (from ? describeEndpoint(from) : []));
      return { ...first, summary: `${first.summary}; likewise from ${listed(callers, 'and', 3)}` };
    }
    const names = others.map(({ request: { url, method } }) =>
      describeRequest({ url: url.replace(/^\w+:\/\/[^/]*(?=\/)/, ''), method }),
    );
    return { ...first, summary: `${first.summary}; likewise for ${listed([...new Set(names)], 'and', Infinity)}` };
  });
}

/** Equal where callers meet the same obstacle on the same way. */
function keyOfObstacle({ request: { from: caller, ...request }, kind, from, to, details }: Move): string | undefined {
  return caller?.name && from === to ? JSON.stringify([request, kind, to, details]) : undefined;
}

function regressionsOf({ kind, exposure, host, summary }: Move): Regression[] {
  const about = { subject: host, message: summary };
  if (kind === 'STOPS') return [{ concern: 'OUTAGE', ...about }];
  return exposure ? [{ concern: 'EXPOSURE', ...about }] : [];
}
