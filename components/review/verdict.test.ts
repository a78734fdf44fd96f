import { expect, test } from 'vitest';
import { gateFor, readSummary, reasonsBySubject } from './verdict';

test('the reasons of one concern are gathered by subject, each once', () => {
  const reasons = [
    { concern: 'OUTAGE', subject: 'a', message: '/x stops.' },
    { concern: 'EXPOSURE', subject: 'a', message: 'No login.' },
    { concern: 'OUTAGE', subject: 'b', message: 'All stops.' },
    { concern: 'OUTAGE', subject: 'a', message: '/y stops.' },
    { concern: 'OUTAGE', subject: 'a', message: '/x stops.' },
  ];
  expect(reasonsBySubject(reasons, 'OUTAGE')).toEqual([
    { subject: 'a', messages: ['/x stops.', '/y stops.'] },
    { subject: 'b', messages: ['All stops.'] },
  ]);
});

test('an apply is refused for any outage that is not named, and for a concern that was not shown', () => {
  expect(gateFor([])).toEqual(['OUTAGE', 'EXPOSURE', 'UNDECIDED']);
  expect(gateFor(['OUTAGE', 'UNDECIDED'])).toEqual(['OUTAGE', 'EXPOSURE']);
});

test.each([
  ['Not safe: an outage of fd00::1.', 'error'],
  ['Not known to be safe: 1 thing could not be decided.', 'warning'],
  ['Safe if meant: 1 kind of request moves.', 'accent'],
  ['Safe: no request moves.', 'ok'],
  ['Safe in other words: so it is.', 'neutral'],
])('"%s" is drawn as %s', (summary, tone) => {
  const read = readSummary(summary);
  expect([read.lead + read.rest, read.tone]).toEqual([summary, tone]);
});
