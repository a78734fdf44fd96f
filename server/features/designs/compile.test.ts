import { describe, expect, it } from 'vitest';
import { formatPath, valueAt, withValueAt } from '../../../common/field.ts';
import type { KubeObject } from '../../../common/object.ts';
import { runChecks } from '../../model/checks.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { placesOf, plainService, revision, stateWith } from '../knative/testing.ts';
import { designChecks } from './checks.ts';
import { compileDesign } from './compile.ts';
import { openDesign } from './open.ts';
import { TARGET_NAMES } from './targets/targets.ts';
import { compiled, design, HOST, SHOP, to } from './testing.ts';

const header = (name: string, exact = '1') => ({ header: name, exact });
const prefix = (value: string) => ({ path: { prefix: value } });
const findingsOf = (routeDesign: KubeObject, base = SHOP) =>
  runChecks(designChecks, stateWith(base, { objects: [routeDesign] }));
const reportsOf = (routeDesign: KubeObject, base = SHOP) =>
  findingsOf(routeDesign, base).map(({ code, origin, message }) => `${code} ${formatPath(origin.path)} ${message}`);

describe('an invalid design', () => {
  it.each<[object, string, string]>([
    [{ pth: {}, ...to('a') }, 'pth', 'Did you mean "path"?'],
    [{ when: { any: [{ heder: 'x', exact: '1' }] }, ...to('a') }, 'when.any[0].heder', 'Did you mean "header"?'],
    [{ when: { header: 'x', exact: 1 }, ...to('a') }, 'when.exact', 'Put it in quotes.'],
    [{ when: { header: 'x' }, ...to('a') }, 'when', 'needs one of exact, prefix, regex or present'],
    [{ when: { header: 'x', regex: '(?=a)' }, ...to('a') }, 'when.regex', 'is not valid RE2'],
    [{ when: { method: 'get' }, ...to('a') }, 'when.method', 'Did you mean "GET"?'],
    [{ when: { all: [header('x'), header('X', '2')] }, ...to('a') }, '', 'No request can meet this condition.'],
    [{ ...prefix('api'), ...to('a') }, 'path.prefix', 'must start with "/"'],
    [
      {
        to: [
          { service: 'a', percent: 60 },
          { service: 'b', percent: 30 },
        ],
      },
      'to',
      'add up to 90, not 100',
    ],
    [{ to: [{ service: 'a', revision: 'search-1' }] }, 'to[0].revision', 'may have only one'],
    [{ to: [{ service: 'a', port: 'grpc' }] }, 'to[0].port', 'it has 80 (http)'],
    [to('next-search'), 'to[0].service', 'Write {knativeService: search, tag: next}.'],
    [{ to: [{ revision: 'search' }] }, 'to[0].revision', 'Write {knativeService: search}.'],
    [{ timeout: '5', ...to('a') }, 'timeout', 'not a duration'],
    [{ kept: 'delegate' }, 'kept', 'this rule has none'],
  ])('is reported at the field at fault: %j', (rule, path, words) => {
    const place = `design/invalid spec.rules[0]${path && '.'}${path} `;
    expect(reportsOf(design('istio', [rule]))).toEqual([
      expect.toSatisfy((text: string) => text.startsWith(place) && text.includes(words)),
    ]);
  });

  it('may not take the name of an Ingress that Knative generates', () => {
    const routeDesign = withValueAt(design('knative', [to('a')]), ['metadata', 'name'], 'search');
    expect(reportsOf(routeDesign)).toEqual([expect.stringContaining('belongs to Knative Service shop/search')]);
  });

  it('is refused once its condition expands past the limit', () => {
    const all = Array.from({ length: 40 }, (_, index) => ({ any: [header(`a${index}`), header(`b${index}`)] }));
    expect(reportsOf(design('istio', [{ when: { all }, ...to('a') }]))).toEqual([
      expect.stringMatching(/^design\/too-large spec.rules\[0\].when .* 256 matches/),
    ]);
  });

  it("needs a class where Knative's default cannot be read", () => {
    const blind = SHOP.withCoverage((kind) => (kind === Kind.ConfigMap ? 'FORBIDDEN' : 'READ'));
    expect(reportsOf(design('knative', [to('a')]), blind)).toEqual([expect.stringContaining('Give the ingressClass')]);
  });
});

