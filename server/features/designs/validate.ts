import { UserError } from '../../../common/errors.ts';
import type { FieldPath } from '../../../common/field.ts';
import { didYouMean, listed } from '../../../common/text.ts';
import { isDnsLabel, isDnsSubdomain } from '../../model/kube/selector.ts';
import { parseEndpoint } from '../mesh/callers.ts';
import { regexFault } from '../routes/regex.ts';
import { parseRequest } from '../routes/request.ts';
import { invalid, type Problem, rulePath } from './problems.ts';
import type {
  DesignCondition,
  DesignDestination,
  DesignHeaderChanges,
  DesignPath,
  DesignRule,
  DesignSpec,
  DesignTest,
} from './schema.ts';

type Problems = Generator<Problem>;

const METHODS = ['GET', 'HEAD', 'POST', 'PUT', 'DELETE', 'CONNECT', 'OPTIONS', 'TRACE', 'PATCH'];
const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
const VALUE_TESTS = ['exact', 'prefix', 'regex', 'present'] as const;
const MILLISECONDS = { h: 3_600_000, m: 60_000, s: 1000, ms: 1 };

/** What is wrong with a design on any target. */
export function* validateSpec(spec: DesignSpec): Problems {
  if (spec.hosts.length === 0) yield invalid(['spec', 'hosts'], 'A design needs at least one host.');
  for (const [index, host] of spec.hosts.entries()) {
    const path = ['spec', 'hosts', index];
    if (host !== '*') yield* validateHost(host.replace(/^\*\./, ''), path);
    if (spec.hosts.indexOf(host) < index) yield invalid(path, `The host ${host} is listed twice.`);
  }
  if (spec.rules.length === 0) yield invalid(['spec', 'rules'], 'A design needs at least one rule.');
  for (const [index, rule] of spec.rules.entries()) yield* validateRule(rule, rulePath(index), spec.hosts);
  for (const [index, test] of (spec.tests ?? []).entries()) yield* validateTest(test, ['spec', 'tests', index]);
}

/** Undefined for text that is no duration. */
export function millisecondsOf(duration: string): number | undefined {
  if (!/^(\d+(\.\d+)?(h|ms|m|s))+$/.test(duration)) return undefined;
  const parts = [...duration.matchAll(/([\d.]+)(h|ms|m|s)/g)];
  const lengths = parts.map(([, count, unit]) => Number(count) * MILLISECONDS[unit as keyof typeof MILLISECONDS]);
  return Math.round(lengths.reduce((sum, length) => sum + length, 0));
}

function* exactlyOne<Value extends object>(
  value: Value,
  keys: readonly (keyof Value & string)[],
  path: FieldPath,
  what: string,
): Problems {
  const given = keys.filter((key) => value[key] !== undefined);
  if (given.length === 0) yield invalid(path, `${what} needs one of ${listed(keys, 'or', 10)}.`);
  if (given.length > 1)
    yield invalid([...path, given[1] ?? ''], `${what} has ${listed(given)}, and may have only one.`);
}

function* validateHost(host: string, path: FieldPath): Problems {
  if (isDnsSubdomain(host)) return;
  const bare = host.toLowerCase().replace(/^\w+:\/\/|(:\d+)?(\/.*)?$/g, '');
  const hint = isDnsSubdomain(bare) ? `Write "${bare}".` : 'Use lower-case letters, digits, "-" and ".".';
  yield invalid(path, `"${host}" is not a host name. ${hint}`);
}

