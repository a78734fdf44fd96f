import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { KubeObject } from '../../../common/object.ts';
import { runs } from '../../model/testing.ts';
import { stateWith } from '../knative/testing.ts';
import { traceRequest } from '../routes/trace/trace.ts';
import { compileDesign } from './compile.ts';
import { openDesign } from './open.ts';
import { readRoute } from './opening/read-route.ts';
import type { DesignCondition, DesignPath, DesignRule, TargetName } from './schema.ts';
import { TARGET_NAMES, TARGETS } from './targets/targets.ts';
import { design, HOST, handWritten, SHOP } from './testing.ts';

const RUNS = runs(60);
const HOSTS = [HOST, 'www.example.com'];

interface Request {
  host: string;
  path: string;
  method: string;
  headers: Record<string, string>;
  query: Record<string, string>;
}

const sent = (...names: string[]) =>
  fc.record(Object.fromEntries(names.map((name) => [name, fc.constantFrom('1', '12', '2', '')])), {
    requiredKeys: [],
    noNullPrototype: true,
  });

const requests = fc.record({
  host: fc.constantFrom(...HOSTS),
  path: fc.constantFrom('/', '/a', '/a/', '/ab', '/a/b', '/a/b/c', '/b', '/b/a', '/c'),
  method: fc.constantFrom('GET', 'POST'),
  headers: sent('x', 'y'),
  query: sent('q'),
}) as fc.Arbitrary<Request>;

/** Mostly what the target can express, so that most designs compile. */
function rulesFor(target: TargetName): fc.Arbitrary<DesignRule[]> {
  const offered = <Value>(always: Value[], byFeature: Record<string, Value[]>) =>
    fc.constantFrom(...always, ...TARGETS[target].features.flatMap((feature) => byFeature[feature] ?? []));
  const prefixes = ['/', '/a', '/a/', '/a/b', '/b'].map((prefix) => ({ prefix }));
  const path = offered<DesignPath>(prefixes, {
    'path.exact': [{ exact: '/a' }, { exact: '/a/b' }],
    'path.regex': [{ regex: '/b.*' }],
  });
  const leaf = offered<DesignCondition>([{ path: { prefix: '/a' } }, { path: { prefix: '/b' } }], {
    header: [
      { header: 'x', exact: '1' },
      { header: 'X', exact: '2' },
      { header: 'y', exact: '1' },
      { header: 'y', exact: '12' },
    ],
    'header.prefix': [{ header: 'x', prefix: '1' }],
    'header.regex': [{ header: 'y', regex: '1?2?' }],
    'header.present': [{ header: 'x', present: true }],
    query: [{ query: 'q', exact: '1' }],
    'query.present': [{ query: 'q', present: true }],
    method: [{ method: 'GET' }, { method: 'POST' }],
  });
  const { when } = fc.letrec<{ when: DesignCondition }>((tie) => {
    const parts = fc.array(tie('when'), { minLength: 1, maxLength: 3 });
    const nested = [parts.map((all) => ({ all })), parts.map((any) => ({ any }))];
    if (target !== 'ingress') nested.push(tie('when').map((not) => ({ not })) as never);
    return { when: fc.oneof({ maxDepth: 2 }, { arbitrary: leaf, weight: 3 }, ...nested) };
  });
  const action = offered<DesignRule>(
    ['a', 'b', 'c'].map((service) => ({ to: [{ service }] })),
    {
      split: [
        {
          to: [
            { service: 'a', percent: 75 },
            { service: 'b', percent: 25 },
          ],
        },
      ],
      knativeService: [{ to: [{ knativeService: 'search' }] }, { to: [{ knativeService: 'search', tag: 'next' }] }],
      revision: [{ to: [{ revision: 'search-2' }] }],
      redirect: [{ redirect: { host: 'elsewhere.example.org', prefix: '/moved' } }],
      'rewrite.path': [
        { to: [{ service: 'a' }], rewrite: { prefix: '/v2/' } },
        { to: [{ service: 'b' }], rewrite: { path: '/index' } },
      ],
    },
  );
  const hosts = offered<string[] | undefined>([undefined, undefined, undefined], { 'rule.hosts': [[HOST]] });
  const rule = fc
    .tuple(fc.record({ path, when }, { requiredKeys: [], noNullPrototype: true }), action, hosts)
    // Which of several paths a replaced prefix refers to is left to the example-based tests.
    .filter(
      ([{ when }, { rewrite, redirect }]) =>
        !((rewrite ?? redirect)?.prefix && JSON.stringify(when ?? {}).includes('path')),
    )
    .map(([match, does, only]) => ({ ...(only && { hosts: only }), ...match, ...does }));
  const last = fc.option(action, { freq: 4, nil: undefined });
  const lengthOf = ({ path }: DesignRule) => (path?.exact ? 10 : (path?.prefix?.length ?? 0));
  // An Ingress refuses nearly every order but the longest path first.
  const sorted = fc
    .uniqueArray(rule, { minLength: 1, maxLength: 3, selector: lengthOf })
    .map((rules) => rules.map(({ when, ...rest }) => rest).sort((a, b) => lengthOf(b) - lengthOf(a)));
  const shuffled = fc
    .tuple(fc.array(rule, { minLength: 1, maxLength: 4 }), last)
    .map(([rules, end]) => (end ? [...rules, end] : rules));
  return target === 'ingress' ? fc.oneof(shuffled, { arbitrary: sorted, weight: 3 }) : shuffled;
}

