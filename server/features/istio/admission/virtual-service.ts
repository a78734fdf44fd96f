// Regexes and weights that total 0 are refused too, under `route/` codes that all routing APIs share.
import type { Field } from '../../../../common/field.ts';
import { namespaceOf } from '../../../../common/object.ts';
import { covers, overlap } from '../../../model/kube/hosts.ts';
import {
  anyText,
  atMostOne,
  count,
  duration,
  flag,
  integer,
  isSet,
  isUnrendered,
  labels,
  list,
  mapOf,
  needs,
  needsAny,
  type Refusal,
  type Rule,
  record,
  refuseIf,
  setAmong,
  text,
} from '../../mesh/admission-rules.ts';
import { boundGateways, MESH } from '../../routes/apis/istio/names.ts';
import { claimMatchesOf, isClaim } from '../jwt-claims.ts';
import { authoritiesSetBy, headerNameFault, headers } from './headers.ts';
import {
  corsPolicy,
  directResponse,
  fault,
  filledStringMatch,
  redirect,
  retries,
  rewrite,
  share,
  stringMatch,
} from './http-actions.ts';
import { bareHost, destination, exportTo, hostFault, isAddress, isLabel } from './names.ts';

const ACTIONS = ['route', 'redirect', 'directResponse', 'delegate'];

const gateways = list(anyText, gatewaysAreNamed);
const source = { port: integer(0, 65535), sourceLabels: labels, sourceNamespace: anyText, gateways };
const route = list(record({ destination, weight: count, headers }, needs('destination')));

const headerMatches = mapOf((field, name) => {
  const problem = isClaim(name) ? undefined : headerNameFault(name);
  return [...refuseIf(problem, field, problem ?? ''), ...filledStringMatch(field)];
});

const httpMatch = record({
  ...source,
  uri: stringMatch,
  scheme: filledStringMatch,
  method: filledStringMatch,
  authority: filledStringMatch,
  headers: headerMatches,
  withoutHeaders: mapOf(stringMatch),
  queryParams: mapOf(filledStringMatch),
  ignoreUriCase: flag,
});

const httpRule = record(
  {
    name: anyText,
    match: list(httpMatch),
    route,
    redirect,
    directResponse,
    delegate: record({ name: anyText, namespace: anyText }),
    rewrite,
    timeout: duration,
    retries,
    fault,
    mirror: destination,
    mirrors: list(record({ destination, percentage: share }, needs('destination'))),
    mirrorPercentage: share,
    corsPolicy,
    headers,
  },
  needsAny(...ACTIONS),
  atMostOne(...ACTIONS),
  atMostOne('mirror', 'mirrors'),
  editsFitAction,
);

export const virtualService: Rule = record({
  spec: record(
    {
      hosts: list(
        text((name) => !isAddress(name) && hostFault(name), bareHost),
        hostsAreApart,
      ),
      gateways,
      exportTo: exportTo(),
      http: list(httpRule),
      tcp: list(record({ match: list(record(source)), route }, needs('route'))),
      tls: list(
        record(
          { match: list(record({ ...source, sniHosts: list(anyText) }, needs('sniHosts'))), route },
          needs('match', 'route'),
        ),
      ),
    },
    needsAny('http', 'tcp', 'tls'),
    (spec) => (isSet(spec.at('hosts')) ? [...fitsMesh(spec), ...sniHostsAreServed(spec)] : fitsDelegate(spec)),
  ),
});

function gatewaysAreNamed(field: Field): Refusal[] {
  const items = field.items();
  // Istio looks no further than the first name without a namespace.
  const end = items.findIndex((item) => !item.text()?.includes('/'));
  return items.slice(0, end < 0 ? undefined : end).flatMap((item) => {
    const name = item.text() ?? '';
    const parts = name.split('/');
    const cure = name.startsWith('./') ? `${namespaceOf(item.object)}${name.slice(1)}` : undefined;
    return refuseIf(
      parts.length > 2 || !parts.every(isLabel),
      item,
      `is "${name}", and must be NAME or NAMESPACE/NAME`,
      cure,
    );
  });
}

function hostsAreApart(field: Field): Refusal[] {
  const earlier = new Set<string>();
  const wildcards: string[] = [];
  return field.items().flatMap((item) => {
    const name = item.text();
    if (name === undefined) return [];
    const rival = earlier.has(name)
      ? name
      : (name.startsWith('*') ? [...earlier] : wildcards).find((it) => overlap(it, name));
    earlier.add(name);
    if (name.startsWith('*')) wildcards.push(name);
    return refuseIf(rival, item, `is "${name}", which overlaps "${rival}"`);
  });
}

function fitsMesh(spec: Field): Refusal[] {
  if (!boundGateways(spec.object).includes(MESH)) return [];
  return [
    ...spec
      .at('hosts')
      .items()
      .flatMap((item) => refuseIf(item.value === '*', item, 'is "*", which the mesh does not take')),
    ...claimMatchesOf(spec.object).flatMap((match) =>
      refuseIf(true, match, 'matches on a claim, which only gateways can'),
    ),
  ];
}

function fitsDelegate(spec: Field): Refusal[] {
  const further = spec
    .at('http')
    .items()
    .map((rule) => rule.at('delegate'));
  return [...['gateways', 'tcp', 'tls'].map((key) => spec.at(key)), ...further].flatMap((field) =>
    refuseIf(isSet(field), field, 'is not taken without hosts, as the object is then a delegate'),
  );
}

function sniHostsAreServed(spec: Field): Refusal[] {
  const hosts = spec.at('hosts').texts();
  if (hosts.length === 0 || hosts.some(isUnrendered)) return [];
  return spec
    .at('tls')
    .items()
    .flatMap((rule) => rule.at('match').items())
    .flatMap((match) => match.at('sniHosts').items())
    .flatMap((item) => {
      const name = item.text() ?? '';
      return refuseIf(
        !hosts.some((it) => covers(it, name)),
        item,
        `is "${name}", which none of the object’s hosts covers`,
      );
    });
}

function editsFitAction(rule: Field): Refusal[] {
  const [answer] = setAmong(rule, 'redirect', 'directResponse');
  const [, repeated] = [rule.at('rewrite', 'authority'), ...authoritiesSetBy(rule.at('headers'))].filter(isSet);
  const prefixRewrite = rule.at('redirect', 'prefixRewrite');
  const lacksPrefix = rule
    .at('match')
    .items()
    .some((match) => match.at('uri').exists && !match.at('uri', 'prefix').exists);
  return [
    ...setAmong(rule, 'rewrite', 'fault').flatMap((key) =>
      refuseIf(answer, rule.at(key), `is not taken beside ${answer}`),
    ),
    ...(repeated ? refuseIf(true, repeated, 'sets the authority a second time') : []),
    ...refuseIf(isSet(prefixRewrite) && lacksPrefix, prefixRewrite, 'needs each uri to be matched by a prefix'),
  ];
}
