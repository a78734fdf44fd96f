// For each part of a request, values enough to tell apart all that some routes and policies can.

import { RE2JS } from 're2js';
import { groupBy, uniqueBy } from '../../../../common/collections.ts';
import type { Budget } from '../../../model/budget.ts';
import { ADDRESS_BITS, canonicalAddress, covers, type Prefix, parseRange } from '../../bgp/address.ts';
import {
  issuerAndSubjectOf,
  isTemplate,
  sourceOfTemplate,
  type TextPattern,
  textPatternOf,
} from '../../mesh/authorization/patterns.ts';
import { isOfClientAddress, type Test, type TokenRule, testsOf } from '../../mesh/authorization/policy.ts';
import { parseRequest, type TraceRequest } from '../request.ts';
import { dimensionOf, keyOfCondition, keyOfPart, type Place, tellingPaths } from '../request-space/dimensions.ts';
import type { LaterTest } from '../request-space/values.ts';
import { holdsFor, valueIn } from '../table/conditions.ts';
import type { Condition, ValueTest } from '../table/types.ts';
import { enforcerOf, type Leg, type Way } from '../trace/checkpoints.ts';
import { rewritePath } from '../trace/edits.ts';
import type { Variable } from './cases.ts';
import { type RequestClass, sameAs } from './examples.ts';

/** Undefined stands for "not sent". */
export type Part = Pick<Condition, 'part' | 'name'> & { readonly values: Variable<string | undefined> };

export interface Claim {
  readonly path: readonly string[];
  /** One variable for a claim with one text. For a list, one for each text that it may or may not hold. */
  readonly variables: readonly Variable<string | undefined>[];
}

export interface TellingParts {
  /** By `keyOfPart`. */
  readonly parts: ReadonlyMap<string, Part>;
  /** Undefined stands for a request with no token. */
  readonly issuers: Variable<string | undefined>;
  /** By their paths, as JSON. */
  readonly claims: ReadonlyMap<string, Claim>;
  readonly addresses: Variable<string>;
  /** False where a search was cut short, or a rewrite cannot be followed back. */
  readonly isComplete: boolean;
}

export const FOREIGN_ISSUER = 'https://other-issuer.invalid';
const ANY_ADDRESS = '192.0.2.1';
const REST = '\u{fffc}';

export function testsOn(ways: readonly Way[]): Test[] {
  return [...new Set(ways.flatMap(({ legs }) => legs.flatMap(testsAt)))];
}

/**
 * A class, with the example's value in each part where that loses nothing: no policy looks at the part, and the value
 * meets no condition of the rules above that the class's other requests could fail. Those rules then need no classes.
 */
export function narrowedAround(
  example: TraceRequest,
  { within, outside }: RequestClass,
  ways: readonly Way[],
): RequestClass {
  const request = parseRequest(example);
  const tests = testsOn(ways);
  const asked = new Set(tests.flatMap(conditionsFor).map(keyOfPart));
  const given = new Set(within.flatMap(({ conditions }) => conditions.map(keyOfCondition)));
  const fails = (condition: Condition): boolean => !holdsFor(condition, valueIn(request, condition));
  const isIdle = (it: Condition): boolean =>
    it.part === 'path'
      ? tests.every(({ attribute }) => attribute !== 'path')
      : ['header', 'query', 'method'].includes(it.part) && !asked.has(keyOfPart(it));
  const byPart = groupBy(outside.flatMap(({ conditions }) => conditions).filter(isIdle), keyOfPart);
  const settled = [...byPart.values()].filter((all) => all.every((it) => fails(it) || given.has(keyOfCondition(it))));
  const failed = new Set(settled.flat().filter(fails));
  return {
    within: [...within, ...settled.map(([first]) => sameAs(example, first as Condition))],
    outside: outside.filter(({ conditions }) => !conditions.some((it) => failed.has(it))),
  };
}

