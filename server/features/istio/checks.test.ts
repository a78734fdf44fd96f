import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { type FieldPath, withValueAt } from '../../../common/field.ts';
import { isRecord, type KubeObject } from '../../../common/object.ts';
import { runChecks } from '../../model/checks.ts';
import { Snapshot } from '../../model/snapshot/snapshot.ts';
import { istio, istioGateway, object, server, service, to, virtualService } from '../routes/testing/objects.ts';
import { explainTrace } from '../routes/trace/explain.ts';
import { traceRequest } from '../routes/trace/trace.ts';
import type { IstioCode } from './catalogue.ts';
import { istioChecks } from './checks.ts';
import { APP, codesOn, deployment, findingsOn, namespace, PROXY, secure } from './testing.ts';

const BASE = [...APP, ...PROXY, istioGateway()];
const site = virtualService('site', [to('one')]);
const edge = (...servers: object[]) => istioGateway('edge', servers);
const second = (...servers: object[]) => istioGateway('second', servers, { istio: 'edge' });
const rule = (name: string, spec: object) => istio('DestinationRule', name, { host: 'one', ...spec });
const withTls = (tls: object, more = {}) => rule('one', { trafficPolicy: { tls }, ...more });
const sidecar = (name: string, labels?: object) =>
  istio('Sidecar', name, { egress: [{ hosts: ['./*'] }], ...(labels && { workloadSelector: { labels } }) });
const entry = (name: string, host: string, protocol = 'TCP', more = {}) =>
  istio('ServiceEntry', name, {
    hosts: [host],
    ports: [{ number: 5432, name: 'db', protocol }],
    resolution: 'DNS',
    ...more,
  });
const meshConfig = (mesh: string) => ({ ...object('v1', 'ConfigMap', 'istio-system/istio', {}), data: { mesh } });
const secret = (name: string) => object('v1', 'Secret', name, {});
const optedOut = deployment('one', { labels: { 'sidecar.istio.io/inject': 'false' } });
const ambient = namespace('app', { 'istio.io/dataplane-mode': 'ambient' });
const byClaim = virtualService('site', [
  { match: [{ headers: { '@request.auth.claims.role': { exact: 'a' } } }], ...to('one') },
]);
const traffic = (name: string, value: string) =>
  deployment('one', { annotations: { [`traffic.sidecar.istio.io/${name}`]: value } });
const autoImage = deployment('bare/proxy', { spec: { containers: [{ name: 'istio-proxy', image: 'auto' }] } });
const strict = object('security.istio.io/v1', 'PeerAuthentication', 'default', { mtls: { mode: 'STRICT' } });
const patch = (applyTo: string, operation: string) =>
  istio('EnvoyFilter', 'f', { configPatches: [{ applyTo, patch: { operation } }] });

