import { describe, expect, it } from 'vitest';
import { withValueAt } from '../../../common/field.ts';
import type { KubeObject } from '../../../common/object.ts';
import { runChecks } from '../../model/checks.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { Snapshot } from '../../model/snapshot/snapshot.ts';
import { netIstioChecks } from '../designs/checks.ts';
import { compiled, design, HOST, handWritten, SHOP, to } from '../designs/testing.ts';
import { traceRequest } from '../routes/trace/trace.ts';
import { knativeChecks } from './checks.ts';
import { keepsOneHeader } from './installation.ts';
import { domainClaim } from './serving/domain-mapping.ts';
import { revisionHeaders } from './serving/revisions.ts';
import {
  configMap,
  domainMapping,
  inShop,
  knativeIngress,
  knativeService,
  placesOf,
  plainService,
  revision,
  split,
  stateWith,
} from './testing.ts';

const PATHS = 'Ingress/edge spec.rules[0].http.paths';
const everything = { splits: [split('a')] };
const visibility = { 'networking.knative.dev/visibility': 'cluster-local' };
const pinned = (revisionName: string) => knativeService('search', [{ revisionName, percent: 100 }]);
const checks = [...knativeChecks, netIstioChecks];
const placesIn = (...objects: KubeObject[]) => placesOf(checks, stateWith(SHOP, { objects }));

it.each<[string, KubeObject[]]>([
  [`invalid-ingress ${PATHS}[0].splits`, [knativeIngress([{ splits: [split('a', { percent: 60 }), split('b')] }])]],
  [
    `invalid-ingress ${PATHS}[0].splits[0].serviceNamespace`,
    [knativeIngress([{ splits: [split('a', { serviceNamespace: 'x' })] }])],
  ],
  [
    `invalid-ingress ${PATHS}[0].headers.beta.exact`,
    [knativeIngress([{ ...everything, headers: { beta: { exact: 1 } } }, everything])],
  ],
  [
    `named-port ${PATHS}[0].splits[0].servicePort`,
    [knativeIngress([{ splits: [split('a', { servicePort: 'http' })] }])],
  ],
  [`path-not-literal ${PATHS}[0].path`, [knativeIngress([{ ...everything, path: '/api/*' }, everything])]],
  [`shadowed-path ${PATHS}[1]`, [knativeIngress([everything, { ...everything, path: '/api' }])]],
  ['invalid-traffic Service/search spec.traffic', [knativeService('search', [{ percent: 90 }])]],
  ['invalid-traffic Service/search spec.traffic[0].tag', [knativeService('search', [{ percent: 100, tag: '1st' }])]],
  ['target-not-found Service/search spec.traffic[0].revisionName', [pinned('search-3')]],
  ['foreign-revision Service/search spec.traffic[0].revisionName', [pinned('x-1'), revision('x', 'x-1')]],
  [
    'target-failed Service/search spec.traffic[0].revisionName',
    [revision('search', 'search-1', { status: { conditions: [{ type: 'Ready', status: 'False' }] } })],
  ],
  ['name-taken Service/search metadata.name', [knativeIngress([everything], {}, 'search')]],
  ['name-taken Service/search metadata.name', [plainService('search')]],
  ['name-taken Service/search metadata.name', [plainService('next-search')]],
  [
    'domain-not-claimed DomainMapping/a.org metadata.name',
    [domainMapping('a.org', 'search'), domainClaim('a.org', 'other')],
  ],
  [
    'config-not-understood ConfigMap/config-network data.tag-template',
    [configMap('config-network', { 'tag-template': '{{.Tga}}' })],
  ],
])('raises knative/%s', (expected, objects) => {
  expect(placesIn(...objects)).toEqual([`knative/${expected}`]);
});

it.each<[string, KubeObject]>([
  ['no-ingress-class', withValueAt(knativeIngress([everything]), ['metadata', 'annotations'], undefined)],
  ['rewrite-host', knativeIngress([{ splits: [split('search')] }])],
  [
    'revision-headers',
    knativeIngress([{ splits: [split('search-1', { appendHeaders: revisionHeaders('shop', 'search-2') })] }]),
  ],
  ['domain-not-claimed', domainMapping('a.org', 'search')],
  ['visibility-ignored', knativeService('search', undefined, { annotations: visibility })],
])('raises knative/%s, and its fix cures it', (code, object) => {
  const base = SHOP.edit([object]);
  const findings = runChecks(checks, stateWith(base));
  expect(findings.map((finding) => finding.code)).toEqual([`knative/${code}`]);
  expect(runChecks(checks, stateWith(base, findings[0]?.fixes[0]))).toEqual([]);
});

it.each([
  { labels: { 'serving.knative.dev/route': 'search' } },
  { ownerReferences: [{ apiVersion: 'serving.knative.dev/v1', kind: 'Route', name: 'search', controller: true }] },
])('knows the Kubernetes Service of a Route by %j', (metadata) => {
  expect(placesIn(inShop('v1', 'Service', 'search', {}, metadata))).toEqual([]);
});

it('reports a shared host on each party that a person wrote', () => {
  expect(placesIn(knativeIngress([everything]), domainMapping(HOST, 'search'), domainClaim(HOST, 'shop'))).toEqual([
    'knative/host-conflict Ingress/edge spec.rules[0].hosts[0]',
    `knative/host-conflict DomainMapping/${HOST} metadata.name`,
  ]);
});

