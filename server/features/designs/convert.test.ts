import { describe, expect, it } from 'vitest';
import { formatPath, withValueAt } from '../../../common/field.ts';
import { type KubeObject, refOf } from '../../../common/object.ts';
import { runChecks } from '../../model/checks.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { objectsOf } from '../../model/testing.ts';
import { stateWith } from '../knative/testing.ts';
import { stateOf } from '../migrate/testing.ts';
import { nginxIngress } from '../routes/testing/nginx.ts';
import { gatewayApi } from '../routes/testing/objects.ts';
import { traceRequest } from '../routes/trace/trace.ts';
import { designChecks } from './checks.ts';
import { convert } from './convert.ts';
import type { TargetName } from './schema.ts';
import { compiled, design, HOST, handWritten, SHOP, to } from './testing.ts';

const path = (value: string, service: string) =>
  `{path: ${value}, pathType: Prefix, backend: {service: {name: ${service}, port: {name: http}}}}`;
const INGRESS = objectsOf(`
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: site
  namespace: shop
  labels: {team: web}
  annotations: {nginx.ingress.kubernetes.io/proxy-body-size: 8m}
spec:
  ingressClassName: traefik
  tls: [{hosts: [${HOST}, api.example.com], secretName: cert}]
  rules:
  - {host: ${HOST}, http: {paths: [${path('/', 'a')}, ${path('/cart', 'b')}]}}
  - {host: api.example.com, http: {paths: [${path('/v1/', 'c')}]}}`)[0] as KubeObject;
const BASE = SHOP.edit([INGRESS]);

it.each(['gateway-api', 'istio'] as const)(
  'turns an Ingress into %s routes that send each request to the same place',
  (target) => {
    const { designs, objects } = convert(BASE, INGRESS, target, {});
    expect(objects.map(({ metadata }) => [metadata.name, metadata.labels])).toEqual([
      ['site', { team: 'web' }],
      ['site-2', { team: 'web' }],
    ]);
    const urls = [HOST, 'api.example.com'].flatMap((host) =>
      ['/', '/cart', '/cart/1', '/carts', '/v1', '/v1x'].map((one) => `http://${host}${one}`),
    );
    const endsIn = (state: Snapshot) => urls.map((url) => traceRequest(state, { url }).backends[0]?.service);
    expect(endsIn(stateWith(BASE, { objects: designs, deletions: [refOf(INGRESS)] }))).toEqual(endsIn(stateWith(BASE)));
  },
);

it('names every annotation and field that is not carried over', () => {
  expect(convert(BASE, INGRESS, 'gateway-api', {}).notCarriedOver.map(({ field }) => formatPath(field.path))).toEqual([
    'metadata.annotations["nginx.ingress.kubernetes.io/proxy-body-size"]',
    'spec.ingressClassName',
    'spec.tls',
  ]);
});

it('names a prefix whose meaning cannot be kept', () => {
  const service = handWritten(compiled(design('istio', [{ path: { prefix: '/cart' }, ...to('a') }])));
  const reasons = convert(SHOP.edit([service]), service, 'gateway-api', {}).notCarriedOver.map(({ reason }) => reason);
  expect(reasons).toContain('The prefix /cart now matches whole segments, so it no longer takes /cartx.');
});

it('writes nothing where the target cannot express a rule', () => {
  const service = handWritten(compiled(design('istio', [{ when: { method: 'PUT' }, ...to('a') }])));
  expect(convert(SHOP.edit([service]), service, 'ingress', {})).toMatchObject({
    objects: [],
    findings: [{ code: 'design/not-supported' }],
  });
});

it('says in the draft too what a changed target leaves behind', () => {
  const original = withValueAt(handWritten(compiled(design('istio', [to('a')]))), ['spec', 'http', 0, 'retries'], {
    attempts: 3,
  });
  expect(
    runChecks(designChecks, stateWith(SHOP.edit([original]), { objects: [design('gateway-api', [to('a')])] })),
  ).toMatchObject([
    { code: 'design/not-carried-over', message: expect.stringContaining('spec.http[0].retries') },
    { code: 'design/original-remains', fixes: [{ deletions: [refOf(original)] }] },
  ]);
});

