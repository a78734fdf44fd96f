import { Field } from '../../../../common/field.ts';
import { type KubeObject, kindIdOf } from '../../../../common/object.ts';
import { capitalised } from '../../../../common/text.ts';
import type { Finding } from '../../../model/findings.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { report } from '../catalogue.ts';
import { regexFault } from '../regex.ts';
import { pathTestOf } from '../table/conditions.ts';
import { readHttpRoute } from '../table/gateway-api/http-route.ts';
import { readIngress } from '../table/ingress.ts';
import { readMatches } from '../table/istio/matches.ts';
import { readKnativeIngress } from '../table/knative-ingress.ts';
import { hostOfTarget } from '../table/route-index.ts';
import { rulesOf } from '../table/route-objects.ts';
import type { Match, Rule } from '../table/types.ts';
import { nameOf, nameOfRule } from './support.ts';

/** A VirtualService's patterns are RE2. */
export function checkRegexes(_: Snapshot, route: KubeObject): Finding[] {
  const rules = kindIdOf(route) === Kind.VirtualService ? Field.of(route, 'spec', 'http').items() : [];
  return rules.flatMap(patternsOf).flatMap((field) => {
    const pattern = field.text();
    const fault = pattern === undefined ? undefined : regexFault(pattern);
    if (!fault) return [];
    const message = `\`${pattern}\` in ${nameOf(route)} is not valid RE2: ${fault}.`;
    return [report('route/invalid-regex', field, { subject: pattern, message })];
  });
}

/** A split has something to split by. */
export function checkWeights(snapshot: Snapshot, route: KubeObject): Finding[] {
  return rulesOf(route).flatMap((rule) => {
    const fault = weightFault(rule);
    if (!fault) return [];
    const subject = rule.backendRefs.map(({ target }) => hostOfTarget(target)).join();
    return [
      report('route/invalid-weights', rule.origin, {
        subject,
        message: `${capitalised(nameOfRule(snapshot, rule))} ${fault}`,
      }),
    ];
  });
}

/** No literal path was meant as a pattern. */
export function checkLiteralPaths(_: Snapshot, route: KubeObject): Finding[] {
  return matchesOf(route).flatMap((match) => {
    const test = pathTestOf(match);
    if (!test || test.type === 'regex' || test.type === 'present' || !test.value.includes('*')) return [];
    const cure = /^[^*]*\*$/.test(test.value)
      ? ` For everything below it, use the prefix \`${test.value.slice(0, -1) || '/'}\`.`
      : '';
    const message = `The path \`${test.value}\` in ${nameOf(route)} matches only a real \`*\` in the URL.${cure}`;
    return [report('route/literal-wildcard', match.origin, { subject: test.value, message })];
  });
}

function patternsOf(rule: Field): Field[] {
  const valuesOf = (map: Field): Field[] => map.entries().map(([, test]) => test);
  const tests = rule
    .at('match')
    .items()
    .flatMap((match) => [
      ...['uri', 'method', 'authority', 'scheme'].map((part) => match.at(part)),
      ...['headers', 'queryParams'].flatMap((part) => valuesOf(match.at(part))),
      // There alone, `*` stands for any value.
      ...valuesOf(match.at('withoutHeaders')).filter((test) => test.at('regex').text() !== '*'),
    ]);
  return [
    ...[...tests, ...rule.at('corsPolicy', 'allowOrigins').items()].map((test) => test.at('regex')),
    rule.at('rewrite', 'uriRegexRewrite', 'match'),
  ];
}

function weightFault({ api, action }: Rule): string | undefined {
  if (action.type !== 'forward' || action.destinations.length === 0) return undefined;
  const total = action.destinations.reduce((sum, { weight }) => sum + weight, 0);
  if (api === 'KNATIVE') return total === 100 ? undefined : `has splits that total ${total}%, not 100%.`;
  return total === 0 ? 'has weights that total 0, so no backend gets its requests.' : undefined;
}

function matchesOf(route: KubeObject): readonly Match[] {
  switch (kindIdOf(route)) {
    case Kind.VirtualService:
      return Field.of(route, 'spec', 'http').items().flatMap(readMatches);
    case Kind.HttpRoute:
      return readHttpRoute(route).flatMap(({ matches }) => matches);
    case Kind.Ingress:
      return readIngress(route).map(({ match }) => match);
    default:
      return readKnativeIngress(route).map(({ match }) => match);
  }
}
