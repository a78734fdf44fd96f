import { expect, it } from 'vitest';
import { type KubeObject, refOf } from '../../common/object.ts';
import {
  ACCOUNTS,
  allow,
  deny,
  ON_EDGE,
  operation,
  principal,
  source,
  tokens,
  withAccount,
} from '../features/routes/testing/authorization.ts';
import { workload } from '../features/routes/testing/mesh.ts';
import { BASICS, istioGateway, service, to, virtualService } from '../features/routes/testing/objects.ts';
import { Snapshot } from '../model/snapshot/snapshot.ts';
import { reportOf } from './accounting/testing.ts';
import { verdictOf } from './verdict.ts';

const SITE = [...BASICS, ...ACCOUNTS, virtualService('site', [to('one')])];

function verdict(stored: KubeObject[], objects: KubeObject[], deleted: KubeObject[] = []) {
  const { hasEffects, concerns } = verdictOf(reportOf(Snapshot.of(stored), objects, deleted.map(refOf)), {});
  return concerns.filter((it) => it !== 'WARNING').join() || (hasEffects ? 'effects' : 'all-clear');
}

const paths = (name: string, ...values: string[]) => allow(name, [operation({ paths: values })]);

it('gives the all-clear to a policy that is split, even with no workload in view', () => {
  const whole = paths('whole', '/a', '/b');
  for (const rest of [SITE, []])
    expect(verdict([...rest, whole], [paths('b', '/b'), paths('a', '/a')], [whole])).toBe('all-clear');
});

it('tells an outage from an exposure', () => {
  const closed = deny('closed', [operation({ paths: ['/admin'] })]);
  const dryRun = { ...closed, metadata: { ...closed.metadata, annotations: { 'istio.io/dry-run': 'true' } } };
  expect(verdict(SITE, [closed])).toBe('OUTAGE');
  expect(verdict([...SITE, closed], [dryRun])).toBe('EXPOSURE');
  expect(verdict(SITE, [dryRun])).toBe('all-clear');
});

it('takes a first RequestAuthentication for an effect, and another issuer for an outage', () => {
  expect(verdict(SITE, [tokens('login')])).toBe('effects');
  expect(verdict([...SITE, tokens('login')], [tokens('login', { issuer: 'https://new.test' })])).toBe('OUTAGE');
});

it('decides a new account for a caller that a policy names', () => {
  const carts = allow('carts', [source({ principals: [principal('app/cart')] })]);
  expect(verdict([...SITE, carts], [withAccount('cart', 'basket')])).toBe('OUTAGE');
});

it('finds a way round the gateway that guards a Service', () => {
  const guard = allow('istio-system/office', [operation({ methods: ['POST'] })], ON_EDGE);
  const side = [
    workload('istio-system/side', { istio: 'side' }, { name: 'istio-proxy', args: ['proxy', 'router'] }),
    service('istio-system/side', { selector: { istio: 'side' } }),
    istioGateway('side'),
  ];
  const open = virtualService('open', [to('one')], { hosts: ['b.test'], gateways: ['app/side'] });
  expect([[guard], []].map((guards) => verdict([...SITE, ...side, ...guards], [open]))).toEqual([
    'EXPOSURE',
    'effects',
  ]);
});

it.each([
  ['no workload is in view', [paths('a', '/a', '/b')], paths('a', '/a')],
  ['no Service leads to a port', SITE, deny('a', [operation({ ports: ['9090'] })])],
  ['no route serves a host', SITE, deny('istio-system/a', [operation({ hosts: ['b.test'] })], ON_EDGE)],
  ['the Namespace is not in view', SITE.filter(({ kind }) => kind !== 'Namespace'), deny('a', [{}])],
  ['an issuer gets other keys', [...SITE, tokens('a')], tokens('a', { jwksUri: 'https://keys.test' })],
])('is undecided where %s', (_, stored, policy) => {
  expect(verdict(stored, [policy])).toBe('UNDECIDED');
});

it('takes a first ALLOW policy for an outage only where a refused caller is likely to call', () => {
  const inside = SITE.filter(({ kind }) => kind !== 'VirtualService');
  const only = (...names: string[]) => allow('only', [source({ principals: names.map(principal) })]);
  const calling = (value: string) => workload('qa/tester', {}, { env: [{ name: 'URL', value }] });
  const withTester = (value: string) => [
    ...inside.filter(({ metadata }) => metadata.name !== 'tester'),
    calling(value),
  ];
  expect(verdict(inside, [only('app/cart')])).toBe('effects');
  expect(verdict(SITE, [only('istio-system/default')])).toBe('effects');
  expect(verdict(withTester('http://one:80'), [only('app/cart')])).toBe('effects');
  expect(verdict(withTester('http://one.app.svc:80'), [only('app/cart')])).toBe('OUTAGE');
  expect(verdict(inside, [only('app/misspelt')])).toContain('OUTAGE');
  expect(verdict(SITE, [only('app/cart')])).toBe('OUTAGE');
  expect(verdict([...inside, only('app/cart', 'qa/default')], [only('app/cart')])).toBe('OUTAGE');
});
