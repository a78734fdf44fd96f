// Rules, gathered into one HTTPRoute for each object that they came from, wherever that can be.
import { groupBy, uniqueBy } from '../../../../common/collections.ts';
import { canonicalJson, compact } from '../../../../common/json.ts';
import { type JsonRecord, type KubeObject, keyOf, namespaceOf } from '../../../../common/object.ts';
import type { ServiceName } from '../../../model/kube/hosts.ts';
import { ENVOY_GROUP } from '../../routes/apis/envoy-gateway/kinds.ts';
import { GATEWAY_API_GROUP } from '../../routes/apis/gateway-api/attachment.ts';
import { hostsNamedBy } from '../../routes/lookup/route-objects.ts';
import type { RouteMatch } from './matches.ts';
import { freeName, slugOf } from './names.ts';
import { GATEWAY_API, type Output } from './output.ts';
import { ENVOY_API, referenceTo, securityOf } from './policies.ts';
import { contentOf, type DraftRule, replacesPrefix } from './rules.ts';

export interface Parent extends ServiceName {
  readonly sectionName?: string | undefined;
}

/** One host's rules on one listener. */
export interface Attached {
  readonly host: string;
  readonly scheme: string;
  readonly parents: readonly Parent[];
  readonly rules: readonly DraftRule[];
}

interface Route {
  readonly owner: KubeObject;
  readonly hosts: readonly string[];
  readonly schemes: readonly string[];
  readonly parents: readonly Parent[];
  readonly rules: readonly DraftRule[];
}

/** Rules that differ in their path alone. */
interface Merged {
  readonly rule: DraftRule;
  readonly matches: readonly RouteMatch[];
}

// The API server's limits. A route may have fewer than 128 matches in all.
const MAX_HOSTNAMES = 16;
const MAX_RULES = 16;
const MAX_MATCHES = 7;

export function writeRoutes(output: Output, attached: readonly Attached[]): void {
  const ofOneHost = [...groupBy(attached, ({ host }) => host).values()].flatMap(routesOfHost);
  const routes = [...groupBy(ofOneHost, keyOfAlike).values()].flatMap((alike) =>
    chunksOf(alike, MAX_HOSTNAMES).map(joined),
  );
  for (const own of groupBy(routes, ({ owner }) => owner).values()) {
    for (const route of own) {
      for (const rules of inRoutesOfLimitedSize(merged(route.rules)))
        writeRoute(output, route, nameOf(route, own), rules);
    }
  }
}

/** An object's rules are one route on all the listeners where they are the same. */
function routesOfHost(listeners: readonly Attached[]): Route[] {
  const each = listeners.flatMap(({ host, scheme, parents, rules }) =>
    [...groupBy(rules, ({ owner }) => owner)].map(([owner, own]) => ({
      owner,
      hosts: [host],
      schemes: [scheme],
      parents,
      rules: own,
    })),
  );
  return [...groupBy(each, keyOfRules).values()].map(joined);
}

function keyOfRules({ owner, rules }: Route): string {
  return keyOf(owner) + canonicalJson(rules.map(contentOf));
}

/** A route with no hostname takes every host, so it joins no other. */
function keyOfAlike(route: Route): string {
  const { hosts, schemes, parents } = route;
  return JSON.stringify([
    keyOfRules(route),
    schemes,
    hosts.includes('*'),
    parents.map((it) => [it.namespace, it.name]),
  ]);
}

function joined(routes: readonly Route[]): Route {
  return {
    ...(routes[0] as Route),
    hosts: [...new Set(routes.flatMap(({ hosts }) => hosts))],
    schemes: [...new Set(routes.flatMap(({ schemes }) => schemes))],
    parents: uniqueBy(
      routes.flatMap(({ parents }) => parents),
      canonicalJson,
    ),
  };
}

/** The same whether its hosts move together or one by one, so that files that were made apart do not collide. */
function nameOf({ owner, hosts, schemes, rules }: Route, siblings: readonly Route[]): string {
  const isWhole = hostsNamedBy(owner).every((host) => hosts.includes(host));
  const hasTwin = siblings.some((it) => it.hosts.includes(hosts[0] ?? '') && !it.schemes.includes('http'));
  const isRedirect = rules.every(({ row }) => row.rule.action.type === 'redirect');
  const role = hasTwin && schemes.includes('http') ? [isRedirect ? 'redirect' : 'http'] : [];
  return [owner.metadata.name, ...(isWhole ? [] : [slugOf(hosts[0] ?? '')]), ...role].join('-');
}