const FAULTS: Record<IstioCode, KubeObject[]> = {
  'istio/gateway-selects-no-pods': [istioGateway('edge', [server(80)], { istio: 'ingressgateway' }), site],
  'istio/gateway-port-not-exposed': [edge(server(81)), site],
  'istio/gateway-protocol-conflict': [second(secure(['a.test'], undefined, 8080))],
  'istio/listener-rejected': [edge(secure(['a.test'])), second(secure(['app/a.test'])), site],
  'istio/credential-not-found': [edge(secure(['a.test'])), secret('cert'), site],
  'istio/shared-certificate': [edge(secure(['a.test']), secure(['b.test']))],
  'istio/protocol-mismatch': [edge(secure(['a.test'], { mode: 'PASSTHROUGH' })), site],
  'istio/backend-not-exported': [
    withValueAt(service('one'), ['metadata', 'annotations'], { 'networking.istio.io/exportTo': '.' }),
    site,
  ],
  'istio/claim-never-set': [byClaim],
  'istio/subsets-bypassed': [
    site,
    virtualService('canary', [to('one', { subset: 'v1' })], { hosts: ['one'], gateways: [] }),
  ],
  'istio/destination-rule-host-not-found': [rule('one', { host: 'one.app' })],
  'istio/destination-rule-conflict': ['1', '2'].map((v) => rule(`r${v}`, { subsets: [{ name: 'v', labels: { v } }] })),
  'istio/credential-ignored': [withTls({ mode: 'MUTUAL', credentialName: 'client' }, { host: 'bank.example.net' })],
  'istio/tls-mode-mismatch': [optedOut, withTls({ mode: 'ISTIO_MUTUAL' }), site],
  'istio/sidecar-selects-nothing': [sidecar('one', { app: 'onee' })],
  'istio/sidecar-conflict': [sidecar('a'), sidecar('b')],
  'istio/sidecar-in-ambient': [ambient, sidecar('a')],
  'istio/service-entry-conflict': [entry('a', 'db.example.net'), entry('b', 'db.example.net', 'HTTP')],
  'istio/service-entry-port-shared': [meshConfig('{}'), entry('a', 'a.example.net'), entry('b', 'b.example.net')],
  'istio/port-protocol-conflict': [service('raw', { selector: { app: 'one' }, ports: [{ name: 'tcp', port: 80 }] })],
  'istio/port-protocol-undeclared': [service('one', { ports: [{ name: 'web', port: 80 }] })],
  'istio/pod-missing-proxy': [
    {
      ...object('v1', 'Pod', 'old', { containers: [{ name: 'main' }] }),
      status: { phase: 'Running', containerStatuses: [] },
    },
  ],
  'istio/injection-labels-conflict': [namespace('app', { 'istio-injection': 'enabled', 'istio.io/rev': 'canary' })],
  'istio/proxy-uid': [deployment('one', { spec: { securityContext: { runAsGroup: 1337 } } })],
  'istio/image-auto-not-injected': [namespace('bare'), autoImage],
  'istio/annotation-ignored': [deployment('one', {}, { annotations: { 'sidecar.istio.io/inject': 'false' } })],
  'istio/annotation-invalid': [traffic('excludeOutboundIPRanges', '10.0.0.0/8, 192.0.2.0/24')],
  'istio/envoy-filter-patch-ignored': [patch('CLUSTER', 'REPLACE')],
  'istio/invalid-gateway': [edge(server(80, ['a.test:80']))],
  'istio/invalid-virtual-service': [virtualService('site', [to('one')], { gateways: ['./edge'] })],
  'istio/invalid-destination-rule': [withTls({ mode: 'ISTIO_MUTAL' })],
  'istio/invalid-service-entry': [entry('a', 'https://a.example.net')],
  'istio/invalid-sidecar': [istio('Sidecar', 'a', { egress: [{ hosts: ['a.example.net'] }] })],
};

