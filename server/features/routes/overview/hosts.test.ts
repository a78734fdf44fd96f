import { expect, it } from 'vitest';
import {
  backend,
  gateway,
  httpRoute,
  object,
  planned,
  prefix,
  stateWith,
  to,
  virtualService,
} from '../testing/objects.ts';
import { traceRequest } from '../trace/trace.ts';
import { listHosts, sourcesOf } from './hosts.ts';
import { ruleTablesOf } from './rule-tables.ts';

const knativeService = object('serving.knative.dev/v1', 'Service', 'fn', {
  template: { spec: { containers: [{ image: 'fn' }] } },
});

it('lists a Knative Service once, under its full name and as what was written', () => {
  const state = stateWith(knativeService, virtualService('far/site', [to('one')], { hosts: ['z.test'] }));
  expect(listHosts(state, {})).toEqual(['z.test', 'fn.app.svc.cluster.local']);
  expect([
    listHosts(state, { namespace: 'far' }),
    listHosts(state, { text: 'SITE' }),
    listHosts(state, { internal: false }),
  ]).toEqual(Array(3).fill(['z.test']));
  expect(sourcesOf(state, 'fn.app.svc.cluster.local')).toMatchObject([{ object: { kind: 'Service', name: 'fn' } }]);
});

it("lists a route with no hostnames under its listener's", () => {
  const listener = { name: 'http', port: 80, protocol: 'HTTP', hostname: 'b.test' };
  expect(listHosts(stateWith(gateway([listener]), httpRoute('site', [backend('one')], { hostnames: [] })), {})).toEqual(
    ['b.test'],
  );
});

it('gives the effective order across objects, with an example that each rule wins', () => {
  const older = virtualService('older', [{ ...prefix('/a'), ...to('one') }, to('two')], {}, 1);
  const state = stateWith(older, virtualService('newer', [{ ...prefix('/a/b'), ...to('gone') }], {}, 2));
  const rules = ruleTablesOf(state, 'a.test').flatMap((table) => table.rules(0, 10));
  expect(rules.map(({ origin, shadowed }) => [origin.object.metadata.name, shadowed])).toEqual([
    ['older', false],
    ['newer', true],
    ['older', false],
  ]);
  expect(rules[1]?.destinations).toMatchObject([{ label: 'gone', fault: 'Service app/gone does not exist.' }]);
  expect(rules.map(({ example }) => example && traceRequest(state, example).backends[0]?.service)).toEqual([
    'one',
    undefined,
    'two',
  ]);
});

it("reads readiness from a route's status, unless the draft changes it", () => {
  const route = httpRoute('site', [backend('one')]);
  const conditions = [
    { type: 'Accepted', status: 'True' },
    { type: 'ResolvedRefs', status: 'False', reason: 'BackendNotFound' },
  ];
  const sides = planned([{ ...route, status: { parents: [{ conditions }] } }], [httpRoute('site', [backend('two')])]);
  expect(sides.map((side) => sourcesOf(side, 'a.test')[0]?.readiness)).toEqual([
    { state: 'NOT_READY', message: 'ResolvedRefs is False (BackendNotFound).' },
    { state: 'IN_DRAFT' },
  ]);
});
