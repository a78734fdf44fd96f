import { expect, it } from 'vitest';
import { prefix, stateWith, to, virtualService } from '../../features/routes/testing/objects.ts';
import { presentHost } from './host-json.ts';

it('gives the rules past the first page, with their matches and backends as data', () => {
  const rules = Array.from({ length: 503 }, (_, index) => ({ ...prefix(`/${index}/`), ...to('one') }));
  const state = stateWith(virtualService('site', rules));
  const [table] = presentHost(state, 'a.test', '500').tables;
  expect(table).toMatchObject({
    ruleCount: 503,
    nextCursor: null,
    entries: [{ listeners: [{ scheme: 'http', port: 80 }] }],
  });
  expect(table?.rules.map(({ number }) => number)).toEqual([501, 502, 503]);
  expect(table?.rules[0]).toMatchObject({
    conditions: [[{ part: 'path', test: { type: 'prefix', value: '/500/' } }]],
    destinations: [{ backend: { namespace: 'app', service: 'one', port: 80 } }],
  });
  expect(presentHost(state, 'a.test', '2').tables[0]?.nextCursor).toBe('502');
});
