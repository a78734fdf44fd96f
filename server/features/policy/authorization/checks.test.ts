import { describe, expect, it } from 'vitest';
import { type KubeObject, refOf } from '../../../../common/object.ts';
import { runChecks } from '../../../model/checks.ts';
import {
  ACCOUNTS,
  allow,
  claim,
  custom,
  deny,
  loginAt,
  meshSettings,
  ON_EDGE,
  ON_ONE,
  operation,
  principal,
  source,
  tokens,
} from '../../routes/testing/authorization.ts';
import { peerAuthentication } from '../../routes/testing/mesh.ts';
import { object, service, stateWith, to, virtualService } from '../../routes/testing/objects.ts';
import { authorizationCatalogue } from './catalogue.ts';
import { authorizationFeature } from './feature.ts';

const findingsOn = (...objects: KubeObject[]) =>
  runChecks(authorizationFeature.checks ?? [], stateWith(...ACCOUNTS, ...objects));
const peer = (name: string, spec: object) =>
  object('security.istio.io/v1', 'PeerAuthentication', name, { ...ON_ONE, ...spec });
const SITE = virtualService('site', [to('one')]);
const CARTS = allow('carts', [source({ principals: [principal('app/cart')] })]);
const READS = operation({ methods: ['GET'] });
const DATABASE = service('one', { ports: [{ name: 'tcp-db', port: 5432 }] });
const MAPPED = service('one', { ports: [{ name: 'http', port: 80, targetPort: 'web' }] });
const BALANCED = service('istio-system/edge', { type: 'LoadBalancer', selector: { istio: 'edge' } });
const STAFF = [tokens('login'), allow('staff', [claim('groups', 'staff')])];
const AT_EDGE = [
  tokens('istio-system/login', {}, ON_EDGE),
  allow('istio-system/staff', [claim('groups', 'staff')], ON_EDGE),
];

const CASES: [code: string, objects: KubeObject[]][] = [
  ['invalid', [deny('a', [operation({ methods: 'GET' })])]],
  ['selects-nothing', [deny('qa/a', [{}])]],
  [
    'target-not-found',
    [deny('a', [{}], { targetRefs: [{ group: 'gateway.networking.k8s.io', kind: 'Gateway', name: 'edge' }] })],
  ],
  ['not-enforced', [deny('old/a', [{}], {})]],
  ['unknown-provider', [meshSettings({}), custom('a', [{}], ON_ONE)]],
  ['provider-conflict', [custom('a', [{}], ON_ONE), allow('b', [{}], { action: 'CUSTOM', provider: { name: 'opa' } })]],
  ['deny-closes-tcp', [DATABASE, deny('a', [READS])]],
  ['http-rule-on-tcp', [DATABASE, allow('a', [READS])]],
  ['service-port', [MAPPED, allow('a', [operation({ ports: ['80'] })])]],
  ['service-port', [MAPPED, peer('a', { portLevelMtls: { 80: { mode: 'PERMISSIVE' } } })]],
  ['token-not-checked', STAFF.slice(1)],
  ['token-not-required', STAFF.slice(0, 1)],
  ['token-not-forwarded', [SITE, ...STAFF, ...AT_EDGE]],
  ['identity-without-mtls', [CARTS, peerAuthentication('off', 'DISABLE')]],
  ['strict-under-disable', [peerAuthentication('off', 'DISABLE'), peer('a', { mtls: { mode: 'STRICT' } })]],
  ['peer-conflict', [peer('a', {}), peer('b', {})]],
  ['never-matches', [deny('a', [operation({ methods: ['post'] })])]],
  ['unknown-account', [allow('a', [source({ serviceAccounts: ['carts'] })])]],
  ['unknown-namespace', [allow('a', [source({ namespaces: ['apps'] })])]],
  ['allow-is-moot', [CARTS, allow('all', [{}], {})]],
  ['gateway-shut-out', [SITE, CARTS]],
  ['source-address-lost', [BALANCED, deny('istio-system/a', [source({ ipBlocks: ['198.51.100.0/24'] })], ON_EDGE)]],
  ['host-without-port', [deny('a', [operation({ hosts: ['a.test'] })])]],
  ['split-rule', [allow('a', [source({ namespaces: ['qa'] }), READS])]],
];

describe.each(CASES)('policy/%s', (code, objects) => {
  it('is the only finding, and any fix of its ends it', () => {
    const findings = findingsOn(...objects);
    expect([...new Set(findings.map((it) => it.code))]).toEqual([`policy/${code}`]);
    for (const fix of findings.flatMap(({ fixes }) => fixes)) {
      const replaced = fix.objects.map(refOf).map((it) => JSON.stringify(it));
      const kept = objects.filter((it) => !replaced.includes(JSON.stringify(refOf(it))));
      expect(findingsOn(...kept, ...fix.objects)).toEqual([]);
    }
  });
});

it('has a case for every code', () => {
  expect(new Set(CASES.map(([code]) => `policy/${code}`))).toEqual(new Set(Object.keys(authorizationCatalogue)));
});

it.each([
  ['a login at the gateway', [SITE, loginAt(80), custom('istio-system/login', [{}])]],
  ['a DENY by path where only the gateway’s Service calls a port https', [deny('istio-system/a', [READS], ON_EDGE)]],
  [
    'a value that is yet to be filled in',
    [allow('a', [source({ ipBlocks: ['$(OFFICE)'], principals: ['$(CALLER)'] })])],
  ],
])('says nothing of %s', (_, objects) => {
  expect(findingsOn(...objects)).toEqual([]);
});
