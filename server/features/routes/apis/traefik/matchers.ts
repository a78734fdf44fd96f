// What each matcher of a rule asks of a request:
// https://github.com/traefik/traefik/blob/fa49e2b/pkg/muxer/http/matcher.go
import { RE2JS } from 're2js';
import { didYouMean } from '../../../../../common/text.ts';
import { hasPlaceholder } from '../../../../model/kube/placeholders.ts';
import { hasTopLevelChoice, regexFault } from '../../regex.ts';
import { pathCondition, unknownCondition } from '../../table/conditions.ts';
import type { Condition, ValueTest } from '../../table/types.ts';
import { type Matcher, RuleFault } from './rule-language.ts';

export type Syntax = 'v2' | 'v3';

export interface Demand {
  /** A host or a wildcard of one label. Beside a condition, it is only what all the hosts that meet it fall under. */
  readonly host?: string;
  readonly condition?: Condition;
}

interface Meaning {
  /** How many values it takes. With `each`, any number, and one of them must hold. */
  readonly arity: readonly number[] | 'each';
  readonly read: (...values: string[]) => Demand;
}

const clientIp = (range: string): Demand => ({ condition: unknownCondition(`whether the client is in ${range}`) });
const method = (name: string): Demand => ({ condition: { part: 'method', name: '', test: exact(name.toUpperCase()) } });
const header = (name: string, test: ValueTest): Demand =>
  // Go keeps the host apart from the headers, so a test of `Host` finds nothing here either.
  ({ condition: { part: 'header', name: name.toLowerCase(), test } });
const query = (name: string, test: ValueTest): Demand => ({ condition: { part: 'query', name, test, anyValue: true } });
const path = (type: 'exact' | 'prefix', value: string): Demand => ({
  condition: pathCondition({ type, value: absolute(value) }),
});
const equalHeader: Meaning = { arity: [2], read: (name, value = '') => header(name, exact(value)) };
const matchingHeader: Meaning = { arity: [2], read: (name, value = '') => header(name, anywhere(value)) };

const V3: Readonly<Record<string, Meaning>> = {
  Host: { arity: [1], read: host },
  HostRegexp: { arity: [1], read: hostMatching },
  Path: { arity: [1], read: (value) => path('exact', value) },
  PathPrefix: { arity: [1], read: (value) => path('prefix', value) },
  PathRegexp: { arity: [1], read: (value) => ({ condition: pathCondition(anywhere(value)) }) },
  Method: { arity: [1], read: method },
  Header: equalHeader,
  HeaderRegexp: matchingHeader,
  Query: { arity: [1, 2], read: (name, value = '') => query(name, exact(value)) },
  QueryRegexp: { arity: [1, 2], read: (name, value) => query(name, value === undefined ? exact('') : anywhere(value)) },
  ClientIP: { arity: [1], read: clientIp },
};

const V2: Readonly<Record<string, Meaning>> = {
  Host: { arity: 'each', read: host },
  HostHeader: { arity: 'each', read: host },
  HostRegexp: { arity: 'each', read: (value) => hostMatching(`^${fromTemplate(value.toLowerCase(), '[^.]+')}$`) },
  Path: { arity: 'each', read: (value) => pathTemplate('exact', value) },
  PathPrefix: { arity: 'each', read: (value) => pathTemplate('prefix', value) },
  Method: { arity: 'each', read: method },
  Headers: equalHeader,
  HeadersRegexp: matchingHeader,
  Query: { arity: [1], read: queryPair },
  ClientIP: { arity: 'each', read: clientIp },
};

