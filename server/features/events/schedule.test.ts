import { expect, test } from 'vitest';
import { everRuns, nextRuns, readSchedule } from './schedule.ts';

function runs(text: string, timezone = '') {
  const read = readSchedule(text, timezone);
  if ('fault' in read) throw new Error(read.fault);
  return nextRuns(read.schedule, new Date('2026-03-27T12:00:00Z'), 2).map((run) => run.toISOString().slice(5, 19));
}

test.each([
  ['', '', ['03-27T12:01:00', '03-27T12:02:00']],
  ['10/20 * * * * ?', '', ['03-27T12:00:10', '03-27T12:00:30']],
  ['@weekly', 'UTC', ['03-29T00:00:00', '04-05T00:00:00']],
  ['0 9 * * *', 'Europe/Berlin', ['03-28T08:00:00', '03-29T07:00:00']],
  ['CRON_TZ=Asia/Kolkata 0 9 * apr MON-tue', '', ['04-06T03:30:00', '04-07T03:30:00']],
  ['0 0 1 * 1', '', ['03-30T00:00:00', '04-01T00:00:00']],
  ['0 0 30 2 *', '', []],
])('"%s" in "%s"', (text, timezone, expected) => expect(runs(text, timezone)).toEqual(expected));

test.each([
  '@every 5m',
  '@often',
  '* * * *',
  '* * * * * * *',
  '60 * * * *',
  '0 0 L * *',
  '0 0 * * 7',
  '0 0 * * 1#2',
  '5-1 * * * *',
  '*/0 * * * *',
  ' ',
])('"%s" is refused', (text) => expect(readSchedule(text, '')).toMatchObject({ in: 'schedule' }));

test.each(['Mars/Olympus', 'europe/paris', 'Europe/PARIS', 'PST', '+01:00'])('the zone %s is refused', (zone) => {
  expect(readSchedule('@daily', zone)).toMatchObject({ in: 'timezone' });
});

test.each([
  ['0 0 30 2 *', false],
  ['0 0 31 4,6 *', false],
  [', * * * *', false],
  ['0 0 29 2 *', true],
  ['0 0 30 2 mon', true],
  ['0 0 31 * *', true],
])('says whether %s ever runs', (text, runs) => {
  expect(everRuns(readSchedule(text, '').schedule)).toBe(runs);
});
