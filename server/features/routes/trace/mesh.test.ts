import { describe, expect, it } from 'vitest';
import type { KubeObject } from '../../../../common/object.ts';
import { admitting, app } from '../../policy/network/testing.ts';
import { callerNamed, MESH, namespace, peerAuthentication, workload } from '../testing/mesh.ts';
import {
  HOST,
  istio,
  istioGateway,
  object,
  prefix,
  server,
  service,
  stateWith,
  to,
  virtualService,
} from '../testing/objects.ts';
import { outcomesByCaller } from './caller-groups.ts';
import { deliveryOf } from './delivery.ts';
import { explainTrace } from './explain.ts';
import { traceRequest } from './trace.ts';
import { describeOutcome } from './words.ts';

function trace(objects: KubeObject[], url: string, caller?: string) {
  const snapshot = stateWith(...MESH, ...objects);
  const traced = traceRequest(snapshot, { url, from: caller ? callerNamed(caller) : undefined });
  const delivery = deliveryOf(snapshot, traced);
  const causes = delivery?.reasons.map(({ status, cause }) => `${status} ${cause}`);
  return { ...traced, summary: describeOutcome(traced), delivery, causes, callers: outcomesByCaller(snapshot, traced) };
}

const inMesh = (http: object[], spec = {}) => istio('VirtualService', 'one', { hosts: ['one'], http, ...spec });
const ONE = 'http://one.app/';

describe('a caller', () => {
  const bySource = inMesh([{ match: [{ sourceLabels: { app: 'cart' } }], ...to('two') }, to('one')]);

  it.each<[string, KubeObject[], Record<string, string>]>([
    ['its labels', [bySource], { cart: 'two', 'qa/tester': 'one' }],
    ['its sidecar', [inMesh([to('two')])], { 'qa/tester': 'two', 'old/cron': 'one' }],
    ['what is exported to it', [inMesh([to('two')], { exportTo: ['.'] })], { cart: 'two', 'qa/tester': 'one' }],
    [
      'what its Sidecar imports',
      [inMesh([to('two')]), istio('Sidecar', 'qa/default', { egress: [{ hosts: ['./*'] }] })],
      { cart: 'two', 'qa/tester': 'one' },
    ],
  ])('decides the route by %s', (_, objects, expected) => {
    for (const [caller, summary] of Object.entries(expected)) expect(trace(objects, ONE, caller).summary).toBe(summary);
  });

  it('finds a short name in its own namespace', () => {
    expect(trace([service('qa/one')], 'http://one/', 'qa/tester').backends).toMatchObject([{ namespace: 'qa' }]);
  });

  it('meets a VirtualService for name.namespace only with that spelling', () => {
    const dotted = [inMesh([to('two')], { hosts: ['one.app'] })];
    expect(trace(dotted, ONE, 'cart').summary).toBe('two');
    expect(trace(dotted, 'http://one/', 'cart').summary).toBe('one');
  });

  it('reaches only what is registered under REGISTRY_ONLY', () => {
    const closed = istio('Sidecar', 'default', { outboundTrafficPolicy: { mode: 'REGISTRY_ONLY' } });
    const entry = istio('ServiceEntry', 'pay', { hosts: ['pay.test'], ports: [{ number: 80, protocol: 'HTTP' }] });
    expect(trace([closed], 'http://pay.test/', 'cart')).toMatchObject({ outcome: 'RESPOND', status: 502 });
    expect(trace([closed, entry], 'http://pay.test/', 'cart').delivery?.status).toBe('REACHES');
  });

  it('leaves the answer unknown while its Namespace is not in view', () => {
    const objects = [inMesh([to('two')]), workload('new/job')];
    expect(trace(objects, ONE, 'new/job').outcome).toBe('UNKNOWN');
    expect(trace([...objects, namespace('new')], ONE, 'new/job').summary).toBe('two');
  });

  it('is named in the rule that it meets, and in the doubt where there is none', () => {
    const snapshot = stateWith(
      ...MESH,
      bySource,
      workload('new/job'),
      object('networking.k8s.io/v1', 'NetworkPolicy', 'shut', { podSelector: app('two') }),
    );
    const explained = (from?: string) =>
      explainTrace(snapshot, traceRequest(snapshot, { url: ONE, from: from ? callerNamed(from) : undefined }));
    expect(explained('cart').steps[0]?.rule?.match).toBe('the caller has the label app=cart');
    expect(explained().headline).toBe(
      'two, unless the caller lacks the label app=cart; if it goes that way, it does not arrive',
    );
    expect(explained('new/job').headline).toContain('one, unless the caller has no sidecar');
  });

  it.each<[string, KubeObject, string]>([
    ['a network policy', admitting('one', { podSelector: app('cart') }), 'Deployment app/cart'],
    [
      'its identity',
      object('security.istio.io/v1', 'AuthorizationPolicy', 'one', {
        rules: [{ from: [{ source: { namespaces: ['qa'] } }] }],
      }),
      'Deployment qa/tester',
    ],
  ])('is told from the others by %s', (_, policy, name) => {
    const { callers } = trace([policy, service('one', { ports: [{ name: 'http', port: 80, targetPort: 8080 }] })], ONE);
    expect(callers.find(({ delivery }) => delivery === 'REACHES')?.names).toEqual([name]);
  });

  it('is taken to be beside the Service for a bare name, though a gateway takes any host', () => {
    const any = [
      istioGateway('edge', [server(80, ['*'])]),
      istio('VirtualService', 'any', { hosts: ['*'], gateways: ['edge'], http: [to('two')] }),
    ];
    expect(trace(any, 'http://one/').summary).toBe('one');
  });

  it('gets a near match where it is misspelt', () => {
    expect(() => trace([], ONE, 'crat')).toThrow(/cart/);
  });

  it('is grouped with those that fare alike, where none is named', () => {
    const { callers } = trace([bySource], ONE);
    expect(callers.find(({ summary }) => summary === 'two')).toMatchObject({ count: 1, example: callerNamed('cart') });
    expect(callers.find(({ summary }) => summary === 'one')?.count).toBe(4);
  });
});