function merged(rules: readonly DraftRule[]): Merged[] {
  const keyOfRule = (rule: DraftRule): string =>
    canonicalJson({ ...contentOf(rule), match: replacesPrefix(rule) ? rule.match : { ...rule.match, path: null } });
  return [...groupBy(rules, keyOfRule).values()].flatMap((alike) =>
    chunksOf(alike, MAX_MATCHES).map((some) => ({
      rule: some[0] as DraftRule,
      matches: some.map(({ match }) => match),
    })),
  );
}

/** Only their order ranks the rules of one canary, so a route is cut after a rule that tests nothing but paths. */
function inRoutesOfLimitedSize(rules: readonly Merged[]): (readonly Merged[])[] {
  if (rules.length <= MAX_RULES) return [rules];
  const last = rules.slice(0, MAX_RULES).findLastIndex(({ rule: { match } }) => !match.headers && !match.method);
  const size = last + 1 || MAX_RULES;
  return [rules.slice(0, size), ...inRoutesOfLimitedSize(rules.slice(size))];
}

function writeRoute(output: Output, { owner, hosts, parents }: Route, wanted: string, rules: readonly Merged[]): void {
  const { namespace, name } = output.name(GATEWAY_API, 'HTTPRoute', { namespace: namespaceOf(owner), name: wanted });
  const securityAt = ({ rule }: Merged): JsonRecord | undefined => securityOf(rule.guards, namespace);
  const guarded = [...groupBy(rules.filter(securityAt), (it) => canonicalJson(securityAt(it))).values()];
  // A policy on the whole route would guard its redirects and its open paths too.
  const sections = guarded[0]?.length === rules.length ? new Map<Merged, string>() : sectionNamesOf(guarded.flat());
  const extensions = new Map<string, KubeObject>();
  const filterFor = (spec: JsonRecord): JsonRecord => {
    const purpose = (spec.matches && 'cookie') || (spec.urlRewrite ? 'rewrite' : 'answer');
    const filter =
      extensions.get(canonicalJson(spec)) ??
      output.add(ENVOY_API, 'HTTPRouteFilter', { namespace, name: `${name}-${purpose}` }, spec, hosts);
    extensions.set(canonicalJson(spec), filter);
    return {
      type: 'ExtensionRef',
      extensionRef: { group: ENVOY_GROUP, kind: filter.kind, name: filter.metadata.name },
    };
  };

  const spec = compact({
    parentRefs: parents.map((it) => compact({ ...referenceTo(it, namespace), sectionName: it.sectionName })),
    hostnames: hosts.filter((host) => host !== '*'),
    rules: rules.map((it) => {
      const { filters, extension, backends, timeout } = it.rule;
      return compact({
        name: sections.get(it),
        matches: it.matches,
        filters: [...filters, ...(extension ? [filterFor(extension)] : [])],
        backendRefs: backends.map(({ port, weight, ...service }) =>
          compact({ ...referenceTo(service, namespace), port, weight }),
        ),
        timeouts: compact({ request: timeout }),
      });
    }),
  });
  const route = output.put({ apiVersion: GATEWAY_API, kind: 'HTTPRoute', metadata: { name, namespace }, spec }, hosts);
  for (const backend of rules.flatMap(({ rule }) => rule.backends)) output.grant(route, 'Service', backend, hosts);

  for (const alike of guarded) {
    const [first] = alike as [Merged];
    const targetRefs = [...new Set(alike.map((it) => sections.get(it)))].map((sectionName) =>
      compact({ group: GATEWAY_API_GROUP, kind: route.kind, name, sectionName }),
    );
    const policy = output.add(
      ENVOY_API,
      'SecurityPolicy',
      { namespace, name },
      { targetRefs, ...securityAt(first) },
      hosts,
    );
    for (const guard of first.rule.guards) {
      if (guard.type === 'LOGIN_SERVICE') output.grant(policy, 'Service', guard.service, hosts);
      if (guard.type === 'PASSWORDS') output.grant(policy, 'Secret', guard.secret, hosts);
    }
  }
}

function sectionNamesOf(rules: readonly Merged[]): Map<Merged, string> {
  const names = new Map<Merged, string>();
  for (const it of rules) {
    const wanted = slugOf(it.rule.match.path.value.replace('(?i)', '')) || 'root';
    names.set(
      it,
      freeName(wanted, (name) => [...names.values()].includes(name)),
    );
  }
  return names;
}

function chunksOf<Item>(items: readonly Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
}
