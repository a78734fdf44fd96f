// Whether hosts with many rules are decided, and what that costs.

import type { KubeObject } from '../common/object.ts';
import { findingsOf } from '../server/changes/findings.ts';
import { movedRequests } from '../server/features/routes/compare/moved-requests.ts';
import { MESH, workload } from '../server/features/routes/testing/mesh.ts';
import { nginx, nginxIngress } from '../server/features/routes/testing/nginx.ts';
import {
  backend,
  httpRoute,
  istio,
  path,
  planned,
  prefix,
  to,
  virtualService,
} from '../server/features/routes/testing/objects.ts';
import { cpuMs } from './scale/measure.ts';
import { reportFigure } from './scale/report.ts';

/** The objects of a host. One rule in their middle sends to `target`. */
type Host = (target: string) => KubeObject[];

const times = <Item>(count: number, make: (index: number) => Item) =>
  Array.from({ length: count }, (_, at) => make(at));
const targetOf = (index: number, count: number, target: string) =>
  index === count / 2 ? target : ['one', 'two'][index % 2];

const agent = (index: number) => ({ headers: { 'user-agent': { regex: `.*crawler${index}bot.*` } } });
const cookie = (index: number) => ({ headers: { cookie: { regex: `^(.*?;)?\\s*(trial${index}=on)(;.*)?$` } } });
const versioned = (index: number) => `/api/v[0-9]+/[a-z0-9-]+/items${index}(/.*)?`;
const uri = (index: number) => ({ uri: { regex: versioned(index) } });

const ruleList =
  (count: number, matchOf: (index: number) => object, ...others: KubeObject[]): Host =>
  (target) => [
    virtualService('site', [
      ...times(count, (index) => ({ match: [matchOf(index)], ...to(targetOf(index, count, target)) })),
      to('one'),
    ]),
    ...others,
  ];
const anyRegex = (index: number) => [agent, cookie, uri][index % 3](index);
const denying = (path: string) => ({
  ...istio('AuthorizationPolicy', 'admin', { action: 'DENY', rules: [{ to: [{ operation: { paths: [path] } }] }] }),
  apiVersion: 'security.istio.io/v1',
});

const HOSTS: Record<string, Host> = {
  '200 header regexes': ruleList(200, agent),
  '200 cookie regexes': ruleList(200, cookie),
  '200 path regexes': ruleList(200, uri),
  '200 of each kind': ruleList(600, anyRegex),
  '200 mixed regexes, under an AuthorizationPolicy': ruleList(
    200,
    anyRegex,
    denying('/admin*'),
    ...MESH,
    workload('three'),
  ),
  'The same, where the policy changes': (target) => ruleList(200, anyRegex, denying(`/${target}*`), ...MESH)('one'),
  '200 path regexes, each in a VirtualService': (target) =>
    times(200, (index) => virtualService(`r${index}`, [{ match: [uri(index)], ...to(targetOf(index, 200, target)) }])),
  '200 path regexes, each in an HTTPRoute': (target) =>
    times(200, (index) =>
      httpRoute(`r${index}`, [
        { ...path(versioned(index), 'RegularExpression'), ...backend(targetOf(index, 200, target)) },
      ]),
    ),
  '200 path regexes, each in an Ingress of ingress-nginx': (target) => [
    ...nginx(),
    ...times(200, (index) =>
      nginxIngress(`r${index}`, [`~${versioned(index)} ${targetOf(index, 200, target)}`], { 'use-regex': 'true' }),
    ),
  ],
  '5,000 prefixes in one VirtualService': ruleList(5_000, (index) => ({ uri: { prefix: `/app-${index}/` } })),
  '5,000 prefixes in 500 HTTPRoutes': (target) =>
    times(500, (route) =>
      httpRoute(
        `r${route}`,
        times(10, (rule) => ({
          ...path(`/app-${route}/${rule}`),
          ...backend(targetOf(route * 10 + rule, 5_000, target)),
        })),
      ),
    ),
  '200 delegates with 10 rules each': (target) => [
    virtualService(
      'site',
      times(200, (index) => ({ ...prefix(`/team-${index}/`), delegate: { name: `d${index}` } })),
    ),
    ...times(200, (team) =>
      istio('VirtualService', `d${team}`, {
        http: times(10, (rule) => ({
          ...prefix(`/team-${team}/${rule}`, rule % 2 ? cookie(rule) : {}),
          ...to(targetOf(team * 10 + rule, 2_000, target)),
        })),
      }),
    ),
  ],
};

for (const [name, host] of Object.entries(HOSTS)) {
  const stored = host('one');
  const drafted = host('three').filter((it, index) => JSON.stringify(it) !== JSON.stringify(stored[index]));
  const [before, after] = planned(stored, drafted);
  const check = cpuMs(() => findingsOf(before));
  const plan = cpuMs(() => [findingsOf(after), movedRequests(before, after)]);
  const { moves, undecided } = movedRequests(before, after);
  const open = [
    ...[before, after]
      .flatMap(findingsOf)
      .flatMap(({ code, message }) => (code === 'route/check-undecided' ? message : [])),
    ...undecided.map(({ reason }) => reason),
  ];
  if (open[0]) console.error(open[0]);
  const figure = `${check.toFixed(0)} and ${plan.toFixed(0)} ms`;
  reportFigure(`${name}: check and plan, CPU`, figure, 'decided', open.length === 0 && moves.length > 0);
}
