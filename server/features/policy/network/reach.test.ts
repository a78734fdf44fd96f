import { describe, expect, it } from 'vitest';
import type { KubeObject } from '../../../../common/object.ts';
import { calicoSelects } from '../../network-policy/calico-selector.ts';
import { object, stateWith } from '../../routes/testing/objects.ts';
import { remedyFor } from './allow.ts';
import { reachBetween } from './reach.ts';
import { admitting, app, endNamed, inNamespace, networkPolicy, PODS, tierPolicy } from './testing.ts';

function ask(objects: KubeObject[], from = 'two', to: object = endNamed('one'), port = 8080) {
  const [snapshot, question] = [
    stateWith(...PODS, ...objects),
    { from: endNamed(from), to, port, protocol: 'TCP' as const },
  ];
  const reach = reachBetween(snapshot, question);
  return { ...reach, ...remedyFor(snapshot, question, reach) };
}

const closed = networkPolicy('closed', { podSelector: {} });
const tier = (name: string, action: string, priority = 1) =>
  tierPolicy(`${action}-${priority}`, name, priority, { ingress: [{ action, from: [{ namespaces: {} }] }] });

describe('a connection', () => {
  it.each<[string, KubeObject[], string]>([
    ['with no policy', [], 'ALLOWED'],
    ['into an isolated pod', [closed], 'DENIED'],
    ['that any one policy admits', [closed, admitting('one', { podSelector: app('two') })], 'ALLOWED'],
    ['out of an isolated pod', [networkPolicy('out', { podSelector: app('two'), policyTypes: ['Egress'] })], 'DENIED'],
    ['that an admin accepts', [closed, tier('Admin', 'Accept')], 'ALLOWED'],
    ['that an admin passes on', [closed, tier('Admin', 'Pass'), tier('Admin', 'Accept', 2)], 'DENIED'],
    ['that the baseline denies', [tier('Baseline', 'Deny')], 'DENIED'],
    [
      'that a policy admits over the baseline',
      [tier('Baseline', 'Deny'), admitting('one', { podSelector: {} })],
      'ALLOWED',
    ],
    ['between tied priorities', [tier('Admin', 'Deny'), tier('Admin', 'Accept')], 'UNKNOWN'],
    ['that only a block could admit', [admitting('one', { ipBlock: { cidr: '10.0.0.0/8' } })], 'UNKNOWN'],
    [
      'that a block could admit, and a selector does',
      [admitting('one', { ipBlock: { cidr: '10.0.0.0/8' } }, { podSelector: {} })],
      'ALLOWED',
    ],
    ['under an invalid policy', [admitting('one', { ipBlock: { cidr: '10.0.0.1' } })], 'UNKNOWN'],
    [
      'under a Cilium policy',
      [
        object('cilium.io/v2', 'CiliumNetworkPolicy', 'c', {
          endpointSelector: { matchLabels: { 'k8s:app': 'one' } },
          ingress: [],
        }),
      ],
      'UNKNOWN',
    ],
  ])('%s', (_, objects, verdict) => expect(ask(objects).verdict).toBe(verdict));

  it('to a Service is judged on its targetPort', () => {
    const service = object('v1', 'Service', 'one', {
      selector: { app: 'one' },
      ports: [{ port: 80, targetPort: 'web' }],
    });
    const to = { namespace: 'app', kind: 'svc', name: 'one' };
    expect(ask([service, admitting('one', { podSelector: {} })], 'two', to, 80).verdict).toBe('ALLOWED');
    expect(ask([service], 'two', to, 81).summary).toBe('Not known: Service app/one has no port 81/TCP.');
  });

  it('is unknown where policies may not be listed', () => {
    const snapshot = stateWith(...PODS).withCoverage((kind) =>
      kind.startsWith('NetworkPolicy.networking') ? 'FORBIDDEN' : 'READ',
    );
    expect(
      reachBetween(snapshot, { from: endNamed('two'), to: endNamed('one'), port: 80, protocol: 'TCP' }).summary,
    ).toMatch(/^Not known.*may not be listed/);
  });

  it('names the rule that only its namespace keeps from fitting', () => {
    const { pairs } = ask([admitting('one', { podSelector: app('tester') })], 'qa/tester');
    expect(pairs[0]?.ingress.nearMisses).toMatchObject([
      { message: expect.stringContaining('takes only pods in app') },
    ]);
  });
});

describe('the offered rule', () => {
  it('opens both ends, for that pair and port alone', () => {
    const { fix } = ask([closed, networkPolicy('qa/out', { podSelector: {}, policyTypes: ['Egress'] })], 'qa/tester');
    const ports = [{ protocol: 'TCP', port: 8080 }];
    expect(fix?.objects.map(({ spec }) => spec)).toEqual([
      {
        podSelector: app('tester'),
        policyTypes: ['Egress'],
        egress: [{ to: [{ namespaceSelector: inNamespace('app'), podSelector: app('one') }], ports }],
      },
      {
        podSelector: app('one'),
        policyTypes: ['Ingress'],
        ingress: [{ from: [{ namespaceSelector: inNamespace('qa'), podSelector: app('tester') }], ports }],
      },
    ]);
  });

  it.each([
    ['Admin', 'No NetworkPolicy overrides ingress[0] of ClusterNetworkPolicy'],
    ['Baseline', 'would close all else'],
  ])('gives way to advice where the %s tier denies', (name, words) => {
    const { fix, advice } = ask([tier(name, 'Deny')]);
    expect([fix, advice]).toEqual([undefined, expect.stringContaining(words)]);
  });
});

it.each([
  ["app == 'web' && !has(canary)", true],
  ['app in {"db", "cache"} || tier starts with "fr"', true],
  ["!(app == 'web' || all())", false],
  ["zone != 'a' && zone not in {'a'}", true],
  ['app = web', expect.stringContaining('cannot be read')],
])('Calico’s selector %s', (text, truth) => {
  expect(calicoSelects(text, { known: { app: 'web', tier: 'front' } })).toEqual(truth);
});
