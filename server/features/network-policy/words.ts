import { type Field, formatPath } from '../../../common/field.ts';
import { describeObject } from '../../../common/object.ts';
import { listed } from '../../../common/text.ts';
import type { Connection } from './passage.ts';
import { DIRECTIONS, type Direction } from './policy.ts';
import type { Decision } from './side.ts';

export function describeRule(rule: Field): string {
  return `${formatPath(rule.path.slice(1))} of ${describeObject(rule.object)}`;
}

/** The rule that decides, or the policy that isolates; of several, one that names the port. */
export function originOf(
  { outcomes: [outcome], isolatedBy, doubts }: Decision,
  direction: Direction,
  port: number,
): Field | undefined {
  if (doubts.length > 0) return doubts[0]?.field;
  const namesPort = isolatedBy.find(({ rules }) =>
    rules[direction].some(({ ports }) => ports.some((it) => 'port' in it && it.port === port)),
  );
  return outcome?.rule ?? (namesPort ?? isolatedBy[0])?.subject.field;
}

export function describeDecision(
  { verdict, outcomes: [outcome], isolatedBy, doubts }: Decision,
  direction: Direction,
): string {
  if (verdict === 'UNKNOWN') return [...new Set(doubts.map(({ reason }) => reason))].join(' ');
  if (outcome?.rule) return `It is ${verdict.toLowerCase()} by ${describeRule(outcome.rule)}.`;
  if (verdict === 'ALLOWED') return `No policy restricts its ${direction}.`;
  const names = listed(
    isolatedBy.map(({ object }) => describeObject(object)),
    'and',
    3,
  );
  return `Its ${direction} is closed by ${names}, and no rule allows this.`;
}

/** Why a connection is denied, naming neither end. Undefined unless it surely is. */
export function describeDenial(connection: Connection): string | undefined {
  const end = connection.verdict === 'DENIED' ? denyingEnd(connection) : undefined;
  const whose = end === 'egress' ? 'The caller’s' : 'The destination’s';
  return end && describeDecision(connection[end], end).replace(/^Its/, whose);
}

/** The first end to deny a connection. */
export function denyingEnd(connection: Connection): Direction | undefined {
  return DIRECTIONS.find((direction) => connection[direction].verdict === 'DENIED');
}
