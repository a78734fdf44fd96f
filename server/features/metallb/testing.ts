import { type KubeObject, type Labels, refOf } from '../../../common/object.ts';
import { reportOf } from '../../changes/accounting/testing.ts';
import { effectsOf } from '../../changes/effects.ts';
import { stateOf } from '../../changes/state.ts';
import { verdictOf } from '../../changes/verdict.ts';
import { Snapshot } from '../../model/snapshot/snapshot.ts';
import { node, PEER } from '../bgp/testing.ts';

export const ADDRESS = '203.0.113.10';

const metalLb = (kind: string, name: string, spec: object, version = 'v1beta1'): KubeObject => ({
  apiVersion: `metallb.io/${version}`,
  kind,
  metadata: { name, namespace: 'frr' },
  spec,
});

export const peer = (name = 'tor', spec = {}) =>
  metalLb('BGPPeer', name, { myASN: 64512, peerASN: 64600, peerAddress: PEER, ...spec }, 'v1beta2');
export const pool = (name = 'public', addresses = ['203.0.113.0/24'], spec = {}) =>
  metalLb('IPAddressPool', name, { addresses, ...spec });
export const advertisement = (name = 'all', spec = {}) => metalLb('BGPAdvertisement', name, spec);
export const layer2 = (name = 'all', spec = {}) => metalLb('L2Advertisement', name, spec);
export const onRacks = (...racks: string[]) => ({ nodeSelectors: racks.map((rack) => ({ matchLabels: { rack } })) });

export const speaker = (backEnd = 'frr-k8s', ...args: string[]): KubeObject => ({
  apiVersion: 'apps/v1',
  kind: 'DaemonSet',
  metadata: { name: 'speaker', namespace: 'frr' },
  spec: {
    template: {
      metadata: { labels: { component: 'speaker' } },
      spec: { containers: [{ name: 'speaker', args, env: [{ name: 'METALLB_BGP_TYPE', value: backEnd }] }] },
    },
  },
});

/** With `address`, one that MetalLB has assigned. */
export const balancer = (name: string, address?: string, spec = {}, annotations: Labels = {}): KubeObject => ({
  apiVersion: 'v1',
  kind: 'Service',
  metadata: { name, namespace: 'shop', annotations },
  spec: { type: 'LoadBalancer', selector: { app: name }, ports: [{ port: 80 }], ...spec },
  ...(address && { status: { loadBalancer: { ingress: [{ ip: address }] } } }),
});

export const endpoints = (service: string, ...nodes: string[]): KubeObject => ({
  apiVersion: 'discovery.k8s.io/v1',
  kind: 'EndpointSlice',
  metadata: { name: service, namespace: 'shop', labels: { 'kubernetes.io/service-name': service } },
  endpoints: nodes.map((nodeName) => ({ nodeName })),
});

export const NODES = [node('n1', { rack: 'a' }), node('n2', { rack: 'a' }), node('n3', { rack: 'b' })];

/** Three nodes announce shop/web, whose one endpoint is on n1, to one peer. */
export const SITE = [
  ...NODES,
  speaker(),
  peer(),
  pool(),
  advertisement(),
  balancer('web', ADDRESS),
  endpoints('web', 'n1'),
];

/** Of two objects of one name, the later counts. */
export const stateWith = (...objects: KubeObject[]) => stateOf(Snapshot.of(objects)).snapshot;

export function planOf(stored: KubeObject[] | Snapshot, objects: KubeObject[], deleted: KubeObject[] = []) {
  const report = reportOf(Array.isArray(stored) ? Snapshot.of(stored) : stored, objects, deleted.map(refOf));
  const verdict = verdictOf(report);
  return {
    ...report,
    ...verdict,
    outages: verdict.reasons.flatMap(({ concern, subject }) => (concern === 'OUTAGE' ? [subject] : [])),
    text: [
      ...effectsOf(report).flatMap(({ sentences }) => sentences),
      ...verdict.reasons.map(({ message }) => message),
    ].join('\n'),
  };
}
