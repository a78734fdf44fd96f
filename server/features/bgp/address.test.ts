import { describe, expect, it } from 'vitest';
import { canonicalPrefix, parseAddress, parsePrefix } from './address.ts';
import { parseDuration } from './duration.ts';

describe('prefixes', () => {
  it.each([
    ['10.1.2.3/8', '10.0.0.0/8'],
    ['0.0.0.0/0', '0.0.0.0/0'],
    ['2001:0DB8:0:0:1::9/80', '2001:db8:0:0:1::/80'],
    ['::ffff:192.0.2.9/120', '192.0.2.0/24'],
    ['::1.2.3.4/128', '::102:304/128'],
    ['::/0', '::/0'],
  ])('reads %s as %s', (text, canonical) => {
    const prefix = parsePrefix(text);
    expect(prefix && canonicalPrefix(prefix)).toBe(canonical);
  });

  it.each([
    '10.0.0.0',
    '10.0.0.0/33',
    '010.0.0.0/8',
    '10.0/16',
    '0x0a.0.0.0/8',
    'fe80::1%eth0/64',
    '::/129',
    '1:::2/64',
    '00001::/16',
    '::ffff:1.2.3.04/128',
    ' 10.0.0.0/8',
    '10.0.0.0/8\n',
    '/8',
  ])('refuses %j', (text) => expect(parsePrefix(text)).toBeUndefined());

  it('takes no length on an address', () => {
    expect(parseAddress('192.0.2.1')).toMatchObject({ family: 'ipv4', length: 32, text: '192.0.2.1' });
    expect(parseAddress('192.0.2.1/32')).toBeUndefined();
  });
});

it.each([
  ['1m30s', 90],
  ['9500ms', 9.5],
  ['0.35m', 21],
  ['.5h', 1800],
  ['0', 0],
  ['-3s', -3],
  ['90', undefined],
  ['1d', undefined],
  ['1m 30s', undefined],
  ['', undefined],
  ['9999999999h', undefined],
])('reads the duration %j as %s', (text, seconds) => expect(parseDuration(text)).toBe(seconds));
