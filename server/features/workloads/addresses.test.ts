import { expect, it } from 'vitest';
import type { KubeObject } from '../../../common/object.ts';
import { Snapshot } from '../../model/snapshot/snapshot.ts';
import { serviceAddressesOf } from './addresses.ts';
import { deployment, object, service, set } from './testing.ts';

const having = (name: string, container: object) => set(deployment(name), 'spec.template.spec.containers', [container]);

function addressesOf(container: object, ...others: KubeObject[]) {
  const web = having('web', container);
  return serviceAddressesOf(Snapshot.of([web, service('db'), ...others]), web).map(
    ({ service, port, isShared }) => `${service.metadata.name}${port ? `:${port}` : ''}${isShared ? ' shared' : ''}`,
  );
}

it.each<[string, string, string[]]>([
  ['A', 'db:5432', ['db:5432']],
  ['A', 'http://db/path?a=b', ['db:80']],
  ['A', 'jdbc:postgresql://user:word@db.shop:5432/shop', ['db:5432']],
  ['A', 'other:1,dns:///db:2', ['db:2']],
  ['A', 'db.shop.svc.cluster.local.', ['db']],
  ['PGHOST', 'db', ['db']],
  ['SERVICE_NAME', 'db', []],
  ['A', 'http://db.example.com', []],
  ['A', 'http://other/db', []],
  ['A', 'db.other:5432', []],
  ['A', 's3://db/backups', []],
  ['NO_PROXY', 'db.shop.svc', []],
  ['CORS_ORIGINS', 'http://db', []],
])('reads %s=%s', (name, value, expected) => {
  expect(addressesOf({ env: [{ name, value }] })).toEqual(expected);
});

it('reads arguments by their flags', () => {
  expect(addressesOf({ args: ['--db-host=db'] })).toEqual(['db']);
  expect(addressesOf({ args: ['--server', 'db'] })).toEqual(['db']);
  expect(addressesOf({ args: ['--name', 'db', '--advertise-url=http://db'] })).toEqual([]);
});

it('reads only the key of a ConfigMap that is taken, and tells of a map that others take whole too', () => {
  const map = object('v1', 'ConfigMap', 'all', { data: { file: '# http://db:1\nstore:\n  host: db', mode: 'fast' } });
  const taking = (key: string) => ({ env: [{ name: 'A', valueFrom: { configMapKeyRef: { name: 'all', key } } }] });
  const whole = { envFrom: [{ configMapRef: { name: 'all' } }] };
  expect(addressesOf(taking('mode'), map)).toEqual([]);
  expect(addressesOf(taking('file'), map, having('other', whole))).toEqual(['db']);
  expect(addressesOf(whole, map)).toEqual(['db']);
  expect(addressesOf(whole, map, having('other', whole))).toEqual(['db shared']);
});

it('leaves out what the pod never sees', () => {
  const map = object('v1', 'ConfigMap', 'all', { data: { DB_HOST: 'db', ini: '; url = http://db' } });
  const whole = { envFrom: [{ configMapRef: { name: 'all' } }] };
  expect(addressesOf({ ...whole, env: [{ name: 'DB_HOST', value: 'db.example.com' }] }, map)).toEqual([]);
  const mounting = (key: string) => {
    const web = set(deployment('web'), 'spec.template.spec.volumes', [
      { configMap: { name: 'all', items: [{ key }] } },
    ]);
    return serviceAddressesOf(Snapshot.of([web, service('db'), map]), web).length;
  };
  expect(['DB_HOST', 'ini'].map(mounting)).toEqual([1, 0]);
});

it('does not take Flagger’s copy of a workload for another reader of its ConfigMap', () => {
  const whole = { envFrom: [{ configMapRef: { name: 'all' } }] };
  const owner = { apiVersion: 'flagger.app/v1beta1', kind: 'Canary', name: 'web', controller: true };
  const primary = set(having('web-primary', whole), 'metadata.ownerReferences', [owner]);
  expect(addressesOf(whole, object('v1', 'ConfigMap', 'all', { data: { DB_HOST: 'db' } }), primary)).toEqual(['db']);
});
