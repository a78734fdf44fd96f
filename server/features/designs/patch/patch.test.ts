import { diffLines } from 'diff';
import { describe, expect, it } from 'vitest';
import { type FieldPath, formatPath, valueAt, withValueAt } from '../../../../common/field.ts';
import type { KubeObject } from '../../../../common/object.ts';
import { toYaml } from '../../../../common/yaml/read.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { objectsOf } from '../../../model/testing.ts';
import { stateWith } from '../../knative/testing.ts';
import { openDesign } from '../open.ts';
import type { DesignSpec } from '../schema.ts';
import { compiled, design, HOST, handWritten, SHOP, to } from '../testing.ts';

function open(yaml: string) {
  const object = objectsOf(yaml)[0] as KubeObject;
  const state = SHOP.edit([object]);
  const opened = openDesign(state, object);
  if (!opened || !('design' in opened)) throw new Error('not opened');
  const edit = (path: FieldPath, value: unknown) =>
    compiled(withValueAt(opened.design, ['spec', ...path], value), state);
  const diff = (path: FieldPath, value: unknown) =>
    diffLines(toYaml(object), toYaml(edit(path, value)))
      .filter(({ added, removed }) => added || removed)
      .flatMap(({ added, value: lines }) =>
        lines
          .trimEnd()
          .split('\n')
          .map((line) => (added ? '+' : '-') + line.trim()),
      );
  return {
    object,
    spec: opened.design.spec as DesignSpec,
    kept: opened.kept.map(({ path }) => formatPath(path)),
    edit,
    diff,
  };
}

describe('a hand-written VirtualService', () => {
  const { object, spec, kept, edit, diff } = open(`
apiVersion: networking.istio.io/v1alpha3
kind: VirtualService
metadata: {name: site, namespace: shop, annotations: {owner: web-team}}
spec:
  http:
  - route:
    - {weight: 90, destination: {host: a}}
    - {weight: 10, destination: {host: b.shop.svc.cluster.local}}
    retries: {attempts: 2}
    timeout: 1m
    match: [{uri: {exact: /}, port: 80}, {uri: {prefix: /static}, port: 80}]
  - {match: [{uri: {prefix: /help}}], delegate: {name: help}}
  - {route: [{destination: {host: api.example.org}}], fault: {abort: {httpStatus: 503}}}
  exportTo: ["."]
  hosts: [a]`);

  it('names what the design leaves out', () => {
    expect(kept).toEqual([
      'metadata.annotations.owner',
      'spec.http[0].retries',
      'spec.http[0].match[0].port',
      'spec.http[0].match[1].port',
      'spec.http[1].delegate',
      'spec.http[2].fault',
      'spec.exportTo',
    ]);
    expect(spec.rules.slice(1)).toEqual([
      { path: { prefix: '/help' }, kept: 'delegate to help' },
      { to: [{ host: 'api.example.org' }] },
    ]);
  });

  it('changes by one line for one weight', () => {
    expect(diff(['rules', 0, 'to', 1, 'weight'], 20)).toEqual(['-- weight: 10', '+- weight: 20']);
  });

  it('keeps unmodelled fields with their rule when rules move, come or go', () => {
    const [first, , last] = spec.rules;
    const written = valueAt(object, ['spec', 'http']) as unknown[];
    const added = {
      route: [{ destination: { host: 'c' } }],
      match: [{ method: { exact: 'PUT' } }],
    };
    expect(edit(['rules'], [last, first]).spec).toHaveProperty('http', [written[2], written[0]]);
    expect(edit(['rules'], [{ when: { method: 'PUT' }, ...to('c') }, ...spec.rules]).spec).toHaveProperty('http', [
      added,
      ...written,
    ]);
  });

  it("gives a new match the unmodelled conditions that the rule's others share", () => {
    const patched = edit(['rules', 0, 'when', 'any', 2], { path: { prefix: '/img' } });
    expect(patched).toHaveProperty('spec.http[0].match[2]', { uri: { prefix: '/img' }, port: 80 });
  });

  it('replaces an unmodelled action only when the rule is given another', () => {
    const patched = edit(['rules', 1], { path: { prefix: '/help' }, ...to('c') });
    expect(Object.keys(valueAt(patched, ['spec', 'http', 1]) as object)).toEqual(['match', 'route']);
  });

  it('gains an annotation only for tests', () => {
    const patched = edit(['tests'], [{ request: { url: 'http://a/' }, expect: { service: 'a' } }]);
    expect([Object.keys(patched.metadata.annotations ?? {}), patched.spec]).toEqual([
      ['owner', 'signalbox.dev/tests'],
      object.spec,
    ]);
  });
});