describe('what a target cannot express', () => {
  it.each<[Parameters<typeof design>[0], object, string]>([
    [
      'knative',
      { path: { regex: '/a.*' }, ...to('a') },
      'The targets VirtualService (istio) and HTTPRoute (gateway-api) can',
    ],
    [
      'knative',
      {
        to: [
          { knativeService: 'search', percent: 50 },
          { service: 'a', percent: 50 },
        ],
      },
      'The target VirtualService (istio) can',
    ],
    [
      'knative',
      { when: { not: header('x') }, ...to('a') },
      'Add a last rule with no conditions. The target VirtualService (istio) can',
    ],
    [
      'ingress',
      { to: [{ revision: 'search-1' }] },
      'The targets Knative Ingress (knative), VirtualService (istio) and HTTPRoute (gateway-api) can',
    ],
    [
      'gateway-api',
      { to: [{ knativeService: 'search' }] },
      'The targets Knative Ingress (knative) and VirtualService (istio) can',
    ],
  ])('is refused on %s, with the targets that can: %j', (target, rule, words) => {
    const [finding, ...others] = findingsOf(design(target, [rule]));
    expect([finding?.code, others]).toEqual(['design/not-supported', []]);
    expect(finding?.message).toContain(words);
    expect(runChecks(designChecks, stateWith(SHOP, finding?.fixes[0]))).toEqual([]);
  });

  it.each(['ingress', 'gateway-api'] as const)('includes, on %s, a longer path behind a shorter one', (target) => {
    expect(
      reportsOf(
        design(target, [
          { ...prefix('/a'), ...to('a') },
          { ...prefix('/a/b'), ...to('b') },
        ]),
      ),
    ).toEqual([expect.stringMatching(/^design\/order-not-kept spec.rules\[1\] .*shop.example.com\/a\/b/)]);
  });

  it('names for an order only the targets that can express both rules', () => {
    const [finding] = findingsOf(design('gateway-api', [{ path: { regex: '/a/[0-9]+' }, ...to('a') }, to('b')]));
    expect(finding?.message).toMatch(/shop.example.com\/a\/\d.* The target VirtualService \(istio\) can express it\.$/);
  });

  it('includes the order on a Knative class that ranks paths', () => {
    const spec = { ingressClass: 'contour.ingress.networking.knative.dev' };
    expect(
      findingsOf(
        design(
          'knative',
          [
            { when: header('x'), ...to('a') },
            { ...prefix('/b'), ...to('b') },
          ],
          spec,
        ),
      ),
    ).toMatchObject([{ code: 'design/order-not-kept' }]);
  });
});

describe('what is written', () => {
  const pathsOf = (object: KubeObject, rule = 0) => valueAt(object, ['spec', 'rules', rule, 'http', 'paths']);

  it('has one path for each alternative, and `not` as an earlier path for what is turned away', () => {
    const when = { any: [{ all: [header('x'), header('y')] }, { not: header('z') }] };
    expect(pathsOf(compiled(design('knative', [{ when, ...to('a') }, to('b')])))).toMatchObject([
      { headers: { x: { exact: '1' }, y: { exact: '1' } }, splits: [{ serviceName: 'a' }] },
      { headers: { z: { exact: '1' } }, splits: [{ serviceName: 'b' }] },
      { splits: [{ serviceName: 'a' }] },
    ]);
  });

  it('tells a Knative Service which host was asked for, even where one host extends another', () => {
    const object = compiled(
      design('knative', [{ to: [{ knativeService: 'search' }] }], { hosts: [HOST, `${HOST}.au`] }),
    );
    const pathTo = (host: string) => [
      { rewriteHost: 'search.shop.svc.cluster.local', splits: [{ appendHeaders: { 'K-Original-Host': host } }] },
    ];
    expect([pathsOf(object, 0), pathsOf(object, 1)]).toMatchObject([pathTo(`${HOST}.au`), pathTo(HOST)]);
  });

  it.each(['knative', 'istio', 'gateway-api'] as const)('lets the activator find a Revision on %s', (target) => {
    const base = SHOP.edit([revision('search', 'search-1', { spec: { containers: [{ ports: [{ name: 'h2c' }] }] } })]);
    const text = JSON.stringify(compiled(design(target, [{ to: [{ revision: 'search-1' }] }]), base).spec);
    for (const part of [':81', 'Knative-Serving-Revision', 'Knative-Serving-Namespace']) expect(text).toContain(part);
  });

  it("has each API's own form of a duration", () => {
    const rules = [{ timeout: '1.5m', ...to('a') }];
    expect(compiled(design('istio', rules))).toHaveProperty('spec.http[0].timeout', '90s');
    expect(compiled(design('gateway-api', rules))).toHaveProperty('spec.rules[0].timeouts.request', '90s');
  });

  it('asks for a port only where the Service leaves a choice', () => {
    const base = SHOP.edit([plainService('a', [{ port: 80 }, { port: 9090 }])]);
    expect(compileDesign(base, design('ingress', [to('a')]))).toMatchObject({
      problems: [{ message: expect.stringContaining('80 and 9090') }],
    });
  });
});

