// A route's rows under Envoy Gateway: its filters built, its policies applied, and its matches ranked.

import { Field } from '../../../../../common/field.ts';
import { describeObject, type KubeObject, namespaceOf } from '../../../../../common/object.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { regexFault } from '../../regex.ts';
import type { WrittenRule } from '../../table/extension-points.ts';
import type { Interceptor } from '../../table/interceptor.ts';
import { FIRST_BY_NAME } from '../../table/ranking.ts';
import { traitOf } from '../../table/traits.ts';
import type { Condition, Influence, Row, Rule } from '../../table/types.ts';
import type { GatewayListener } from '../gateway-api/gateways.ts';
import { PREFLIGHT } from '../gateway-api/http-route.ts';
import type { Attached } from '../gateway-api/implementation.ts';
import {
  BY_AGE,
  BY_POSITION,
  BY_QUERY,
  byPathType,
  conditionsOn,
  rankBy,
  type Step,
  writtenPathOf,
} from '../gateway-api/order.ts';
import { type Applied, describeTarget, influenceOf } from '../gateway-api/policies.ts';
import { failing, hasInvalidRegex, isRootPrefix } from '../gateway-api/rows.ts';
import { clientCertificateGuardsOf, clientPoliciesAt, clientPolicyFaults, mergesSlashes } from './client-traffic.ts';
import { cookieCondition, isRegexCookie } from './cookies.ts';
import { routeFiltersAt, withFilters } from './filters.ts';
import { withPrefixReplaced, withRedirectPort } from './rewrites.ts';
import { securityOf, securityPoliciesFor } from './security.ts';

/** A match as it is written, with the cookies that a filter adds to it. */
interface Contender extends Row {
  readonly cookies: readonly Field[];
}

const exactIn = (conditions: readonly Condition[]): number =>
  conditions.filter(({ test }) => test.type === 'exact').length;
const headersOf = ({ match }: Row): Condition[] => conditionsOn(match, 'header', 'authority', 'method');

export const ORDER: readonly Step<Contender>[] = [
  byPathType(
    'has a kind of path that Envoy Gateway ranks higher: exact, regex, prefix',
    'Exact',
    'RegularExpression',
    'PathPrefix',
  ),
  {
    reason: 'has a longer path, as it is written',
    of: (it) => (isRootPrefix(it) ? 0 : -writtenPathOf(it.match).value.length),
  },
  { reason: 'has more header conditions, a method counting as one', of: (it) => -headersOf(it).length },
  { reason: 'has more exact header conditions, a method counting as one', of: (it) => -exactIn(headersOf(it)) },
  { reason: 'has more cookie conditions', of: ({ cookies }) => -cookies.length },
  {
    reason: 'has more exact cookie conditions',
    of: ({ cookies }) => -cookies.filter((it) => !isRegexCookie(it)).length,
  },
  BY_QUERY,
  { reason: 'has more exact query conditions', of: ({ match }) => -exactIn(conditionsOn(match, 'query')) },
  BY_AGE,
  { ...FIRST_BY_NAME, of: ({ owner }) => `${namespaceOf(owner)} ${owner.metadata.name}` },
  BY_POSITION,
];

export function rowsOf(snapshot: Snapshot, { route, rules, listener }: Attached): Row[] {
  if (!listener) return [];
  return builtRules(snapshot, rules).flatMap(({ rule: written, matches }) => {
    const { rule, merges, ...met } = underPolicies(snapshot, route, withFilters(snapshot, written), listener);
    const filters = routeFiltersAt(snapshot, rule.origin);
    const influences = [...filters.map(influenceOfFilter), ...met.influences];
    return matches.flatMap((match) =>
      cookieListsOf(filters).map((cookies) => {
        const row = { rule, match, owner: route, rank: [], interceptors: met.interceptors, influences };
        const conditions = [...match.conditions, ...cookies.map(cookieCondition)];
        const ranked = { ...row, match: { ...match, conditions }, rank: rankBy(ORDER, { ...row, cookies }) };
        return withPrefixReplaced(ranked, merges);
      }),
    );
  });
}

/** One regex that is not RE2 costs a rule all of its matches. */
export function builtRules(snapshot: Snapshot, rules: readonly WrittenRule[]): WrittenRule[] {
  return rules.filter(
    ({ rule, matches }) =>
      !matches.some(hasInvalidRegex) &&
      !routeFiltersAt(snapshot, rule.origin)
        .flatMap(cookieRegexesIn)
        .some((it) => regexFault(it.text() ?? '')),
  );
}

export function cookieRegexesIn(filter: KubeObject): Field[] {
  return cookieListsOf([filter])
    .flat()
    .filter(isRegexCookie)
    .map((it) => it.at('value'));
}

/** A request needs the cookies of any one list. */
function cookieListsOf(filters: readonly KubeObject[]): Field[][] {
  const matches = filters.flatMap((filter) => Field.of(filter, 'spec', 'matches').items());
  return matches.length > 0 ? matches.map((match) => match.at('cookies').items()) : [[]];
}

interface Governed {
  readonly rule: Rule;
  readonly interceptors: readonly Interceptor[];
  readonly influences: readonly Influence[];
  /** Whether the listener merges slashes. */
  readonly merges: boolean;
}

function underPolicies(snapshot: Snapshot, route: KubeObject, written: Rule, listener: GatewayListener): Governed {
  const { inForce, displaced } = securityPoliciesFor(snapshot, route, written.name, listener);
  const [top, ...below] = inForce.map(({ policy }) => policy);
  const security = top && securityOf(snapshot, [top, ...below]);
  const [client, ...otherClients] = clientPoliciesAt(snapshot, listener);
  const overTls = listener.protocol === 'HTTPS' ? client?.policy : undefined;
  const isHttp = listener.protocol.startsWith('HTTP');

  const [fault] = [...(security?.faults ?? []), ...(overTls ? clientPolicyFaults(snapshot, overTls) : [])];
  const cors = isHttp && !fault ? security?.cors : undefined;
  const rule =
    fault && isHttp
      ? failing(written, `${describeObject(fault.field.object)} cannot be built. ${fault.reason}`)
      : withRedirectPort(written, listener.port);
  return {
    rule: cors ? { ...rule, earlyAnswers: [PREFLIGHT], traits: [...rule.traits, traitOf('cors', cors)] } : rule,
    interceptors: [
      ...(overTls ? clientCertificateGuardsOf(overTls) : []),
      // A connection has no login, only an address.
      ...(fault ? [] : (security?.guards ?? [])).filter(({ byAddress }) => isHttp || byAddress),
    ],
    influences: [
      ...[...inForce, ...(client ? [client] : [])].map(influenceOf),
      ...[...displaced, ...otherClients].map(influenceOfDisplaced),
    ],
    merges: mergesSlashes(client?.policy),
  };
}

function influenceOfFilter(filter: KubeObject): Influence {
  return { origin: Field.of(filter, 'spec'), reason: `${describeObject(filter)} is a filter of the rule.` };
}

function influenceOfDisplaced({ policy, target }: Applied): Influence {
  const reason = `${describeObject(policy)}, on ${describeTarget(target)}, does not apply: a narrower one takes its place.`;
  return { origin: Field.of(policy, 'spec'), reason };
}
