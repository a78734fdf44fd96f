import { gravestFirst } from '../../answers/core/gravity.ts';
import { MAX_PAGE_SIZE, pageOf } from '../../answers/paging.ts';
import { findingsOfHost } from '../../answers/routes/host-findings.ts';
import { pageOfRules } from '../../answers/routes/host-json.ts';
import { requestFrom } from '../../answers/routes/trace-json.ts';
import { prepareFindings } from '../../changes/findings.ts';
import { remedyFor } from '../../features/policy/authorization/remedy.ts';
import { readCurl } from '../../features/routes/curl.ts';
import { allEntryPoints } from '../../features/routes/lookup/tables.ts';
import { isInternalHost, listHosts, sourcesOf } from '../../features/routes/overview/hosts.ts';
import { ruleTablesOf } from '../../features/routes/overview/rule-tables.ts';
import { parseHostPattern } from '../../features/routes/request.ts';
import { explainTrace } from '../../features/routes/trace/explain.ts';
import { whyRoutesMayBeMissing } from '../../features/routes/trace/unserved.ts';
import type { Resolvers } from '../graphql/generated.ts';
import { pacedTrace } from './paced-trace.ts';

export const routeResolvers: Resolvers = {
  Query: {
    curlRequest: (_, { line }) => readCurl(line),
  },
  State: {
    trace: async ({ snapshot }, { request }, { signal }) =>
      explainTrace(snapshot, await pacedTrace(snapshot, requestFrom(request), signal)),
    authorizationRemedy: ({ snapshot }, { request }) => remedyFor(snapshot, requestFrom(request)),
    routeHosts: async ({ snapshot }, { filter, problemsFirst, ...paging }, { signal }) => {
      const hosts = await gravestFirst({ snapshot, problemsFirst, signal }, listHosts(snapshot, filter ?? {}), (host) =>
        findingsOfHost(snapshot, host).map(({ severity }) => severity),
      );
      const page = pageOf(hosts, paging);
      return { ...page, items: page.items.map((host) => ({ snapshot, host })) };
    },
    routeHost: ({ snapshot }, { host }) => ({ snapshot, host: parseHostPattern(host) }),
    routeEntryPoints: ({ snapshot }) => allEntryPoints(snapshot),
    routesUnread: ({ snapshot }) => whyRoutesMayBeMissing(snapshot),
  },
  RouteHost: {
    internal: ({ snapshot, host }) => isInternalHost(snapshot, host),
    sources: ({ snapshot, host }, { first }) => sourcesOf(snapshot, host).slice(0, clamped(first)),
    sourcePage: ({ snapshot, host }, paging) => pageOf(sourcesOf(snapshot, host), paging),
    sourceCount: ({ snapshot, host }) => sourcesOf(snapshot, host).length,
    tables: ({ snapshot, host }) => ruleTablesOf(snapshot, host),
    findings: async ({ snapshot, host }, _, { signal }) => {
      await prepareFindings(snapshot, signal);
      return findingsOfHost(snapshot, host);
    },
  },
  RouteTable: {
    rules: (table, { first }) => table.rules(0, clamped(first)),
    rulePage: pageOfRules,
  },
};

/** The lists without a cursor cut a count that is too large, where pages refuse it. */
function clamped(count: number): number {
  return Math.max(0, Math.min(count, MAX_PAGE_SIZE));
}
