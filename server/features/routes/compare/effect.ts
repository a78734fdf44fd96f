import { counted } from '../../../../common/text.ts';
import type { Effect, Regression } from '../../../model/effect.ts';
import { findingMovedRequests, type Move, movedRequests } from './moved-requests.ts';

export const requestsEffect: Effect<Move> = {
  id: 'requests',
  title: 'Requests that move',
  prepare: ({ before, after }) => findingMovedRequests(before, after),
  compare: ({ before, after }) => movedRequests(before, after).moves,
  headline: (moves) => counted(moves.length, 'kind of request moves', 'kinds of request move'),
  describe: (moves) => moves.map(({ summary }) => summary),
  regressions: (moves) => moves.flatMap(regressionsOf),
  gaps: (_, { before, after }) => movedRequests(before, after).undecided,
};

function regressionsOf({ kind, exposure, host, summary }: Move): Regression[] {
  const about = { subject: host, message: summary };
  if (kind === 'STOPS') return [{ concern: 'OUTAGE', ...about }];
  return exposure ? [{ concern: 'EXPOSURE', ...about }] : [];
}
