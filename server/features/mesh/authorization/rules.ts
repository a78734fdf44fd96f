import { perObject } from '../../../../common/collections.ts';
import { hasPlaceholder } from '../../../model/kube/placeholders.ts';
import { both, every, type Fact, type Guess, isDoubt, mapped, not, some, type Truth } from './facts.ts';
import { type Connection, headerOf, type Message, partsOfIdentity } from './message.ts';
import { fitsGlob, fitsPath, fitsPattern, fitsRange, fitsText, issuerAndSubjectOf } from './patterns.ts';
import { isOfIdentity, type Rule, type Test } from './policy.ts';

/** A request as one proxy's policies see it. */
export interface Seen {
  readonly connection: Connection;
  /** Undefined on a port that is not HTTP. */
  readonly message: Message | undefined;
  /** Of a token that this proxy has checked. */
  readonly claim: (path: readonly string[]) => Fact;
  /** The mesh's own, and then its aliases. */
  readonly trustDomains: readonly string[];
}

export function ruleHolds({ from, to, when }: Rule, holds: (test: Test) => Truth): Truth {
  const anyOf = (choices: Rule['from']): Truth => some(choices, (tests) => every(tests, holds));
  return both(anyOf(from), () => both(anyOf(to), () => every(when, holds)));
}

/** What is absent matches no value, so it fails every list and passes every negated one. */
export function testHolds(test: Test, seen: Seen, guess: Guess): Truth {
  const matches = isOfIdentity(test) ? identityMatches(test, seen, guess) : valuesMatch(test, seen, guess);
  return test.negated ? not(matches) : matches;
}

function identityMatches(test: Test, seen: Seen, guess: Guess): Truth {
  const has = seen.connection.hasIdentity();
  return both(
    isDoubt(has) ? guess(has, 'identity') : has,
    () => test.values.includes('*') || valuesMatch(test, seen, guess),
  );
}

const placeholderIn = perObject(({ values }: Test) => values.find(hasPlaceholder));

function valuesMatch(test: Test, seen: Seen, guess: Guess): Truth {
  const { attribute, key, values } = test;
  const asked = placeholderIn(test) ? undefined : anyMatches(test, values, seen);
  if (typeof asked === 'boolean') return asked;
  return some(values, (value) => {
    const truth: Truth = hasPlaceholder(value)
      ? { status: 'UNKNOWN', about: `what ${value} will be` }
      : anyMatches(test, [value], seen);
    // Whoever the client is, it has some address.
    return isDoubt(truth) ? value === '0.0.0.0/0' || guess(truth, JSON.stringify([attribute, key, value])) : truth;
  });
}

function anyMatches({ attribute, key }: Test, values: readonly string[], seen: Seen): Truth {
  const { connection, message, claim, trustDomains } = seen;
  const ask = (fact: Fact | undefined, fits: (pattern: string, value: string) => boolean): Truth =>
    fact?.((value) => values.some((pattern) => fits(pattern, value))) ?? false;
  const ofIdentity = (part: 'namespace' | 'trustDomain'): Fact =>
    mapped(connection.identity, (it) => partsOfIdentity(it)[part]);
  switch (attribute) {
    case 'principal':
      return ask(connection.identity, (pattern, it) => fitsText(inOwnDomain(pattern, trustDomains), it));
    case 'namespace':
      return ask(ofIdentity('namespace'), fitsGlob);
    case 'account':
      return ask(connection.identity, (pattern, it) => it.endsWith(`/ns/${pattern.replace('/', '/sa/')}`));
    case 'trustDomain':
      return ask(ofIdentity('trustDomain'), (pattern, it) =>
        trustDomains.includes(pattern) ? trustDomains.includes(it) : fitsText(pattern, it),
      );
    case 'peer':
    case 'remote':
    case 'address':
      return ask(connection[attribute], fitsRange);
    case 'port':
      return ask(connection.port, (pattern, it) => Number(pattern) === Number(it));
    case 'sni':
      return ask(connection.sni, fitsText);
    case 'host':
      return ask(message?.host, (pattern, it) => fitsText(pattern, it.toLowerCase()));
    case 'method':
      return ask(message?.method, fitsText);
    case 'path':
      return ask(message?.path, fitsPath);
    case 'header':
      return ask(message && headerOf(message, key[0] ?? ''), (pattern, it) => pattern === '*' || fitsText(pattern, it));
    case 'claim':
      return ask(claim(key), fitsText);
    case 'requestPrincipal':
      return some(values.map(issuerAndSubjectOf), ([issuer, subject]) =>
        both(
          claim(['iss'])((it) => fitsPattern(issuer, it)),
          () => claim(['sub'])((it) => fitsPattern(subject, it)),
        ),
      );
    case 'filter':
      return { status: 'UNKNOWN', about: `${key}, which is not modelled` };
  }
}

/** In a principal of five parts, `cluster.local` and the aliases stand for the mesh's trust domain. */
export function inOwnDomain(principal: string, trustDomains: readonly string[]): string {
  const [domain = '', ...rest] = principal.split('/');
  const isOwn = rest.length === 4 && (domain === 'cluster.local' || trustDomains.includes(domain));
  return isOwn ? [trustDomains[0], ...rest].join('/') : principal;
}
