// Findings on routes and their HTTPRouteFilters.
import type { Field } from '../../../../../common/field.ts';
import type { KubeObject } from '../../../../../common/object.ts';
import { capitalised } from '../../../../../common/text.ts';
import type { Finding } from '../../../../model/findings.ts';
import { fixBySetting } from '../../../../model/fixes.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { withoutTrailingSlashes } from '../../table/conditions.ts';
import type { Rule } from '../../table/types.ts';
import { nameOf, nameOfRule } from '../../wording.ts';
import { invalidRegex } from '../gateway-api/checks.ts';
import { gatewayOf, gatewaysOf } from '../gateway-api/gateways.ts';
import { readHttpRoute } from '../gateway-api/http-route.ts';
import { readGrpcRoute } from '../gateway-api/other-routes.ts';
import { isGrpcRoute } from '../gateway-api/ranked-rows.ts';
import { filtersAt, isRootPrefix } from '../gateway-api/rows.ts';
import { report } from './catalogue.ts';
import { backendFaults, filterFaults, missingGroupIn, substitutionsIn } from './filters.ts';
import { freezesAt } from './freezes.ts';
import { isEnvoys } from './kinds.ts';
import type { Fault } from './references.ts';
import { cookieRegexesIn } from './rows.ts';

const DOLLAR_GROUP = /\$(\d)|\$\{(\d)\}/g;

export function checkRoute(snapshot: Snapshot, route: KubeObject): Finding[] {
  if (!gatewaysOf(snapshot, route).some((gateway) => isEnvoys(snapshot, gateway))) return [];
  return (isGrpcRoute(route) ? readGrpcRoute : readHttpRoute)(route).flatMap(({ rule, matches }) => [
    ...checkFilters(snapshot, rule),
    ...(matches.some((match) => isRootPrefix({ match })) ? checkRootRewrite(snapshot, rule) : []),
  ]);
}

export function checkRouteFilter(_: Snapshot, filter: KubeObject): Finding[] {
  return [
    ...substitutionsIn(filter).flatMap((it) => invalidRegex(it.at('pattern'), 'each rule that names it answers 500')),
    ...cookieRegexesIn(filter).flatMap((it) => invalidRegex(it, 'Envoy Gateway drops each rule that names it')),
    ...substitutionsIn(filter).flatMap(checkGroups),
  ];
}

/** On the filter or route at fault. */
export function checkFrozen(snapshot: Snapshot, gateway: KubeObject): Finding[] {
  const name = gatewayOf(gateway);
  return (isEnvoys(snapshot, name) ? freezesAt(snapshot, name) : []).map(({ field, port, reason }) =>
    report('envoy-gateway/configuration-frozen', field, {
      subject: [name, port].filter(Boolean).join(' '),
      message: `${reason} ${port === undefined ? 'Write the substitution out, as in `/\\1`.' : 'Name one listener with `sectionName`.'}`,
    }),
  );
}

function checkFilters(snapshot: Snapshot, rule: Rule): Finding[] {
  const finding = ({ field, reason }: Fault, share: string): Finding =>
    report('envoy-gateway/invalid-filter', field, {
      subject: reason,
      message: `${capitalised(nameOfRule(snapshot, rule))} answers ${share} with 500. ${reason}`,
    });
  const destinations = rule.action.type === 'forward' ? rule.action.destinations : [];
  return [
    ...filterFaults(snapshot, rule).map((fault) => finding(fault, 'all of its requests')),
    ...destinations.flatMap(backendFaults).map((fault) => finding(fault, 'one backend’s share of its requests')),
  ];
}

/** A redirect keeps a final slash of its text, and a rewrite does not. */
function checkRootRewrite(snapshot: Snapshot, rule: Rule): Finding[] {
  return filtersAt(rule.origin).flatMap((filter) => {
    const isRedirect = filter.at('requestRedirect').exists;
    const field = filter.at(isRedirect ? 'requestRedirect' : 'urlRewrite', 'path', 'replacePrefixMatch');
    const text = isRedirect ? (field.text() ?? '') : withoutTrailingSlashes(field.text() ?? '');
    if (text === '' || text.endsWith('/')) return [];
    return report('envoy-gateway/prefix-rewrite-joins', field, {
      subject: text,
      message: `${capitalised(nameOfRule(snapshot, rule))} replaces the prefix \`/\` with \`${field.text()}\`, so \`/about\` becomes \`${text}about\`.`,
      fixes: isRedirect ? fixBySetting(`Use ${text}/`, 'A redirect keeps that slash.', [field, `${text}/`]) : [],
    });
  });
}

function checkGroups(replacement: Field): Finding[] {
  const field = replacement.at('substitution');
  const [text, missing] = [field.text() ?? '', missingGroupIn(replacement)];
  const [dollar] = text.match(DOLLAR_GROUP) ?? [];
  if (!dollar && !missing) return [];
  const cured = text.replace(DOLLAR_GROUP, '\\$1$2');
  const fact = missing
    ? `uses \`${missing}\`, but its pattern has no such group, so nothing is rewritten`
    : `has \`${dollar}\`, which is sent on as plain text`;
  return [
    report('envoy-gateway/substitution-group', field, {
      subject: text,
      message: `The substitution in ${nameOf(field.object)} ${fact}.`,
      fixes: missing ? [] : fixBySetting(`Use ${cured}`, 'Names the groups as RE2 does.', [field, cured]),
    }),
  ];
}
