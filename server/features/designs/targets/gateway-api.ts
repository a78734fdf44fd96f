import { groupBy } from '../../../../common/collections.ts';
import type { FieldPath } from '../../../../common/field.ts';
import { compact, sameJson } from '../../../../common/json.ts';
import type { JsonRecord, Labels } from '../../../../common/object.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { backendsOf, portNumberOf } from '../backends.ts';
import { listOf, without } from '../json.ts';
import { type Branch, type PathChange, pathChangeOf } from '../matches/branches.ts';
import { literalOf, pathTermOf, type Term } from '../matches/terms.ts';
import { invalid, notSupported, rulePath } from '../problems.ts';
import type { DesignHeaderChanges } from '../schema.ts';
import { millisecondsOf } from '../validate.ts';
import {
  type Assembly,
  type Frame,
  type RouteEntry,
  runsOf,
  type Target,
  validateGateways,
  type Writing,
} from './target.ts';

const GROUP = 'gateway.networking.k8s.io';
/** Of rules, hosts, backends and most other lists. */
export const MAX_ITEMS = 16;
const MAX_MATCHES_IN_RULE = 64;
const MAX_MATCHES = 128;
const PATH_TYPES: Readonly<Record<string, string>> = { exact: 'Exact', regex: 'RegularExpression' };
const REFUSED_IN_PATH = /\/\/|\/\.\.?(\/|$)|%2f|%(?![\da-f]{2})|[^-\w/.~!$&'()*+,;=:@%]/i;

// Every default of the CRD is written out, so that the stored object is the one that we wrote.
export const gatewayApiTarget: Target = {
  apiVersion: `${GROUP}/v1`,
  kind: 'HTTPRoute',
  kindId: Kind.HttpRoute,
  features: [
    ...(['path.exact', 'path.regex', 'header', 'header.regex', 'query', 'query.regex', 'method', 'not'] as const),
    ...(['split', 'namespace', 'revision', 'redirect', 'rewrite.host', 'rewrite.path', 'timeout'] as const),
    ...(['headers.set', 'headers.add', 'headers.remove', 'headers.response', 'wildcardHost'] as const),
  ],
  entryField: 'gateways',
  listKey: 'rules',
  listsPerHost: false,
  actionKeys: ['backendRefs'],
  destinationsKey: 'backendRefs',
  matching: () => ({
    prefix: 'segments',
    ranking: { description: 'picks the most specific match', firstWinsTies: true },
  }),

  frame(writing): Frame {
    const { hosts, gateways = [] } = writing.spec;
    validateGateways(writing);
    if (gateways.length === 0 || gateways.includes('mesh')) {
      writing.report(
        invalid(['spec', 'gateways'], 'An HTTPRoute needs Gateways to attach to, each as namespace/name.'),
      );
    }
    limit(writing, hosts, MAX_ITEMS, 'hosts', ['spec', 'hosts']);
    const parentRefs = gateways.map((gateway) => {
      const [name, namespace] = gateway.replace(/^\.\//, '').split('/').reverse();
      return compact({ group: GROUP, kind: 'Gateway', namespace, name });
    });
    return { spec: compact({ parentRefs, hostnames: hosts.includes('*') ? [] : hosts }) ?? {} };
  },

  entries(writing, branches): RouteEntry[] {
    // A rule that replaces a prefix may have only one match.
    const mayShare = (branch: Branch): boolean => {
      const { rewrite, redirect } = writing.spec.rules[branch.rule] ?? {};
      return pathChangeOf(rewrite ?? redirect, branch)?.type !== 'prefix';
    };
    const runs = runsOf(branches, (branch) => actionOf(writing, branch), mayShare);
    limit(writing, runs, MAX_ITEMS, 'rules', ['spec', 'rules']);
    limit(writing, branches, MAX_MATCHES, 'matches', ['spec', 'rules']);
    return runs.map(({ rule, action, branches: run }) => {
      limit(writing, run, MAX_MATCHES_IN_RULE, 'matches in a rule', rulePath(rule));
      return { rule, body: { matches: run.map(({ terms }) => matchOf(writing, terms)), ...action } };
    });
  },

  assemble(entries): Assembly {
    const joined = rejoined(entries);
    return { routes: { rules: joined.map(({ body }) => body) }, entryAt: ([index]) => joined[Number(index)] };
  },
};

/** Opening may have split a hand-written rule into one for each match; neighbours that still agree are joined again. */
function rejoined(entries: readonly RouteEntry[]): RouteEntry[] {
  const joined: RouteEntry[] = [];
  for (const entry of entries) {
    const last = joined.at(-1);
    const isSibling = last?.source && last.source[0] === entry.source?.[0];
    if (last && isSibling && sameJson(without(last.body, ['matches']), without(entry.body, ['matches']))) {
      const matches = [...listOf(last.body.matches), ...listOf(entry.body.matches)];
      joined[joined.length - 1] = { ...last, body: { ...last.body, matches } };
    } else joined.push(entry);
  }
  return joined;
}

function limit({ report }: Writing, items: readonly unknown[], most: number, what: string, at: FieldPath): void {
  if (items.length > most) report(notSupported(at, `An HTTPRoute holds at most ${most} ${what}, and this needs more.`));
}

function matchOf(writing: Writing, terms: readonly Term[]): JsonRecord {
  const byPart = groupBy(terms, ({ part }) => part);
  const tests = (part: 'header' | 'query'): JsonRecord[] =>
    (byPart.get(part) ?? []).map(({ name, test, at }, _, all) => {
      limit(writing, all, MAX_ITEMS, `${part} tests in a match`, at);
      if (literalOf(test) === '') writing.report(notSupported(at, 'An HTTPRoute cannot test for an empty value.'));
      return { type: test.type === 'regex' ? 'RegularExpression' : 'Exact', name, value: literalOf(test) };
    });
  const path = pathTermOf(terms);
  const value = (path && literalOf(path.test)) || '/';
  if (path && path.test.type !== 'regex' && REFUSED_IN_PATH.test(value)) {
    writing.report(notSupported(path.at, `An HTTPRoute's path may not hold "${REFUSED_IN_PATH.exec(value)?.[0]}".`));
  }
  const method = byPart.get('method')?.[0];
  return {
    path: { type: PATH_TYPES[path?.test.type ?? ''] ?? 'PathPrefix', value },
    ...compact({ method: method && literalOf(method.test), headers: tests('header'), queryParams: tests('query') }),
  };
}

function actionOf(writing: Writing, branch: Branch): JsonRecord {
  const { redirect, rewrite, headers = {}, timeout } = writing.spec.rules[branch.rule] ?? {};
  const at = rulePath(branch.rule);
  const backends = backendsOf(writing, branch.rule);
  limit(writing, backends, MAX_ITEMS, 'destinations in a rule', [...at, 'to']);
  // Filters on a backend are optional for implementations, so a lone Revision's headers go on the rule.
  const lone = backends.length === 1 ? backends[0] : undefined;
  const request = { ...headers.request, set: { ...headers.request?.set, ...lone?.headers } };
  const modifier = (changes: DesignHeaderChanges | undefined): JsonRecord | undefined =>
    modifierOf(writing, changes, [...at, 'headers']);
  return {
    ...compact({
      filters: filtersOf({
        RequestHeaderModifier: modifier(request),
        ResponseHeaderModifier: modifier(headers.response),
        URLRewrite: compact({ hostname: rewrite?.host, path: pathModifierOf(pathChangeOf(rewrite, branch)) }),
        RequestRedirect:
          redirect &&
          compact({
            scheme: redirect.scheme,
            hostname: redirect.host,
            port: redirect.port,
            path: pathModifierOf(pathChangeOf(redirect, branch)),
            statusCode: redirect.status ?? 302,
          }),
      }),
      backendRefs: backends.map((backend) =>
        compact({
          group: '',
          kind: 'Service',
          namespace: backend.namespace === writing.namespace ? undefined : backend.namespace,
          name: backend.name,
          port: portNumberOf(writing, backend),
          weight: backend.share ?? 1,
          filters: lone ? [] : filtersOf({ RequestHeaderModifier: modifier({ set: backend.headers }) }),
        }),
      ),
      timeouts: timeout && { request: durationOf(timeout) },
    }),
  };
}

export const FILTER_KEYS = {
  RequestHeaderModifier: 'requestHeaderModifier',
  ResponseHeaderModifier: 'responseHeaderModifier',
  URLRewrite: 'urlRewrite',
  RequestRedirect: 'requestRedirect',
} as const;

function filtersOf(settings: Partial<Record<keyof typeof FILTER_KEYS, JsonRecord | undefined>>): JsonRecord[] {
  return Object.entries(FILTER_KEYS).flatMap(([type, key]) => {
    const setting = settings[type as keyof typeof FILTER_KEYS];
    return setting ? [{ type, [key]: setting }] : [];
  });
}

function modifierOf(writing: Writing, changes: DesignHeaderChanges | undefined, at: FieldPath): JsonRecord | undefined {
  const pairs = (values: Labels = {}): JsonRecord[] =>
    Object.entries(values).map(([name, value]) => {
      if (value === '') writing.report(notSupported(at, `An HTTPRoute cannot give ${name} an empty value.`));
      return { name, value };
    });
  const lists = { set: pairs(changes?.set), add: pairs(changes?.add), remove: changes?.remove ?? [] };
  for (const list of Object.values(lists)) limit(writing, list, MAX_ITEMS, 'header changes of one kind', at);
  return compact(lists);
}

function pathModifierOf(change: PathChange | undefined): JsonRecord | undefined {
  if (!change) return undefined;
  return change.type === 'whole'
    ? { type: 'ReplaceFullPath', replaceFullPath: change.value }
    : { type: 'ReplacePrefixMatch', replacePrefixMatch: change.value };
}

/** Gateway API takes no fractions, and at most five digits for each unit. */
function durationOf(written: string): string {
  if (/^(\d{1,5}(h|ms|m|s)){1,4}$/.test(written)) return written;
  const total = millisecondsOf(written) ?? 0;
  const parts = { h: Math.floor(total / 3_600_000), s: Math.floor(total / 1000) % 3600, ms: total % 1000 };
  return Object.entries(parts)
    .map(([unit, count]) => (count > 0 ? count + unit : ''))
    .join('');
}