describe.each(TARGET_NAMES)('an applied design on %s', (target) => {
  const tests = [{ request: { url: `http://${HOST}/` }, expect: { service: 'a' } }];
  const written = withValueAt(design(target, [{ name: 'Start page', ...to('a') }], { tests }), ['metadata', 'labels'], {
    ours: 'yes',
  });
  const live = { ...compiled(written) };

  it('reopens as written', () => {
    expect(openDesign(SHOP, live)).toMatchObject({ source: 'AS_WRITTEN', design: written });
  });

  it('reopens from the object once that is edited elsewhere, and keeps its tests', () => {
    const edited = { ...live, spec: JSON.parse(JSON.stringify(live.spec).replace(/"a(?=[".])/, '"b')) };
    expect(openDesign(SHOP, edited)).toMatchObject({
      source: 'EDITED_ELSEWHERE',
      design: { spec: { rules: [to('b')], tests } },
    });
    expect(compiled(written, SHOP.edit([edited]))).toEqual(live);
  });

  it("keeps the metadata that others added, and drops the design's own when it goes", () => {
    const adopted = {
      ...live,
      metadata: { ...live.metadata, labels: { ours: 'yes', theirs: 'yes' }, finalizers: ['x'] },
    };
    const { metadata } = compiled(design(target, [to('b')]), SHOP.edit([adopted]));
    expect([metadata.labels, metadata.finalizers]).toEqual([{ theirs: 'yes' }, ['x']]);
  });

  it('runs its tests against a change to any other object', () => {
    const state = stateWith(SHOP.edit([live]), {
      deletions: [{ apiVersion: 'v1', kind: 'Service', namespace: 'shop', name: 'a' }],
    });
    expect(runChecks(designChecks, stateWith(SHOP.edit([live])))).toEqual([]);
    expect(runChecks(designChecks, state)).toMatchObject([
      { code: 'design/test-failed', message: expect.stringContaining('expects a') },
    ]);
  });
});

it('judges tests by shares, and takes a Knative Service for its Revisions', () => {
  const request = { url: `http://${HOST}/` };
  const expectations = [
    { service: 'search', percent: 25 },
    { service: 'search-1', percent: 25 },
    { service: 'a' },
    { outcome: 'REDIRECT' },
  ];
  const rules = [
    {
      to: [
        { knativeService: 'search', weight: 1 },
        { service: 'a', weight: 3 },
      ],
    },
  ];
  const objects = [design('istio', rules, { tests: expectations.map((one) => ({ request, expect: one })) })];
  expect(placesOf(designChecks, stateWith(SHOP, { objects }))).toEqual([
    'design/test-failed RouteDesign/site spec.tests[2]',
    'design/test-failed RouteDesign/site spec.tests[3]',
  ]);
});

it('warns of a Revision that no Route keeps alive, and can list it at 0%', () => {
  const base = SHOP.edit([revision('search', 'search-0'), design('knative', [{ to: [{ revision: 'search-0' }] }])]);
  const [finding] = runChecks(designChecks, stateWith(base));
  expect(finding?.code).toBe('design/revision-not-kept');
  expect(runChecks(designChecks, stateWith(base, finding?.fixes[0]))).toEqual([]);
});

it('warns of a public host on no gateway', () => {
  expect(findingsOf(design('istio', [to('a')], { gateways: undefined }))).toMatchObject([
    { code: 'design/no-gateway' },
  ]);
});

it('warns of an object that a stored design overrides, and opens the design in its place', () => {
  const stored = design('istio', [to('a')]);
  const state = stateWith(SHOP.edit([stored, { ...compiled(design('istio', [to('b')])) }]));
  expect(placesOf(designChecks, state)).toEqual(['design/object-overridden VirtualService/site spec']);
  const opened = openDesign(state, state.get(Kind.VirtualService, 'shop', 'site') as KubeObject);
  expect(opened).toMatchObject({ source: 'STORED', object: stored });
});

it.each<[string, object[]]>([
  [
    'many tests in one match',
    [{ when: { all: Array.from({ length: 5000 }, (_, index) => header(`h${index}`)) }, ...to('a') }],
  ],
  [
    'many negations',
    [
      ...Array.from({ length: 200 }, (_, index) => ({
        ...prefix(`/${index}/`),
        when: { not: header(`h${index}`) },
        ...to('a'),
      })),
      to('b'),
    ],
  ],
  ['many rules', Array.from({ length: 2000 }, () => to('a'))],
])('stops work on a design with %s', (_, rules) => {
  expect(compileDesign(SHOP, design('knative', rules))).toMatchObject({ problems: [{ code: 'design/too-large' }] });
});
