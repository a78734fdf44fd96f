// A SecurityPolicy's `authorization`, as rules by address.
import { RE2JS } from 're2js';
import type { Field } from '../../../../../common/field.ts';
import { hasPlaceholder } from '../../../../model/kube/placeholders.ts';
import { parsePrefix } from '../../../bgp/address.ts';
import { regexFault } from '../../regex.ts';
import { type AddressRule, EVERY_ADDRESS, type GuardType } from '../../table/interceptor.ts';
import type { Condition, ValueTest } from '../../table/types.ts';
import { readPath } from '../gateway-api/http-route.ts';
import type { Fault } from './references.ts';

const MODELLED = /^(name|action|principal\.(clientCIDRs|headers|jwt)|operation\.(methods|path))$/;

export function authorizationFaults(rules: Field): Fault[] {
  return rules
    .items()
    .flatMap((rule) => rule.at('principal', 'clientCIDRs').items())
    .filter((field) => !parsePrefix(field.text() ?? '') && !hasPlaceholder(field.text() ?? ''))
    .map((field) => ({ field, reason: `${JSON.stringify(field.value)} is not a CIDR.` }));
}

/** Undefined if it lets every request in. */
export function authorizationOf(
  rules: Field,
  defaultAction: string | undefined,
): { guard: GuardType; byAddress: AddressRule[] } | undefined {
  const byAddress = [...rules.items().map(readRule), { ranges: EVERY_ADDRESS, verdict: verdictOf(defaultAction) }];
  const refusing = byAddress.findIndex(({ verdict }) => verdict !== 'ADMITS');
  const opening = byAddress.findIndex((it: AddressRule) => it.ranges.includes('0.0.0.0/0') && !it.when?.length);
  if (refusing < 0 || opening < refusing) return undefined;
  const isByAddressAlone = rules
    .items()
    .every((rule) => partsOf(rule).every((part) => /^(name|action|principal\.clientCIDRs)$/.test(part)));
  return { guard: isByAddressAlone && rules.items().length > 0 ? 'SOURCE_RANGE' : 'AUTHORIZATION', byAddress };
}

function readRule(rule: Field): AddressRule {
  const principal = rule.at('principal');
  const written = principal.at('clientCIDRs').texts();
  const when = conditionsOf(rule);
  const isOpen = written.some(hasPlaceholder) || principal.at('jwt').exists;
  const isModelled =
    partsOf(rule).every((part) => MODELLED.test(part)) &&
    when.every(({ test }) => test.type !== 'regex' || !regexFault(test.value));
  const verdict = isOpen ? 'ASKS' : verdictOf(rule.at('action').text());
  return {
    ranges: written.length === 0 || written.some(hasPlaceholder) ? EVERY_ADDRESS : written,
    when: isModelled ? when : when.filter(({ part }) => part !== 'path'),
    verdict: isModelled ? verdict : 'UNKNOWN',
  };
}

function partsOf(rule: Field): string[] {
  return rule
    .entries()
    .flatMap(([key, field]) =>
      key === 'principal' || key === 'operation' ? field.entries().map(([part]) => `${key}.${part}`) : key,
    );
}

function conditionsOf(rule: Field): Condition[] {
  const [methods, path] = [rule.at('operation', 'methods').texts(), rule.at('operation', 'path')];
  const headers = rule.at('principal', 'headers').items();
  return [
    ...(path.exists ? [readPath(path)] : []),
    ...(methods.length > 0 ? [{ part: 'method', name: '', test: anyOf(methods) } as const] : []),
    ...headers.map((header): Condition => {
      const [name, test] = [header.at('name').text()?.toLowerCase() ?? '', anyOf(header.at('values').texts())];
      return name === 'host' ? { part: 'authority', name: '', test } : { part: 'header', name, test };
    }),
  ];
}

function anyOf(values: readonly string[]): ValueTest {
  const [value = '', another] = values;
  return another === undefined
    ? { type: 'exact', value }
    : { type: 'regex', value: values.map((it) => RE2JS.quote(it)).join('|') };
}

function verdictOf(action: string | undefined): AddressRule['verdict'] {
  return action === 'Allow' ? 'ADMITS' : 'REFUSES';
}
