import { describe, expect, it } from 'vitest';
import type { KubeObject } from '../../../../common/object.ts';
import { journeyOf } from '../../journey/journey.ts';
import {
  ACCOUNTS,
  allow,
  claim,
  custom,
  deny,
  ISSUER,
  loginAt,
  ON_EDGE,
  operation,
  principal,
  source,
  tokens,
} from '../testing/authorization.ts';
import { callerNamed, EDGE, workload } from '../testing/mesh.ts';
import { HOST, istio, prefix, service, stateWith, to, virtualService } from '../testing/objects.ts';
import { deliveryOf } from './delivery.ts';
import { type TraceRequest, traceRequest } from './trace.ts';

const SITE = virtualService('site', [{ ...prefix('/api/'), rewrite: { uri: '/' }, ...to('one') }, to('one')]);
const ONE = 'http://one.app.svc.cluster.local/';

function delivered(objects: KubeObject[], request: Partial<TraceRequest> = {}, base = ACCOUNTS) {
  const snapshot = stateWith(...base, SITE, ...objects);
  const delivery = deliveryOf(snapshot, traceRequest(snapshot, { url: `http://${HOST}/`, ...request }));
  const reasons = delivery?.reasons ?? [];
  return { ...delivery, text: reasons.map(({ message }) => message).join(' '), code: reasons[0]?.httpStatus };
}

describe('a refusal', () => {
  it('names the rule and the proxy, which sees the path as it was rewritten', () => {
    const policy = deny('no-admin', [operation({ methods: ['PUT'] }), operation({ paths: ['/admin'] })]);
    expect(delivered([policy], { url: `http://${HOST}/api/admin` })).toMatchObject({
      status: 'BLOCKED',
      code: 403,
      text: 'Rule 2 of AuthorizationPolicy app/no-admin refuses it at the sidecar of Deployment app/one.',
    });
    expect(delivered([policy], { url: `http://${HOST}/api/api/admin` }).status).toBe('REACHES');
  });

  it('tells of the rule that nearly allows the request', () => {
    const policy = allow('carts', [source({ principals: [principal('app/cart')] })]);
    const from = (name: string) => delivered([policy], { url: ONE, from: callerNamed(name) });
    expect(from('cart').status).toBe('REACHES');
    expect(from('two').text).toContain('fails only on `principals`: the caller is cluster.local/ns/app/sa/default.');
    expect(from('old/cron').text).toContain('without mutual TLS, the caller has no identity');
  });

  it('closes a TCP port, and says why the rule applies there', () => {
    const database = service('one', { ports: [{ name: 'tcp-db', port: 5432 }] });
    const request = { url: 'tcp://one.app.svc.cluster.local:5432', from: callerNamed('cart') };
    const { code, text } = delivered([database, deny('no-admin', [operation({ paths: ['/admin'] })])], request);
    expect([code, text]).toEqual([undefined, expect.stringContaining('the rule’s HTTP fields are ignored')]);
  });

  it('breaks the journey at the proxy that refuses', () => {
    const brokenAt = (policy: KubeObject) => {
      const { stops, firstBreak } = journeyOf(stateWith(...ACCOUNTS, SITE, policy), { url: `http://${HOST}/` });
      return [stops.find(({ id }) => id === firstBreak?.from)?.stage, firstBreak?.reason];
    };
    expect(brokenAt(deny('istio-system/all', [{}], ON_EDGE))).toEqual(['GATEWAY', expect.stringContaining('all')]);
    expect(brokenAt(deny('all', [{}]))[1]).toContain('the sidecar of Deployment app/one');
  });

  it('is partial where only some pods refuse', () => {
    const next = workload('next', { app: 'one', version: 'v2' });
    const policy = deny('next', [{}], { selector: { matchLabels: { version: 'v2' } } });
    expect(delivered([next, policy])).toMatchObject({ status: 'REACHES', partial: true, code: 403 });
  });
});