describe('mutual TLS', () => {
  const sending = (mode: string) => istio('DestinationRule', 'one', { host: 'one', trafficPolicy: { tls: { mode } } });
  const strict = peerAuthentication('default', 'STRICT');

  it.each<[string, KubeObject[], string, string]>([
    ['is automatic between sidecars', [strict], 'qa/tester', 'REACHES'],
    ['shuts out a caller with no sidecar', [strict], 'old/cron', 'BLOCKED'],
    ['fails where a rule turns it off', [strict, sending('DISABLE')], 'cart', 'BLOCKED'],
    [
      'fails at a pod with no sidecar',
      [sending('ISTIO_MUTUAL'), workload('one', { 'sidecar.istio.io/inject': 'false' })],
      'cart',
      'BLOCKED',
    ],
    ['is unknown where the application must speak TLS', [sending('SIMPLE')], 'cart', 'UNKNOWN'],
  ])('%s', (_, objects, caller, status) => {
    expect(trace(objects, ONE, caller).delivery?.status).toBe(status);
  });
});

describe('at an Istio gateway', () => {
  const site = virtualService('site', [to('one')]);
  const tls = (hosts: string[], settings: object) => ({
    port: { number: 443, protocol: 'HTTPS' },
    hosts,
    tls: settings,
  });
  const secure = istioGateway('edge', [tls([HOST], { mode: 'SIMPLE', credentialName: 'cert' })]);
  const secret = (name: string) => object('v1', 'Secret', name, {});

  it.each<[string, KubeObject[], string, string[]]>([
    ['nothing', [], `http://${HOST}`, []],
    [
      'a selector that misses',
      [istioGateway('edge', [server(80)], { istio: 'egde' })],
      `http://${HOST}`,
      ['BLOCKED PROXY'],
    ],
    [
      'a port that its Service lacks',
      [istioGateway('edge', [server(81)])],
      `http://${HOST}:81`,
      ['BLOCKED GATEWAY_PORT'],
    ],
    ['a certificate beside the Gateway', [secure, secret('cert')], `https://${HOST}`, ['BLOCKED CERTIFICATE']],
    ['nothing, with the certificate beside the pods', [secure, secret('istio-system/cert')], `https://${HOST}`, []],
  ])('a request is stopped by %s', (_, objects, url, causes) => {
    expect(trace([site, ...objects], url)).toMatchObject({ outcome: 'FORWARD', causes });
  });

  it('servers share a listener once the Service has translated their ports', () => {
    expect(trace([site, istioGateway('edge', [server(8080)])], `http://${HOST}`).summary).toBe('one');
  });

  it('dot segments are resolved before matching, and an escaped slash is not', () => {
    const objects = [virtualService('site', [{ ...prefix('/a/'), ...to('two') }, to('one')])];
    expect(trace(objects, `http://${HOST}/b/../a/1`)).toMatchObject({ summary: 'two', forwarded: { path: '/a/1' } });
    expect(trace(objects, `http://${HOST}/a%2F1`).summary).toBe('one');
  });

  it('a passthrough match that repeats another object’s name is dropped for all of its names', () => {
    const passing = (name: string, sniHosts: string[], age: number) =>
      istio(
        'VirtualService',
        name,
        { hosts: sniHosts, gateways: ['edge'], tls: [{ match: [{ sniHosts }], ...to(name) }] },
        age,
      );
    const objects = [
      istioGateway('edge', [tls(['*.test'], { mode: 'PASSTHROUGH' })]),
      ...[passing('one', ['*.test'], 1), passing('two', ['a.test'], 2), passing('three', ['a.test', 'b.test'], 3)],
    ];
    expect(['a', 'b'].map((name) => trace(objects, `tls://${name}.test:443`).summary)).toEqual(['two', 'one']);
  });
});
