import { describe, expect, it } from 'vitest';
import type { KubeObject } from '../../../../common/object.ts';
import { runChecks } from '../../../model/checks.ts';
import { routeChecks } from '../checks.ts';
import { ruleTablesOf } from '../overview/rule-tables.ts';
import { HOST, prefix, stateWith, to, virtualService } from '../testing/objects.ts';

/** Takes short paths, and those with a q so far from the end. Its automaton doubles with each step of `length`. */
const counting = (length: number) => [{ ...regex(`.{0,${length}}|.*q.{${length}}`), ...to('one') }];
const regex = (value: string) => ({ match: [{ uri: { regex: value } }] });
const crawlers = Array.from({ length: 200 }, (_, index) => ({
  match: [{ headers: { 'user-agent': { regex: `.*crawler${index}bot.*` } } }],
  ...to('one'),
}));
const [EASY, HARD] = [counting(1), counting(30)];
const findings = (...objects: KubeObject[]) => {
  const snapshot = stateWith(...objects);
  return runChecks(routeChecks, snapshot);
};
const codes = (...objects: KubeObject[]) => findings(...objects).map(({ code }) => code);
const unchecked = (...objects: KubeObject[]) =>
  findings(...objects).flatMap(({ code, message }) => (code === 'route/check-undecided' ? message : []));

describe('a host with a regex that has more states than the budget covers', () => {
  const faults: [string, (rules: object[]) => KubeObject[], string][] = [
    [
      'route/shadowed-rule',
      (rules) => [virtualService('site', [...rules, { ...prefix('/'), ...to('two') }, to('three')])],
      'rule 2 of VirtualService app/site ever gets a request',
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
        virtualService(
          'old',
          [...rules.map((it) => ({ ...it, ...to('two') })), { ...prefix('/a'), ...to('one') }],
          {},
          1,
        ),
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
    expect(codes(...objectsWith(EASY))).toContain(code);
    expect(unchecked(...objectsWith(HARD))).toContain(
      `For a.test, it was not checked whether ${whether}: the analysis ran out of budget.`,
    );
  });

  it('gets one finding, and none for a check that had nothing to look at', () => {
    expect(codes(virtualService('site', [...HARD, to('two')]))).toEqual(['route/check-undecided']);
  });

  it.each(faults)('finds %s behind 200 ordinary regexes', (code, objectsWith) => {
    const found = codes(...objectsWith(crawlers));
    expect([found.includes(code), found.includes('route/check-undecided')]).toEqual([true, false]);
  });

  it('marks the rules of its table', () => {
    const lastRule = (rules: object[]) =>
      ruleTablesOf(stateWith(virtualService('site', [...rules, to('two')])), HOST)[0]
        ?.rules(0, 50)
        .at(-1);
    expect(lastRule(EASY)).toMatchObject({ shadowed: false, undecided: false });
    expect(lastRule(HARD)).toMatchObject({ shadowed: false, undecided: true, example: undefined });
  });
});
