import { matchesWhole, regexFault } from '../regex.ts';
import { type HttpRequest, queryValues } from '../request.ts';
import type { Condition, Match, ValueTest } from './types.ts';

/** What a browser sends to ask whether it may make a request to another origin. */
export const IS_PREFLIGHT: readonly Condition[] = [
  { part: 'method', name: '', test: { type: 'exact', value: 'OPTIONS' } },
  { part: 'header', name: 'origin', test: { type: 'present' } },
  { part: 'header', name: 'access-control-request-method', test: { type: 'present' } },
];

export function pathCondition(test: ValueTest): Condition {
  return { part: 'path', name: '', test };
}

export function segmentsCondition(prefix: string): Condition {
  return pathCondition({ type: 'segments', value: withoutTrailingSlashes(prefix) });
}

/** `what` completes "it depends on …". */
export function unknownCondition(what: string): Condition {
  return { part: 'unknown', name: what, test: { type: 'present' } };
}

/** Nobody can say what a pattern that is not RE2 would match. */
export function orUnknownIfInvalid(condition: Condition): Condition {
  const { test } = condition;
  const fault = test.type === 'regex' ? regexFault(test.value) : undefined;
  return fault ? unknownCondition(`${describeCondition(condition)}, which is not valid RE2 (${fault})`) : condition;
}

export function withoutTrailingSlashes(path: string): string {
  let end = path.length;
  while (path[end - 1] === '/') end -= 1;
  return path.slice(0, end);
}

export function pathTestOf({ conditions }: Pick<Match, 'conditions'>): ValueTest | undefined {
  return conditions.find(({ part }) => part === 'path')?.test;
}

export function passes(test: ValueTest, value: string): boolean {
  switch (test.type) {
    case 'present':
      return true;
    case 'regex':
      return matchesWhole(test.value, value);
    case 'segments':
      return value.startsWith(test.value) && (value[test.value.length] ?? '/') === '/';
    default: {
      const [wanted, given] = test.ignoreCase ? [test.value.toLowerCase(), value.toLowerCase()] : [test.value, value];
      return test.type === 'exact' ? given === wanted : given.startsWith(wanted);
    }
  }
}

/** `value` is undefined for a header or parameter that is not sent. */
export function holdsFor({ test, negated }: Condition, value: string | undefined): boolean {
  if (!negated) return value !== undefined && passes(test, value);
  return test.type === 'present' ? value === undefined : !passes(test, value ?? '');
}

export function valueIn(request: HttpRequest, { part, name }: Condition): string | undefined {
  if (part === 'header') return request.headers.get(name);
  if (part === 'query') return queryValues(request.search, name)[0];
  return part === 'unknown' ? undefined : request[part];
}

/** The first condition that the request is known to fail. */
export function failedCondition(
  { conditions }: Pick<Match, 'conditions'>,
  request: HttpRequest,
): Condition | undefined {
  return conditions.find((it) => it.part !== 'unknown' && !isMetBy(request, it));
}

function isMetBy(request: HttpRequest, condition: Condition): boolean {
  const values = condition.anyValue ? queryValues(request.search, condition.name) : [];
  if (values.length < 2) return holdsFor(condition, valueIn(request, condition));
  return values[condition.negated ? 'every' : 'some']((value) => holdsFor(condition, value));
}

export function describeSubject({ part, name }: Condition): string {
  if (part === 'header' || part === 'query') return `${part} ${name}`;
  return part === 'authority' ? 'host' : part;
}

/** What each test says of a value: that it holds, that it does not, and what the value must do. */
const VERBS = {
  exact: ['is', 'is not', 'be'],
  prefix: ['starts with', 'does not start with', 'start with'],
  segments: ['is under', 'is not under', 'be under'],
  regex: ['matches', 'does not match', 'match'],
  present: ['is sent', 'is not sent', 'be sent'],
} as const;

/** `path starts with /api`, `header x-beta is not 1`. */
export function describeCondition(condition: Condition): string {
  const { part, name, test, negated } = condition;
  if (part === 'unknown') return `depends on ${name}`;
  return `${describeSubject(condition)} ${VERBS[test.type][negated ? 1 : 0]}${describeOperand(test, '')}`;
}

/** "header x-beta must be `1`, but is not sent". */
export function describeFailure(condition: Condition, value: string | undefined): string {
  const { test, negated } = condition;
  const actual = value === undefined ? 'not sent' : (value && `\`${value}\``) || 'empty';
  const demand = `must ${negated ? 'not ' : ''}${VERBS[test.type][2]}${describeOperand(test, '`')}`;
  return `${describeSubject(condition)} ${demand}, but is ${actual}`;
}

function describeOperand(test: ValueTest, quote: string): string {
  if (test.type === 'present') return '';
  const value = (test.type === 'regex' && test.written) || test.value || (test.type === 'segments' ? '/' : '""');
  return ` ${quote}${value}${quote}${'ignoreCase' in test && test.ignoreCase ? ' in any case' : ''}`;
}

/** Whether every request meets it, as every path meets the prefix `/`. */
export function isTrivial({ part, test, negated }: Condition): boolean {
  if (part !== 'path' || negated) return false;
  if (test.type === 'present' || test.type === 'exact') return test.type === 'present';
  return { segments: [''], prefix: ['', '/'], regex: ['.*'] }[test.type].includes(test.value);
}

export function describeMatch({ conditions, metByCaller }: Pick<Match, 'conditions' | 'metByCaller'>): string {
  const telling = conditions.filter((condition) => !isTrivial(condition));
  return [...telling.map(describeCondition), ...(metByCaller ? [metByCaller] : [])].join(' and ') || 'every request';
}