describe('a hand-written HTTPRoute', () => {
  const { spec, kept, edit, diff } = open(`
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: site, namespace: shop}
spec:
  parentRefs: [{name: gate, sectionName: http}]
  rules:
  - backendRefs: [{name: a, port: 80, weight: 2}, {name: b, port: 80}]
  - matches: [{path: {value: /api/}}]
    filters:
    - {type: RequestMirror, requestMirror: {backendRef: {name: b, port: 80}}}
    - {type: URLRewrite, urlRewrite: {hostname: api.internal}}
    backendRefs: [{name: c, port: 80}]`);

  it('opens in the order in which its rules win, and is written back in its own', () => {
    expect(spec.rules.map(({ to: destinations }) => destinations?.[0]?.service)).toEqual(['c', 'a']);
    expect(kept).toEqual(['spec.parentRefs[0].sectionName', 'spec.rules[1].filters[0]']);
    expect(diff(['rules', 1, 'to', 0, 'weight'], 3)).toEqual(['-weight: 2', '+weight: 3']);
  });

  it('keeps a filter that is not modelled when the others change', () => {
    expect(edit(['rules', 0, 'rewrite'], undefined)).toMatchObject({
      spec: { rules: [{}, { filters: [{ type: 'RequestMirror' }] }] },
    });
  });
});

describe('a hand-written Ingress', () => {
  const head = 'apiVersion: networking.k8s.io/v1\nkind: Ingress\nmetadata: {name: site, namespace: shop}\n';
  const backend = (name: string) => `{service: {name: ${name}, port: {name: http}}}`;

  it('opens with rules for each host, and changes only the one that is edited', () => {
    const { spec, kept, diff } = open(`${head}spec:
  rules:
  - {host: one.example.com, http: {paths: [{path: /, pathType: Prefix, backend: ${backend('a')}}]}}
  - {host: two.example.com, http: {paths: [{path: /, pathType: ImplementationSpecific, backend: ${backend('b')}}]}}
  - {host: one.example.com, http: {paths: [{path: /c, pathType: Exact, backend: ${backend('c')}}]}}`);
    expect(spec.rules.map(({ hosts, path }) => [hosts, path])).toEqual([
      [['one.example.com'], { exact: '/c' }],
      [['one.example.com'], { prefix: '/' }],
      [['two.example.com'], { prefix: '/' }],
    ]);
    expect(kept).toEqual(['spec.rules[1].http.paths[0].pathType']);
    expect(diff(['rules', 2, 'to', 0, 'service'], 'c')).toEqual(['-name: b', '+name: c']);
  });

  it('opens a lone default backend as a rule', () => {
    const { diff } = open(`${head}spec: {defaultBackend: ${backend('a')}}`);
    expect(diff(['rules', 0, 'to', 0, 'service'], 'b')).toEqual(['-name: a', '+name: b']);
  });
});

it('lays a design over its own object without mixing up routes that differ only by host', () => {
  const knative = { to: [{ knativeService: 'search' }] };
  const on = (rules: object[]) => design('istio', rules, { hosts: [HOST, 'www.example.com'] });
  const base = SHOP.edit([handWritten(compiled(on([knative])))]);
  expect(compiled(on([knative, to('a')]), base).spec).toEqual(compiled(on([knative, to('a')])).spec);
});

it('leads from a generated object to its owner', () => {
  const state = stateWith(SHOP);
  const opened = openDesign(state, state.get(Kind.VirtualService, 'shop', 'search-mesh') as KubeObject);
  expect(opened).toMatchObject({ source: 'GENERATED', owner: { kind: 'Service', metadata: { name: 'search' } } });
});
