import { expect, it } from 'vitest';
import { MASK } from '../../../common/secrets/mask.ts';
import { secretsIn, withMasks } from '../../../common/secrets/spots.ts';

const configMap = (data: object) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'config' }, data });
const masked = (object: object) => withMasks(object, secretsIn(object).spots);

it.each([
  ['config', 'peers:\n- peer-address: 10.0.0.1\n  password: hunter2\n  my-asn: 64512\n'],
  ['extras', 'router bgp 64512\n neighbor 10.0.0.1 password hunter2\n'],
])('hides a peer’s password in the key %s of a ConfigMap', (key, text) => {
  expect(masked(configMap({ [key]: text }))).toEqual(configMap({ [key]: text.replace('hunter2', MASK) }));
});

it('leaves another program’s ConfigMap alone', () => {
  expect(secretsIn(configMap({ config: 'password: required' })).spots).toEqual([]);
});
