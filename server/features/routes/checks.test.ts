import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { formatPath, withValueAt } from '../../../common/field.ts';
import { isRecord, type KubeObject, keyOf } from '../../../common/object.ts';
import { runChecks } from '../../model/checks.ts';
import { Snapshot } from '../../model/snapshot/snapshot.ts';
import type { routeCatalogue } from './catalogue.ts';
import { routeChecks } from './checks.ts';
import { movedRequests } from './compare/moved-requests.ts';
import { listHosts } from './overview/hosts.ts';
import { ruleTablesOf } from './overview/rule-tables.ts';
import {
  backend,
  gateway,
  httpRoute,
  ingress,
  ingressPath,
  istio,
  istioGateway,
  knativeIngress,
  object,
  path,
  planned,
  prefix,
  server,
  service,
  split,
  stateWith,
  to,
  virtualService,
} from './testing/objects.ts';
import { ANY_ROUTES } from './testing/random-routes.ts';

const findingsIn = (snapshot: Snapshot) => runChecks(routeChecks, snapshot);
const codesOf = (...objects: KubeObject[]) => findingsIn(stateWith(...objects)).map(({ code }) => code);
const site = (...http: object[]) => virtualService('site', http);
const inMesh = (name: string, spec = {}) =>
  virtualService(name, [to('one')], { hosts: ['one'], gateways: [], ...spec });
const leaf = (...http: object[]) => istio('VirtualService', 'leaf', { http });
const pod = object('v1', 'Pod', 'one-1', {}, 1, { labels: { app: 'one', version: '1' } });
const door = service('door', { selector: { istio: 'edge' } });

const passthrough = { port: { number: 443, protocol: 'TLS' }, hosts: ['*'], tls: { mode: 'PASSTHROUGH' } };
const toAlias = [service('one', { type: 'ExternalName', externalName: 'b.test' }), httpRoute('site', [backend('one')])];
const refusal = { parentRef: { name: 'main' }, conditions: [{ type: 'Accepted', status: 'False' }] };

const FAULTS: Record<keyof typeof routeCatalogue, KubeObject[]> = {
  'route/backend-not-found': [ingress('site', [ingressPath('/', 'onee')])],
  'route/backend-port-not-found': [httpRoute('site', [backend('one', { port: 81 })])],
  'route/backend-port-required': [service('one', { ports: [{ port: 81 }, { port: 82 }] }), site(to('one'))],
  'route/subset-not-found': [site(to('one', { subset: 'v1' }))],
  'route/subset-selects-no-pods': [
    pod,
    site(to('one', { subset: 'v2' })),
    istio('DestinationRule', 'one', { host: 'one', subsets: [{ name: 'v2', labels: { version: '2' } }] }),
  ],
  'route/gateway-not-found': [virtualService('far/site', [to('one.app.svc.cluster.local')], { gateways: ['edge'] })],
  'route/listener-not-found': [httpRoute('site', [backend('one')], { parentRefs: [{ name: 'main', port: 443 }] })],
  'route/not-allowed-by-listener': [
    service('far/one'),
    httpRoute('far/site', [backend('one')], { parentRefs: [{ name: 'main', namespace: 'app' }] }),
  ],
  'route/host-not-in-gateway': [
    gateway([{ name: 'http', port: 80, protocol: 'HTTP', hostname: '*.a.test' }]),
    httpRoute('site', [backend('one')]),
  ],
  'route/reference-not-permitted': [service('far/one'), httpRoute('site', [backend('one', { namespace: 'far' })])],
  'route/not-exported': [virtualService('far/site', [to('one.app.svc.cluster.local')], { exportTo: ['.'] })],
  'route/gateway-conflict': ['edge', 'second'].map((name) => istioGateway(name, [passthrough], { istio: 'edge' })),
  'route/mesh-host-conflict': [inMesh('a'), inMesh('b')],
  'route/shadowed-rule': [knativeIngress('site', [{ splits: [split('one')] }, { path: '/a', splits: [split('two')] }])],
  'route/shadowed-match': [
    site(
      { ...prefix('/a'), ...to('one') },
      { match: [{ uri: { exact: '/a' } }, { uri: { exact: '/b' } }], ...to('two') },
    ),
  ],
  'route/ambiguous-order': [
    site({ ...prefix('/a/b'), ...to('one') }),
    virtualService('tail', [{ ...prefix('/a'), ...to('two') }]),
  ],
  'route/wildcard-host-hidden': [
    site({ ...prefix('/a'), ...to('one') }),
    virtualService('wide', [to('two')], { hosts: ['*'] }),
  ],
  'route/delegate-not-found': [site({ delegate: { name: 'site' } })],
  'route/delegate-conflict': [
    site({ ...prefix('/a'), delegate: { name: 'leaf' } }),
    leaf({ ...prefix('/b'), ...to('one') }),
  ],
  'route/invalid-regex': [site({ match: [{ headers: { x: { regex: '(a)\\1' } } }], ...to('one') })],
  'route/invalid-weights': [httpRoute('site', [backend('one', { weight: 0 })])],
  'route/rewrite-double-slash': [site({ ...prefix('/a'), rewrite: { uri: '/' }, ...to('one') })],
  'route/literal-wildcard': [httpRoute('site', [{ ...path('/a/*'), ...backend('one') }])],
  'route/redirect-loop': [site({ ...prefix('/a'), redirect: { prefixRewrite: '/a/b' } })],
  'route/forwarding-loop': [door, site(to('door'))],
  'route/ingress-class-not-found': [
    { apiVersion: 'networking.k8s.io/v1', kind: 'IngressClass', metadata: { name: 'nginx' } },
    withValueAt(ingress('site', [ingressPath('/', 'one')]), ['spec', 'ingressClassName'], 'ngnix'),
  ],
  'route/not-accepted': [{ ...httpRoute('site', [backend('one')]), status: { parents: [refusal] } }],
  'route/certificate-not-found': [
    gateway([{ name: 'https', port: 443, protocol: 'HTTPS', tls: { certificateRefs: [{ name: 'cert' }] } }]),
    object('v1', 'Secret', 'far/cert', {}),
  ],
  'route/external-name-backend': toAlias,
  'envoy-gateway/external-name-backend': [
    ...toAlias,
    withValueAt(gateway(), ['spec', 'gatewayClassName'], 'eg'),
    {
      apiVersion: 'gateway.networking.k8s.io/v1',
      kind: 'GatewayClass',
      metadata: { name: 'eg' },
      spec: { controllerName: 'gateway.envoyproxy.io/gatewayclass-controller' },
    },
  ],
};