it('does not call a Revision missing where Revisions cannot be read', () => {
  const blind = SHOP.withCoverage((kind) => (kind === Kind.KnativeRevision ? 'FORBIDDEN' : 'READ'));
  const findings = runChecks(checks, stateWith(blind, { objects: [pinned('search-3')] }));
  expect(findings.map(({ code }) => code)).toEqual(['knative/not-predicted']);
});

it('warns of an edit to a live generated object', () => {
  const live = { ...(stateWith(SHOP).get(Kind.KnativeRoute, 'shop', 'search') as KubeObject) };
  const edited = withValueAt(live, ['spec', 'traffic', 1, 'tag'], 'beta');
  expect(placesOf(checks, stateWith(SHOP.edit([live]), { objects: [edited] }))).toEqual([
    'knative/generated-object-edited Route/search spec',
  ]);
});

it('survives values of any type', () => {
  for (const junk of [
    null,
    7,
    'text',
    [null, [], { http: { paths: [{ splits: [3], headers: { a: null } }] } }],
    { a: [] },
  ]) {
    const spec = { rules: junk, tls: junk, traffic: junk, ref: junk, template: junk };
    const objects = [knativeIngress([]), knativeService('x'), domainMapping('a.org', 'x')].map((object) => ({
      ...object,
      spec,
    }));
    expect(placesIn(...objects, configMap('config-istio', { 'local-gateways': junk })).length).toBeGreaterThan(0);
  }
});

const both = {
  all: [
    { header: 'x', exact: '1' },
    { header: 'y', exact: '1' },
  ],
};

describe.each<[string, (routeDesign: KubeObject) => KubeObject]>([
  ['a stored design', (routeDesign) => routeDesign],
  ['an applied design', (routeDesign) => ({ ...compiled(routeDesign) })],
  ['a hand-written Ingress', (routeDesign) => handWritten(compiled(routeDesign))],
])("net-istio's traps in %s", (_, store) => {
  it('offers the istio target where only one header of an AND is tested', () => {
    const base = SHOP.edit([
      store(design('knative', [{ when: both, to: [{ knativeService: 'search', tag: 'next' }] }, to('a')])),
    ]);
    expect(runChecks(checks, stateWith(base))).toEqual([]);
    const old = base.withSettings({ netIstioVersion: '1.13' });
    const [finding] = runChecks(checks, stateWith(old));
    expect(finding?.code).toBe('knative/headers-not-anded');

    const cured = stateWith(old, finding?.fixes[0]);
    const endOf = (headers: Record<string, string>) =>
      traceRequest(cured, { url: `http://${HOST}/`, headers }).backends[0]?.service;
    expect(cured.get(Kind.KnativeIngress, 'shop', 'site')).toBeUndefined();
    expect([endOf({ x: '1', y: '1' }), endOf({ x: '1' })]).toEqual(['search-2', 'a']);
  });

  it('offers both cures for a probe that cannot be routed', () => {
    const rules = [
      { path: { prefix: '/search' }, to: [{ knativeService: 'search' }] },
      { path: { prefix: '/a' }, ...to('a') },
    ];
    const base = SHOP.edit([store(design('knative', rules))]);
    const [finding] = runChecks(checks, stateWith(base));
    const outcomes = finding?.fixes.map((fix) => {
      const cured = stateWith(base, fix);
      const { backends, status } = traceRequest(cured, {
        url: `http://${HOST}/healthz`,
        headers: { 'K-Network-Hash': 'override' },
      });
      return [fix.title, backends[0]?.service ?? status, runChecks(checks, cured)];
    });
    expect(outcomes).toEqual([
      ['Add a /healthz path', 'search-1', []],
      ['Add an EnvoyFilter', 200, []],
    ]);
  });
});

it("points at the design's rule", () => {
  const objects = [
    design('knative', [
      { path: { prefix: '/a' }, ...to('a') },
      { when: both, ...to('b') },
    ]),
  ];
  expect(placesOf(checks, stateWith(SHOP.withSettings({ netIstioVersion: '1.15.0' }), { objects }))).toEqual([
    'knative/probe-unroutable RouteDesign/site spec.rules',
    'knative/headers-not-anded RouteDesign/site spec.rules[1].when',
  ]);
});

it.each([
  ['v1.1.0', true],
  ['1.14.1', true],
  ['1.14.2', false],
  ['1.15.0', true],
  ['1.15.1', false],
  ['v20250101-0a1b2c3', false],
])('finds net-istio %s in the labels of its controller', (version, expected) => {
  const metadata = { namespace: 'knative-serving', labels: { 'app.kubernetes.io/version': version } };
  expect(keepsOneHeader(Snapshot.of([inShop('apps/v1', 'Deployment', 'net-istio-controller', {}, metadata)]))).toBe(
    expected,
  );
});

it('refuses a version that it cannot read, rather than check nothing', () => {
  expect(() => keepsOneHeader(Snapshot.empty.withSettings({ netIstioVersion: 'latest' }))).toThrow(
    'not a net-istio version',
  );
});
