import { expect, it } from 'vitest';
import type { KubeObject } from '../../../../common/object.ts';
import {
  ACCOUNTS,
  allow,
  claim,
  deny,
  ISSUER,
  operation,
  principal,
  tokens,
} from '../../routes/testing/authorization.ts';
import { callerNamed, workload } from '../../routes/testing/mesh.ts';
import { HOST, prefix, stateWith, to, virtualService } from '../../routes/testing/objects.ts';
import { deliveryOf } from '../../routes/trace/delivery.ts';
import { type TraceRequest, traceRequest } from '../../routes/trace/trace.ts';
import { remedyFor } from './remedy.ts';

const SITE = virtualService('site', [{ ...prefix('/api/'), rewrite: { uri: '/' }, ...to('one') }]);
const NOTHING = allow('istio-system/nothing', [], {});
const state = (objects: readonly KubeObject[]) => stateWith(...ACCOUNTS, SITE, ...objects);
const call = (caller: string, path = '/items') => ({
  url: `http://one.app.svc.cluster.local${path}`,
  from: callerNamed(caller),
});
const statusOf = (objects: readonly KubeObject[], request: TraceRequest) =>
  deliveryOf(state(objects), traceRequest(state(objects), request))?.status;

it('offers one caller, method, path and port, and gathers later rules in the same policy', () => {
  const first = remedyFor(state([NOTHING]), call('cart'))?.fix?.objects ?? [];
  const rule = {
    from: [{ source: { principals: [principal('app/cart')] } }],
    to: [{ operation: { ports: ['80'], methods: ['GET'], paths: ['/items'] } }],
  };
  expect(first).toMatchObject([{ metadata: { namespace: 'app', name: 'allow-one' }, spec: { rules: [rule] } }]);
  expect([call('cart'), call('two'), call('cart', '/')].map((it) => statusOf([NOTHING, ...first], it))).toEqual([
    'REACHES',
    'BLOCKED',
    'BLOCKED',
  ]);
  expect(remedyFor(state([NOTHING, ...first]), call('cart'))).toBeUndefined();
  expect(remedyFor(state([NOTHING, ...first]), call('two'))?.fix?.objects).toMatchObject([
    { spec: { rules: [rule, {}] } },
  ]);
});

it('opens the gateway and the backend, each for the request as it arrives there', () => {
  const request = { url: `http://${HOST}/api/items` };
  const objects = remedyFor(state([NOTHING]), request)?.fix?.objects ?? [];
  expect(objects.map(({ spec }) => spec)).toMatchObject([
    { rules: [operation({ hosts: [HOST], ports: ['8080'], paths: ['/api/items'] })] },
    { rules: [operation({ paths: ['/items'] })] },
  ]);
  expect(statusOf([NOTHING, ...objects], request)).toBe('REACHES');
});

it('asks for the issuer’s token, and keeps the claims out', () => {
  const staff = [tokens('login'), allow('staff', [claim('groups', 'staff')])];
  const text = JSON.stringify(remedyFor(state(staff), { ...call('cart'), jwt: { iss: ISSUER, sub: 'ann-smith' } }));
  expect([text.includes(`"${ISSUER}/*"`), text.includes('ann-smith')]).toEqual([true, false]);
});

it.each([
  ['No ALLOW rule overrides a DENY', [deny('all', [{}])], call('cart')],
  ['Give it a sidecar', [NOTHING], call('old/cron')],
  ['Name the caller', [NOTHING], { url: call('cart').url }],
  ['add a rule for its issuer', [tokens('login')], { ...call('cart'), jwt: { iss: 'https://other.test' } }],
  // The selector of `one` takes in `next`, whose first ALLOW policy would close it to all else.
  [
    'the plan does not confirm',
    [
      workload('next', { app: 'one' }),
      allow('closed', [], { selector: { matchLabels: { version: 'v1' } } }),
      workload('one', { version: 'v1' }),
    ].map((it) =>
      it.metadata.name === 'one'
        ? { ...it, spec: { ...(it.spec as object), selector: { matchLabels: { app: 'one' } } } }
        : it,
    ),
    call('cart'),
  ],
])('offers nothing, and says: %s', (advice, objects, request) => {
  expect(remedyFor(state(objects), request)).toEqual({ advice: expect.stringContaining(advice) });
});