describe('route findings', () => {
  it.each(Object.entries(FAULTS))('raises %s, and nothing else', (code, objects) => {
    expect(codesOf(...objects)).toEqual([code]);
  });

  it('offers fixes that cure what they are offered for', () => {
    const fixable = Object.values(FAULTS).flatMap((objects) =>
      findingsIn(stateWith(...objects)).flatMap(({ code, fixes }) => fixes.map((fix) => ({ code, objects, fix }))),
    );
    expect(fixable).toHaveLength(9);
    for (const { code, objects, fix } of fixable) expect(codesOf(...objects, ...fix.objects), code).toEqual([]);
  });

  it('ends a circle of delegates with findings', () => {
    expect(codesOf(site({ delegate: { name: 'leaf' } }), leaf({ delegate: { name: 'site' } }))).toEqual([
      'route/delegate-not-found',
    ]);
  });

  it('takes no upgrade to HTTPS, and no redirect to another site, for a loop', () => {
    const secure = { port: { number: 443, protocol: 'HTTPS' }, hosts: ['*'], tls: { mode: 'SIMPLE' } };
    const upgrade = {
      match: [{ withoutHeaders: { 'x-forwarded-proto': { exact: 'https' } } }],
      redirect: { scheme: 'https' },
    };
    expect(codesOf(istioGateway('edge', [server(80), secure]), site(upgrade, to('one')))).toEqual([]);
    expect(codesOf(virtualService('all', [{ redirect: { authority: 'elsewhere.test' } }], { hosts: ['*'] }))).toEqual(
      [],
    );
  });

  it('sees no conflict between mesh objects that no caller sees together', () => {
    expect(codesOf(inMesh('a', { exportTo: ['.'] }), inMesh('b', { exportTo: ['far'] }))).toEqual([]);
  });

  it('says nothing is missing from a view that could not read it', () => {
    const routes = [
      site({ delegate: { name: 'gone' } }, to('gone', { subset: 'v1' })),
      httpRoute('site', [backend('gone', { namespace: 'far' })]),
    ];
    expect(findingsIn(Snapshot.of(routes).withCoverage(() => 'FORBIDDEN'))).toEqual([]);
  });

  it('gives for a draft what it gives for the same objects stored', () => {
    const listed = (snapshot: Snapshot) =>
      findingsIn(snapshot)
        .map(({ origin, message }) => `${formatPath(origin.path)} ${message}`)
        .sort();
    const objects = fc.oneof(ANY_ROUTES, fc.constantFrom(...Object.values(FAULTS)));
    const doomed = fc.subarray([service('one'), service('two'), leaf(), site()], { maxLength: 1 });
    fc.assert(
      fc.property(objects, objects, doomed, fc.nat(1), (stored, more, deleted, skip) => {
        const drafted = more.slice(skip).filter((it) => !deleted.map(keyOf).includes(keyOf(it)));
        const [, after] = planned(stored, drafted, deleted);
        const same = Snapshot.of(after.kinds().flatMap((kind) => after.list(kind)));
        expect(listed(after)).toEqual(listed(same));
      }),
      { seed: 7, numRuns: 200 },
    );
  });

  it('never throws, whatever stands in any field', () => {
    const pathsIn = (value: unknown, at: (string | number)[]): (string | number)[][] => {
      const children = Array.isArray(value) ? [...value.entries()] : Object.entries(isRecord(value) ? value : {});
      return [at, ...children.flatMap(([key, child]) => pathsIn(child, [...at, key]))];
    };
    const places = Object.values(FAULTS).flatMap((objects) =>
      objects.flatMap((victim) => pathsIn(victim.spec, ['spec']).map((at) => ({ objects, victim, at }))),
    );
    fc.assert(
      fc.property(
        fc.constantFrom(...places),
        fc.constantFrom<unknown>(null, -1, '', 'a b*', [], [null], { 'a b': {} }, true),
        ({ objects, victim, at }, junk) => {
          const [before, after] = planned(objects, [withValueAt(victim, at, junk)]);
          const rules = listHosts(after, {}).flatMap((host) =>
            ruleTablesOf(after, host).flatMap((table) => table.rules(0, 10)),
          );
          expect([findingsIn(after), movedRequests(before, after).moves, rules].every(Array.isArray)).toBe(true);
        },
      ),
      { seed: 9, numRuns: 400 },
    );
  });
});