describe('Istio findings', () => {
  it.each(Object.entries(FAULTS))('raises %s, and nothing else', (code, objects) => {
    expect(codesOn(...BASE, ...objects)).toEqual([code]);
  });

  it.each<[IstioCode, KubeObject[]]>([
    ['istio/tls-mode-mismatch', [strict, withTls({ mode: 'DISABLE' })]],
    ['istio/tls-mode-mismatch', [optedOut, withTls({ mode: 'ISTIO_MUTUAL' }, { host: '*.local' }), site]],
    ['istio/annotation-ignored', [traffic('excludeOutboundPort', '5432')]],
    ['istio/protocol-mismatch', [edge(server(80, ['*'], { tls: { httpsRedirect: true } })), site]],
    ['istio/destination-rule-host-not-found', [rule('far/one', {})]],
  ])('raises %s in its other forms', (code, objects) => {
    expect(codesOn(...BASE, ...objects)).toEqual([code]);
  });

  it('offers fixes that cure what they are offered for', () => {
    const fixable = Object.values(FAULTS).flatMap((objects) =>
      findingsOn(...BASE, ...objects).flatMap(({ code, fixes }) => fixes.map((fix) => ({ code, objects, fix }))),
    );
    expect(fixable).toHaveLength(13);
    for (const { code, objects, fix } of fixable)
      expect(codesOn(...BASE, ...objects, ...fix.objects), code).toEqual([]);
  });

  it.each<[IstioCode, string]>([
    ['istio/gateway-selects-no-pods', 'http://a.test'],
    ['istio/gateway-port-not-exposed', 'http://a.test:81'],
    ['istio/listener-rejected', 'https://a.test'],
    ['istio/credential-not-found', 'https://a.test'],
    ['istio/tls-mode-mismatch', 'http://a.test'],
  ])('agrees with the trace, which %s blocks', (code, url) => {
    const snapshot = Snapshot.of([...BASE, ...FAULTS[code]]);
    expect(explainTrace(snapshot, traceRequest(snapshot, { url })).delivery?.status).toBe('BLOCKED');
  });

  it('says which requests suffer', () => {
    const cart = virtualService('site', [{ match: [{ uri: { prefix: '/cart' } }], ...to('one') }]);
    const [finding] = findingsOn(...BASE, ...FAULTS['istio/backend-not-exported'], cart);
    expect(finding?.message).toMatch(/its requests for a\.test \(`.*\/cart.*`\).*not exported to istio-system/);
  });

  it.each<[string, KubeObject[]]>([
    ['a Gateway with no proxy in view', [...APP, edge(secure(['a.test'])), secret('cert'), site]],
    ['a certificate that is kept elsewhere', [...BASE, edge(secure(['a.test']))]],
    ['a Namespace with no label, and no Istio in view', [namespace('bare'), autoImage]],
    [
      'a mesh-wide mode over a Service with no route',
      [...BASE, optedOut, withTls({ mode: 'ISTIO_MUTUAL' }, { host: '*.local' })],
    ],
    ['a mode that no proxy in view sends', [...APP, optedOut, withTls({ mode: 'ISTIO_MUTUAL' })]],
    [
      'pods whose subset has a mode of its own',
      [
        ...BASE,
        optedOut,
        withTls({ mode: 'ISTIO_MUTUAL' }, { subsets: [{ name: 'old', trafficPolicy: { tls: { mode: 'DISABLE' } } }] }),
      ],
    ],
    [
      'claims that the gateway reads',
      [...BASE, byClaim, object('security.istio.io/v1', 'RequestAuthentication', 'istio-system/jwt', {})],
    ],
    ['a credential that a gateway uses', [...BASE, withTls({ mode: 'SIMPLE', credentialName: 'ca' }), site]],
    [
      'a rule for the API server',
      [service('default/one'), rule('default/api', { host: 'kubernetes.default.svc.cluster.local' })],
    ],
    [
      'a Sidecar for a machine',
      [...BASE, sidecar('vm', { app: 'vm' }), istio('WorkloadEntry', 'vm', { labels: { app: 'vm' } })],
    ],
    ['a Sidecar beside the default one', [...BASE, sidecar('a'), sidecar('b', { app: 'one' })]],
    ['entries on one port, with unknown settings', [...BASE, entry('a', 'a.example.net'), entry('b', 'b.example.net')]],
    [
      'a container that overrides the pod’s user',
      [
        ...BASE,
        deployment('one', {
          spec: {
            securityContext: { runAsUser: 1337 },
            containers: [{ name: 'main', securityContext: { runAsUser: 1 } }],
          },
        }),
      ],
    ],
    [
      'a wish that changes nothing',
      [...BASE, deployment('one', {}, { labels: { 'sidecar.istio.io/inject': 'true' } })],
    ],
    ['spaces around ports', [...BASE, traffic('excludeOutboundPorts', '80, 443')]],
    ['a route that a filter removes', [patch('HTTP_ROUTE', 'REMOVE')]],
  ])('is silent on %s', (_, objects) => {
    expect(codesOn(...objects)).toEqual([]);
  });

  it.each<IstioCode>([
    'istio/gateway-selects-no-pods',
    'istio/credential-not-found',
    'istio/claim-never-set',
    'istio/sidecar-selects-nothing',
    'istio/credential-ignored',
  ])('takes no absence for %s in a partial view', (code) => {
    const partial = Snapshot.of([...BASE, ...FAULTS[code]]).withCoverage(() => 'NOT_READ');
    expect(runChecks(istioChecks, partial)).toEqual([]);
  });

  it('never throws, whatever stands in any field', () => {
    const pathsIn = (value: unknown, at: FieldPath): FieldPath[] => {
      const children = Array.isArray(value) ? [...value.entries()] : Object.entries(isRecord(value) ? value : {});
      return [at, ...children.flatMap(([key, child]) => pathsIn(child, [...at, key]))];
    };
    const places = Object.values(FAULTS).flatMap((objects) =>
      objects.flatMap((victim) => pathsIn(victim.spec, ['spec']).map((at) => ({ objects, victim, at }))),
    );
    const junk = fc.constantFrom<unknown>(null, -1, 0.5, '', 'a b*', [], [null], { 'a b': {} }, true);
    fc.assert(
      fc.property(fc.constantFrom(...places), junk, ({ objects, victim, at }, value) => {
        const messages = findingsOn(...BASE, ...objects, withValueAt(victim, at, value)).map(({ message }) => message);
        expect(messages.join()).not.toContain('[object Object]');
      }),
      { seed: 20, numRuns: 200 },
    );
  });
});
