import { describe, expect, it } from 'vitest';
import type { KubeObject } from '../../../../common/object.ts';
import { runChecks } from '../../../model/checks.ts';
import { routeChecks } from '../checks.ts';
import { ruleTablesOf } from '../overview/rule-tables.ts';
import { HOST, prefix, stateWith, to, virtualService } from '../testing/objects.ts';

const BOTS = ['Googlebot', 'bingbot', 'Slurp', 'DuckDuckBot', 'Baiduspider', 'YandexBot', 'facebookexternalhit'];
const agent = (regex: string) => ({ match: [{ headers: { 'user-agent': { regex } } }] });
const crawlers = (count: number) => BOTS.slice(0, count).map((bot) => ({ ...agent(`.*${bot}.*`), ...to('one') }));
const findings = (...objects: KubeObject[]) => {
  const snapshot = stateWith(...objects);
  return runChecks(routeChecks, snapshot);
};
const codes = (...objects: KubeObject[]) => findings(...objects).map(({ code }) => code);
const unchecked = (...objects: KubeObject[]) =>
  findings(...objects).flatMap(({ code, message }) => (code === 'route/check-undecided' ? message : []));

describe('a host with more regexes than the budget covers', () => {
  const faults: [string, (rules: object[]) => KubeObject[], string][] = [
    [
      'route/shadowed-rule',
      (rules) => [virtualService('site', [...rules, { ...agent('Googlebot/.*'), ...to('two') }])],
      '7 rules of VirtualService app/site ever get a request',
    ],
    [
      'route/redirect-loop',
      (rules) => [virtualService('site', [...rules, { ...prefix('/a'), redirect: { uri: '/a/b' } }])],
      'a redirect loops',
    ],
    [
      'route/rewrite-double-slash',
      (rules) => [virtualService('site', [...rules, { ...prefix('/a'), rewrite: { uri: '/' }, ...to('two') }])],
      'a rewrite doubles a slash',
    ],
    [
      'route/ambiguous-order',
      (rules) => [
        virtualService('old', rules, {}, 1),
        virtualService('new', [{ ...prefix('/a'), ...to('two') }], {}, 2),
      ],
      'only age decides between two rules',
    ],
    [
      'route/wildcard-host-hidden',
      (rules) => [virtualService('site', rules), virtualService('any', [to('two')], { hosts: ['*.test'] })],
      "its own rules hide a wildcard's",
    ],
  ];

  it.each(faults)('says that it could not look for %s', (code, objectsWith, whether) => {
    expect(codes(...objectsWith(crawlers(2)))).toEqual([code]);
    expect(unchecked(...objectsWith(crawlers(7)))).toContain(
      `For a.test, it was not checked whether ${whether}: the analysis ran out of budget.`,
    );
  });

  it('gets one finding, and none for a check that had nothing to look at', () => {
    expect(codes(virtualService('site', [...crawlers(7), to('two')]))).toEqual(['route/check-undecided']);
  });

  it('is decided once the regexes are joined, as the finding advises', () => {
    const joined = { ...agent(`.*(${BOTS.join('|')}).*`), ...to('one') };
    expect(codes(virtualService('site', [joined, to('two')]))).toEqual([]);
  });

  it('marks the rules of its table', () => {
    const lastRule = (count: number) =>
      ruleTablesOf(stateWith(virtualService('site', [...crawlers(count), to('two')])), HOST)[0]
        ?.rules(0, 50)
        .at(-1);
    expect(lastRule(2)).toMatchObject({ shadowed: false, undecided: false });
    expect(lastRule(7)).toMatchObject({ shadowed: false, undecided: true, example: undefined });
  });
});
