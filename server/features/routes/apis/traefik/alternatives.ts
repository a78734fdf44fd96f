// A rule as a table needs it: a list of alternatives, each of which asks for several things at once.
import { narrower } from '../../../../model/kube/hosts.ts';
import { hasPlaceholder } from '../../../../model/kube/placeholders.ts';
import { passes, unknownCondition } from '../../table/conditions.ts';
import type { Condition } from '../../table/types.ts';
import { type Demand, demandsOf, type Syntax } from './matchers.ts';
import { type Expression, parseRule, RuleFault } from './rule-language.ts';

export interface Alternative {
  /** The host or wildcard under which its requests fall. */
  readonly under: string;
  /** The host must be each of these, and none of the others. */
  readonly hosts: readonly string[];
  readonly notHosts: readonly string[];
  readonly conditions: readonly Condition[];
}

export interface ReadRule {
  readonly alternatives: readonly Alternative[];
  /** Its place and cause, to follow "Traefik refuses the rule". */
  readonly fault?: string;
}

const MAX_ALTERNATIVES = 1_000;
const MAX_LENGTH = 65_536;

export const EVERY_REQUEST: Alternative = { under: '*', hosts: [], notHosts: [], conditions: [] };

export function readRule(text: string, syntax: Syntax): ReadRule {
  try {
    if (text.length > MAX_LENGTH) throw new RangeError(`it is longer than ${MAX_LENGTH} characters`);
    return { alternatives: alternativesOf(parseRule(text), false, syntax) };
  } catch (error) {
    if (error instanceof RangeError) return unread(text, `a rule that is not read, as ${error.message}`);
    if (!(error instanceof RuleFault)) throw error;
    // A variable outside the quotes may stand for any part of the rule.
    if (hasPlaceholder(text.replace(/`[^`]*`/g, ''))) return unread(text, 'a variable in its rule');
    return { ...unread(text, ''), fault: `at character ${error.at + 1}: ${error.message}` };
  }
}

/** It is shown under the hosts that it seems to name. */
function unread(text: string, what: string): ReadRule {
  const hosts = [...text.slice(0, MAX_LENGTH).matchAll(/\bHost\(([^()]*)/gi)].flatMap(
    ([, values = '']) => values.toLowerCase().match(/[^\s`"',]+/g) ?? [],
  );
  const conditions = what ? [unknownCondition(what)] : [];
  const all = hosts.map((host) => ({ ...EVERY_REQUEST, under: host, hosts: [host], conditions }));
  return { alternatives: all.length > 0 ? all : [{ ...EVERY_REQUEST, conditions }] };
}

function alternativesOf(expression: Expression, isNegated: boolean, syntax: Syntax): Alternative[] {
  if (expression.type === 'not') return alternativesOf(expression.operand, !isNegated, syntax);
  const parts =
    expression.type === 'matcher'
      ? demandsOf(expression, syntax).map((demand) => (isNegated ? failing(demand) : [meeting(demand)]))
      : expression.operands.map((operand) => alternativesOf(operand, isNegated, syntax));
  if ((expression.type === '&&') === isNegated) return parts.flat();
  return parts.reduce((sofar, next) => {
    if (sofar.length * next.length > MAX_ALTERNATIVES)
      throw new RangeError(`it has more than ${MAX_ALTERNATIVES} alternatives`);
    return sofar.flatMap((first) => next.map((second) => both(first, second)));
  });
}

function meeting({ host, condition }: Demand): Alternative {
  const under = host ?? '*';
  return condition ? { ...EVERY_REQUEST, under, conditions: [condition] } : { ...EVERY_REQUEST, under, hosts: [under] };
}

function failing({ host = '', condition }: Demand): Alternative[] {
  if (!condition) return [{ ...EVERY_REQUEST, notHosts: [host] }];
  const { part, name, test } = condition;
  if (part === 'unknown') return [meeting({ condition: unknownCondition(`${name}, negated`) })];
  // A table takes what is not sent for empty, whereas here it fails every test.
  const mayBeUnsent = (part === 'header' || part === 'query') && passes(test, '');
  return [condition, ...(mayBeUnsent ? [{ part, name, test: { type: 'present' } } as const] : [])].map((it) =>
    meeting({ condition: { ...it, negated: true } }),
  );
}

function both(a: Alternative, b: Alternative): Alternative {
  return {
    under: narrower(a.under, b.under),
    hosts: [...a.hosts, ...b.hosts],
    notHosts: [...a.notHosts, ...b.notHosts],
    conditions: [...a.conditions, ...b.conditions],
  };
}
