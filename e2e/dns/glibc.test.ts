import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { renderResolvConf } from '../../server/features/dns/compose.ts';
import { lookUp } from '../../server/features/dns/lookup.ts';
import { dnsSpecOf } from '../../server/features/dns/owners.ts';
import { podDnsOf } from '../../server/features/dns/pod-dns.ts';
import { Snapshot } from '../../server/model/snapshot/snapshot.ts';
import { isRoot, lacks, program, skipSuite } from '../support/programs.ts';
import { tempFolder } from '../support/signalbox.ts';

const SUITE = 'the glibc resolver';
const LONG_DOMAIN = Array(4).fill('x'.repeat(61)).join('.');

const search = fc.oneof(
  { weight: 8, arbitrary: fc.integer({ min: 0, max: 99 }).map((number) => `zone${number}.test`) },
  { weight: 1, arbitrary: fc.constantFrom('.', 'dotted.test.', '_tcp.test', `${'y'.repeat(64)}.test`) },
);
const name = fc
  .tuple(fc.constantFrom(0, 0, 1, 2, 4, 5, 14, 15, 16), fc.constantFrom('', '', '', '.'))
  .map(([dots, end]) => `host${'.n'.repeat(dots)}${end}`);
const option = fc.oneof(
  fc.constantFrom('0', '1', '2', '5', '15', '16', '99', 'many', '-1', '').map((value) => ({ name: 'ndots', value })),
  fc.constantFrom({ name: 'no-tld-query' }, { name: 'edns0' }),
);
const RANDOM_CASES = fc.sample(
  fc.record({
    name,
    dnsPolicy: fc.constantFrom('ClusterFirst', 'Default'),
    searches: fc.oneof(fc.array(search, { maxLength: 4 }), fc.array(search, { minLength: 27, maxLength: 32 })),
    options: fc.array(option, { maxLength: 2 }),
  }),
  { seed: 53, numRuns: 250 },
);

// Never near the start of the list, where so long a domain makes glibc abort.
const TOO_LONG = { name: 'overflows', dnsPolicy: 'ClusterFirst', searches: ['first.test', LONG_DOMAIN, 'last.test'] };
const CASES = [...RANDOM_CASES, TOO_LONG];

/** The namespaces are new, so the machine's own resolv.conf, host name and network are neither used nor changed. */
function askGlibc(cases: { resolvConf: string; name: string }[]): string[][] {
  const file = join(tempFolder({ 'resolv.conf': '' }), 'resolv.conf');
  const script = 'hostname pod && "$1" link set lo up && mount --bind "$2" /etc/resolv.conf && exec "$3" "$4" "$2"';
  const args = [program('ip'), file, process.execPath, join(import.meta.dirname, 'ask-resolver.mjs')];
  const options = { input: JSON.stringify(cases), encoding: 'utf8', timeout: 150_000 } as const;
  return JSON.parse(execFileSync('unshare', ['--net', '--mount', '--uts', 'sh', '-c', script, 'sh', ...args], options));
}

describe.skipIf(lacks(SUITE, 'ip') || (!isRoot() && skipSuite(SUITE, 'namespaces need root.')))(SUITE, () => {
  test('asks the names that we say, in that order, given the file that we say', () => {
    const predictions = CASES.map(({ name, dnsPolicy, ...dnsConfig }) => {
      const pod = {
        apiVersion: 'v1',
        kind: 'Pod',
        metadata: { name: 'pod', namespace: 'shop' },
        spec: { dnsPolicy, dnsConfig },
      };
      const snapshot = Snapshot.of([pod]).withSettings({
        clusterDNS: ['127.0.0.1'],
        resolvConf: 'nameserver 127.0.0.1',
      });
      const dns = podDnsOf(snapshot, dnsSpecOf(pod) ?? expect.unreachable());
      const [glibc] = lookUp(snapshot, dns, name);
      return { name, resolvConf: renderResolvConf(dns.conf), asked: glibc?.queries.map((query) => query.name) };
    });
    const real = askGlibc(predictions);
    for (const [index, { name, resolvConf, asked }] of predictions.entries()) {
      expect(asked, `${name} with\n${resolvConf}`).toEqual(real[index]);
    }
    expect(Math.max(...real.map((asked) => asked.length))).toBeGreaterThan(20);
  });
});
