// The HTTPRoute of a Canary between two rollouts.
import { Field } from '../../../../common/field.ts';
import { compact } from '../../../../common/json.ts';
import type { KubeObject } from '../../../../common/object.ts';
import { byBytes } from '../../../../common/text.ts';
import { flaggerNamesOf } from '../../../model/kube/flagger-names.ts';
import { type Made, madeFor, testMatchesOf } from './children.ts';

/** Istio's ways to compare a text, in the order in which Flagger looks for them, with the Gateway API's names. */
const PATH_TYPES = { regex: 'RegularExpression', exact: 'Exact', prefix: 'PathPrefix' };
const VALUE_TYPES = { exact: 'Exact', regex: 'RegularExpression' };

const EVERY_PATH: Match = { path: { type: 'PathPrefix', value: '/' } };

interface Comparison {
  readonly type: string;
  readonly value: string;
}

interface Match {
  readonly path?: Comparison | undefined;
  readonly method?: string | undefined;
  readonly headers?: readonly object[] | undefined;
  readonly queryParams?: readonly object[] | undefined;
}

export function gatewayApiObjects(canary: KubeObject, version: 'v1' | 'v1beta1'): Made {
  const service = Field.of(canary, 'spec', 'service');
  const [written, tests] = [service.at('match').items(), testMatchesOf(canary)];
  if (service.at('gatewayRefs').items().length === 0) return { unknown: 'it has no gatewayRefs, which Flagger needs' };
  if (![...written, ...tests].every(isTranslatable))
    return { unknown: 'it has a match that Flagger cannot write in an HTTPRoute' };
  const newer = ['timeout', 'backendTimeout', 'corsPolicy'].find((key) => service.at(key).exists);
  if (version === 'v1beta1' && newer) return { unknown: `its ${newer} is not modelled for gatewayapi:v1beta1` };
  const names = flaggerNamesOf(canary);
  const to = (name: string, weight: number): unknown => ({ name, port: service.at('port').value, weight });
  const rule = (matches: readonly Match[], ...backendRefs: unknown[]): unknown =>
    compact({
      matches,
      filters: filtersOf(service),
      backendRefs,
      timeouts: compact({ request: service.at('timeout').text(), backendRequest: service.at('backendTimeout').text() }),
    });
  const [first = EVERY_PATH, ...others] = written.flatMap(matchOf);
  const own = [first, ...others];
  const tested = tests
    .flatMap(matchOf)
    .flatMap(({ headers, queryParams }) => own.map((it) => ({ ...it, ...compact({ headers, queryParams }) })));
  const rules = [
    rule(tested.length > 0 ? tested : own, to(names.primary, 100), to(names.canary, 0)),
    ...(tests.length > 0 ? [rule(own, to(names.primary, 100))] : []),
  ];
  const route = madeFor(canary, {
    apiVersion: `gateway.networking.k8s.io/${version}`,
    kind: 'HTTPRoute',
    name: names.apex,
    role: 'apex',
    spec: compact({ parentRefs: service.at('gatewayRefs').value, hostnames: service.at('hosts').texts(), rules }),
    sources: { parentRefs: 'gatewayRefs', hostnames: 'hosts', matches: 'match', backendRefs: 'port' },
  });
  return { objects: [route] };
}

function comparisonOf(condition: Field, types: Readonly<Record<string, string>>): Comparison | undefined {
  return Object.entries(types).flatMap(([key, type]) => {
    const value = condition.at(key).text();
    return value ? { type, value } : [];
  })[0];
}

function isTranslatable(match: Field): boolean {
  const values = [...match.at('headers').entries(), ...match.at('queryParams').entries()];
  return (
    (!match.at('uri').exists || !!comparisonOf(match.at('uri'), PATH_TYPES)) &&
    (!match.at('method').exists || !!match.at('method', 'exact').text()) &&
    values.every(([, condition]) => comparisonOf(condition, VALUE_TYPES))
  );
}

/** None where it has no condition that the Gateway API knows. */
function matchOf(match: Field): Match[] {
  const named = (key: string): object[] =>
    match
      .at(key)
      .entries()
      .map(([name, condition]) => ({ name, ...comparisonOf(condition, VALUE_TYPES) }));
  const made = compact({
    path: comparisonOf(match.at('uri'), PATH_TYPES),
    method: match.at('method', 'exact').text(),
    headers: named('headers'),
    queryParams: named('queryParams'),
  });
  return made ? [made] : [];
}

function filtersOf(service: Field): unknown[] {
  const filter = (type: string, key: string, source: Field, read: (source: Field) => object | undefined): unknown[] =>
    source.exists ? [{ type, [key]: read(source) ?? {} }] : [];
  return [
    ...filter('RequestHeaderModifier', 'requestHeaderModifier', service.at('headers', 'request'), headerChangesOf),
    ...filter('ResponseHeaderModifier', 'responseHeaderModifier', service.at('headers', 'response'), headerChangesOf),
    ...filter('URLRewrite', 'urlRewrite', service.at('rewrite'), rewriteOf),
    ...service
      .at('mirror')
      .items()
      .flatMap((it) => filter('RequestMirror', 'requestMirror', it, () => ({ backendRef: it.at('backendRef').value }))),
    ...filter('CORS', 'cors', service.at('corsPolicy'), corsOf),
  ];
}

function headerChangesOf(changes: Field): object | undefined {
  const pairs = (key: string): object[] =>
    Object.entries(changes.at(key).textMap())
      .sort(([a], [b]) => byBytes(a, b))
      .map(([name, value]) => ({ name, value }));
  return compact({ add: pairs('add'), set: pairs('set'), remove: changes.at('remove').texts() });
}

function rewriteOf(rewrite: Field): object | undefined {
  const uri = rewrite.at('uri').text();
  const path =
    rewrite.at('type').text() === 'ReplacePrefixMatch'
      ? { type: 'ReplacePrefixMatch', replacePrefixMatch: uri }
      : { type: 'ReplaceFullPath', replaceFullPath: uri };
  return compact({ hostname: rewrite.at('authority').text() || undefined, path: uri ? path : undefined });
}

/** Flagger reads `allowOrigin`, and ignores Istio's `allowOrigins`. */
function corsOf(policy: Field): object | undefined {
  return compact({
    allowOrigins: policy.at('allowOrigin').texts(),
    allowMethods: policy.at('allowMethods').texts(),
    allowHeaders: policy.at('allowHeaders').texts(),
    exposeHeaders: policy.at('exposeHeaders').texts(),
    allowCredentials: policy.at('allowCredentials').boolean() || undefined,
    maxAge: secondsIn(policy.at('maxAge').text() ?? ''),
  });
}

const SECONDS: Readonly<Record<string, number>> = { h: 3600, m: 60, s: 1 };

function secondsIn(duration: string): number | undefined {
  if (!/^(\d+(\.\d+)?[hms])+$/.test(duration)) return undefined;
  const parts = [...duration.matchAll(/([\d.]+)([hms])/g)];
  return Math.floor(parts.reduce((sum, [, count, unit = '']) => sum + Number(count) * (SECONDS[unit] ?? 0), 0));
}
