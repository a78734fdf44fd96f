import { expect, test } from 'vitest';
import { headlineOf } from './headline';

const delivery = (status, partial = false) => ({ status, partial, reasons: [] });
const headline = (trace) => headlineOf({ outcome: 'FORWARD', headline: 'web', endings: [{}], ...trace });

test.each([
  [delivery('REACHES'), 'ok', 'Forwarded'],
  [delivery('REACHES', true), 'warning', 'Forwarded, but some requests fail'],
  [delivery('CONDITIONAL'), 'accent', 'Forwarded, if a guard lets it in'],
  [delivery('CONDITIONAL', true), 'warning', 'Forwarded, if a guard lets it in, and some requests fail'],
  [delivery('UNKNOWN'), 'warning', 'Forwarded, but may not get through'],
  [delivery('BLOCKED'), 'error', 'Forwarded, but blocked'],
])('a forwarded request is green only if all of it arrives: %j', (delivery, tone, label) => {
  expect(headline({ delivery })).toEqual({ tone, label, text: 'Goes to web' });
});

test('an unknown keeps what is expected', () => {
  const trace = { outcome: 'UNKNOWN', expected: 'FORWARD', headline: 'web, unless the filter login intervenes' };
  const text = 'Goes to web, unless the filter login intervenes';
  expect(headline(trace)).toEqual({ tone: 'warning', label: 'Not certain', text });
  expect(headline({ ...trace, delivery: delivery('BLOCKED') })).toEqual({
    tone: 'error',
    label: 'Not certain, and blocked',
    text,
  });
});

test('an unknown with nothing expected says no more than that', () => {
  expect(headline({ outcome: 'UNKNOWN', headline: 'unknown' })).toEqual({ tone: 'warning', label: 'Unknown' });
});

test('a guard does not soften a missing route', () => {
  expect(headline({ outcome: 'NO_ROUTE', delivery: delivery('CONDITIONAL') }).tone).toBe('error');
});