export function tellingParts(ways: readonly Way[], requests: RequestClass, place: Place, budget: Budget): TellingParts {
  const tests = testsOn(ways);
  const tokenRules = [...new Set(ways.flatMap(({ legs }) => legs.flatMap((leg) => enforcerOf(leg)?.tokenRules ?? [])))];
  const ofRoutes = [...requests.within, ...requests.outside].flatMap(({ conditions }) => conditions);
  const conditions = [
    ...ofRoutes,
    ...tests.flatMap(conditionsFor),
    { part: 'authority', name: '', test: PRESENT } as const,
  ];
  const dimensions = [...groupBy(conditions, keyOfPart).values()]
    .filter(([first]) => first?.part !== 'path')
    .map((group) => dimensionOf(group, place, budget));
  const paths = pathsFor(ways, requests, ofRoutes, budget);
  const addresses = addressesFor(tests);
  const claims = claimsFor(tests, tokenRules, place, budget);
  const parts: Part[] = [
    ...forwardedFor(ways, tests, addresses),
    ...dimensions.map(({ part, name, cells }) => ({ part, name, values: cells })),
    { part: 'path', name: '', values: paths.values },
  ];
  const issuers = tokenRules.length > 0 ? [...tokenRules.flatMap(({ issuer }) => issuer ?? []), FOREIGN_ISSUER] : [];
  return {
    parts: new Map(parts.map((part) => [keyOfPart(part), part])),
    issuers: [undefined, ...new Set(issuers)],
    claims: new Map(claims.map((claim) => [JSON.stringify(claim.path), claim])),
    addresses,
    isComplete: paths.complete && dimensions.every(({ complete }) => complete),
  };
}

const PRESENT: ValueTest = { type: 'present' };

export function testsAt(leg: Leg): Test[] {
  return enforcerOf(leg)?.policies.flatMap(({ rules }) => rules.flatMap(testsOf)) ?? [];
}

function valueTestOf({ type, text }: TextPattern): ValueTest {
  if (type === 'suffix') return { type: 'regex', value: `.*${RE2JS.quote(text)}` };
  return type === 'any' ? PRESENT : { type, value: text };
}

function valueTestsOf({ attribute, values }: Test): ValueTest[] {
  return values.map((value) =>
    attribute === 'path' && isTemplate(value)
      ? { type: 'regex', value: sourceOfTemplate(value) }
      : valueTestOf(textPatternOf(value)),
  );
}

function conditionsFor(test: Test): Condition[] {
  const part = ({ host: 'authority', sni: 'authority', method: 'method', header: 'header' } as const)[
    test.attribute as string as 'host'
  ];
  return part ? valueTestsOf(test).map((it) => ({ part, name: test.key[0] ?? '', test: it })) : [];
}

/** All paths of a class start alike, and a rewrite of a prefix only gives them another start. */
function pathsFor(
  ways: readonly Way[],
  { within }: RequestClass,
  ofRoutes: readonly Condition[],
  budget: Budget,
): ReturnType<typeof tellingPaths> {
  const [start = '/'] = within
    .flatMap(({ conditions }) => conditions)
    .flatMap(({ part, test, negated }) => {
      const isLiteral = test.type !== 'present' && test.type !== 'regex' && !('ignoreCase' in test && test.ignoreCase);
      return part === 'path' && isLiteral && !negated && test.value.startsWith('/') ? test.value : [];
    })
    .sort((a, b) => b.length - a.length);
  let isFollowed = true;
  const later = ways.flatMap(({ legs }) => {
    let path: string | undefined = `${start}${REST}`;
    return legs.flatMap((leg): LaterTest[] => {
      for (const edit of leg.type === 'edit' ? leg.edits : []) {
        if (leg.type !== 'edit' || edit.type !== 'path') continue;
        const rewritten: string | undefined = path && rewritePath(path, edit.rewrite, leg.match);
        const isAnyCase = leg.match.conditions.some(({ test }) => 'ignoreCase' in test && test.ignoreCase);
        path = edit.rewrite.type === 'regex' || isAnyCase ? undefined : rewritten;
      }
      const tests = testsAt(leg).filter(({ attribute }) => attribute === 'path');
      isFollowed &&= path !== undefined || tests.length === 0;
      // Once the whole path is replaced, it no longer matters what was sent.
      if (path !== undefined && !path.endsWith(REST)) return [];
      return tests.flatMap(valueTestsOf).map((test) => ({ ...test, start: path?.slice(0, -1) }));
    });
  });
  const own = ofRoutes.flatMap(({ part, test }) => (part === 'path' ? test : []));
  const tests = uniqueBy([...own, { type: 'exact', value: start } as const, ...later], (it) => JSON.stringify(it));
  const { values, complete } = tellingPaths(start, tests, budget);
  return { values, complete: complete && isFollowed };
}

