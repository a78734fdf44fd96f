// How the proxies on a request's way judge it differently.

import { canonicalJson } from '../../../../common/json.ts';
import { describeObject } from '../../../../common/object.ts';
import { listed } from '../../../../common/text.ts';
import type { Enforcer } from '../../mesh/authorization/enforcer.ts';
import { certainRefusal, type Refusal } from '../../mesh/authorization/judge.ts';
import { isOfClientAddress, isOfIdentity, isOfToken, type Rule, testsOf } from '../../mesh/authorization/policy.ts';
import { type Check, type JudgedWay, refusedAt } from '../trace/authorization.ts';
import { describeRefusal, nameOfRule, statusOf } from '../trace/authorization-words.ts';
import type { Sides } from './addresses.ts';
import type { MoveKind } from './difference.ts';

export interface ChangeOfFate {
  readonly kind: MoveKind;
  /** What becomes of it, as a clause. Requests with the same one make one class. */
  readonly detail: string;
  readonly isExposure: boolean;
  /** The proxy that refuses it for want of an ALLOW rule, if none was needed there until now. */
  readonly newlyGuarded?: Enforcer | undefined;
  /** How each side refuses it, in a word or two. */
  readonly refusals: Sides<string | undefined>;
}

/** Undefined if all that is certain about it stays the same. */
export function changeOfFate([before, after]: Sides<readonly JudgedWay[]>): ChangeOfFate | undefined {
  const [olds, news] = [before.filter(isServed), after.filter(isServed)];
  const pairs = news.map((now) => {
    const same = olds.filter((old) => destinationOf(old) === destinationOf(now));
    return { now, olds: same.length > 0 ? same : olds };
  });
  for (const { now, olds } of pairs) {
    const [check, old] = [refusedAt(now), olds.find((it) => !refusedAt(it))];
    if (check && old) return newlyRefused(old, check);
  }
  for (const { now, olds } of pairs.filter(({ now }) => !refusedAt(now))) {
    const old = olds.find((it) => !refusedAt(it));
    const check = olds[0] && refusedAt(olds[0]);
    const change = old ? changeOnTheWay(old, now) : check && letThrough(check, now);
    if (change) return change;
  }
  return undefined;
}

function isServed({ ending: { backend, status = 500 } }: JudgedWay): boolean {
  return backend !== undefined || status < 400;
}

function destinationOf({ ending, legs }: JudgedWay): string {
  const last = legs.at(-1);
  return canonicalJson([ending.backend ?? null, last?.type === 'server' ? (last.pods.owner?.metadata.name ?? '') : '']);
}

function newlyRefused(old: JudgedWay, check: Check): ChangeOfFate {
  const refusal = certainRefusal(check.verdict) as Refusal;
  // Nothing shows that anybody sends a token which no proxy has ever accepted.
  const isMadeUp = isOfTokenCheck(refusal) && !old.checks.some(({ verdict }) => verdict.acceptedBy);
  const neededRule = old.checks.some(
    ({ enforcer, verdict }) => enforcer.name === check.enforcer.name && verdict.admittedBy,
  );
  return {
    kind: isMadeUp ? 'GUARD' : 'STOPS',
    newlyGuarded: refusal.type === 'NO_ALLOW' && !neededRule ? check.enforcer : undefined,
    detail: describeRefusal(check, refusal),
    isExposure: false,
    refusals: [undefined, inShort(check)],
  };
}

function letThrough(old: Check, now: JudgedWay): ChangeOfFate {
  const refusal = certainRefusal(old.verdict) as Refusal;
  const check = now.checks.find(({ enforcer }) => enforcer.name === old.enforcer.name);
  const { admittedBy, acceptedBy, asked } = check?.verdict ?? {};
  const policy = describeObject(refusal.origin.object);
  const change = (isExposure: boolean, detail: string): ChangeOfFate => ({
    kind: isExposure ? 'GUARD' : 'STARTS',
    detail: `${detail} at ${old.enforcer.name}`,
    isExposure,
    refusals: [inShort(old), undefined],
  });
  if (asked && refusal.type === 'PROVIDER') return change(false, `is left to the provider ${asked.provider.name}`);
  if (acceptedBy && isOfTokenCheck(refusal))
    return change(false, `${describeObject(acceptedBy.field.object)} accepts its token`);
  if (refusal.type !== 'NO_ALLOW')
    return change(true, `is no longer refused by ${refusal.type === 'DENY' ? nameOfRule(refusal.origin) : policy}`);
  if (!admittedBy) return change(true, `no longer needs a rule of ${policy} to allow it`);
  const isFromOutside = now.legs.some(({ type }) => type === 'gateway');
  return change(!namesItsCallers(admittedBy, isFromOutside), `is let through by ${nameOfRule(admittedBy.field)}`);
}

/** To let in callers by name is a policy's everyday work. A gateway's own identity names nobody who calls through it. */
function namesItsCallers(rule: Rule, isFromOutside: boolean): boolean {
  const naming = testsOf(rule).filter(
    (test) =>
      !test.negated &&
      (isOfToken(test) || isOfClientAddress(test) || (isOfIdentity(test) && !isFromOutside)) &&
      test.attribute !== 'trustDomain' &&
      !test.values.some((value) => value.includes('*') || value.endsWith('/0')),
  );
  return rule.from.every((source) => [...source, ...rule.when].some((it) => naming.includes(it)));
}

function changeOnTheWay(old: JudgedWay, now: JudgedWay): ChangeOfFate | undefined {
  const change = (kind: MoveKind, detail: string, isExposure = false): ChangeOfFate => ({
    kind,
    detail,
    isExposure,
    refusals: [undefined, undefined],
  });
  const [was = [], is = []] = [old, now].map(({ checks }) =>
    checks.flatMap(({ verdict }) => verdict.asked?.provider.name ?? []),
  );
  const [lost, gained] = [was.filter((it) => !is.includes(it)), is.filter((it) => !was.includes(it))];
  if (lost.length > 0) return change('GUARD', `no longer needs a yes from the provider ${listed(lost)}`, true);
  if (gained.length > 0) return change('GUARD', `needs a yes from the provider ${listed(gained)}`);
  const [had, has] = [old, now].map(({ checks }) =>
    checks.some(({ verdict }) => verdict.acceptedBy && !verdict.acceptedBy.forwards),
  );
  if (had === has || !now.ending.backend) return undefined;
  return change('HEADERS', has ? 'its token is removed on the way' : 'its token is no longer removed on the way');
}

function isOfTokenCheck({ type }: Refusal): boolean {
  return type === 'ISSUER' || type === 'AUDIENCE' || type === 'NO_TOKEN';
}

function inShort(check: Check): string {
  const status = statusOf(check, certainRefusal(check.verdict) as Refusal);
  return status ? `refused with ${status}` : 'refused';
}
