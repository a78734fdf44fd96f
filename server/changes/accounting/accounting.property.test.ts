import fc from 'fast-check';
import { expect, it } from 'vitest';
import { perObject } from '../../../common/collections.ts';
import { Field, formatPath, withValueAt } from '../../../common/field.ts';
import { sameJson } from '../../../common/json.ts';
import { describeObject, isRecord, type KubeObject, keyOf, refOf } from '../../../common/object.ts';
import { sortedUnique } from '../../../common/text.ts';
import { bgpNodesOf, configOf } from '../../features/bgp/groups.ts';
import { renderResolvConf } from '../../features/dns/compose.ts';
import { listOwnerSpecs } from '../../features/dns/owners.ts';
import { podDnsOf } from '../../features/dns/pod-dns.ts';
import { allHosts } from '../../features/routes/lookup/served-hosts.ts';
import { tryTrace } from '../../features/routes/trace/trace.ts';
import { reachOf } from '../../features/workloads/services.ts';
import { declaredPorts, podTemplateOf } from '../../features/workloads/templates.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { readManifests } from '../../model/manifests/manifests.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { readPaths } from '../../stores/folder/read-paths.ts';
import { verdictOf } from '../verdict.ts';
import { reportOf } from './testing.ts';

const { snapshot: example } = await readPaths([`${import.meta.dirname}/../../../examples/shop`]);
const objects = example.kinds().flatMap((kind) => example.list(kind));

const within = (field: Field): Field[] =>
  [...field.items(), ...field.entries().map(([, child]) => child)].flatMap((child) => [child, ...within(child)]);

/** All that a person writes, but for what says which object it is. */
const FIELDS = objects
  .flatMap((object) => within(Field.of(object)))
  .filter(({ path }) => !/^(apiVersion|kind|status\b.*|metadata(\.name|\.namespace)?)$/.test(path.join('.')));

/** Absent, slightly off, and what the example has under that key elsewhere, which is likely to be valid. */
function otherValues({ path, value }: Field): unknown[] {
  if (isRecord(value)) return [undefined, { ...value, added: 'x' }];
  if (Array.isArray(value)) return value.length > 1 ? [undefined, value.toReversed()] : [undefined];
  const elsewhere = FIELDS.filter((it) => it.path.at(-1) === path.at(-1) && typeof it.value === typeof value);
  const near = { number: [0, Number(value) + 1], boolean: [!value] }[typeof value as string] ?? [`${value}x`];
  return [...new Set([undefined, ...near, ...elsewhere.map((it) => it.value)])]
    .filter((it) => it !== value)
    .slice(0, 5);
}

const EDITS = FIELDS.flatMap((field) =>
  otherValues(field).map((value) => ({
    name: `${describeObject(field.object)}: ${formatPath(field.path)} = ${JSON.stringify(value)}`,
    apply: () => withValueAt(field.object, field.path, value),
  })),
);

const PATHS = ['/', '/search', '/preview', '/catalogue/a', '/v1/cart', '/v1/cart/checkout', '/v1/basket', '/v1/search'];
const HEADERS: Record<string, string>[] = [{}, { 'x-beta': '1' }, { 'x-staff': '1', 'x-office': 'leeds' }];

/** What can be asked of a state, without a look at any list of what is harmless. */
const observed = perObject((snapshot: Snapshot) => {
  const services = snapshot.list(Kind.Service);
  const hosts = [
    ...allHosts(snapshot).map((host) => host.replace('*', 'any')),
    ...services.map(({ metadata }) => `${metadata.name}.${metadata.namespace}.svc.cluster.local`),
  ];
  const traces = hosts.flatMap((host) =>
    PATHS.flatMap((path) =>
      HEADERS.flatMap((headers) => {
        const endings = tryTrace(snapshot, { url: `http://${host}${path}`, headers })?.endings ?? [];
        const served = endings.filter(({ outcome }) => outcome !== 'NO_ROUTE');
        return served.map(({ reason, ...ending }) => JSON.stringify([host, path, headers, ending]));
      }),
    ),
  );
  return {
    traces: [...new Set(traces)].sort(),
    ports: services.map((service) => portsBehind(snapshot, service)),
    frr: [...bgpNodesOf(snapshot).values()].map(configOf),
    resolv: sortedUnique(listOwnerSpecs(snapshot).map((spec) => renderResolvConf(podDnsOf(snapshot, spec).conf))),
  };
});

/** A trace ends at the Service, so this follows each of its ports on to the workloads. */
function portsBehind(snapshot: Snapshot, service: KubeObject) {
  return reachOf(snapshot, service).flatMap(({ workload }) => {
    const template = podTemplateOf(workload);
    return Field.of(service, 'spec', 'ports')
      .items()
      .map((port) => {
        const target = port.at('targetPort').value ?? port.at('port').value;
        const named = template && declaredPorts(template).find(({ name }) => name === target)?.port;
        return `${keyOf(workload)} ${port.at('port').value} ${named ?? target}`;
      });
  });
}

function isAllClear(report: ReturnType<typeof reportOf>) {
  const { hasEffects, concerns } = verdictOf(report);
  return !hasEffects && concerns.length === 0;
}

it('gives the all-clear to a changed field only where traces, frr.conf and resolv.conf stay as they are', () => {
  // EVERY_EDIT=1 tries them all, which takes minutes.
  const indexes = fc.uniqueArray(fc.nat(EDITS.length - 1), { minLength: 120, maxLength: 120 });
  const [chosen = []] = process.env.EVERY_EDIT
    ? [[...EDITS.keys()]]
    : fc.sample(indexes, { seed: 15, numRuns: 1, unbiased: true });
  let cleared = 0;
  const wronglyCleared = [];
  for (const { name, apply } of chosen.flatMap((index) => EDITS[index] ?? [])) {
    if (readManifests('edited.json', JSON.stringify(apply())).problems.length > 0) continue;
    const report = reportOf(example, [apply()]);
    if (!isAllClear(report)) continue;
    cleared += 1;
    if (!sameJson(observed(report.after), observed(report.before))) wronglyCleared.push(name);
  }
  expect(wronglyCleared).toEqual([]);
  expect(cleared).toBeGreaterThan(chosen.length / 10);
}, 900_000);

it('gives the all-clear to a deleted object only where they stay as they are, but for its own', () => {
  for (const object of objects) {
    const report = reportOf(example, [], [refOf(object)]);
    if (!isAllClear(report)) continue;
    const [before, after] = [observed(report.before), observed(report.after)];
    expect
      .soft([after.traces, after.ports, after.frr], describeObject(object))
      .toEqual([before.traces, before.ports, before.frr]);
    expect.soft(before.resolv).toEqual(expect.arrayContaining(after.resolv));
  }
});

it('never gives the all-clear to an object of an unknown kind', () => {
  const unknown = fc.record({
    apiVersion: fc.constantFrom('example.com/v1', 'apps.example.io/v1beta1', 'monitoring.coreos.com.example.org/v1'),
    kind: fc.constantFrom('Widget', 'Role', 'ConfigMap', 'Deployment', 'PrometheusRule'),
    metadata: fc.constant({ name: 'new', namespace: 'shop' }),
    spec: fc.jsonValue({ maxDepth: 2 }),
  });
  const isUndecided = (object: KubeObject) => verdictOf(reportOf(example, [object])).concerns.includes('UNDECIDED');
  fc.assert(fc.property(unknown, isUndecided), { seed: 15, numRuns: 25 });
});
