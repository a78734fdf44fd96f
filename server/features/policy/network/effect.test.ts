import { expect, it } from 'vitest';
import type { KubeObject } from '../../../../common/object.ts';
import { refOf } from '../../../../common/object.ts';
import { reportOf } from '../../../changes/accounting/testing.ts';
import { effectsOf } from '../../../changes/effects.ts';
import { verdictOf } from '../../../changes/verdict.ts';
import { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { EDGE, namespace, peerAuthentication, workload } from '../../routes/testing/mesh.ts';
import {
  ingress,
  ingressPath,
  istio,
  istioGateway,
  object,
  service,
  to,
  virtualService,
} from '../../routes/testing/objects.ts';
import { admitting, app, inNamespace, networkPolicy, PODS } from './testing.ts';

const one = service('one', { ports: [{ name: 'http', port: 80, targetPort: 8080 }] });

function plan(stored: KubeObject[], drafted: KubeObject[], deleted: KubeObject[] = []) {
  const report = reportOf(Snapshot.of([...PODS, one, ...stored]), drafted, deleted.map(refOf));
  const { concerns, hasEffects, reasons } = verdictOf(report);
  const sentences = effectsOf(report).find(({ id }) => id === 'connections')?.sentences;
  return { concerns, hasEffects, sentences, reasons: reasons.map(({ message }) => message).join('\n') };
}

const closed = networkPolicy('closed', { podSelector: {} });
const fromTwo = admitting('one', { podSelector: app('two') });

it('says a default-deny in one line', () => {
  expect(plan([], [closed])).toMatchObject({
    concerns: [],
    sentences: [
      expect.stringMatching(
        /^Cut: from .*qa\/tester and outside addresses to Deployment app\/one and Deployment app\/two, on all ports/,
      ),
    ],
  });
});

it('gives the all-clear to policies that are restated, and to a new image under them', () => {
  const named = networkPolicy('named', {
    podSelector: app('one'),
    ingress: [{ from: [{ podSelector: app('two') }], ports: [{ port: 'web' }] }],
  });
  expect(plan([fromTwo], [named], [fromTwo])).toMatchObject({ hasEffects: false, concerns: [] });
  expect(plan([fromTwo], [workload('two', {}, { image: 'next' })])).toMatchObject({ hasEffects: false, concerns: [] });
});

it.each<[string, KubeObject[], KubeObject, string]>([
  ['a route, from a proxy in view', [...EDGE, istioGateway(), virtualService('site', [to('one')])], closed, 'a.test'],
  ['a route, from any proxy', [ingress('site', [ingressPath('/', 'one')])], fromTwo, 'a.test'],
  [
    'the way into a proxy',
    [
      ...EDGE.map((it) => (it.kind === 'Service' ? { ...it, spec: { ...it.spec, type: 'LoadBalancer' } } : it)),
      istioGateway(),
      virtualService('site', [to('one')]),
    ],
    networkPolicy('istio-system/closed', { podSelector: {} }),
    'from the internet',
  ],
  [
    'DNS',
    [],
    networkPolicy('out', { podSelector: {}, policyTypes: ['Egress'] }),
    'can no longer ask the cluster’s DNS',
  ],
  [
    'events',
    [
      object('sources.knative.dev/v1', 'PingSource', 'tick', {
        schedule: '* * * * *',
        sink: { ref: { apiVersion: 'v1', kind: 'Service', name: 'one' } },
      }),
    ],
    closed,
    'Service app/one loses',
  ],
])('calls it an outage to cut %s', (_, stored, policy, words) => {
  expect(plan(stored, [policy])).toMatchObject({
    concerns: expect.arrayContaining(['OUTAGE']),
    reasons: expect.stringContaining(words),
  });
});

it('calls it exposure to delete a pod’s last policy', () => {
  expect(plan([fromTwo], [], [fromTwo]).concerns).toEqual(['EXPOSURE']);
});

it('tells of a caller that is kept elsewhere', () => {
  const scrape = admitting('one', { podSelector: app('two') }, { namespaceSelector: inNamespace('monitoring') });
  expect(plan([scrape], [fromTwo]).sentences).toEqual([
    'Cut: from pods in monitoring (not in view) to Deployment app/one, on 8080/TCP.',
  ]);
});

it.each<[string, KubeObject[], KubeObject]>([
  ['pods that are not in view', [], networkPolicy('charts/closed', { podSelector: {} })],
  [
    'a proxy that is not in view',
    [ingress('site', [ingressPath('/', 'one')])],
    admitting('one', { namespaceSelector: inNamespace('qa') }),
  ],
  [
    'pods that a Cilium policy selects too',
    [object('cilium.io/v2', 'CiliumNetworkPolicy', 'c', { endpointSelector: {}, ingress: [{}] })],
    closed,
  ],
])('is undecided about %s', (_, stored, policy) => {
  expect(plan(stored, [policy]).concerns).toEqual(['UNDECIDED']);
});

it('calls it an outage to close a LoadBalancer to all outside addresses, but not to narrow them', () => {
  const open = service('public', {
    type: 'LoadBalancer',
    selector: { app: 'one' },
    ports: [{ port: 80, targetPort: 8080 }],
  });
  const office = admitting('one', { ipBlock: { cidr: '203.0.113.0/24' } });
  expect(plan([open], [fromTwo])).toMatchObject({
    concerns: ['OUTAGE'],
    reasons: expect.stringContaining('lose Service app/public on 80/TCP'),
  });
  expect(plan([open], [office]).concerns).toEqual([]);
  expect(plan([open, office], [fromTwo]).concerns).toEqual(['OUTAGE']);
});

it('tells when sidecars lose istiod', () => {
  const egress = (...ports: object[]) =>
    networkPolicy('out', {
      podSelector: {},
      policyTypes: ['Egress'],
      egress: [{ ports: [{ port: 53, protocol: 'UDP' }, { port: 53 }, ...ports] }],
    });
  const [injected, istiod] = [namespace('app'), workload('istio-system/istiod')];
  expect(plan([injected], [egress()])).toMatchObject({
    concerns: ['UNDECIDED'],
    reasons: expect.stringContaining('istiod'),
  });
  expect(plan([injected, istiod], [egress()]).concerns).toEqual(['OUTAGE']);
  expect(plan([injected, istiod], [networkPolicy('istio-system/closed', { podSelector: {} })]).concerns).toEqual([
    'OUTAGE',
  ]);
  expect(plan([injected, istiod], [egress({ port: 15012 })]).concerns).toEqual([]);
  expect(plan([istiod], [egress()]).concerns).toEqual([]);
});

it('is undecided where a Service loses the last of its chosen callers', () => {
  expect(plan([fromTwo], [admitting('one', { podSelector: app('tow') })])).toMatchObject({
    concerns: ['UNDECIDED'],
    reasons: expect.stringContaining('Until now Deployment app/two could'),
  });
  expect(plan([fromTwo], [admitting('one', { namespaceSelector: inNamespace('qa') })]).concerns).toEqual([]);
});

it('compares the mesh’s requests for a caller that policies admit', () => {
  const route = (destination: object) =>
    istio('VirtualService', 'one', { hosts: ['one'], http: [{ route: [{ destination }] }] });
  const mesh = [
    namespace('app'),
    istio('Sidecar', 'default', { egress: [{ hosts: ['./*'] }] }),
    route({ host: 'one' }),
  ];
  expect(plan(mesh, [fromTwo]).concerns).toEqual([]);
  expect(plan([...mesh, fromTwo], [route({ host: 'one', subset: 'v9' })]).concerns).toContain('OUTAGE');
});

it('finds the routed calls of a workload that loses its sidecar', () => {
  const mesh = [
    namespace('app'),
    peerAuthentication('default', 'STRICT'),
    istio('VirtualService', 'one', { hosts: ['one'], http: [to('one')] }),
  ];
  expect(plan(mesh, [workload('two', { 'sidecar.istio.io/inject': 'false' })]).reasons).toMatch(
    /one\.app.* from app\/Deployment\/two: .*plain text/,
  );
});

it('calls it an outage where Istio’s authorization refuses a sink’s events', () => {
  const ping = object('sources.knative.dev/v1', 'PingSource', 'tick', {
    schedule: '* * * * *',
    sink: { ref: { apiVersion: 'v1', kind: 'Service', name: 'one' } },
  });
  const refusing = (method: string) =>
    object('security.istio.io/v1', 'AuthorizationPolicy', 'no', {
      action: 'DENY',
      rules: [{ to: [{ operation: { methods: [method] } }] }],
    });
  expect(plan([namespace('app'), ping], [refusing('POST')]).reasons).toContain('Service app/one loses');
  expect(plan([namespace('app'), ping], [refusing('DELETE')]).reasons).not.toContain('Service app/one loses');
});

it('calls it an outage to cut a source off from its Broker', () => {
  const eventing = (kind: string, name: string, spec: object) => object('eventing.knative.dev/v1', kind, name, spec);
  const stored = [
    eventing('Broker', 'default', {}),
    eventing('Trigger', 'all', {
      broker: 'default',
      subscriber: { ref: { apiVersion: 'v1', kind: 'Service', name: 'one' } },
    }),
    object('sources.knative.dev/v1', 'ApiServerSource', 'pods', {
      resources: [{ apiVersion: 'v1', kind: 'Pod' }],
      sink: { ref: { apiVersion: 'eventing.knative.dev/v1', kind: 'Broker', name: 'default' } },
    }),
  ];
  const out = (...namespaces: string[]) =>
    networkPolicy('out', {
      podSelector: {},
      policyTypes: ['Egress'],
      egress: [{ to: namespaces.map((it) => ({ namespaceSelector: inNamespace(it) })) }],
    });
  expect(plan(stored, [out('kube-system')]).reasons).toContain('Service app/one loses');
  expect(plan(stored, [out('kube-system', 'knative-eventing')]).reasons).not.toContain('Service app/one');
});

it('calls it an outage to cut the way from one gateway to the next', () => {
  const inner = [
    workload('qa/inner', { istio: 'inner' }, { name: 'istio-proxy', args: ['proxy', 'router'] }),
    service('qa/inner', { selector: { istio: 'inner' }, ports: [{ name: 'http', port: 80, targetPort: 8080 }] }),
    istioGateway('inner'),
    virtualService('behind', [to('one')], { hosts: ['b.test'], gateways: ['app/inner'] }),
  ];
  const stored = [
    ...EDGE,
    istioGateway(),
    virtualService('site', [{ ...to('inner.qa.svc.cluster.local'), rewrite: { authority: 'b.test' } }]),
    ...inner,
  ];
  const from = (name: string) =>
    networkPolicy('qa/closed', { podSelector: {}, ingress: [{ from: [{ namespaceSelector: inNamespace(name) }] }] });
  expect(plan(stored, [from('app')]).reasons).toContain('from Deployment istio-system/edge to Deployment qa/inner');
  expect(plan(stored, [from('istio-system')]).concerns).not.toContain('OUTAGE');
});

it('leaves a Knative Service out of a policy that selects other pods, and is undecided about one that selects its own', () => {
  const ref = { apiVersion: 'serving.knative.dev/v1', kind: 'Service', name: 'hello' };
  const stored = [
    object(ref.apiVersion, ref.kind, ref.name, { template: { spec: { containers: [{ image: 'hello' }] } } }),
    object('sources.knative.dev/v1', 'PingSource', 'tick', { schedule: '* * * * *', sink: { ref } }),
  ];
  const closing = (matchLabels: object) => networkPolicy('closed', { podSelector: { matchLabels } });
  expect(plan(stored, [closing({ app: 'two' })]).concerns).toEqual([]);
  for (const labels of [{ 'serving.knative.dev/service': 'hello' }, { app: 'hello-00001' }])
    expect(plan(stored, [closing(labels)]).concerns).toContain('UNDECIDED');
});

const CALLS_ONE = { env: [{ name: 'URL', value: 'http://one' }] };
const caller = workload('two', {}, CALLS_ONE);

it('holds a renamed workload against the one that it succeeds', () => {
  const imaged = (name: string, labels = {}) => workload(name, labels, { ...CALLS_ONE, image: 'shop' });
  const [old, ownPolicy] = [imaged('two'), (name: string) => networkPolicy('own', { podSelector: app(name) })];
  expect(plan([fromTwo, old, ownPolicy('two')], [imaged('next'), ownPolicy('next')], [old])).toMatchObject({
    concerns: ['OUTAGE', 'WARNING'],
    sentences: ['Cut: from Deployment app/next to Deployment app/one, on 8080/TCP.'],
  });
  expect(plan([fromTwo, old], [imaged('next', { app: 'two' })], [old])).toMatchObject({
    hasEffects: false,
    concerns: [],
  });
  const turned = { ...one, spec: { ...one.spec, selector: { app: 'next' } } };
  expect(plan([fromTwo], [workload('next'), turned], [workload('one')]).reasons).toContain(
    'No network policy guards Deployment app/next any more',
  );
});

it('warns of a new workload or setting that names a Service out of its reach', () => {
  for (const name of ['new', 'qa/tester']) {
    const drafted = workload(name, {}, { args: ['--url=http://one.app'] });
    expect(plan([fromTwo], [drafted]).concerns).toEqual(['WARNING']);
  }
  expect(plan([fromTwo], [caller, workload('one', {}, CALLS_ONE)]).concerns).toEqual([]);
});

it('calls it an outage to cut a caller whose settings name the Service', () => {
  const fromQa = admitting('one', { namespaceSelector: inNamespace('qa') });
  expect(plan([caller, fromTwo], [fromQa])).toMatchObject({
    concerns: ['OUTAGE', 'WARNING'],
    reasons: expect.stringContaining('cut Service app/one on 80/TCP off from Deployment app/two'),
  });
  expect(plan([caller], [fromTwo]).concerns).toEqual([]);
  expect(plan([caller, fromTwo], [fromQa, workload('two')]).concerns).toEqual([]);
  for (const idle of [caller, workload('one')].map((it) => ({ ...it, spec: { ...it.spec, replicas: 0 } })))
    expect(plan([caller, idle, fromTwo], [fromQa]).concerns).toEqual([]);
});

it('is undecided where only a shared ConfigMap names the Service', () => {
  const map = {
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { name: 'all', namespace: 'app' },
    data: { A: 'one:80' },
  };
  const readers = ['two', 'three'].map((name) => workload(name, {}, { envFrom: [{ configMapRef: { name: 'all' } }] }));
  expect(plan([map, ...readers], [fromTwo])).toMatchObject({
    concerns: ['UNDECIDED'],
    reasons: expect.stringContaining('off from Deployment app/three'),
  });
});

const opening = (...ingress: object[]) => networkPolicy('one', { podSelector: app('one'), ingress });

it('keeps a call between ambient pods whose tunnel is admitted', () => {
  const tunnel = opening({ ports: [{ port: 15008 }] });
  expect(plan([namespace('app', { 'istio.io/dataplane-mode': 'ambient' }), caller], [tunnel]).concerns).toEqual([]);
  expect(plan([caller], [tunnel]).concerns).toContain('OUTAGE');
});

it('is undecided about a first policy whose rule admits nobody to what the pod serves', () => {
  expect(plan([], [admitting('one', { podSelector: app('tow') })]).concerns).toEqual(['UNDECIDED']);
  expect(plan([], [opening({ from: [{ podSelector: app('two') }], ports: [{ port: 81 }] })]).concerns).toEqual([
    'UNDECIDED',
  ]);
  expect(plan([], [admitting('one', { namespaceSelector: inNamespace('elsewhere') })]).concerns).toEqual([]);
  const prometheus = object('monitoring.coreos.com/v1', 'Prometheus', 'main', {});
  expect(plan([prometheus], [admitting('one', { podSelector: app('prometheus') })]).concerns).toEqual([]);
});

const webhook = (port?: number): KubeObject => ({
  apiVersion: 'admissionregistration.k8s.io/v1',
  kind: 'ValidatingWebhookConfiguration',
  metadata: { name: 'checks' },
  webhooks: [{ name: 'check.a.test', clientConfig: { service: { namespace: 'app', name: 'one', port } } }],
});

it('calls it exposure to open a guarded pod to everyone, unless on a port that is there for the public', () => {
  const onePort = opening({ ports: [{ port: 8080 }] });
  const balanced = { ...one, spec: { ...one.spec, type: 'LoadBalancer' } };
  const office = admitting('one', { ipBlock: { cidr: '203.0.113.0/24' } });
  expect(plan([fromTwo], [opening({})]).concerns).toEqual(['EXPOSURE']);
  expect(plan([fromTwo], [onePort]).reasons).toBe(
    'Network policies now let anyone connect to Deployment app/one on 8080/TCP.',
  );
  expect(plan([balanced, office], [onePort]).concerns).toEqual(['EXPOSURE']);
  expect(plan([balanced, fromTwo], [opening({})]).concerns).toEqual(['EXPOSURE']);
  expect(plan([closed], [onePort]).concerns).toEqual([]);
  for (const entrance of [balanced, ingress('site', [ingressPath('/', 'one')]), webhook(80)])
    expect(plan([entrance, fromTwo], [onePort]).concerns).toEqual([]);
});

it('is undecided where outside addresses lose an admission webhook', () => {
  expect(plan([webhook(80)], [fromTwo])).toMatchObject({
    concerns: ['UNDECIDED'],
    reasons: expect.stringContaining('check.a.test (ValidatingWebhookConfiguration checks)'),
  });
  expect(plan([webhook(80)], [opening({ ports: [{ port: 8080 }] })]).concerns).toEqual([]);
  expect(plan([webhook()], [fromTwo]).concerns).toEqual([]);
});

it.each<[string, KubeObject[], KubeObject]>([
  [
    'istiod',
    [namespace('app'), workload('istio-system/istiod')],
    networkPolicy('istio-system/in', { podSelector: {} }),
  ],
  ['DNS', [], networkPolicy('out', { podSelector: {}, policyTypes: ['Egress'] })],
])('has one sentence for the workloads that lose %s by one cause, and each as a subject', (_, stored, policy) => {
  const { reasons } = verdictOf(reportOf(Snapshot.of([...PODS, ...stored]), [policy]));
  const outages = reasons.filter(({ concern }) => concern === 'OUTAGE');
  expect(outages.map(({ subject }) => subject)).toEqual(['app/one', 'app/two']);
  expect(new Set(outages.map(({ message }) => message)).size).toBe(1);
});
