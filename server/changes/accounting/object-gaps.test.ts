import { describe, expect, it } from 'vitest';
import { withValueAt } from '../../../common/field.ts';
import { type KubeObject, refOf } from '../../../common/object.ts';
import { isAnalysed } from '../../features/index.ts';
import { deployment, labelled, object, service, set, workload } from '../../features/workloads/testing.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { bearingOf } from '../../model/kube/known-kinds.ts';
import { Snapshot } from '../../model/snapshot/snapshot.ts';
import { amountRead } from '../amount-read.ts';
import { CLAIMS } from './fields.ts';
import { objectGaps } from './object-gaps.ts';
import { reportOf } from './testing.ts';

const make = (apiVersion: string, kind: string, name: string, spec: object) => object(apiVersion, kind, name, { spec });
const gatewayApi = (kind: string, name: string, spec: object) => make('gateway.networking.k8s.io/v1', kind, name, spec);
const istio = (kind: string, spec: object) => make('networking.istio.io/v1', kind, 'edge', spec);
const configMap = (name: string, data: object) => object('v1', 'ConfigMap', name, { data });
const clusterWide = (each: KubeObject) => set(each, 'metadata.namespace', undefined);
const annotated = (each: KubeObject, name: string) => set(each, 'metadata.annotations', { [name]: 'x' });

const web = deployment('web');
const front = service('web', { app: 'web' }, 8080);
const proxy = deployment('traefik');
const home = clusterWide(object('v1', 'Namespace', web.metadata.namespace as string));
const rollout = set(workload('Rollout', 'web', { app: 'web' }, 'argoproj.io/v1alpha1'), 'spec.strategy', {
  canary: { steps: [{ setWeight: 5 }, { pause: {} }] },
});
const knative = make('serving.knative.dev/v1', 'Service', 'fn', {
  template: { spec: { containers: [{ image: 'a' }] } },
});
const release = make('helm.toolkit.fluxcd.io/v2', 'HelmRelease', 'app', {
  interval: '1h',
  values: { image: { tag: '1' }, env: { TZ: 'UTC' }, ingress: { host: 'a.test' } },
  valuesFrom: [{ kind: 'ConfigMap', name: 'values' }],
});
const values = configMap('values', { 'values.yaml': 'image: a\nhost: a' });
const chart = make('source.toolkit.fluxcd.io/v1', 'OCIRepository', 'app', { ref: { tag: '1.0.0' } });
const policy = make('cilium.io/v2', 'CiliumNetworkPolicy', 'db', {
  endpointSelector: {},
  ingress: [
    {
      fromEndpoints: [
        { matchLabels: { role: 'client' } },
        { matchLabels: { 'io.cilium.k8s.namespace.labels.team': 'a' } },
      ],
    },
  ],
});
const gateway = gatewayApi('Gateway', 'main', {
  listeners: [{ name: 'https', port: 443, protocol: 'HTTPS', tls: { certificateRefs: [{ name: 'cert' }] } }],
});
const routeSpec = { parentRefs: [{ name: 'main' }], rules: [{ backendRefs: [{ name: 'web', port: 80 }] }] };
const [route, udp] = [gatewayApi('HTTPRoute', 'site', routeSpec), gatewayApi('UDPRoute', 'dns', routeSpec)];
const login = make('kuadrant.io/v1', 'AuthPolicy', 'login', {
  targetRefs: [{ kind: 'HTTPRoute', name: 'site' }],
});
const secret = object('v1', 'Secret', 'cert', { stringData: { key: 'hunter2' } });
const widget = make('example.com/v1', 'Widget', 'w', { sendTo: `http://web.${home.metadata.name}.svc:80/` });
const ingressClass = clusterWide(make('networking.k8s.io/v1', 'IngressClass', 'nginx', { controller: 'a' }));
const edge = istio('Gateway', { selector: { istio: 'a' } });
const coredns = configMap('coredns', { Corefile: 'a' });
const trigger = make('eventing.knative.dev/v1', 'Trigger', 't', { broker: 'a' });

type Change = readonly [stored: KubeObject[], written: KubeObject[], deleted?: KubeObject[]];