function* validateRule(rule: DesignRule, at: FieldPath, hosts: readonly string[]): Problems {
  for (const [index, host] of (rule.hosts ?? []).entries()) {
    if (hosts.includes(host)) continue;
    yield invalid([...at, 'hosts', index], `${host} is not one of the design's hosts.${didYouMean(host, hosts)}`);
  }
  if (rule.path) yield* validatePath(rule.path, [...at, 'path']);
  if (rule.when) yield* validateCondition(rule.when, [...at, 'when']);
  if (!rule.kept) yield* exactlyOne(rule, ['to', 'redirect'], at, 'A rule');
  if (rule.to) yield* validateDestinations(rule.to, [...at, 'to']);
  for (const key of ['rewrite', 'timeout'] as const) {
    if (rule.redirect && rule[key]) yield invalid([...at, key], `A redirect forwards nothing, so it takes no ${key}.`);
  }
  for (const key of ['rewrite', 'redirect'] as const) yield* validateLocation(rule[key], [...at, key]);
  for (const side of ['request', 'response'] as const) {
    yield* validateHeaderChanges(rule.headers?.[side] ?? {}, [...at, 'headers', side]);
  }
  if (rule.timeout !== undefined && !millisecondsOf(rule.timeout)) {
    yield invalid([...at, 'timeout'], `"${rule.timeout}" is not a duration of 1ms or more, such as 500ms or 30s.`);
  }
}

function* validateLocation(location: DesignRule['redirect'], at: FieldPath): Problems {
  if (!location) return;
  const { host, path, prefix, scheme, port } = location;
  if (at.at(-1) === 'redirect' && !(host || path || prefix || scheme || port)) {
    yield invalid(at, 'A redirect that changes nothing would loop. Give it a host, path, prefix, scheme or port.');
  }
  if (host) yield* validateHost(host, [...at, 'host']);
  if (path && prefix) yield invalid([...at, 'prefix'], 'Replace either the whole path or its prefix, not both.');
  for (const key of ['path', 'prefix'] as const) yield* validateLiteralPath(location[key], [...at, key]);
}

