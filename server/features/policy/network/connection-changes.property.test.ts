import fc from 'fast-check';
import { expect, it } from 'vitest';
import { keyOf } from '../../../../common/object.ts';
import { parseAddress } from '../../bgp/address.ts';
import type { Party } from '../../network-policy/parties.ts';
import { holdsPort } from '../../network-policy/ports.ts';
import { namespace, workload } from '../../routes/testing/mesh.ts';
import { planned } from '../../routes/testing/objects.ts';
import { connectionChanges } from './connection-changes.ts';
import { reachBetween } from './reach.ts';
import { app, endNamed, inNamespace, networkPolicy, PODS, tierPolicy, WORKLOADS } from './testing.ts';

const some = <T>(...values: T[]) => fc.subarray(values, { maxLength: 2 });
const selector = fc.constantFrom<object>({}, app('one'), app('two'), { matchLabels: { role: 'client' } });
const peers = some<object>(
  { podSelector: {} },
  { podSelector: { matchLabels: { role: 'client' } } },
  { namespaceSelector: { matchLabels: { team: 'test' } } },
  { namespaceSelector: inNamespace('app'), podSelector: app('two') },
  { ipBlock: { cidr: '203.0.113.0/24', except: ['203.0.113.128/25'] } },
);
const ports = some<object>({ port: 8080 }, { port: 'web' }, { port: 8000, endPort: 8085 }, { protocol: 'UDP' });
const rules = (key: string) => fc.array(fc.record({ [key]: peers, ports }), { maxLength: 2 });
const policy = (name: string) =>
  fc
    .record({ podSelector: selector, ingress: rules('from'), egress: rules('to') })
    .map((spec) => networkPolicy(name, spec));
const tier = fc
  .tuple(fc.constantFrom('Admin', 'Baseline'), fc.constantFrom('Accept', 'Deny', 'Pass'), selector)
  .map(([name, action, podSelector]) =>
    tierPolicy('tier', name, 1, { ingress: [{ action, from: [{ pods: { podSelector } }] }] }),
  );

const PARTS = [
  ...[policy('a'), policy('b'), policy('qa/c'), tier].map((it) => fc.option(it, { nil: undefined, freq: 3 })),
  fc
    .tuple(fc.constantFrom({}, { role: 'client' }), fc.constantFrom(8080, 9090))
    .map(([labels, containerPort]) => workload('one', labels, { ports: [{ name: 'web', containerPort }] })),
  fc.constantFrom('test', 'prod').map((team) => namespace('qa', { team })),
];

const ENDS = [...WORKLOADS, '203.0.113.1', '203.0.113.200', '8.8.8.8'];
const PORTS = [
  ...[80, 8000, 8080, 8086, 9090].map((port) => ({ protocol: 'TCP', port }) as const),
  { protocol: 'UDP', port: 53 } as const,
];

/** A range of addresses is named as a CIDR, or by its first and last address. */
function standsFor(party: Party, end: string) {
  if (party.type === 'pod') return party.owner?.metadata.name === end.split('/').at(-1);
  const address = parseAddress(end)?.network;
  if (address === undefined) return false;
  if (party.name === 'outside addresses') return true;
  const [first = '', last, bits] = /^([\d.]+)(?: to ([\d.]+)|\/(\d+))$/.exec(party.name)?.slice(1) ?? [];
  const start = parseAddress(first)?.network ?? 0n;
  return (
    start <= address && address <= (last ? parseAddress(last).network : start + 2n ** BigInt(32 - Number(bits)) - 1n)
  );
}

it('lists just the connections whose verdict changes, among all pairs and ports', () => {
  let changed = 0;
  const chosen = fc.uniqueArray(fc.nat(PARTS.length - 1), { minLength: 1, maxLength: 2 });
  fc.assert(
    fc.property(fc.tuple(...PARTS), fc.tuple(...PARTS), chosen, (stored, other, indexes) => {
      const drafted = indexes.flatMap((index) => other[index] ?? []);
      const deleted = indexes
        .flatMap((index) => stored[index] ?? [])
        .filter((it) => !drafted.map(keyOf).includes(keyOf(it)));
      const [before, after] = planned([...PODS, ...stored.flatMap((it) => it ?? [])], drafted, deleted);
      const { changes } = connectionChanges({ before, after });
      const [expected, listed] = [[], []];
      for (const [from, to] of ENDS.flatMap((a) => ENDS.map((b) => [a, b]))) {
        for (const port of PORTS) {
          const [was, is] = [before, after].map(
            (side) => reachBetween(side, { from: endNamed(from), to: endNamed(to), ...port }).verdict,
          );
          const name = `${from} → ${to} ${port.port}`;
          if (was !== is) expected.push(`${name}: ${was} ${is}`);
          for (const it of changes.filter(
            (it) =>
              standsFor(it.from, from) && standsFor(it.to, to) && it.ports.some((range) => holdsPort(range, port)),
          ))
            listed.push(`${name}: ${it.before} ${it.after}`);
        }
      }
      expect(listed).toEqual(expected);
      changed += expected.length;
    }),
    { seed: 21, numRuns: 30 },
  );
  expect(changed).toBeGreaterThan(100);
});