function edit(target: KubeObject, path: string, value: unknown, ...beside: KubeObject[]): Change {
  const steps = path.split('.').map((step) => (/^\d+$/.test(step) ? Number(step) : step));
  return [[target, ...beside], [withValueAt(target, steps, value)]];
}
const create = (...created: KubeObject[]): Change => [[], created];
const remove = (target: KubeObject, ...beside: KubeObject[]): Change => [[target, ...beside], [], [target]];
const gapsOf = ([stored, written, deleted = []]: Change) =>
  objectGaps(reportOf(Snapshot.of(stored), written, deleted.map(refOf)));

const CONTAINER = 'spec.template.spec.containers.0';

describe('an everyday change has no gap', () => {
  it.each<[string, Change]>([
    ['no change', [[web, release, widget], [web]]],
    ['an image', edit(web, `${CONTAINER}.image`, 'b', release, widget, policy)],
    ['a proxy’s image', edit(proxy, `${CONTAINER}.image`, 'b')],
    ['a Knative Service’s image', edit(knative, `${CONTAINER}.image`, 'b')],
    ['a Rollout’s image', edit(rollout, `${CONTAINER}.image`, 'b')],
    ['an image in values', edit(release, 'spec.values.image.tag', '2')],
    ['an image in a ConfigMap of values', edit(values, 'data', { 'values.yaml': 'image: b\nhost: a' }, release)],
    ['a release’s interval', edit(release, 'spec.interval', '5m')],
    ['resources', edit(web, `${CONTAINER}.resources`, { limits: { memory: '1Gi' } })],
    ['a variable', edit(web, `${CONTAINER}.env`, [{ name: 'A', value: 'b' }])],
    ['replicas', edit(proxy, 'spec.replicas', 3)],
    ['a label that nothing selects', edit(web, 'spec.template.metadata.labels.version', '2', policy)],
    ['a namespace label that only pods are selected by', edit(home, 'metadata.labels.role', 'client', policy)],
    ['an application’s ConfigMap', edit(configMap('web', {}), 'data.size', '5', release)],
    ['an application’s Secret', edit(secret, 'stringData.key', 'other', release)],
    ['bookkeeping on any kind', [[widget], [annotated(widget, 'argocd.argoproj.io/sync-wave')]]],
    ['a newer apiVersion', edit(release, 'apiVersion', 'helm.toolkit.fluxcd.io/v3')],
    ['a new application', create(home, web, front, configMap('web', { a: 'b' }), secret)],
    ['a new route', [[gateway, web, front], [route]]],
    ['a new port', edit(front, 'spec.ports.1', { name: 'metrics', port: 9090, targetPort: 9091 })],
    ['RBAC', create(object('rbac.authorization.k8s.io/v1', 'Role', 'r', { rules: [] }))],
    ['a CronJob', create(make('batch/v1', 'CronJob', 'c', { schedule: '@daily' }))],
    [
      'the API server’s defaults',
      edit(set(front, 'spec.ports', [{ port: 80 }]), 'spec', {
        selector: { app: 'web' },
        ports: [{ port: 80, targetPort: 80, protocol: 'TCP' }],
        type: 'ClusterIP',
        clusterIP: '10.96.0.9',
        clusterIPs: ['10.96.0.9'],
        sessionAffinity: 'None',
      }),
    ],
  ])('%s', (_, change) => {
    expect(gapsOf(change)).toEqual([]);
  });
});

