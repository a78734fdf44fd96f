import type { Effect, Harm } from '../../../model/effect.ts';
import { counted } from '../../../model/text.ts';
import { type Move, movedRequests } from './moved-requests.ts';

export const requestsEffect: Effect<Move> = {
  title: 'Requests that move',
  compare: ({ before, after }) => movedRequests(before, after).moves,
  headline: (moves) => counted(moves.length, 'kind of request moves', 'kinds of request move'),
  describe: (moves) => moves.map(({ summary }) => summary),
  harms: (moves) => moves.flatMap(harmsOf),
  gaps: (_, { before, after }) => movedRequests(before, after).undecided,
};

function harmsOf({ kind, exposure, host, summary }: Move): Harm[] {
  const about = { subject: host, message: summary };
  if (kind === 'STOPS') return [{ concern: 'OUTAGE', ...about }];
  return exposure ? [{ concern: 'EXPOSURE', ...about }] : [];
}
