// GRPCRoute, TLSRoute and TCPRoute. Their backends and filters are written as an HTTPRoute's are.

import { RE2JS } from 're2js';
import { perObject } from '../../../../../common/collections.ts';
import { Field } from '../../../../../common/field.ts';
import type { KubeObject } from '../../../../../common/object.ts';
import { withoutAnchors } from '../../regex.ts';
import { orUnknownIfInvalid, pathCondition } from '../../table/conditions.ts';
import type { WrittenRule } from '../../table/extension-points.ts';
import type { Condition, Match } from '../../table/types.ts';
import { readNamed, readRule } from './http-route.ts';

const ANY_NAME = '[^/]+';

export const readGrpcRoute = perObject((route: KubeObject): readonly WrittenRule[] =>
  rulesIn(route).map((rule) => {
    const matches = rule.at('matches').items();
    return { rule: readRule(rule), matches: matches.length > 0 ? matches.map(readGrpcMatch) : [everything(rule)] };
  }),
);

/** For a TLSRoute or TCPRoute, whose rules have no matches. */
export const readConnectionRoute = perObject((route: KubeObject): readonly WrittenRule[] =>
  rulesIn(route).map((rule) => ({ rule: readRule(rule), matches: [everything(rule)] })),
);

function rulesIn(route: KubeObject): Field[] {
  return Field.of(route, 'spec', 'rules').items();
}

function everything(origin: Field): Match {
  return { origin, conditions: [] };
}

function readGrpcMatch(match: Field): Match {
  const conditions = [...readMethod(match.at('method')), ...readNamed(match.at('headers'), 'header')];
  return { origin: match, conditions: conditions.map(orUnknownIfInvalid) };
}

/** A call's path is `/SERVICE/METHOD`. */
function readMethod(field: Field): Condition[] {
  const [service, method] = [field.at('service').text(), field.at('method').text()];
  if (!service && !method) return [];
  if (field.at('type').text() === 'RegularExpression') {
    const parts = [service, method].map((pattern) => (pattern ? `/(?:${withoutAnchors(pattern)})` : `/${ANY_NAME}`));
    return [pathCondition({ type: 'regex', value: parts.join('') })];
  }
  if (service) return [pathCondition({ type: method ? 'exact' : 'prefix', value: `/${service}/${method ?? ''}` })];
  return [
    pathCondition({ type: 'regex', value: `/${ANY_NAME}/${RE2JS.quote(method ?? '')}`, written: `/…/${method}` }),
  ];
}
