import type { Field } from '../../../../common/field.ts';
import { compact } from '../../../../common/json.ts';
import { namespaceOf } from '../../../../common/object.ts';
import { Header } from '../../knative/names.ts';
import { passes } from '../../routes/table/conditions.ts';
import type { DesignCondition, DesignDestination, DesignHeaderChanges, DesignRule } from '../schema.ts';
import { MATCH_ALL } from '../targets/istio.ts';
import { asKnativeService, takeRevisionHeaders } from './knative-destinations.ts';
import { conditionsOf, type Opening, type Reader, type ReadMatch } from './reader.ts';

export function openVirtualService(reader: Reader): Opening {
  const { spec } = reader;
  const hosts = reader.take(spec.at('hosts')).texts();
  const gateways = reader.take(spec.at('gateways')).texts();
  const routes = spec.at('http').items();
  return {
    spec: {
      target: 'istio',
      hosts,
      gateways: gateways.length > 0 ? gateways : ['mesh'],
      rules: routes.map((route) => ruleOf(reader, route, hosts)),
    },
    entries: routes.map((route, index) => {
      const match = route.at('match').items().length > 0 ? route.at('match').value : MATCH_ALL;
      return { rule: index, source: [index], body: { ...route.record(), match } };
    }),
  };
}

function ruleOf(reader: Reader, route: Field, hosts: readonly string[]): DesignRule {
  const matches = route
    .at('match')
    .items()
    .map((match) => matchOf(reader, match));
  const destinations = route.at('route').items();
  const to = destinations.map((destination) => destinationOf(reader, destination, destinations.length));
  const authority = reader.text(route.at('rewrite', 'authority'));
  // Read as a Knative Service only if there is one host: with more, it would compile to a route for each, unlike this
  // one.
  const [host, ...otherHosts] = hosts;
  const [lone, ...others] = to;
  const isPlain = otherHosts.length === 0 && others.length === 0;
  const knative = lone && isPlain ? asKnativeService(reader, lone, authority) : undefined;
  if (knative) reader.oneOf(route.at('route', 0, 'headers', 'request', 'set', Header.originalHost), [host]);
  const replacesPrefix = matches.length === 0 || matches.some(({ path }) => !path || path.prefix);
  const redirect = redirectOf(reader, route.at('redirect'));
  const timeout = route.at('timeout');
  return {
    ...compact({
      name: reader.text(route.at('name')),
      ...conditionsOf(matches),
      to: knative ? [knative] : to,
      redirect,
      kept: to.length > 0 || redirect ? undefined : keptActionOf(route),
      rewrite: {
        ...compact({
          host: knative ? undefined : authority,
          [replacesPrefix ? 'prefix' : 'path']: reader.text(route.at('rewrite', 'uri')),
        }),
      },
      headers: compact({
        request: headerChangesOf(reader, route.at('headers', 'request')),
        response: headerChangesOf(reader, route.at('headers', 'response')),
      }),
      timeout: timeout.value === '0s' ? undefined : reader.text(timeout),
    }),
  };
}

function keptActionOf(route: Field): string {
  if (route.at('delegate').exists) return `delegate to ${route.at('delegate', 'name').text()}`;
  return route.at('directResponse').exists ? `answer ${route.at('directResponse', 'status').number()}` : 'no action';
}

function matchOf(reader: Reader, match: Field): ReadMatch {
  const tests = (key: string, part: 'header' | 'query'): DesignCondition[] =>
    match
      .at(key)
      .entries()
      .filter(([name]) => part === 'query' || !/^[@:]/.test(name))
      .map(([name, field]) => ({ [part]: name, ...(testOf(reader, field) ?? presence(reader, field)) }));
  const method = reader.text(match.at('method', 'exact'));
  return {
    path: testOf(reader, match.at('uri')),
    conditions: [
      ...(method ? [{ method }] : []),
      ...tests('headers', 'header'),
      ...tests('withoutHeaders', 'header').flatMap(negationOf),
      ...tests('queryParams', 'query'),
    ],
  };
}

/** Istio takes a missing header for an empty one, so turning "" away requires the header. */
function negationOf(condition: DesignCondition): DesignCondition[] {
  const { header, exact, regex } = condition;
  if (regex === '*') return [{ not: { header, present: true } }];
  const takesEmpty = exact === '' || (regex !== undefined && passes({ type: 'regex', value: regex }, ''));
  return takesEmpty ? [{ header, present: true }, { not: condition }] : [{ not: condition }];
}

function testOf(reader: Reader, field: Field): Pick<DesignCondition, 'exact' | 'prefix' | 'regex'> | undefined {
  const type = ['prefix', 'regex'].find((key) => field.at(key).text()) ?? 'exact';
  const value = field.at(type).text();
  return value === undefined ? undefined : { [type]: reader.take(field.at(type)).text() };
}

function presence(reader: Reader, field: Field): { present: true } {
  reader.take(field);
  return { present: true };
}

function destinationOf(reader: Reader, field: Field, count: number): DesignDestination {
  const host = reader.text(field.at('destination', 'host')) ?? '';
  const [, name, namespace] = /^([^.]+)(?:\.([^.]+)\.svc\.cluster\.local)?$/.exec(host) ?? [];
  const own = namespaceOf(reader.object);
  const written = reader.number(field.at('weight'));
  const common = {
    namespace: namespace === own ? undefined : namespace,
    weight: count > 1 ? (written ?? 0) : written || undefined,
  };
  const port = reader.number(field.at('destination', 'port', 'number'));
  const subset = reader.text(field.at('destination', 'subset'));
  const headers = field.at('headers', 'request', 'set');
  const isRevision = name && !subset && takeRevisionHeaders(reader, headers, namespace ?? own, name, port);
  const place = name ? { service: name } : { host };
  return { ...compact(isRevision ? { revision: name, ...common } : { ...place, port, subset, ...common }) };
}

function redirectOf(reader: Reader, field: Field): DesignRule['redirect'] {
  if (!field.exists) return undefined;
  return compact({
    scheme: reader.oneOf(field.at('scheme'), ['http', 'https']),
    host: reader.text(field.at('authority')),
    port: reader.number(field.at('port')),
    path: reader.text(field.at('uri')),
    prefix: reader.text(field.at('prefixRewrite')),
    status: reader.oneOf(field.at('redirectCode'), [301, 302, 303, 307, 308]) ?? 301,
  });
}

function headerChangesOf(reader: Reader, field: Field): DesignHeaderChanges | undefined {
  const isHost = (name: string): boolean => /^(host|:.*)$/i.test(name);
  return compact({
    set: reader.textMap(field.at('set'), isHost),
    add: reader.textMap(field.at('add'), isHost),
    remove: field.at('remove').exists ? reader.take(field.at('remove')).texts() : [],
  });
}
