import { RE2JS } from 're2js';
import { groupBy } from '../../../../common/collections.ts';
import { Field, valueAt, withValueAt } from '../../../../common/field.ts';
import { compact, sameJson } from '../../../../common/json.ts';
import { type JsonRecord, type KubeObject, namespaceOf } from '../../../../common/object.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { Header, ISTIO_API_VERSION, localHostOf } from '../../knative/names.ts';
import { passes } from '../../routes/table/conditions.ts';
import type { ValueTest } from '../../routes/table/types.ts';
import { type Backend, backendsOf, portNumberOf } from '../backends.ts';
import { FEATURES, type Feature } from '../capabilities.ts';
import { listOf, without } from '../json.ts';
import { type Branch, narrowed, pathChangeOf } from '../matches/branches.ts';
import { limitMatches } from '../matches/limits.ts';
import { pathTermOf, subjectOf, type Term } from '../matches/terms.ts';
import type { DesignRule } from '../schema.ts';
import { millisecondsOf } from '../validate.ts';
import { type Frame, type RouteEntry, runsOf, type Target, validateGateways, type Writing } from './target.ts';

const LACKING: readonly Feature[] = ['tls.secret', 'tls.redirect', 'visibility', 'rule.hosts'];

/** An entry always has a match, so that a patch keeps the conditions that we do not model. */
export const MATCH_ALL = [{}];

export const istioTarget: Target = {
  apiVersion: ISTIO_API_VERSION,
  kind: 'VirtualService',
  kindId: Kind.VirtualService,
  features: (Object.keys(FEATURES) as Feature[]).filter((feature) => !LACKING.includes(feature)),
  entryField: 'gateways',
  listKey: 'http',
  listsPerHost: false,
  actionKeys: ['delegate', 'directResponse', 'route', 'redirect'],
  destinationsKey: 'route',
  matching: () => ({ prefix: 'characters' }),
  canNegate: ({ part }) => part === 'header',
  adapt: withMissingHeaders,
  inStyleOf: withShortHosts,

  frame(writing): Frame {
    const { hosts, gateways } = writing.spec;
    validateGateways(writing);
    return { spec: compact({ hosts, gateways }) ?? {} };
  },

  entries: (writing, branches) =>
    runsOf(branches, (branch) => actionOf(writing, branch)).flatMap(({ rule, action, branches: run }): RouteEntry[] => {
      const { name, headers } = writing.spec.rules[rule] ?? {};
      const backends = backendsOf(writing, rule);
      return hostCasesOf(writing, backends).map(({ authority, originalHost }) => ({
        rule,
        body: {
          ...compact({ name }),
          match: run.map(({ terms }) => ({ ...compact({ authority }), ...matchOf(terms) })),
          ...compact({
            ...action,
            route: backends.map((backend) => destinationOf(writing, backend, backends.length, originalHost)),
            headers: headers && { ...compact({ request: headers.request, response: headers.response }) },
          }),
        },
      }));
    }),

  assemble: (entries) => ({
    routes: { http: entries.map(({ body }) => (sameJson(body.match, MATCH_ALL) ? without(body, ['match']) : body)) },
    entryAt: ([index]) => entries[Number(index)],
  }),
};

/** An object that names its Services by short names may be applied to any namespace, which a full name would end. */
function withShortHosts(live: KubeObject): (body: JsonRecord) => JsonRecord {
  const suffix = localHostOf('', namespaceOf(live));
  const written = ['http', 'tcp', 'tls']
    .flatMap((key) => Field.of(live, 'spec', key).items())
    .flatMap((route) => route.at('route').items())
    .flatMap((entry) => entry.at('destination', 'host').text() ?? []);
  const [short, full] = [
    written.filter((host) => !host.includes('.')),
    written.filter((host) => host.endsWith(suffix)),
  ];
  if (short.length === 0 || short.length < full.length) return (body) => body;
  return (body) =>
    listOf(body.route).reduce((result: JsonRecord, _, index) => {
      const path = ['route', index, 'destination', 'host'];
      const host = `${valueAt(body, path)}`;
      const name = host.slice(0, -suffix.length);
      return host.endsWith(suffix) && !name.includes('.') && !full.includes(host)
        ? withValueAt(result, path, name)
        : result;
    }, body);
}