function* validatePath(path: DesignPath, at: FieldPath): Problems {
  yield* exactlyOne(path, ['prefix', 'exact', 'regex'], at, 'A path');
  for (const key of ['prefix', 'exact'] as const) {
    yield* validateLiteralPath(path[key], [...at, key]);
    if (/[?#]/.test(path[key] ?? '')) {
      yield invalid([...at, key], `No path holds "?" or "#", so "${path[key]}" never matches. Use a query condition.`);
    }
  }
  yield* validateRegex(path.regex, [...at, 'regex']);
}

function* validateLiteralPath(path: string | undefined, at: FieldPath): Problems {
  if (path === undefined) return;
  if (!path.startsWith('/')) yield invalid(at, `The path "${path}" must start with "/".`);
  else if (/[^!-~]/.test(path)) {
    yield invalid(at, `The path "${path}" holds a space or a character outside ASCII. Percent-encode it.`);
  }
}

function* validateRegex(source: string | undefined, at: FieldPath): Problems {
  const fault = source === undefined ? undefined : regexFault(source);
  if (fault) yield invalid(at, `"${source}" is not valid RE2: ${fault}.`);
}

function* validateCondition(condition: DesignCondition, at: FieldPath): Problems {
  const { not, path, header, query, method } = condition;
  yield* exactlyOne(condition, ['all', 'any', 'not', 'header', 'query', 'method', 'path'], at, 'A condition');
  for (const key of ['all', 'any'] as const) {
    for (const [index, part] of (condition[key] ?? []).entries()) yield* validateCondition(part, [...at, key, index]);
  }
  if (not) yield* validateCondition(not, [...at, 'not']);
  if (path) yield* validatePath(path, [...at, 'path']);
  if (method && !METHODS.includes(method)) {
    const hint = didYouMean(method, METHODS) || ` Use ${listed(METHODS, 'or', 10)}.`;
    yield invalid([...at, 'method'], `"${method}" is not an HTTP method.${hint}`);
  }
  if (header) yield* validateHeaderName(header, [...at, 'header'], 'List it in hosts.');
  if (header ?? query) yield* exactlyOne(condition, VALUE_TESTS, at, `The test of ${header ?? query}`);
  else {
    const stray = VALUE_TESTS.find((key) => condition[key] !== undefined);
    if (stray) yield invalid([...at, stray], `${stray} belongs beside a header or query.`);
  }
  yield* validateRegex(condition.regex, [...at, 'regex']);
}

function* validateHeaderName(name: string, at: FieldPath, forHost: string): Problems {
  if (!TOKEN.test(name)) yield invalid(at, `"${name}" is not a header name.`);
  if (name.toLowerCase() === 'host') yield invalid(at, `Proxies do not treat Host as a header. ${forHost}`);
}

function* validateHeaderChanges(changes: DesignHeaderChanges, at: FieldPath): Problems {
  const written = [
    ...(['set', 'add'] as const).flatMap((action) =>
      Object.entries(changes[action] ?? {}).map(([name, value]) => ({ name, value, path: [...at, action, name] })),
    ),
    ...(changes.remove ?? []).map((name, index) => ({ name, value: '', path: [...at, 'remove', index] })),
  ];
  const seen = new Set<string>();
  for (const { name, value, path } of written) {
    yield* validateHeaderName(name, path, 'Use rewrite.host.');
    if (/[\r\n]/.test(value)) yield invalid(path, `The value of ${name} holds a line break.`);
    if (seen.has(name.toLowerCase())) yield invalid(path, `${name} is changed twice; targets differ on which wins.`);
    seen.add(name.toLowerCase());
  }
}

function* validateDestinations(destinations: readonly DesignDestination[], at: FieldPath): Problems {
  for (const [index, destination] of destinations.entries()) yield* validateDestination(destination, [...at, index]);
  const unit = destinations.some(({ weight }) => weight !== undefined) ? 'weight' : 'percent';
  const lacking = destinations.findIndex((destination) => destination[unit] === undefined);
  const total = destinations.reduce((sum, destination) => sum + (destination[unit] ?? 0), 0);
  if (unit === 'weight' && destinations.some(({ percent }) => percent !== undefined)) {
    yield invalid(at, 'Give the destinations either percents or weights, not both.');
  } else if (lacking >= 0) {
    if (destinations.length > 1) yield invalid([...at, lacking], `In a split, each destination needs a ${unit}.`);
  } else if (unit === 'percent' && total !== 100) yield invalid(at, `The percents add up to ${total}, not 100.`);
  else if (total === 0) yield invalid(at, 'The weights add up to 0, so no destination would get a request.');
}

function* validateDestination(destination: DesignDestination, at: FieldPath): Problems {
  const { service, knativeService, host } = destination;
  yield* exactlyOne(destination, ['service', 'knativeService', 'revision', 'host'], at, 'A destination');
  for (const key of ['service', 'knativeService', 'revision', 'tag', 'namespace', 'subset'] as const) {
    const name = destination[key];
    if (name === undefined || isDnsLabel(name)) continue;
    const hint = name.includes('.') && key === 'service' ? ' Give the namespace in its own field.' : '';
    yield invalid([...at, key], `"${name}" is not a valid name: use lower-case letters, digits and "-".${hint}`);
  }
  if (host) yield* validateHost(host.replace(/^\*\./, ''), [...at, 'host']);
  if (destination.tag && !knativeService) yield invalid([...at, 'tag'], 'A tag belongs beside a knativeService.');
  for (const key of ['port', 'subset'] as const) {
    if (destination[key] !== undefined && !service && !host)
      yield invalid([...at, key], `${key} belongs beside a service.`);
  }
}

function* validateTest({ request: { from, ...request }, expect }: DesignTest, at: FieldPath): Problems {
  try {
    parseRequest(request);
    if (from) parseEndpoint(from);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    yield invalid([...at, 'request'], error.message);
  }
  if (Object.keys(expect).length === 0) yield invalid([...at, 'expect'], 'A test that expects nothing cannot fail.');
  for (const key of ['percent', 'subset'] as const) {
    if (expect[key] !== undefined && !expect.service) yield invalid([...at, 'expect', key], `${key} needs a service.`);
  }
}
