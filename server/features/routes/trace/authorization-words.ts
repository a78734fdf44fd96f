import { Field } from '../../../../common/field.ts';
import { describeObject } from '../../../../common/object.ts';
import { capitalised, listed, sortedUnique } from '../../../../common/text.ts';
import { type Doubt, knownValue, NO_GUESS } from '../../mesh/authorization/facts.ts';
import type { Refusal } from '../../mesh/authorization/judge.ts';
import { isOfClientAddress, isOfIdentity, isOfToken, type Test, testsOf } from '../../mesh/authorization/policy.ts';
import { ruleHolds, testHolds } from '../../mesh/authorization/rules.ts';
import { reasonAt } from '../table/reasons.ts';
import type { DeliveryReason } from '../table/types.ts';
import type { Check, JudgedWay } from './authorization.ts';

/** What the proxies on a way, or some of them, hold against the request. None of it quotes the request's token. */
export function policyReasons(way: JudgedWay, isMeant: (leg: Check['leg']) => boolean = () => true): DeliveryReason[] {
  return way.checks.filter(({ leg }) => isMeant(leg)).flatMap((check) => reasonsAtCheck(check, way));
}

function reasonsAtCheck(check: Check, { ending }: JudgedWay): DeliveryReason[] {
  const { enforcer, verdict } = check;
  const { refusals, asked, acceptedBy } = verdict;
  const reason = (status: DeliveryReason['status'], origin: Field, message: string): DeliveryReason =>
    reasonAt(status, 'AUTHORIZATION', origin, message);
  const reasons = refusals.map((refusal): DeliveryReason => {
    const { origin, doubt } = refusal;
    const sentence = `${capitalised(describeRefusal(check, refusal))}.`;
    if (doubt)
      return reason(doubt.status, origin, `${sentence} ${describeDoubt(doubt)}${whoIsAdmitted(check, refusal)}`);
    return {
      ...reason('BLOCKED', origin, `${sentence}${hintOn(check, refusal)}`),
      httpStatus: statusOf(check, refusal),
    };
  });
  if (asked) {
    const { provider, origin, doubt } = asked;
    const sentence = `${describeObject(origin.object)} ${doubt ? 'may have' : 'has'} the provider ${provider.name} decide at ${enforcer.name}.`;
    reasons.unshift(
      reason(doubt?.status ?? 'CONDITIONAL', origin, doubt ? `${sentence} ${describeDoubt(doubt)}` : sentence),
    );
    if (provider.assumption) reasons.push(reason('REACHES', origin, provider.assumption));
  }
  if (acceptedBy && !acceptedBy.isAtUsualPlace) {
    const message = `The token is sent where ${describeObject(acceptedBy.field.object)} looks for it.`;
    reasons.push(reason('REACHES', acceptedBy.field, message));
  }
  for (const { origin, what } of enforcer.opaque) {
    reasons.push(
      reasonAt('UNKNOWN', 'AUTHORIZATION', origin, `${what} may refuse it at ${enforcer.name}, and is not modelled.`),
    );
  }
  if (enforcer.unread) {
    const message = `A policy may refuse it at ${enforcer.name}. ${describeDoubt(enforcer.unread)}`;
    const name = enforcer.namespace ?? ending.backend?.namespace ?? '';
    reasons.push({
      status: 'UNKNOWN',
      cause: 'AUTHORIZATION',
      message,
      object: { apiVersion: 'v1', kind: 'Namespace', name },
    });
  }
  return reasons;
}

/** A clause. */
export function describeRefusal({ enforcer }: Check, { type, origin, doubt }: Refusal): string {
  const where = `at ${enforcer.name}`;
  const refuses = doubt ? 'may refuse' : 'refuses';
  const policy = describeObject(origin.object);
  if (type === 'DENY') return `${nameOfRule(origin)} ${refuses} it ${where}`;
  if (type === 'NO_ALLOW') {
    const allows = enforcer.policies.filter(({ action }) => action === 'ALLOW');
    const names = listed(
      allows.map(({ object }) => describeObject(object)),
      'or',
      3,
    );
    return doubt ? `it may be that no rule of ${names} allows it ${where}` : `no rule of ${names} allows it ${where}`;
  }
  const issuers = listed(sortedUnique(enforcer.tokenRules.flatMap(({ issuer }) => issuer ?? [])), 'or', 3);
  const why = {
    PROVIDER: enforcer.policies.find(({ object }) => object === origin.object)?.asks?.fault,
    NO_TOKEN: 'what follows Bearer in its Authorization header is no token',
    ISSUER: `its token is not from ${issuers}`,
    AUDIENCE: `its token is not for ${listed(origin.at('audiences').texts(), 'or', 3)}`,
  };
  return `${policy} ${refuses} it ${where}, as ${why[type]}`;
}

