import { createHash } from 'node:crypto';
import { expect, it } from 'vitest';
import { valueAt } from '../../../common/field.ts';
import type { KubeObject } from '../../../common/object.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { authoredOrigin } from '../../model/provenance.ts';
import { Snapshot } from '../../model/snapshot/snapshot.ts';
import { childName, expandHosts } from './names.ts';
import { networkHash, specJson } from './net-istio/hash.ts';
import { configMap, knativeIngress, split } from './testing.ts';
import { generateIstioObjects, knativeIngressOrigin } from './virtual-services.ts';

const generate = (ingress: KubeObject, ...others: KubeObject[]) => generateIstioObjects(Snapshot.of(others), ingress);
const rule = (hosts: string[], visibility: string) => ({
  hosts,
  visibility,
  http: { paths: [{ splits: [split('web')] }] },
});

it('writes the spec as Go does: defaults in, keys by bytes, HTML escaped, empty fields out', () => {
  const ingress = knativeIngress([
    { path: '/a&b', rewriteHost: '', splits: [split('web')], appendHeaders: { 9: '<', 10: '', B: 'é' } },
  ]);
  const json =
    '{"rules":[{"hosts":["shop.example.com"],"visibility":"ExternalIP","http":{"paths":[{"path":"/a\\u0026b","splits":[{"serviceNamespace":"shop","serviceName":"web","servicePort":80,"percent":100}],"appendHeaders":{"10":"","9":"\\u003c","B":"é"}}]}}]}';
  expect(specJson(ingress)).toBe(json);
  expect(networkHash(ingress)).toBe(createHash('sha256').update(`${json}shopedge`).digest('hex'));
});

it('shortens a long name with its hash, and drops short hosts that look like addresses', () => {
  expect(childName('a'.repeat(55), '-ingress')).toBe(`${'a'.repeat(55)}-ingress`);
  expect(childName('a'.repeat(56), '-ingress')).toMatch(/^a{23}[\da-f]{32}-ingress$/);
  expect(expandHosts(['web.7.svc.cluster.local'])).toEqual(['web.7.svc', 'web.7.svc.cluster.local']);
});

it('puts a probe copy of every path before the paths', () => {
  const ingress = knativeIngress([
    { path: '/api', headers: { 'x-beta': { exact: '1' } }, splits: [split('api')] },
    { splits: [split('web', { percent: 100 }), split('next', { percent: 0 })] },
  ]);
  const [service, ...others] = generate(ingress).objects;
  const gateways = ['knative-serving/knative-ingress-gateway'];
  expect(others).toEqual([]);
  expect(valueAt(service, ['spec', 'http', 0])).toEqual({
    match: [
      {
        authority: { prefix: 'shop.example.com' },
        gateways,
        uri: { prefix: '/api' },
        headers: { 'x-beta': { exact: '1' }, 'K-Network-Hash': { exact: 'override' } },
      },
    ],
    route: [{ destination: { host: 'api.shop.svc.cluster.local', port: { number: 80 } }, weight: 100 }],
    headers: { request: { set: { 'K-Network-Hash': networkHash(ingress) } } },
    retries: {},
  });
  expect(valueAt(service, ['spec', 'http', 3, 'route', 1])).not.toHaveProperty('weight');
});

it('leads back from a route to its path, for predicted and live VirtualServices alike', () => {
  const ingress = knativeIngress([{ path: '/api', splits: [split('api')] }, { splits: [split('web')] }]);
  const predicted = generate(ingress).objects[0] as KubeObject;
  const path = ['spec', 'http', 3, 'route', 0, 'destination'];
  const expected = { object: ingress, path: ['spec', 'rules', 0, 'http', 'paths', 1, 'splits', 0] };
  expect(authoredOrigin({ object: predicted, path })).toEqual(expected);
  expect(knativeIngressOrigin(Snapshot.of([ingress]), { object: { ...predicted }, path })).toEqual(expected);
});

it('serves cluster-local hosts on the local gateway and in the mesh', () => {
  const { objects } = generate(knativeIngress([], { rules: [rule(['web.shop.svc.cluster.local'], 'ClusterLocal')] }));
  expect(objects.map(({ metadata, spec }) => [metadata.name, valueAt(spec, ['gateways'])])).toEqual([
    ['edge-ingress', ['knative-serving/knative-local-gateway']],
    ['edge-mesh', ['mesh']],
  ]);
});

it('gives an Ingress that redirects a Gateway of its own, and says what it assumed', () => {
  const { objects, assumptions } = generate(knativeIngress([{ splits: [split('web')] }], { httpOption: 'Redirected' }));
  expect(objects[0]).toMatchObject({ kind: 'Gateway', spec: { servers: [{ tls: { httpsRedirect: true } }] } });
  expect(valueAt(objects[1], ['spec', 'gateways'])).toEqual([`shop/${objects[0]?.metadata.name}`]);
  expect(assumptions).toEqual([expect.stringContaining('istio-system/istio-ingressgateway')]);
});

it('picks gateways by label, and falls back on the one without a selector', () => {
  const config = configMap('config-istio', {
    'external-gateways': `
- {name: usual, namespace: gw, service: a.gw.svc.cluster.local}
- {name: front, namespace: gw, service: b.gw.svc.cluster.local, labelSelector: {matchLabels: {at: front}}}`,
  });
  const ingress = knativeIngress([{ splits: [split('web')] }]);
  const labelled = { ...ingress, metadata: { ...ingress.metadata, labels: { at: 'front' } } };
  const gatewaysOf = (object: KubeObject) => valueAt(generate(object, config).objects[0], ['spec', 'gateways']);
  expect([gatewaysOf(ingress), gatewaysOf(labelled)]).toEqual([['gw/usual'], ['gw/front']]);
});

it('predicts nothing from configuration that is broken or cannot be read', () => {
  const ingress = knativeIngress([{ splits: [split('web')] }]);
  const forbidden = Snapshot.empty.withCoverage((kind) => (kind === Kind.ConfigMap ? 'FORBIDDEN' : 'READ'));
  const unknown = { objects: [], obstacles: [{ type: 'UNKNOWN' }] };
  expect(generateIstioObjects(forbidden, ingress)).toMatchObject(unknown);
  expect(generate(ingress, configMap('config-istio', { 'external-gateways': '- [' }))).toMatchObject(unknown);
});
