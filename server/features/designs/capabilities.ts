import type { FieldPath } from '../../../common/field.ts';
import { rulePath } from './problems.ts';
import type { DesignCondition, DesignPath, DesignRule, DesignSpec } from './schema.ts';

/** What a design can say and some target cannot, each in words that complete "The target cannot …". */
export const FEATURES = {
  'path.exact': 'match an exact path',
  'path.regex': 'match a path by regex',
  header: 'test a header',
  'header.prefix': "test a header's prefix",
  'header.regex': 'test a header by regex',
  'header.present': 'test that a header is present',
  query: 'test a query parameter',
  'query.prefix': "test a query parameter's prefix",
  'query.regex': 'test a query parameter by regex',
  'query.present': 'test that a query parameter is present',
  method: 'test the method',
  not: 'negate a condition',
  split: 'split traffic',
  subset: 'send to a subset',
  host: 'send to a host outside the cluster',
  namespace: 'send to another namespace',
  knativeService: 'send to a Knative Service, which needs a rewritten Host and a hop through its gateway',
  revision: 'send to a Revision, which needs two headers to wake from zero',
  redirect: 'redirect',
  'rewrite.host': 'rewrite the host',
  'rewrite.path': 'rewrite the path',
  'headers.set': 'set a request header',
  'headers.add': 'add to a request header',
  'headers.remove': 'remove a request header',
  'headers.response': 'change response headers',
  timeout: 'set a timeout',
  'tls.secret': 'hold a certificate in its route object',
  'tls.redirect': 'redirect to HTTPS from its route object',
  visibility: 'keep a route cluster-local',
  'rule.hosts': 'limit a rule to some of the hosts',
  wildcardHost: 'serve a wildcard host',
} as const;

export type Feature = keyof typeof FEATURES;

type Uses = Generator<[Feature, FieldPath]>;

/** Each feature that a design uses, with the place. */
export function* featuresUsed(spec: DesignSpec, namespace: string): Uses {
  for (const [index, host] of spec.hosts.entries()) {
    if (host.startsWith('*')) yield ['wildcardHost', ['spec', 'hosts', index]];
  }
  if (spec.visibility === 'cluster-local') yield ['visibility', ['spec', 'visibility']];
  if (spec.tls?.secretName) yield ['tls.secret', ['spec', 'tls', 'secretName']];
  if (spec.tls?.redirect) yield ['tls.redirect', ['spec', 'tls', 'redirect']];
  for (const [index, rule] of spec.rules.entries()) {
    const at = rulePath(index);
    if (rule.hosts && spec.hosts.some((host) => !rule.hosts?.includes(host))) yield ['rule.hosts', [...at, 'hosts']];
    yield* inPath(rule.path, [...at, 'path']);
    if (rule.when) yield* inCondition(rule.when, [...at, 'when']);
    yield* inDestinations(rule, [...at, 'to'], namespace);
    yield* inActions(rule, at);
  }
}

function* inPath(path: DesignPath | undefined, at: FieldPath): Uses {
  for (const key of ['exact', 'regex'] as const) if (path?.[key]) yield [`path.${key}`, [...at, key]];
}

function* inCondition(condition: DesignCondition, at: FieldPath): Uses {
  for (const key of ['all', 'any'] as const) {
    for (const [index, part] of (condition[key] ?? []).entries()) yield* inCondition(part, [...at, key, index]);
  }
  if (condition.not) {
    yield ['not', [...at, 'not']];
    yield* inCondition(condition.not, [...at, 'not']);
  }
  yield* inPath(condition.path, [...at, 'path']);
  if (condition.method) yield ['method', [...at, 'method']];
  for (const part of ['header', 'query'] as const) {
    if (!condition[part]) continue;
    const test = (['prefix', 'regex', 'present'] as const).find((key) => condition[key]);
    yield test ? [`${part}.${test}`, [...at, test]] : [part, [...at, part]];
  }
}

function* inDestinations({ to = [] }: DesignRule, at: FieldPath, namespace: string): Uses {
  if (to.length > 1) yield ['split', at];
  for (const [index, destination] of to.entries()) {
    for (const key of ['subset', 'host', 'knativeService', 'revision'] as const) {
      if (destination[key]) yield [key, [...at, index, key]];
    }
    if ((destination.namespace ?? namespace) !== namespace) yield ['namespace', [...at, index, 'namespace']];
  }
}

function* inActions({ redirect, rewrite = {}, headers = {}, timeout }: DesignRule, at: FieldPath): Uses {
  if (redirect) yield ['redirect', [...at, 'redirect']];
  if (rewrite.host) yield ['rewrite.host', [...at, 'rewrite', 'host']];
  for (const key of ['path', 'prefix'] as const) if (rewrite[key]) yield ['rewrite.path', [...at, 'rewrite', key]];
  for (const key of ['set', 'add', 'remove'] as const) {
    const count = (side: 'request' | 'response'): number => Object.keys(headers[side]?.[key] ?? {}).length;
    if (count('request') > 0) yield [`headers.${key}`, [...at, 'headers', 'request', key]];
    if (count('response') > 0) yield ['headers.response', [...at, 'headers', 'response', key]];
  }
  if (timeout) yield ['timeout', [...at, 'timeout']];
}