/** Undefined where the connection is closed. */
export function statusOf({ verdict }: Check, { type }: Refusal): number | undefined {
  if (!verdict.seen.message) return undefined;
  return type === 'NO_TOKEN' || type === 'ISSUER' ? 401 : 403;
}

export function describeDoubt({ about }: Doubt): string {
  return `That depends on ${about}.`;
}

/** `rule 2 of AuthorizationPolicy shop/web`, for a rule or a field in one. */
export function nameOfRule({ object, path }: Field): string {
  return `rule ${Number(path[2]) + 1} of ${describeObject(object)}`;
}

function hintOn(check: Check, { type, origin }: Refusal): string {
  const { enforcer, verdict } = check;
  const { policies } = enforcer;
  if (verdict.seen.message) return type === 'NO_ALLOW' ? nearMissAt(check) : '';
  const isCut = policies.some(({ rules, tcpRules }) =>
    rules.some((rule, index) =>
      type === 'NO_ALLOW'
        ? tcpRules.length < rules.length
        : rule.field === origin && testsOf(tcpRules[index] ?? rule).length < testsOf(rule).length,
    ),
  );
  const what = type === 'NO_ALLOW' ? 'a rule with an HTTP field is dropped' : 'the rule’s HTTP fields are ignored';
  return isCut ? ` The port is not HTTP, so ${what}.` : '';
}

/** The first ALLOW rule that fails on one list alone. */
function nearMissAt(check: Check): string {
  const { enforcer, verdict } = check;
  const holds = (test: Test): boolean => testHolds(test, verdict.seen, NO_GUESS) !== false;
  const test = enforcer.policies
    .flatMap(({ action, rules }) => (action === 'ALLOW' ? rules : []))
    .map((rule) =>
      testsOf(rule).find((spared) => !holds(spared) && ruleHolds(rule, (it) => it === spared || holds(it))),
    )
    .find(Boolean);
  if (!test) return '';
  const { field } = test;
  const name =
    field.path.at(-3) === 'when' ? Field.of(field.object, ...field.path.slice(0, -1), 'key').text() : field.path.at(-1);
  const fact = factBehind(test, check);
  return ` ${capitalised(nameOfRule(field))} fails only on \`${name}\`${fact ? `: ${fact}` : ''}.`;
}

function factBehind(test: Test, { enforcer, verdict: { seen, acceptedBy } }: Check): string | undefined {
  const { connection, message } = seen;
  if (isOfToken(test)) {
    if (enforcer.tokenRules.length === 0) return 'no RequestAuthentication checks tokens there';
    return acceptedBy ? undefined : 'no token arrives there';
  }
  if (isOfIdentity(test)) {
    const identity = knownValue(connection.identity);
    return connection.hasIdentity()
      ? identity && `the caller is ${identity}`
      : 'without mutual TLS, the caller has no identity';
  }
  const facts = { ...message, port: connection.port, peer: connection.peer, remote: connection.remote };
  const [fact] = (['host', 'method', 'path', 'port', 'peer', 'remote'] as const).filter((it) => it === test.attribute);
  const value = fact && facts[fact] && knownValue(facts[fact]);
  return value && `there it is ${value}`;
}

function whoIsAdmitted({ enforcer }: Check, { type, origin, doubt }: Refusal): string {
  if (doubt?.status !== 'CONDITIONAL') return '';
  const tests = enforcer.policies
    .flatMap(({ action, rules }) =>
      rules.filter(({ field }) => (type === 'NO_ALLOW' ? action === 'ALLOW' : field === origin)),
    )
    .flatMap(testsOf)
    .filter((test) => isOfIdentity(test) || isOfClientAddress(test));
  const named = (isAdmitted: boolean, verb: string): string => {
    const some = tests.filter(({ negated }) => (negated !== (type === 'NO_ALLOW')) === isAdmitted);
    return some.length > 0 ? ` Its rules ${verb} ${listed(sortedUnique(some.flatMap(({ values }) => values)))}.` : '';
  };
  return `${named(true, 'admit')}${named(false, 'keep out')}`;
}
