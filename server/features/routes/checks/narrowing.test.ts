import { describe, expect, it } from 'vitest';
import type { KubeObject } from '../../../../common/object.ts';
import { runChecks } from '../../../model/checks.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { routeChecks } from '../checks.ts';
import {
  istio,
  istioGateway,
  object,
  planned,
  server,
  service,
  stateWith,
  to,
  virtualService,
} from '../testing/objects.ts';
import { traceRequest } from '../trace/trace.ts';

const codesIn = (snapshot: Snapshot) => runChecks(routeChecks, snapshot).map(({ code }) => code.replace('route/', ''));
const codesOf = (...objects: KubeObject[]) => codesIn(stateWith(...objects));
const site = (rule: object, spec = {}) => virtualService('site', [rule], spec);
const inMesh = (name: string, spec: object) =>
  istio('VirtualService', name, { hosts: ['one.app.svc.cluster.local'], ...spec });
const deployment = (name: string, labels: object, container = {}) =>
  object('apps/v1', 'Deployment', name, {
    selector: { matchLabels: labels },
    template: { metadata: { labels }, spec: { containers: [container] } },
  });
const proxy = deployment('istio-system/edge', { istio: 'edge' }, { name: 'istio-proxy', args: ['router'] });

describe('a namespace of which nothing is in view', () => {
  const toLedger = site(to('ledger.pay.svc.cluster.local', { subset: 'v1', port: { number: 80 } }));
  const atShared = site(to('one'), { gateways: ['platform/shared'] });

  it.each([
    [toLedger, 'nothing of the namespace pay is in view'],
    [atShared, 'Istio Gateway platform/shared is kept elsewhere'],
    [site(to('one'), { exportTo: ['istio-system'] }), 'run in a namespace to which'],
  ])('is no fault, and an assumption of the trace', (route, assumption) => {
    expect(codesOf(route)).toEqual([]);
    const trace = traceRequest(stateWith(route), { url: 'a.test' });
    expect([trace.outcome, trace.assumptions.join()]).toEqual(['FORWARD', expect.stringContaining(assumption)]);
  });

  it('is judged once it has an object, on a cluster, and when the draft removes the target', () => {
    const live = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'app', uid: '1' } };
    expect(codesOf(toLedger, service('pay/other'))).toEqual(['backend-not-found']);
    expect(codesIn(planned([toLedger], [service('pay/other')])[1])).toEqual(['backend-not-found']);
    expect(codesOf(atShared, live)).toEqual(['gateway-not-found']);
    expect(codesIn(planned([toLedger, service('pay/ledger')], [], [service('pay/ledger')])[1])).toEqual([
      'backend-not-found',
    ]);
  });

  it('has no servers to find a redirect loop on', () => {
    expect(codesOf(site({ redirect: { scheme: 'https' } }, { gateways: ['platform/plain'] }))).toEqual([]);
  });
});

describe('Istio’s routes', () => {
  const redirecting = (name: string, ...hosts: string[]) =>
    istioGateway(name, [server(80, hosts, { tls: { httpsRedirect: true } })], { istio: 'edge' });
  const subsets = (spec = {}) =>
    istio('DestinationRule', 'one', { host: 'one', subsets: [{ name: 'v2', labels: { v: '2' } }], ...spec });
  const twoPorts = service('one', { ports: [{ port: 80 }, { port: 81 }] });
  const sni = (name: string) => ({ match: [{ sniHosts: [name] }], ...to('one') });
  const fromOld = { match: [{ sourceLabels: { v: '1' } }], ...to('one') };

  it.each<[string, string[], KubeObject[]]>([
    ['plain servers for one host', [], [istioGateway('second', [server(80)], { istio: 'edge' })]],
    ['a repeated redirect', [], [redirecting('edge', 'a.test'), redirecting('second', 'a.test')]],
    [
      'a redirect that loses a host',
      ['gateway-conflict'],
      [redirecting('edge', 'a.test'), redirecting('second', 'a.test', 'b.test')],
    ],
    ['a port that the server has too', [], [twoPorts, site(to('one'))]],
    [
      'a sidecar that keeps the port',
      ['backend-port-required'],
      [service('two', { ports: [{ port: 81 }] }), inMesh('a', { http: [to('two')] })],
    ],
    [
      'a match on the port that both have',
      [],
      [twoPorts, inMesh('a', { http: [{ match: [{ port: 80 }], ...to('two') }] })],
    ],
    [
      'a subset that the gateway cannot see',
      ['subset-not-found'],
      [proxy, subsets({ exportTo: ['.'] }), site(to('one', { subset: 'v2' }))],
    ],
    ['an empty subset that is not used', [], [deployment('one', { app: 'one' }), subsets(), site(to('one'))]],
    [
      'a subset that no template has',
      ['subset-selects-no-pods'],
      [deployment('one', { app: 'one' }), subsets(), site(to('one', { subset: 'v2' }))],
    ],
    [
      'a private override',
      [],
      [inMesh('a', { http: [to('one')] }), inMesh('b', { http: [to('two')], exportTo: ['.'] })],
    ],
    ['a tcp rule after a catch-all', ['shadowed-rule'], [inMesh('a', { tcp: [to('one'), fromOld] })]],
    ['a tcp rule before a catch-all', [], [inMesh('a', { tcp: [fromOld, to('one')] })]],
    ['a name after its wildcard', [], [inMesh('a', { hosts: ['*.test'], tls: [sni('*.test'), sni('a.test')] })]],
    [
      'a name that is claimed twice',
      ['shadowed-rule'],
      [inMesh('a', { hosts: ['a.test'], tls: [sni('a.test'), sni('a.test')] })],
    ],
    ['an empty regex', ['invalid-regex'], [site({ match: [{ headers: { a: { regex: '' } } }], ...to('one') })]],
  ])('with %s have the findings %j', (_, codes, objects) => {
    expect(codesOf(...objects)).toEqual(codes);
  });
});
