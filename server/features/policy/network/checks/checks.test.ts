import { expect, it } from 'vitest';
import type { KubeObject } from '../../../../../common/object.ts';
import { runChecks } from '../../../../model/checks.ts';
import { ingress, ingressPath, service, stateWith } from '../../../routes/testing/objects.ts';
import { admitting, app, inNamespace, networkPolicy, PODS, tierPolicy } from '../testing.ts';
import { networkPolicyChecks } from './index.ts';

const one = service('one', { clusterIP: '10.96.0.9', ports: [{ port: 80, targetPort: 8080 }] });
const findingsWith = (objects: readonly KubeObject[]) =>
  runChecks(networkPolicyChecks, stateWith(...PODS, one, ...objects));
const codesWith = (objects: readonly KubeObject[]) =>
  findingsWith(objects).map(({ code }) => code.replace('policy/network-', ''));

const dns = (...protocols: string[]) => ({
  to: [{ namespaceSelector: {} }],
  ports: protocols.map((protocol) => ({ protocol, port: 53 })),
});
const out = (...rules: object[]) =>
  networkPolicy('out', { podSelector: app('two'), policyTypes: ['Egress'], egress: rules });
const onPort = (port: unknown) => networkPolicy('in', { podSelector: app('one'), ingress: [{ ports: [{ port }] }] });
const tied = (action: string) =>
  tierPolicy(action.toLowerCase(), 'Admin', 5, { ingress: [{ action, from: [{ namespaces: {} }] }] });
const DNS = dns('UDP', 'TCP');

it('finds nothing in sound policies', () => {
  expect(
    codesWith([admitting('one', { podSelector: app('two') }), out(DNS, { to: [{ podSelector: app('one') }] })]),
  ).toEqual([]);
});

it.each<[string, KubeObject[]]>([
  ['invalid', [onPort('80')]],
  ['gateway-blocked', [ingress('site', [ingressPath('/', 'one')]), admitting('one', { podSelector: {} })]],
  ['dns-blocked', [out()]],
  ['dns-tcp-blocked', [out(dns('UDP'))]],
  ['service-port', [onPort(80)]],
  ['port-name', [onPort('http')]],
  ['selects-nothing', [admitting('nobody')]],
  ['and-or', [admitting('one', { namespaceSelector: inNamespace('qa') }, { podSelector: app('tester') })]],
  ['peer-namespace', [admitting('one', { podSelector: app('tester') })]],
  ['namespace-label', [admitting('one', { namespaceSelector: { matchLabels: { name: 'qa' } } })]],
  ['one-sided', [admitting('one', { podSelector: app('two') }), out(DNS)]],
  ['rules-ignored', [networkPolicy('in', { podSelector: app('two'), policyTypes: ['Ingress'], egress: [DNS] })]],
  ['implied-ingress', [networkPolicy('out', { podSelector: app('one'), egress: [DNS] })]],
  ['cluster-ip', [out(DNS, { to: [{ ipBlock: { cidr: '10.96.0.9/32' } }] })]],
  ['host-bits', [admitting('one', { ipBlock: { cidr: '192.0.2.7/24' } })]],
  ['priority-tie', [tied('Accept'), tied('Deny')]],
])('finds %s, and any fix cures it', (code, objects) => {
  expect(codesWith(objects)).toEqual([code]);
  for (const fix of findingsWith(objects).flatMap(({ fixes }) => fixes))
    expect(codesWith([...objects, ...fix.objects])).toEqual([]);
});
