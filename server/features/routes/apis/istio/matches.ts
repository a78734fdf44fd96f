// Follows TranslateRouteMatch:
// https://github.com/istio/istio/blob/86c9f01fd735/pilot/pkg/networking/core/route/route.go#L1058
import type { Field } from '../../../../../common/field.ts';
import type { Labels } from '../../../../../common/object.ts';
import { orUnknownIfInvalid, unknownCondition } from '../../table/conditions.ts';
import type { Condition, Match, ValueTest } from '../../table/types.ts';
import { gatewaysIn } from './names.ts';

/** A match as written: some of it is settled by where the table is, not by the request. */
export interface IstioMatch extends Match {
  readonly port: number | undefined;
  readonly gateways: readonly string[];
  readonly ignoreUriCase: boolean;
  readonly sourceLabels: Labels;
  readonly sourceNamespace: string | undefined;
}

const PARTS = { uri: 'path', method: 'method', authority: 'authority', scheme: 'scheme' } as const;
const PSEUDO_HEADERS = new Map<string, Condition['part']>([
  [':method', 'method'],
  [':authority', 'authority'],
  ['host', 'authority'],
  [':scheme', 'scheme'],
]);

/** Empty for a rule with no `match`. */
export function readMatches(rule: Field): IstioMatch[] {
  return rule.at('match').items().map(readMatch);
}

export function readMatch(match: Field): IstioMatch {
  const ignoreUriCase = match.at('ignoreUriCase').boolean() === true;
  const parts = Object.entries(PARTS)
    .filter(([key]) => match.at(key).exists)
    .map(([key, part]): Condition => ({ part, name: '', test: readTest(match.at(key)) }));
  const parameters = match
    .at('queryParams')
    .entries()
    .map(([name, field]): Condition => ({ part: 'query', name, test: readTest(field) }));
  return {
    origin: match,
    conditions: [
      ...parts,
      ...readHeaders(match.at('headers'), false),
      ...readHeaders(match.at('withoutHeaders'), true),
      ...parameters,
    ],
    port: match.at('port').number() || undefined,
    gateways: gatewaysIn(match.at('gateways')),
    ignoreUriCase,
    sourceLabels: match.at('sourceLabels').textMap(),
    sourceNamespace: match.at('sourceNamespace').text() || undefined,
  };
}

/** What is left of a match for the request to meet. */
export function lowerMatch({ origin, conditions, ignoreUriCase }: IstioMatch): Match {
  return { origin, conditions: conditions.map((condition) => lowerCondition(condition, ignoreUriCase)) };
}

function lowerCondition(condition: Condition, ignoreCase: boolean): Condition {
  const { part, name, test, negated } = condition;
  if (part === 'header' && /^[@:]/.test(name)) {
    const subject = name.startsWith('@') ? `the JWT claim ${name.slice(1)}` : `the pseudo-header ${name}`;
    const wanted = test.type === 'present' ? 'present' : `${test.type} ${test.value}`;
    return unknownCondition(`${subject} (${negated ? 'not ' : ''}${wanted})`);
  }
  if (part === 'path' && ignoreCase && (test.type === 'exact' || test.type === 'prefix')) {
    return { ...condition, test: { ...test, ignoreCase } };
  }
  return orUnknownIfInvalid(condition);
}

function readHeaders(headers: Field, negated: boolean): Condition[] {
  return headers.entries().map(([written, field]) => {
    const name = written.startsWith('@') ? written : written.toLowerCase();
    const part = PSEUDO_HEADERS.get(name);
    const test: ValueTest = negated && field.at('regex').text() === '*' ? { type: 'present' } : readTest(field);
    return { part: part ?? 'header', name: part ? '' : name, test, ...(negated && { negated }) };
  });
}

function readTest(field: Field): ValueTest {
  for (const type of ['exact', 'prefix', 'regex'] as const) {
    const { value, exists } = field.at(type);
    // An unquoted `exact: 1` is refused by a cluster, but its author did not mean "any value".
    if (exists) return { type, value: typeof value === 'string' ? value : JSON.stringify(value) };
  }
  return { type: 'present' };
}
