import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { dnsChecks } from '../../server/features/dns/checks.ts';
import { runChecks } from '../../server/model/checks.ts';
import { Snapshot } from '../../server/model/snapshot/snapshot.ts';
import { CONTROL_PLANE, type ControlPlane, startControlPlane } from '../support/control-plane.ts';
import { lacks } from '../support/programs.ts';

const domains = (count: number) => Array.from({ length: count }, (_, index) => `d${index}.test`);
/** Ten domains that, with their spaces, are this long. */
const listOfLength = (length: number) => [...Array(9).fill('a'.repeat(200)), 'b'.repeat(length - 9 * 201)];
const textOf = (units: string[], maxLength: number) => fc.string({ unit: fc.constantFrom(...units), maxLength });

const ODD_ADDRESSES =
  `10.0.0.1 010.0.0.1 1.2.3.0004 1.2.3 256.1.1.1 1.2.3.4:53 1.2.3.4/32 0x1.2.3.4 dns.test :: ::1 [::1] FE80::1
  fe80::1%eth0 00001::1 10000::1 ::ffff:1.2.3.4 ::ffff:01.2.3.4 1:2:3:4:5:6:7:: 1:2:3:4::5:6:7:8 1:2:3:4:5:6:1.2.3.4`.split(
    /\s+/,
  );
const ODD_SEARCHES = [
  '',
  '.',
  '..',
  'a.',
  'a..',
  '_a.b',
  '__a',
  'a_',
  'a_b',
  '_',
  '-a',
  'A.test',
  '*.test',
  'é.test',
  'a b',
];

const BOUNDARIES = [
  ...[32, 33].map((count) => ({ searches: domains(count) })),
  ...[2048, 2049].map((length) => ({ searches: listOfLength(length) })),
  ...[253, 254].flatMap((length) => ['', '.'].map((dot) => ({ searches: ['a'.repeat(length) + dot] }))),
  ...[3, 4].map((count) => ({ nameservers: Array(count).fill('10.0.0.1') })),
  ...ODD_ADDRESSES.map((address) => ({ nameservers: [address] })),
  ...ODD_SEARCHES.map((search) => ({ searches: [search] })),
].map((dnsConfig) => ({ dnsConfig }));

const dnsConfig = fc.record(
  {
    nameservers: fc.array(fc.oneof(fc.ipV4(), fc.ipV6(), textOf(['0', '1', 'f', ':', '::', '.'], 8)), { maxLength: 4 }),
    searches: fc.oneof(
      fc.array(fc.oneof(fc.domain(), textOf(['a', 'b', '1', '-', '_', '.'], 6)), { maxLength: 3 }),
      fc.integer({ min: 30, max: 34 }).map(domains),
      fc.integer({ min: 2046, max: 2050 }).map(listOfLength),
    ),
    options: fc.array(
      fc.record({ name: fc.constantFrom('ndots', 'any thing', ''), value: fc.string() }, { requiredKeys: [] }),
      {
        maxLength: 2,
      },
    ),
  },
  { requiredKeys: [] },
);
const dnsPolicy = fc.constantFrom('ClusterFirst', 'ClusterFirstWithHostNet', 'Default', 'None', 'None', '', 'none');
const RANDOM = fc.sample(fc.record({ dnsPolicy, dnsConfig }, { requiredKeys: [] }), { seed: 2595, numRuns: 300 });

const CODES: [RegExp, string][] = [
  [/^spec.dnsPolicy/, 'invalid-policy'],
  [/Required value: must provide/, 'none-without-nameserver'],
  [/more than 3 nameservers/, 'too-many-nameservers'],
  [/^spec.dnsConfig.nameservers\[/, 'invalid-nameserver'],
  [/more than 32 search paths/, 'too-many-searches'],
  [/more than 2048 characters/, 'search-list-too-long'],
  [/^spec.dnsConfig.searches\[/, 'invalid-search'],
  [/^spec.dnsConfig.options\[/, 'option-name-missing'],
];

describe.skipIf(lacks('DNS validation', ...CONTROL_PLANE))('against a real API server', () => {
  let plane: ControlPlane;
  beforeAll(async () => {
    plane = await startControlPlane();
  });
  afterAll(() => plane?.stop());

  async function judge(settings: object) {
    const spec = { containers: [{ name: 'main', image: 'app' }], ...settings };
    const body = { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'tried', namespace: 'default' }, spec };
    const snapshot = Snapshot.of([body]);
    const errors = runChecks(dnsChecks, snapshot).filter(({ severity }) => severity === 'ERROR');
    const answer = await plane.request('POST', '/api/v1/namespaces/default/pods?dryRun=All', { body });
    return { ours: new Set(errors.map(({ code }) => code.replace('dns/', ''))), answer };
  }

  test('our errors are exactly the causes for which it refuses a pod', async () => {
    const seen = new Set<string>();
    for (const settings of [...BOUNDARIES, ...RANDOM]) {
      const { ours, answer } = await judge(settings);
      const causes: { field: string; message: string }[] = answer.status === 201 ? [] : answer.body.details.causes;
      const theirs = causes.map(
        ({ field, message }) => CODES.find(([shape]) => shape.test(`${field} ${message}`))?.[1] ?? message,
      );
      // At this one the API server stops looking, whereas we go on to report all.
      const stop = 'none-without-nameserver';
      expect(ours.has(stop) ? new Set([stop]) : ours, JSON.stringify(settings)).toEqual(new Set(theirs));
      for (const code of theirs.length > 0 ? theirs : ['accepted']) seen.add(code);
    }
    expect(seen).toEqual(new Set(['accepted', ...CODES.map(([, code]) => code)]));
  });

  test.each([{ options: [{ name: 'ndots', value: 2 }] }, { searches: 'a.test' }, { searches: [1] }])(
    'neither can read %j',
    async (config) => {
      const { ours, answer } = await judge({ dnsConfig: config });
      expect([answer.status, ...ours]).toEqual([400, 'invalid-type']);
    },
  );
});
