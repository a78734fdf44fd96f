import type { Field } from '../../../../common/field.ts';
import { compact } from '../../../../common/json.ts';
import { namespaceOf } from '../../../../common/object.ts';
import type { DesignCondition, DesignDestination, DesignHeaderChanges, DesignRule } from '../schema.ts';
import { FILTER_KEYS, MAX_ITEMS } from '../targets/gateway-api.ts';
import { inEffectiveOrder, type ReadRoute } from './effective-order.ts';
import { conditionsOf, type Opening, type Reader, type ReadMatch } from './reader.ts';

const PATH_TESTS = { PathPrefix: 'prefix', Exact: 'exact', RegularExpression: 'regex' } as const;

export function openHttpRoute(reader: Reader): Opening {
  const { spec } = reader;
  const hosts = reader.take(spec.at('hostnames')).texts();
  const gateways = spec
    .at('parentRefs')
    .items()
    .map((parent) => {
      reader.oneOf(parent.at('group'), ['gateway.networking.k8s.io']);
      reader.oneOf(parent.at('kind'), ['Gateway']);
      return `${reader.text(parent.at('namespace')) ?? namespaceOf(reader.object)}/${reader.text(parent.at('name'))}`;
    });
  const routes = routesOf(reader, spec.at('rules').items());
  return {
    spec: {
      target: 'gateway-api',
      hosts: hosts.length > 0 ? hosts : ['*'],
      gateways,
      rules: routes.map(({ rule }) => rule),
    },
    entries: routes.map((route, index) => ({ ...route, rule: index })),
  };
}

/** A rule whose matches rank on both sides of another rule's has no one place in an order, so it is split by match. */
function routesOf(reader: Reader, rules: readonly Field[]): ReadRoute[] {
  const forms = rules.map((rule, index) => {
    const matches = rule.at('matches').items();
    const whole = [routeOf(reader, rule, matches, [index])];
    const split = matches.map((match, position) => routeOf(reader, rule, [match], [index, position]));
    return { whole, split: split.length > 1 ? split : whole };
  });
  const ordered = (splitting: ReadonlySet<unknown>): ReadRoute[] | undefined =>
    inEffectiveOrder(
      forms.flatMap((form) => (splitting.has(form) ? form.split : form.whole)),
      'segments',
    );
  const unsplit = ordered(new Set());
  if (unsplit) return unsplit;
  const splitting = new Set(forms);
  for (const form of forms.slice(0, MAX_ITEMS)) {
    splitting.delete(form);
    if (!ordered(splitting)) splitting.add(form);
  }
  return ordered(splitting) ?? forms.flatMap(({ whole }) => whole);
}

function routeOf(reader: Reader, field: Field, matches: readonly Field[], source: number[]): ReadRoute {
  const filter = (type: keyof typeof FILTER_KEYS): Field | undefined => {
    const filters = field.at('filters').items();
    return filters.find((one) => reader.oneOf(one.at('type'), [type]))?.at(FILTER_KEYS[type]);
  };
  const redirect = filter('RequestRedirect');
  const backends = field.at('backendRefs').items();
  const areServices = backends.every(
    (one) => !one.at('group').text() && (one.at('kind').text() ?? 'Service') === 'Service',
  );
  const to = areServices ? backends.map((backend) => destinationOf(reader, backend, backends.length)) : [];
  const timeout = field.at('timeouts', 'request');
  const unmodelled = areServices ? 'answer 500, for lack of backends' : 'backends that are not Services';
  const rule = compact({
    ...conditionsOf(matches.map((match) => matchOf(reader, match))),
    to,
    redirect: redirect && {
      ...locationOf(reader, redirect),
      ...compact({
        scheme: reader.oneOf(redirect.at('scheme'), ['http', 'https']),
        port: reader.number(redirect.at('port')),
        status: reader.oneOf(redirect.at('statusCode'), [301, 302, 303, 307, 308]),
      }),
    },
    kept: to.length > 0 || redirect ? undefined : unmodelled,
    rewrite: locationOf(reader, filter('URLRewrite')),
    headers: compact({
      request: headerChangesOf(reader, filter('RequestHeaderModifier')),
      response: headerChangesOf(reader, filter('ResponseHeaderModifier')),
    }),
    timeout: timeout.value === '0s' ? undefined : reader.text(timeout),
  });
  const body = { ...field.record(), ...compact({ matches: matches.map(({ value }) => value) }) };
  return { rule: rule ?? {}, source, body };
}

function matchOf(reader: Reader, match: Field): ReadMatch {
  const tests = (key: string, part: 'header' | 'query'): DesignCondition[] =>
    match
      .at(key)
      .items()
      .map((test) => {
        const type = reader.oneOf(test.at('type'), ['Exact', 'RegularExpression']) ?? 'Exact';
        return { [part]: reader.text(test.at('name')), [PATH_TESTS[type]]: reader.text(test.at('value')) ?? '' };
      });
  const type = reader.oneOf(match.at('path', 'type'), ['PathPrefix', 'Exact', 'RegularExpression']) ?? 'PathPrefix';
  const value = reader.text(match.at('path', 'value'));
  const method = reader.text(match.at('method'));
  return {
    path: match.at('path').exists ? { [PATH_TESTS[type]]: value ?? '/' } : undefined,
    conditions: [...(method ? [{ method }] : []), ...tests('headers', 'header'), ...tests('queryParams', 'query')],
  };
}

function destinationOf(reader: Reader, backend: Field, count: number): DesignDestination {
  reader.take(backend.at('group'));
  reader.take(backend.at('kind'));
  const weight = reader.number(backend.at('weight')) ?? 1;
  return {
    ...compact({
      service: reader.text(backend.at('name')),
      namespace: reader.text(backend.at('namespace')),
      port: reader.number(backend.at('port')),
      weight: count === 1 && weight === 1 ? undefined : weight,
    }),
  };
}

function locationOf(reader: Reader, filter: Field | undefined): DesignRule['rewrite'] {
  if (!filter) return undefined;
  reader.take(filter.at('path', 'type'));
  const prefix = reader.take(filter.at('path', 'replacePrefixMatch')).text();
  return compact({
    host: reader.text(filter.at('hostname')),
    path: reader.text(filter.at('path', 'replaceFullPath')),
    prefix: prefix === '' ? '/' : prefix,
  });
}

function headerChangesOf(reader: Reader, filter: Field | undefined): DesignHeaderChanges | undefined {
  if (!filter) return undefined;
  const pairs = (key: string): Record<string, string> => {
    const items = reader.take(filter.at(key)).items();
    return Object.fromEntries(items.map((item) => [item.at('name').text() ?? '', item.at('value').text() ?? '']));
  };
  return compact({ set: pairs('set'), add: pairs('add'), remove: reader.take(filter.at('remove')).texts() });
}