/** Istio takes a missing header for an empty one, so `not` of a test that passes "" needs a second match for that. */
function withMissingHeaders(branch: Branch): Branch[] {
  const required = new Set(branch.terms.filter(({ negated }) => !negated).map(subjectOf));
  const takesEmpty = ({ test }: Term): boolean => test.type !== 'present' && passes(test, '');
  const cases = [branch];
  for (const term of branch.terms.filter((one) => one.negated && takesEmpty(one) && !required.has(subjectOf(one)))) {
    const missing: Term = { ...term, test: { type: 'present' } };
    const affected = cases.filter(({ terms }) => terms.includes(term));
    limitMatches(cases.push(...affected.flatMap((one) => narrowed(one, [missing]) ?? [])));
  }
  return cases;
}

function matchOf(terms: readonly Term[]): JsonRecord {
  const tests = (part: Term['part'], negated: boolean): JsonRecord => {
    const bySubject = groupBy(
      terms.filter((term) => term.part === part && term.negated === negated),
      subjectOf,
    );
    return Object.fromEntries([...bySubject.values()].map((group) => [group[0]?.name, anyOf(group)]));
  };
  const [path, method] = [pathTermOf(terms), terms.find(({ part }) => part === 'method')];
  return {
    ...compact({
      uri: path && anyOf([path]),
      method: method && anyOf([method]),
      headers: tests('header', false),
      withoutHeaders: tests('header', true),
      queryParams: tests('query', false),
    }),
  };
}

/** A match has one test for each header, so several values to turn away become one regex. */
function anyOf(terms: readonly Term[]): JsonRecord {
  const [first] = terms;
  if (terms.length > 1 || !first) return { regex: terms.map(({ test }) => regexOf(test)).join('|') };
  return first.test.type === 'present' ? {} : { [first.test.type]: first.test.value };
}

function regexOf(test: ValueTest): string {
  if (test.type === 'present') return '.*';
  return test.type === 'regex' ? `(?:${test.value})` : RE2JS.quote(test.value) + (test.type === 'exact' ? '' : '.*');
}

function actionOf(writing: Writing, branch: Branch): JsonRecord {
  const rule = writing.spec.rules[branch.rule] ?? {};
  const [only, ...others] = backendsOf(writing, branch.rule);
  const knativeHost = only?.type === 'knativeService' && others.length === 0 ? only.host : undefined;
  const change = pathChangeOf(rule.rewrite, branch);
  // `uri` replaces only the prefix after a prefix match.
  const replacesAll = ['exact', 'regex'].includes(pathTermOf(branch.terms)?.test.type ?? '');
  const byRegex = change?.type === 'whole' && !replacesAll;
  return {
    redirect: rule.redirect && redirectOf(rule.redirect, branch),
    rewrite: compact({
      uri: byRegex ? undefined : change?.value,
      uriRegexRewrite: byRegex ? { match: '^.*$', rewrite: change.value.replaceAll('\\', '\\\\') } : undefined,
      authority: knativeHost ?? rule.rewrite?.host,
    }),
    // Istio reads a protobuf Duration, which is in seconds.
    timeout: rule.timeout && `${(millisecondsOf(rule.timeout) ?? 0) / 1000}s`,
  };
}

function redirectOf(redirect: NonNullable<DesignRule['redirect']>, branch: Branch): JsonRecord | undefined {
  const { host, scheme, port, status = 302 } = redirect;
  const change = pathChangeOf(redirect, branch);
  return compact({
    scheme,
    authority: host,
    port,
    uri: change?.type === 'whole' ? change.value : undefined,
    prefixRewrite: change?.type === 'prefix' ? change.value : undefined,
    redirectCode: status,
  });
}

interface HostCase {
  readonly authority?: JsonRecord;
  readonly originalHost?: string;
}

/**
 * A Knative Service learns the host that was asked for from a header, so such a route is written once for each host.
 * The last has no condition on the host, and thereby routes every spelling of it.
 */
function hostCasesOf({ spec }: Writing, backends: readonly Backend[]): HostCase[] {
  if (!backends.some(({ type }) => type === 'knativeService')) return [{}];
  const exact = spec.hosts.filter((host) => !host.startsWith('*')).toSorted((a, b) => b.length - a.length);
  const cases = exact.map((host) => ({ authority: { prefix: host }, originalHost: host }));
  return exact.length < spec.hosts.length ? [...cases, {}] : [...cases.slice(0, -1), { originalHost: exact.at(-1) }];
}

function destinationOf(writing: Writing, backend: Backend, count: number, originalHost?: string): JsonRecord {
  const { type, host, port, subset, share } = backend;
  const forKnative = { host: count > 1 ? host : undefined, [Header.originalHost]: originalHost };
  const set = compact(type === 'knativeService' ? forKnative : backend.headers);
  return {
    destination: compact({
      host,
      subset,
      port: port === undefined ? undefined : { number: portNumberOf(writing, backend) },
    }),
    ...compact({ weight: share, headers: set && { request: { set } } }),
  };
}