describe('a token', () => {
  const admins = [tokens('login'), allow('admins', [claim('groups', 'admins')])];
  const jwt = { iss: ISSUER, sub: 'ann', groups: ['admins'] };

  it('is read from a bearer header too, and anything else there gets 401', () => {
    const bearing = (text: string) => delivered(admins, { headers: { authorization: `Bearer ${text}` } });
    expect(bearing(`e30.${Buffer.from(JSON.stringify(jwt)).toString('base64url')}.c2ln`).status).toBe('REACHES');
    expect(bearing('opaque')).toMatchObject({ status: 'BLOCKED', code: 401 });
  });

  it('is never quoted', () => {
    const { code, text } = delivered(admins, { jwt: { ...jwt, iss: 'https://secret.test' } });
    expect([code, text.includes('secret')]).toEqual([401, false]);
  });

  it('goes with the header that a route removes', () => {
    const stripping = virtualService('site', [{ ...to('one'), headers: { request: { remove: ['authorization'] } } }]);
    expect(delivered(admins, { jwt }).status).toBe('REACHES');
    expect(delivered([...admins, stripping], { jwt }).text).toContain('no token arrives there');
  });

  it('is taken to be where its rule looks', () => {
    const { status, assumptions } = delivered([...admins, tokens('login', { fromCookies: ['id'] })], { jwt });
    expect([status, assumptions]).toEqual(['REACHES', [expect.stringContaining('where RequestAuthentication')]]);
  });
});

describe('a provider', () => {
  const login = custom('istio-system/login', [{}]);

  it('is named where it would be asked', () => {
    expect(delivered([login, loginAt(80)])).toMatchObject({
      status: 'CONDITIONAL',
      text: expect.stringContaining('provider login'),
    });
  });

  it.each([
    ['is at port 81', [loginAt(81)]],
    ['is itself refused', [loginAt(80), allow('nothing', [], { selector: { matchLabels: { app: 'two' } } })]],
  ])('refuses everything where it %s', (why, objects) => {
    expect(delivered([login, ...objects])).toMatchObject({ status: 'BLOCKED', text: expect.stringContaining(why) });
  });
});

describe('what is not known', () => {
  const carts = allow('carts', [source({ principals: [principal('app/cart')] })]);

  it('is conditional on the caller where none is given, and names who gets through', () => {
    expect(delivered([carts], { url: ONE })).toMatchObject({
      status: 'CONDITIONAL',
      text: expect.stringContaining('Its rules admit cluster.local/ns/app/sa/cart.'),
    });
    expect(delivered([allow('any', [source({ principals: ['*'] })])], { url: ONE }).status).toBe('REACHES');
  });

  it('leaves the answer known where it cannot change it', () => {
    const office = deny(
      'istio-system/office',
      [{ ...source({ notIpBlocks: ['203.0.113.0/24'] }), ...operation({ paths: ['/office'] }) }],
      ON_EDGE,
    );
    expect(delivered([office]).status).toBe('REACHES');
    expect(delivered([office], { url: `http://${HOST}/office`, from: { ip: '203.0.113.9' } }).status).toBe('UNKNOWN');
  });

  it('covers a gateway whose pods are not in view, but only where they decide', () => {
    const base = ACCOUNTS.filter((it) => !EDGE.includes(it));
    const statusWith = (policy: KubeObject) => delivered([policy], {}, base).status;
    expect(statusWith(carts)).toBe('UNKNOWN');
    expect(statusWith(allow('reads', [operation({ methods: ['GET'] })], {}))).toBe('REACHES');
    expect(statusWith(deny('istio-system/all', [{}], ON_EDGE))).toBe('BLOCKED');
    expect(statusWith(deny('gateways/all', [{}], ON_EDGE))).toBe('UNKNOWN');
  });

  it('covers pods whose Namespace is not in view', () => {
    const base = ACCOUNTS.filter(({ kind }) => kind !== 'Namespace');
    expect(delivered([deny('all', [{}])], {}, base).status).toBe('UNKNOWN');
    expect(delivered([deny('puts', [operation({ methods: ['PUT'] })])], {}, base).status).toBe('REACHES');
  });

  it('covers a filter that may guard', () => {
    const patch = { applyTo: 'HTTP_FILTER', patch: { value: { name: 'envoy.filters.http.ext_authz' } } };
    expect(delivered([istio('EnvoyFilter', 'auth', { configPatches: [patch] })]).status).toBe('UNKNOWN');
  });
});
