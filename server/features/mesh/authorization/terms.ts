import { perObject } from '../../../../common/collections.ts';
import { sortedUnique } from '../../../../common/text.ts';
import { digestOf } from '../../../model/digest.ts';
import type { Enforcer } from './enforcer.ts';
import type { Policy, Rule, Test } from './policy.ts';

const MAX_TERMS_PER_RULE = 2_000;

/**
 * A policy's rules multiplied out, with one line for each combination of values. Policies that are split, merged or
 * reordered have the same lines between them.
 */
export const termsOf = perObject(({ action, provider, decides, rules, tcpRules }: Policy): readonly string[] => {
  const lines = (protocol: string, some: readonly Rule[]): string[] =>
    some.flatMap(termsOfRule).map((term) => `${action} ${provider} ${protocol} ${term}`);
  // Even with no rules, an ALLOW closes its proxies and a CUSTOM names its provider.
  return decides ? [`${action} ${provider}`, ...lines('HTTP', rules), ...lines('TCP', tcpRules)] : [];
});

/** Equal for two proxies that are sure to judge every request alike. */
export const signatureOfEnforcer = perObject(({ policies, tokenRules, tokenDoubt, trustDomains, doubt }: Enforcer) =>
  digestOf([
    sortedUnique(policies.flatMap((it) => termsOf(it).map((term) => `${term} ${it.doubt?.about}`))),
    sortedUnique(
      policies.flatMap(({ asks }) =>
        asks ? JSON.stringify([asks.isGrpc, asks.sets, !asks.fault, !asks.isSkipped]) : [],
      ),
    ),
    tokenRules.map(({ field, ...rule }) => rule),
    [tokenDoubt?.about ?? '', doubt?.about ?? '', trustDomains],
  ]),
);

function termsOfRule({ from, to, when }: Rule): string[] {
  return from.flatMap((source) => to.flatMap((operation) => multipliedOut([...source, ...operation, ...when])));
}

function multipliedOut(tests: readonly Test[]): string[] {
  const size = tests.reduce((product, { values, negated }) => product * (negated ? 1 : values.length), 1);
  let terms: string[][] = [[]];
  for (const { attribute, key, values, negated } of tests) {
    const atoms = values.map((value) => JSON.stringify([attribute, key, negated, value]));
    if (negated) terms = terms.map((term) => [...term, ...atoms]);
    else {
      const choices = size > MAX_TERMS_PER_RULE ? [`any of ${sortedUnique(atoms)}`] : atoms;
      terms = terms.flatMap((term) => choices.map((atom) => [...term, atom]));
    }
  }
  return terms.map((term) => sortedUnique(term).join());
}