describe('any other change has one gap, which says why', () => {
  it.each<[string, Change]>([
    ['changes spec.ports[0].targetPort, which is not analysed', edit(front, 'spec.ports.0.targetPort', 9090)],
    ['spec.clusterIP', edit(front, 'spec.clusterIP', 'None')],
    ['who can reach it through its load balancer', create(set(front, 'spec.type', 'LoadBalancer'))],
    ['the pods that it has selected until now are not in view', edit(front, 'spec.selector.app', 'b')],
    ['external-dns', [[front], [annotated(front, 'external-dns.alpha.kubernetes.io/hostname')]]],
    ['containerPort', edit(web, `${CONTAINER}.ports.0.containerPort`, 9090)],
    ['spec.novelty', edit(web, 'spec.novelty', true)],
    ['linkerd.io/inject', edit(web, 'spec.template.metadata.annotations', { 'linkerd.io/inject': 'enabled' })],
    ['istio-injection', [[home], [labelled(home, { 'istio-injection': 'enabled' })]]],
    ['part of the cluster’s networking', edit(proxy, `${CONTAINER}.args`, ['--entryPoints.web.address=:81'])],
    ['the traffic that it carries', edit(proxy, 'spec.replicas', 0)],
    ['data.Corefile', edit(coredns, 'data.Corefile', 'b')],
    ['spec.controller', edit(ingressClass, 'spec.controller', 'b')],
    ['spec.selector.istio', edit(edge, 'spec.selector.istio', 'b')],
    ['no route in view sends to its host', create(istio('DestinationRule', { host: 'web' }))],
    ['steps[0].setWeight', edit(rollout, 'spec.strategy.canary.steps.0.setWeight', 100)],
    ['steps[1].pause', edit(rollout, 'spec.strategy.canary.steps.1', undefined)],
    ['spec.values.ingress.host. It deploys a chart', edit(release, 'spec.values.ingress.host', 'b.test')],
    ['spec.values.env.TZ', edit(set(release, 'metadata.name', 'cilium'), 'spec.values.env.TZ', 'CET')],
    ['values.yaml', edit(values, 'data', { 'values.yaml': 'image: a\nhost: b' })],
    ['/app uses it', edit(values, 'data.more', 'a', release)],
    ['spec.ref.tag', edit(chart, 'spec.ref.tag', '2.0.0')],
    ['is created. It decides which connections are allowed', create(policy)],
    ['is deleted. It configures Calico’s own BGP', remove(make('projectcalico.org/v3', 'BGPPeer', 'tor', {}))],
    ['is deleted. It configures Cilium’s own BGP', remove(make('cilium.io/v2', 'CiliumBGPPeerConfig', 'tor', {}))],
    ['The kind Widget.example.com is not known', create(widget)],
    ['is deleted, and how UDPRoute', remove(front, udp)],
    ['changes, and how Widget', edit(front, 'spec.ports.0.port', 81, widget)],
    ['is deleted, and how AuthPolicy', remove(route, gateway, login)],
    ['is deleted, and how Gateway', remove(secret, gateway)],
    ['uses its Secret', remove(make('external-secrets.io/v1', 'ExternalSecret', 'cert', { data: [] }), gateway)],
    ['labels.role, and what CiliumNetworkPolicy', edit(web, 'spec.template.metadata.labels.role', 'client', policy)],
    ['labels.team, and what CiliumNetworkPolicy', edit(home, 'metadata.labels.team', 'a', policy)],
    ['/main is not in view', edit(route, 'spec.hostnames', ['b.test'])],
    ['something other than a Gateway', edit(route, 'spec.parentRefs.0.kind', 'Mesh', gateway)],
    ['certificateRefs[1].name', edit(gateway, 'spec.listeners.0.tls.certificateRefs.1', { name: 'b' }, route)],
    ['listeners for UDP', edit(gateway, 'spec.listeners.1', { name: 'dns', port: 53, protocol: 'UDP' }, route)],
    ['no route in view uses it', remove(gateway)],
    ['other senders’ events', edit(trigger, 'spec.broker', 'b')],
    ['all that it holds goes with it', remove(home, web)],
  ])('%s', (words, change) => {
    expect(gapsOf(change).map(({ reason }) => reason)).toEqual([expect.stringContaining(words)]);
  });
});

it('points at the object and the field, and quotes no value', () => {
  const gaps = gapsOf(edit(release, 'spec.values.password', 'hunter2'));
  expect(gaps).toMatchObject([{ cause: 'NOT_RENDERED', object: refOf(release), path: ['spec', 'values', 'password'] }]);
  expect(JSON.stringify(gaps)).not.toContain('hunter2');
});

it('counts the objects in view that are neither analysed nor harmless', () => {
  const role = object('rbac.authorization.k8s.io/v1', 'Role', 'r');
  expect(amountRead(Snapshot.of([web, role, policy, widget])).notAnalysed).toBe(2);
});

it('has a bearing for every kind that is known by name, and compares fields only of those that are analysed', () => {
  const claimed = CLAIMS.flatMap(({ kinds }) => kinds);
  expect([...Object.values(Kind), ...claimed].filter((kind) => bearingOf(kind) === 'UNKNOWN')).toEqual([]);
  const compared = CLAIMS.filter(({ analysed }) => analysed).flatMap(({ kinds }) => kinds);
  expect(compared.filter((kind) => !isAnalysed(kind))).toEqual([]);
});