/** The meaning of a design, written apart from the compiler. */
function evaluate(target: TargetName, rules: readonly DesignRule[], request: Request) {
  const bySegments = target === 'gateway-api' || target === 'ingress';
  const trim = (text: string) => (bySegments ? text.replace(/\/+$/, '') : text);
  const passes = (value: string | undefined, { exact, prefix, regex }: DesignCondition) =>
    value !== undefined &&
    value === (exact ?? value) &&
    value.startsWith(prefix ?? '') &&
    new RegExp(`^(?:${regex ?? '.*'})$`).test(value);
  const fits = (path: DesignPath = {}) =>
    bySegments && path.prefix ? `${request.path}/`.startsWith(`${trim(path.prefix)}/`) : passes(request.path, path);
  const holds = (condition: DesignCondition): boolean => {
    const { all, any, not, path, method, header, query = '' } = condition;
    if (all ?? any) return all?.every(holds) ?? !!any?.some(holds);
    if (not) return !holds(not);
    if (path ?? method) return path ? fits(path) : method === request.method;
    return passes(header ? request.headers[header.toLowerCase()] : request.query[query], condition);
  };
  const rule = rules.find(
    ({ hosts = HOSTS, path, when }) => hosts.includes(request.host) && fits(path) && (!when || holds(when)),
  );
  if (!rule) return { outcome: 'NO_ROUTE' };

  const { path: whole, prefix } = rule.rewrite ?? rule.redirect ?? {};
  const matched = rule.path ? rule.path.prefix : '/';
  const replaced = prefix && (matched ? trim(prefix) + request.path.slice(trim(matched).length) : prefix);
  const path = whole ?? replaced ?? request.path;
  if (rule.redirect)
    return { outcome: 'REDIRECT', status: 302, location: `http://${rule.redirect.host}${path}${searchOf(request)}` };
  const backends = rule.to?.map(
    ({ service, revision, tag, percent = 100 }) =>
      `${percent} ${service ?? revision ?? (tag ? 'search-2' : 'search-1')}`,
  );
  return { outcome: 'FORWARD', backends, path, originalHost: rule.to?.[0]?.knativeService && request.host };
}

function searchOf({ query }: Request) {
  return query.q === undefined ? '' : `?q=${query.q}`;
}

function expectToBehaveAs(object: KubeObject, target: TargetName, rules: DesignRule[], tried: Request[]) {
  const state = stateWith(SHOP, { objects: [object] });
  for (const request of tried) {
    const { host, path, method, headers } = request;
    const trace = traceRequest(state, { url: `http://${host}${path}${searchOf(request)}`, method, headers });
    const { outcome, status, location, backends, forwarded } = trace;
    const seen = {
      outcome,
      ...(outcome === 'REDIRECT' && { status, location }),
      ...(outcome === 'FORWARD' && {
        backends: backends.map(({ service, percent }) => `${percent} ${service}`),
        path: forwarded?.path,
        originalHost: forwarded?.headers['k-original-host'],
      }),
    };
    expect(seen, JSON.stringify(request)).toEqual(evaluate(target, rules, request));
  }
}

describe.each(TARGET_NAMES)('on %s', (target) => {
  const manyRequests = fc.array(requests, { minLength: 25, maxLength: 25 });
  const designOf = (rules: DesignRule[]) => design(target, rules, { hosts: HOSTS });

  it('tracing the compiled object equals evaluating the design, or the compiler refused', () => {
    let compiledCount = 0;
    const property = fc.property(rulesFor(target), manyRequests, (rules, tried) => {
      const compilation = compileDesign(SHOP, designOf(rules));
      if ('problems' in compilation) return;
      compiledCount += 1;
      expectToBehaveAs(compilation.object, target, rules, tried);
    });
    fc.assert(property, { seed: 2, numRuns: RUNS });
    expect(compiledCount).toBeGreaterThan(RUNS / 5);
  });

  it('a hand-written object that is opened and left alone stays as it is', () => {
    const property = fc.property(rulesFor(target), (rules) => {
      const compilation = compileDesign(SHOP, designOf(rules));
      if ('problems' in compilation) return;
      const object = handWritten(compilation.object);
      const state = SHOP.edit([object]);
      const opened = openDesign(state, object);
      expect(opened && 'design' in opened && compileDesign(state, opened.design)).toEqual({ object });
    });
    fc.assert(property, { seed: 3, numRuns: RUNS });
  });

  it('a hand-written object that is patched to another design behaves as that design', () => {
    let patchedCount = 0;
    const property = fc.property(
      rulesFor(target),
      rulesFor(target),
      fc.nat(4),
      manyRequests,
      (first, added, place, tried) => {
        const original = compileDesign(SHOP, designOf(first));
        if ('problems' in original) return;
        const rules = first.toSpliced(place, place % 2, ...added.slice(0, 1));
        const object = handWritten(original.object);
        // A condition that designs do not model stays on an edited rule, as it should.
        if (readRoute(SHOP, object, target).kept.length > 0) return;
        const patched = compileDesign(SHOP.edit([object]), designOf(rules));
        if ('problems' in patched) return;
        patchedCount += 1;
        expectToBehaveAs(patched.object, target, rules, tried);
      },
    );
    fc.assert(property, { seed: 4, numRuns: RUNS });
    expect(patchedCount).toBeGreaterThan(RUNS / 10);
  });
});
