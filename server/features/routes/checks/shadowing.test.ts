import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { formatPath, type Origin } from '../../../../common/field.ts';
import { rulesOf } from '../lookup/route-objects.ts';
import { parseRequest } from '../request.ts';
import { routeOrigin } from '../table/authorship.ts';
import { failedCondition } from '../table/conditions.ts';
import { istioGateway, prefix, server, stateWith, to, virtualService } from '../testing/objects.ts';
import { GENERATORS } from '../testing/random-routes.ts';
import { traceRequest } from '../trace/trace.ts';
import { checkShadowing } from './shadowing.ts';

const check = (http: object[], spec = {}, ...others: Parameters<typeof stateWith>) => {
  const route = virtualService('site', http, spec);
  return checkShadowing(stateWith(route, ...others), route);
};
const regex = (value: string) => ({ match: [{ uri: { regex: value } }] });

describe('shadowing', () => {
  it('names the rules that take the traffic, with an example, and offers to move the rule up', () => {
    const beta = { 'x-beta': { exact: '1' } };
    const rules = [
      { ...prefix('/', { headers: beta }), ...to('one') },
      { ...prefix('/', { withoutHeaders: beta }), ...to('two') },
      { name: 'cart', ...prefix('/cart'), ...to('three') },
    ];
    const [finding] = check(rules);
    expect(finding?.message).toBe(
      'Rule 3 (cart) of VirtualService app/site never gets a request: rule 1 and rule 2 take them all. For example, a.test/cart with `x-beta: 1` goes to one.',
    );
    expect(finding?.fixes[0]?.objects[0]?.spec).toMatchObject({ http: [rules[0], rules[2], rules[1]] });
  });

  it('names first the rule that would take the traffic by itself', () => {
    const bots = ['a', 'b', 'c', 'd', 'e', 'f'].map((bot) => ({
      match: [{ headers: { 'user-agent': { regex: `.*${bot}bot.*` } } }],
      ...to('one'),
    }));
    const [finding] = check([
      ...bots,
      { ...regex('/v2/.*'), ...to('two') },
      { ...prefix('/v2/items'), ...to('three') },
    ]);
    expect(finding?.message).toContain(
      'rule 7, rule 1, rule 2, rule 3 and 3 more take them all. For example, a.test/v2/items goes to two.',
    );
    expect(finding?.fixes[0]?.title).toBe('Move it up to place 7');
  });

  it('proves cover between regexes, and only where there is cover', () => {
    expect(
      check([
        { ...regex('/v[0-9]+/.*'), ...to('one') },
        { ...regex('/v[12]/users'), ...to('two') },
      ]),
    ).toHaveLength(1);
    expect(
      check([
        { ...regex('/v[0-9]/.*'), ...to('one') },
        { ...regex('/v[12]+/users'), ...to('two') },
      ]),
    ).toEqual([]);
  });

  it('does not count on a rule that depends on the caller', () => {
    expect(
      check([{ ...prefix('/', { sourceLabels: { a: 'b' } }), ...to('one') }, to('two')], { gateways: ['mesh'] }),
    ).toEqual([]);
  });

  it('keeps a rule that another port still reaches', () => {
    const rules = [{ match: [{ port: 80 }], ...to('one') }, to('two')];
    expect(check(rules)).toHaveLength(1);
    expect(check(rules, {}, istioGateway('edge', [server(80), server(81)]))).toEqual([]);
  });

  it.each(Object.entries(GENERATORS))('agrees with brute force for %s', (_, { routes, requests, neverShadows }) => {
    const nameOf = ({ object, path }: Origin) => `${object.metadata.name} ${formatPath(path)}`;
    let shadowed = 0;
    fc.assert(
      fc.property(routes, (objects) => {
        const snapshot = stateWith(...objects);
        const steps = requests.flatMap((request) => traceRequest(snapshot, request).steps);
        const winners = new Set(
          steps.flatMap(({ winner }) => (winner ? nameOf(routeOrigin(snapshot, winner.rule.origin)) : [])),
        );
        const matching = (steps[0]?.table.rows ?? [])
          .filter(({ match }) => requests.some((request) => !failedCondition(match, parseRequest(request))))
          .map(({ rule }) => nameOf(routeOrigin(snapshot, rule.origin)));
        const dead = objects
          .flatMap(rulesOf)
          .map(({ origin }) => nameOf(origin))
          .filter((it) => matching.includes(it) && !winners.has(it));
        const found = objects
          .flatMap((route) => checkShadowing(snapshot, route))
          .filter(({ code }) => code === 'route/shadowed-rule');
        expect(found.map(({ origin }) => nameOf(origin)).sort()).toEqual(dead.sort());
        shadowed += dead.length;
      }),
      { seed: 11, numRuns: 30 },
    );
    expect(shadowed > 5).toBe(!neverShadows);
  });
});