describe('an Ingress of ingress-nginx', () => {
  const edge = gatewayApi('Gateway', 'edge', {
    gatewayClassName: 'envoy',
    listeners: [{ name: 'http', port: 80, protocol: 'HTTP' }],
  });
  const converted = (ingresses: KubeObject[], target: TargetName, gateway = 'app/edge') =>
    convert(stateOf([edge, ...ingresses]), ingresses[0] as KubeObject, target, { gateways: [gateway] });
  const api = nginxIngress('api', ['~/api(/|$)(.*) one'], { 'rewrite-target': '/$2' });

  it.each(['app/edge', 'app/unseen'])('keeps its rewrite and its 301 on %s', (gateway) => {
    const docs = nginxIngress('docs', ['/docs/ two'], {}, { host: 'b.test' });
    const objects = [api, docs].flatMap((it) => converted([it], 'gateway-api', gateway).objects);
    const after = stateOf([{ ...edge, metadata: { ...edge.metadata, name: gateway.slice(4) } }, ...objects]);
    expect(traceRequest(after, { url: 'http://a.test/api/x' }).forwarded?.path).toBe('/x');
    expect(traceRequest(after, { url: 'http://b.test/docs' })).toMatchObject({
      status: 301,
      location: 'http://b.test/docs/',
    });
  });

  it('has its regex written as one, and no target is said to express it as text', () => {
    expect(converted([api], 'istio').objects).toMatchObject([
      { spec: { http: [{ match: [{ uri: { regex: '(?i)/api(/|$)(.*).*' } }] }] } },
    ]);
    const other = withValueAt(
      withValueAt(api, ['spec', 'ingressClassName'], 'haproxy'),
      ['metadata', 'annotations'],
      {},
    );
    expect(converted([other], 'gateway-api').findings).toMatchObject([
      { message: expect.not.stringContaining('can express'), fixes: [] },
    ]);
  });

  it('is said to lose the 301 where that is not written', () => {
    const { notCarriedOver } = converted([nginxIngress('docs', ['/docs/ two'])], 'istio');
    expect(notCarriedOver.map(({ reason }) => reason)).toContainEqual(expect.stringContaining('nginx answers 301'));
  });

  it('gets no backend behind a guard that is not written, and no route if it is a canary', () => {
    const { objects, notCarriedOver } = converted(
      [nginxIngress('admin', ['/ one'], { 'auth-url': 'https://login.test/' })],
      'gateway-api',
    );
    expect([JSON.stringify(objects).includes('backendRefs'), notCarriedOver[0]?.reason]).toEqual([
      false,
      expect.stringContaining('no backend'),
    ]);
    const canary = nginxIngress('next', ['/ two'], { canary: 'true', 'canary-weight': '5' }, { age: 2 });
    expect(converted([canary, nginxIngress('web', ['/ one'])], 'gateway-api').objects).toEqual([]);
  });
});

it.each([
  ['istio', /open to all/],
  ['gateway-api', /have no backend/],
] as const)('names a guard that %s lacks first, and once', (target, words) => {
  const ingress = nginxIngress('web', ['/ one'], {
    'proxy-body-size': '8m',
    'auth-type': 'digest',
    'auth-secret': 'users',
  });
  const { notCarriedOver } = convert(stateOf([ingress]), ingress, target, { gateways: ['app/main'] });
  const ofGuard = notCarriedOver.filter(({ field }) => `${field.path.at(-1)}`.endsWith('/auth-type'));
  expect([ofGuard, ofGuard[0]?.reason]).toEqual([[notCarriedOver[0]], expect.stringMatching(words)]);
});
