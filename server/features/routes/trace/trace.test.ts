import { describe, expect, it } from 'vitest';
import type { KubeObject } from '../../../../common/object.ts';
import { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { withGenerated } from '../../index.ts';
import {
  BASICS,
  backend,
  httpRoute,
  ingress,
  ingressPath,
  istio,
  istioGateway,
  knativeIngress,
  object,
  path,
  prefix,
  server,
  service,
  split,
  stateWith,
  to,
  virtualService,
} from '../testing/objects.ts';
import { explainTrace } from './explain.ts';
import { type TraceRequest, traceRequest } from './trace.ts';

const explain = (snapshot: Snapshot, url: string, more: Partial<TraceRequest> = {}) =>
  explainTrace(snapshot, traceRequest(snapshot, { url, ...more }));
const trace = (objects: KubeObject[], url: string, more?: Partial<TraceRequest>) =>
  explain(stateWith(...objects), url, more);
const site = (...http: object[]) => virtualService('site', http);
const knativeService = object('serving.knative.dev/v1', 'Service', 'fn', {
  template: { spec: { containers: [{ image: 'fn' }] } },
});

describe('who wins', () => {
  it('is the first match for Istio and Knative, and the most specific for HTTPRoute and Ingress', () => {
    const winners = [
      site({ ...prefix('/a'), ...to('one') }, { ...prefix('/a/b'), ...to('two') }),
      knativeIngress('site', [
        { path: '/a', splits: [split('one')] },
        { path: '/a/b', splits: [split('two')] },
      ]),
      httpRoute('site', [
        { ...path('/a'), ...backend('one') },
        { ...path('/a/b'), ...backend('two') },
      ]),
      ingress('site', [ingressPath('/a', 'one'), ingressPath('/a/b', 'two')]),
    ].map((route) => [trace([route], 'a.test/a/b').summary, trace([route], 'a.test/ab').outcome]);
    expect(winners).toEqual([
      ['one', 'FORWARD'],
      ['one', 'FORWARD'],
      ['two', 'NO_ROUTE'],
      ['two', 'NO_ROUTE'],
    ]);
  });

  it('comes with why each rival lost, and the assumption that decided it', () => {
    const older = virtualService(
      'older',
      [
        { ...prefix('/', { headers: { x: { exact: '1' } } }), ...to('one') },
        { ...prefix('/a'), ...to('two') },
      ],
      {},
      1,
    );
    const others = [site({ ...prefix('/a'), ...to('three') }), virtualService('wide', [to('one')], { hosts: ['*'] })];
    const { steps, assumptions } = trace([older, ...others], 'a.test/a');
    expect(steps[0]?.rule).toMatchObject({ number: 2, origin: { object: older, path: ['spec', 'http', 1] } });
    expect(steps[0]?.rivals.map(({ reason }) => reason)).toEqual([
      'The header x must be `1`, but is not sent.',
      'It fits too, but the winner is in an older object.',
      'It serves *, but the request takes the more specific a.test, and never falls back.',
    ]);
    expect(assumptions).toContainEqual(expect.stringContaining('as undefined'));
  });

  it("takes a delegate's rules in place of the root's, then goes on", () => {
    const objects = [
      site({ ...prefix('/a'), delegate: { name: 'leaf' } }, to('one')),
      istio('VirtualService', 'leaf', { http: [{ ...prefix('/a/b'), ...to('two') }] }),
    ];
    expect(['/a/b', '/a/c'].map((it) => trace(objects, `a.test${it}`).summary)).toEqual(['two', 'one']);
  });

  it('counts a Knative Ingress and its VirtualServices once, and leads back to the Ingress', () => {
    const written = knativeIngress('site', [{ splits: [split('one')] }]);
    expect(trace([written], 'a.test').steps).toMatchObject([
      { rivals: [], rule: { origin: { object: written, path: ['spec', 'rules', 0, 'http', 'paths', 0] } } },
    ]);
  });
});

describe('where it ends', () => {
  it('follows a hop to a Revision, and multiplies the shares', () => {
    const rewritten = { request: { set: { host: 'fn.app.svc.cluster.local' } } };
    const route = [
      { destination: { host: 'fn' }, weight: 1, headers: rewritten },
      { destination: { host: 'one' }, weight: 3 },
    ];
    expect(trace([knativeService, site({ route })], 'a.test').summary).toBe('25% fn-00001, 75% one');
    expect(trace([knativeService, site(to('fn'))], 'a.test').reason).toContain('no route for the host a.test');
  });

  it('gives an unusable backend its share, and tries no other rule', () => {
    const backendRefs = ['one', 'gone'].map((name) => ({ name, port: 80 }));
    expect(trace([httpRoute('site', [{ backendRefs }, backend('two')])], 'a.test')).toMatchObject({
      outcome: 'FORWARD',
      summary: '50% one, 50% status 500',
    });
  });

  it('rewrites by regex as RE2 does', () => {
    const rewrite = { uriRegexRewrite: { match: '/v(\\d)', rewrite: '/\\1$1' } };
    expect(trace([site({ ...to('one'), rewrite })], 'a.test/v1/v2').forwarded?.path).toBe('/1$1/2$1');
  });

  it("counts the ready pods of a backend's subset", () => {
    const pod = (name: string, version: string, status: string) => ({
      ...object('v1', 'Pod', name, {}, 1, { labels: { app: 'one', version } }),
      status: { phase: 'Running', podIP: '192.0.2.1', conditions: [{ type: 'Ready', status }] },
    });
    const rule = istio('DestinationRule', 'one', { host: 'one', subsets: [{ name: 'v1', labels: { version: '1' } }] });
    const objects = [
      pod('a', '1', 'True'),
      pod('b', '1', 'False'),
      pod('c', '2', 'True'),
      rule,
      site(to('one', { subset: 'v1' })),
    ];
    expect(trace(objects, 'a.test').backends[0]?.pods).toMatchObject({ ready: 1, total: 2, names: ['a'] });
  });
});

describe('the entry point', () => {
  const onOtherPort = [istioGateway('edge', [server(8080)]), site(to('one'))];

  it('names the ports that do serve the host', () => {
    expect(trace(onOtherPort, 'a.test').reason).toContain('over HTTP on port 8080 by Istio Gateway app/edge');
  });

  it("is reached on its Service's port too", () => {
    const front = service('front', { selector: { istio: 'edge' }, ports: [{ port: 80, targetPort: 8080 }] });
    expect(trace([...onOtherPort, front], '192.0.2.1', { headers: { Host: 'a.test' } }).summary).toBe('one');
  });

  it('says when several could serve the request', () => {
    const both = [site(to('one')), ingress('site', [ingressPath('/', 'two')])];
    expect(trace(both, 'a.test').alternatives).toMatchObject([{ gateway: 'ingress:' }]);
    expect(trace(both, 'a.test', { gateway: 'ingress:' }).summary).toBe('two');
  });

  it('does not serve from outside what is only in the mesh or cluster-local', () => {
    expect(trace([virtualService('site', [to('one')], { gateways: [] })], 'a.test')).toMatchObject({
      outcome: 'NO_ROUTE',
      reason: expect.stringContaining('mesh'),
    });
    expect(
      trace([knativeService], 'fn.app.svc.cluster.local', { gateway: 'knative-serving/knative-ingress-gateway' })
        .outcome,
    ).toBe('NO_ROUTE');
    expect(trace([knativeService], 'fn.app').summary).toBe('fn-00001');
  });
});

describe('what is not known', () => {
  const patch = (value: object) =>
    istio('EnvoyFilter', 'filter', {
      configPatches: [
        {
          applyTo: 'HTTP_ROUTE',
          match: { routeConfiguration: { vhost: { name: 'a.test:80' } } },
          patch: { operation: 'INSERT_FIRST', value },
        },
      ],
    });

  it.each<[string, KubeObject[]]>([
    ['JWT claim', [site({ match: [{ headers: { '@request.auth.claims.group': { exact: 'ops' } } }], ...to('one') })]],
    ['not valid RE2', [site({ match: [{ uri: { regex: '(?=a)' } }], ...to('one') })]],
    ['EnvoyFilter app/filter', [site(to('one')), patch({ match: { prefix: '/' }, route: { cluster: 'x' } })]],
    [
      'The filter x',
      [
        httpRoute('site', [
          { ...backend('one'), filters: [{ type: 'ExtensionRef', extensionRef: { kind: 'X', name: 'x' } }] },
        ]),
      ],
    ],
    [
      'RegularExpression',
      [httpRoute('site', [{ ...path('/a.*', 'RegularExpression'), ...backend('one') }, backend('two')])],
    ],
    [
      'GRPCRoute app/rpc',
      [httpRoute('site', [backend('one')]), { ...httpRoute('rpc', [backend('two')]), kind: 'GRPCRoute' }],
    ],
    ['ImplementationSpecific', [ingress('site', [ingressPath('/a', 'one', 'ImplementationSpecific')])]],
    [
      'canary',
      [
        ingress('old', [ingressPath('/a', 'one')]),
        ingress('new', [ingressPath('/a', 'two')], {
          age: 2,
          annotations: { 'higress.io/canary': 'true' },
        }),
      ],
    ],
    ['goes round', [service('door', { selector: { istio: 'edge' } }), site(to('door'))]],
  ])('is named: %s', (cause, objects) => {
    const { outcome, reason, expected, backends } = trace(objects, 'a.test/a');
    expect({ outcome, reason }).toEqual({ outcome: 'UNKNOWN', reason: expect.stringContaining(cause) });
    const isKept = cause !== 'goes round';
    expect(backends.map(({ service }) => service)).toEqual(isKept ? ['one'] : []);
    expect(expected === 'FORWARD').toBe(isKept);
  });

  it('leaves out the direct response that an EnvoyFilter puts first', () => {
    const objects = [site(to('one')), patch({ match: { path: '/healthz' }, direct_response: { status: 200 } })];
    expect(['/healthz', '/'].map((it) => trace(objects, `a.test${it}`).summary)).toEqual(['status 200', 'one']);
  });

  it('includes one header of an AND on an old net-istio', () => {
    const route = knativeIngress('site', [
      { headers: { a: { exact: '1' }, b: { exact: '1' } }, splits: [split('one')] },
      { splits: [split('two')] },
    ]);
    const old = withGenerated(Snapshot.of([...BASICS, route]).withSettings({ netIstioVersion: '1.13.0' }));
    const sent: Record<string, string>[] = [{ a: '1', b: '1' }, { a: '1' }, {}];
    expect(sent.map((headers) => explain(old, 'a.test', { headers }).summary)).toEqual([
      'one',
      'one, unless its rule does not apply',
      'two',
    ]);
  });

  it('includes a 404 where routes could not be read, and a Gateway that could not', () => {
    const blind = (kind: string) =>
      Snapshot.of([site(to('one'))]).withCoverage((it) => (it.startsWith(kind) ? 'FORBIDDEN' : 'READ'));
    expect(explain(blind('HTTPRoute'), 'b.test').outcome).toBe('UNKNOWN');
    expect(explain(blind('Gateway'), 'a.test').reason).toContain('The servers of Istio Gateway app/edge are not known');
  });
});

it.each<[Partial<TraceRequest>, string]>([
  [{ url: '' }, 'names no host'],
  [{ url: 'http://a.test/a b' }, '%20'],
  [{ url: 'http://a.test:99999' }, 'not a port'],
  [{ url: '*.a.test' }, 'in place of the *'],
  [{ headers: { 'a b': '1' } }, 'not a header name'],
  [{ gateway: 'edge' }, 'namespace/name'],
])('refuses %j with its cause', (request, cause) => {
  expect(() => trace([], 'a.test', request)).toThrow(cause);
});
