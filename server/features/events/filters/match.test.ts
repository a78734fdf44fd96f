import { expect, test } from 'vitest';
import { objectsOf } from '../../../model/testing.ts';
import { trigger } from '../testing.ts';
import { parseCesql } from './cesql-parser.ts';
import { filtersOf } from './filter.ts';
import { matchFilters } from './match.ts';

const event = {
  attributes: { type: 'order.paid', region: 'eu', total: '120', count: 3, note: '50%' },
  unknown: ['subject'],
};
const verdictOf = (spec: object) =>
  objectsOf(trigger('t', spec)).map((each) => matchFilters(filtersOf(each), event).verdict)[0];

test.each([
  [{ type: 'order.paid', region: '' }, 'PASS'],
  [{ type: 'Order.paid' }, 'FAIL'],
  [{ absent: '' }, 'FAIL'],
  [{ count: '3' }, 'FAIL'],
  [{ subject: 'x' }, 'UNKNOWN'],
  [{ subject: 'x', region: 'us' }, 'FAIL'],
])('filter.attributes %j: %s', (attributes, verdict) => expect(verdictOf({ filter: { attributes } })).toBe(verdict));

test.each([
  [[{ exact: { count: '3' } }, { prefix: { type: 'order.' } }, { suffix: { type: '.paid' } }], 'PASS'],
  [[{ exact: { type: 'other', region: '' } }], 'PASS'],
  [[{ not: { exact: { region: '' } } }, {}, { any: [] }], 'PASS'],
  [[{ any: [{ exact: { region: '' } }, { exact: { region: 'us' } }] }], 'FAIL'],
  [[{ any: [{ exact: { subject: 'x' } }, { not: { exact: { absent: 'x' } } }] }], 'PASS'],
  [[{ all: [{ exact: { region: 'eu' } }, { not: { prefix: { subject: 'x' } } }] }], 'UNKNOWN'],
  [[{ exact: { region: 'eu' }, prefix: { type: 'o' } }], 'UNKNOWN'],
])('filters %j replace filter: %s', (filters, verdict) => {
  expect(verdictOf({ filters, filter: { attributes: { type: 'never' } } })).toBe(verdict);
});

test.each([
  ["type like 'order._a%' AND total > 100", 'PASS'],
  ["note LIKE '50\\%' AND type NOT LIKE 'order.'", 'PASS'],
  ["REGION IN ('us', \"eu\") AND count NOT IN (1, '2')", 'PASS'],
  ['1 + 2 * 3 = 7 AND -7 / 2 = -3 AND 7 % -2 = 1 AND 5 - 2 - 1 = 2', 'PASS'],
  ["CONCAT_WS('-', UPPER(LEFT(type, 1)), RIGHT(type, 2), SUBSTRING(type, -4, 2), LENGTH(type)) = 'O-id-pa-10'", 'PASS'],
  ['NOT EXISTS absent AND EXISTS id', 'PASS'],
  ["TRUE OR absent = 'x'", 'PASS'],
  ["absent = 'x' OR TRUE", 'FAIL'],
  ['FALSE AND FALSE OR TRUE', 'FAIL'],
  ['NOT (region > 1)', 'FAIL'],
  ['1 / 0 = 0', 'FAIL'],
  ["subject = 'x'", 'UNKNOWN'],
  ['CUSTOM(type)', 'UNKNOWN'],
  ['2147483647 + 1 > 0', 'UNKNOWN'],
  [`${'('.repeat(5000)}TRUE${')'.repeat(5000)}`, 'UNKNOWN'],
  [`${'('.repeat(499)}TRUE${')'.repeat(499)}`, 'PASS'],
])('cesql %#', (cesql, verdict) => expect(verdictOf({ filters: [{ cesql }] }), cesql).toBe(verdict));

test.each([
  ["type == 'a'", 'column 7 has "="'],
  ["type = 'a", 'the quote at column 8 is never closed'],
  ['type IN ()', 'column 10'],
  ['type LIKE source', 'a pattern in quotes'],
  ['my_name = 1', 'column 1'],
  ['(TRUE', 'it ends where ")" should follow'],
])('%s does not parse', (text, fault) =>
  expect(parseCesql(text)).toMatchObject({ fault: expect.stringContaining(fault) }),
);