/** Any one of them satisfies the matcher. Throws a `RuleFault`. */
export function demandsOf({ name, values, at }: Matcher, syntax: Syntax): Demand[] {
  const known = syntax === 'v2' ? V2 : V3;
  const meaning = meaningOf(name, known);
  if (!meaning) {
    const hint = syntax === 'v3' && meaningOf(name, V2) ? ', which only the syntax of Traefik 2 has' : '';
    throw new RuleFault(
      at,
      `there is no matcher ${name}${hint}.${didYouMean(name, Object.keys(known))}`.replace(/\.$/, ''),
    );
  }
  const { arity, read } = meaning;
  if (values.length === 0 || values.includes('')) throw new RuleFault(at, `${name} has an empty value, or none`);
  if (arity !== 'each' && !arity.includes(values.length)) {
    if (syntax === 'v2') return [{ condition: unknownCondition(`how Traefik 2 reads ${name}`) }];
    const hint = V2[name]?.arity === 'each' && name !== 'Query' ? '; since Traefik 3, join several with ||' : '';
    const wanted = `${arity.join(' or ')} value${arity.includes(2) ? 's' : ''}`;
    throw new RuleFault(at, `${name} takes ${wanted}, and has ${values.length}${hint}`);
  }
  if (/regexp/i.test(name) && values.some(hasPlaceholder))
    return [{ condition: unknownCondition(`the variable in ${name}(${values.join(', ')})`) }];
  try {
    return arity === 'each' ? values.map((value) => read(value)) : [read(...values)];
  } catch (error) {
    throw error instanceof RuleFault ? new RuleFault(at, error.message) : error;
  }
}

/** A name may also be written in lower case, in capitals, or with only its first letter a capital. */
function meaningOf(written: string, known: Readonly<Record<string, Meaning>>): Meaning | undefined {
  const spellingsOf = (name: string): string[] => [
    name,
    name.toLowerCase(),
    name.toUpperCase(),
    name[0] + name.slice(1).toLowerCase(),
  ];
  return Object.entries(known).find(([name]) => spellingsOf(name).includes(written))?.[1];
}

function exact(value: string): ValueTest {
  return { type: 'exact', value };
}

function anywhere(pattern: string, written = pattern): ValueTest {
  const fault = regexFault(written);
  if (fault) throw new RuleFault(0, `${written} is not valid RE2: ${fault}`);
  return { type: 'regex', value: `.*(?:${pattern}).*`, written };
}

function absolute(value: string): string {
  if (value.startsWith('/') || hasPlaceholder(value)) return value;
  throw new RuleFault(0, `the path ${value} does not start with /`);
}

function host(name: string): Demand {
  if (/[^ -~]/.test(name)) throw new RuleFault(0, `the host ${name} is not ASCII; write it in Punycode`);
  return { host: name.toLowerCase().replace(/\.$/, '') };
}

function hostMatching(pattern: string): Demand {
  // A condition sees the authority, which may end in a port.
  const withPort = pattern.replace(/\\.|\[(?:\\.|[^\]\\])*\]|\$/g, (it) => (it === '$' ? String.raw`(?::\d+)?$` : it));
  const suffix = hasTopLevelChoice(pattern) ? undefined : /(?:\\\.[a-z\d-]+)+(?=\$$)/.exec(pattern)?.[0];
  return {
    host: `*${suffix?.replaceAll('\\', '') ?? ''}`,
    condition: { part: 'authority', name: '', test: anywhere(withPort, pattern) },
  };
}

function pathTemplate(type: 'exact' | 'prefix', value: string): Demand {
  if (!value.includes('{') || hasPlaceholder(value)) return path(type, value);
  return {
    condition: pathCondition(anywhere(`^${fromTemplate(absolute(value), '[^/]+')}${type === 'exact' ? '$' : ''}`)),
  };
}

function queryPair(pair: string): Demand {
  const [, name, value] = /^([^={]+)=([^{]+)$/.exec(pair) ?? [];
  return name && value
    ? query(name, exact(value))
    : { condition: unknownCondition(`how Traefik 2 reads Query(${pair})`) };
}

/** In Traefik 2, `{name:regex}` stands for that regex, and `{name}` for one label or segment. */
function fromTemplate(template: string, usual: string): string {
  return template.replace(/\{[^:{}]*(?::((?:[^{}]|\{[^{}]*\})*))?\}|[^{]+/g, (part, pattern) =>
    part.startsWith('{') ? `(?:${pattern ?? usual})` : RE2JS.quote(part),
  );
}