function claimsFor(tests: readonly Test[], rules: readonly TokenRule[], place: Place, budget: Budget): Claim[] {
  const outputs = rules.flatMap((rule) => rule.outputs);
  const subjectTests = ({ values }: Test): ValueTest[] => values.map((it) => valueTestOf(issuerAndSubjectOf(it)[1]));
  const asked = [
    { path: ['sub'], tests: [PRESENT] },
    ...rules.map(({ audiences }) => ({ path: ['aud'], tests: audiences.map(textPatternOf).map(valueTestOf) })),
    ...tests.flatMap((test) => {
      if (test.attribute === 'claim') return { path: test.key, tests: valueTestsOf(test) };
      if (test.attribute === 'requestPrincipal') return { path: ['sub'], tests: subjectTests(test) };
      const sources = outputs.filter(({ header }) => test.attribute === 'header' && header === test.key[0]);
      return sources.map(({ claim }) => ({ path: claim, tests: valueTestsOf(test) }));
    }),
  ].filter(({ path, tests }) => tests.length > 0 && `${path}` !== 'iss');
  return [...groupBy(asked, ({ path }) => JSON.stringify(path)).values()].map((group) => {
    const { path } = group[0] as (typeof asked)[number];
    const conditions = group.flatMap((it) => it.tests).map((test) => ({ part: 'header', name: '', test }) as const);
    const texts = dimensionOf(conditions, place, budget).cells.flatMap((it) => it || []);
    if (`${path}` === 'sub') return { path, variables: [texts] };
    const isOneText = outputs.some(({ claim }) => `${claim}` === `${path}`);
    return { path, variables: isOneText ? [[undefined, ...texts]] : texts.map((text) => [undefined, text]) };
  });
}

/** The ranges cut the addresses into stretches, each of which starts where a range starts or has just ended. */
function addressesFor(tests: readonly Test[]): string[] {
  return tellingAddresses(
    tests.filter(isOfClientAddress).flatMap(({ values }) => values.flatMap((it) => parseRange(it) ?? [])),
  );
}

/** One address for each way of lying inside some of these ranges and outside the others. */
export function tellingAddresses(ranges: readonly Prefix[]): string[] {
  const starts = ranges.flatMap((range) => {
    const bits = ADDRESS_BITS[range.family];
    const size = 1n << BigInt(bits - range.length);
    return [1n, 0n, size + 1n, size]
      .map((offset) => ({ ...range, length: bits, network: range.network + offset }))
      .filter(({ network }) => network < 1n << BigInt(bits));
  });
  const all = [parseRange(ANY_ADDRESS) ?? [], starts].flat();
  return uniqueBy(all, (address) => ranges.map((range) => covers(range, address)).join()).map(canonicalAddress);
}

/** Behind load balancers that a gateway trusts, they write the client's address into this header. */
function forwardedFor(ways: readonly Way[], tests: readonly Test[], addresses: readonly string[]): Part[] {
  const counts = ways.flatMap(({ legs }) =>
    legs.map((leg) => (leg.type === 'gateway' && leg.pods?.trustedProxies) || 0),
  );
  const count = Math.min(10, Math.max(0, ...counts));
  if (count === 0 || !tests.some(({ attribute }) => attribute === 'remote')) return [];
  const values = addresses.map((address) => Array.from({ length: count }, () => address).join(', '));
  return [{ part: 'header', name: 'x-forwarded-for', values: [undefined, ...values] }];
}
