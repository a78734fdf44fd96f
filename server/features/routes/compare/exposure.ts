import { listed } from '../../../../common/text.ts';
import { derive } from '../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { usesOfService } from '../lookup/backend-uses.ts';
import { hostsServedBy } from '../lookup/served-hosts.ts';
import { tablesFor } from '../lookup/tables.ts';
import { TableSpace } from '../request-space/table-space.ts';
import { GUARD_WORDS, type GuardType } from '../table/interceptor.ts';
import { serviceBehind } from '../table/targets.ts';
import type { HostTable, Row } from '../table/types.ts';
import { judgedWays } from '../trace/authorization.ts';
import { guardsAtGateway } from '../trace/checkpoints.ts';
import { expectedOutcome } from '../trace/provisos.ts';
import { tryTrace } from '../trace/trace.ts';
import type { Ending, Trace } from '../trace/types.ts';
import type { Sides } from './addresses.ts';
import type { Interception } from './interception.ts';

/** How a request that is served after a change is less protected than before, in words. */
export function exposureOf(
  sides: Sides<Snapshot>,
  traces: Sides<Trace>,
  interception: Interception,
): string | undefined {
  const [was, is] = traces;
  if (!is.endings.some(isForwarded) || interception.gained.some(({ opaque, guard }) => opaque && !guard))
    return undefined;
  if (was.endings.every(({ status }) => status === 401 || status === 403)) return 'is no longer refused';
  return lostGuards(was, interception) ?? newlyInClearText(sides[0], traces) ?? bypassedGuards(sides, traces);
}

function lostGuards(was: Trace, { unguarded, gained }: Interception): string | undefined {
  const needs = [
    ...unguarded.flatMap(({ guard, name }) => (guard ? `${GUARD_WORDS[guard]} (${name})` : [])),
    ...(redirectsToHttps(was) && !gained.some(({ opaque }) => opaque) ? [GUARD_WORDS.HTTPS_REDIRECT] : []),
  ];
  const wasServed = was.endings.some(({ backend, status = 500 }) => backend || status < 400);
  return wasServed && needs.length > 0 ? `no longer requires ${listed(needs)}` : undefined;
}

function newlyInClearText(before: Snapshot, [was, is]: Sides<Trace>): string | undefined {
  const { request } = is;
  const isNew = was.endings.every((ending) => expectedOutcome(ending) === 'NO_ROUTE');
  if (!isNew || !request.url.startsWith('http:') || !isPublic(is) || guardsOn(is).includes('HTTPS_REDIRECT'))
    return undefined;
  const secure = tryTrace(before, { ...request, url: request.url.replace(/^http:(\/\/[^:/]*)(:\d+)?/, 'https:$1') });
  return secure?.backends.length ? 'was served only over HTTPS, and becomes reachable in clear text' : undefined;
}

/** A new way to a Service to which every way was guarded. */
function bypassedGuards([before, after]: Sides<Snapshot>, [was, is]: Sides<Trace>): string | undefined {
  const isThere = (guard: GuardType): boolean =>
    guardsOn(is).includes(guard) || (guard === 'AUTHORIZATION' && isStoppedAtGateway(after, is));
  const isNew = ({ namespace, service }: Trace['backends'][number]): boolean =>
    !was.backends.some((old) => old.namespace === namespace && old.service === service);
  return (isPublic(is) ? is.backends.filter(isNew) : []).flatMap(({ namespace, service }) => {
    const missing = guardsAround(before, namespace, service).filter((guard) => !isThere(guard));
    const needs = listed(missing.map((guard) => GUARD_WORDS[guard]));
    return needs ? `reaches ${service} without ${needs}, which every route to it required` : [];
  })[0];
}

/** The guards that all public routes to a Service have in common. */
const guardsAround = derive((snapshot, namespace: string, name: string): readonly GuardType[] => {
  const routes = new Set(usesOfService(snapshot, { namespace, name }).map(({ origin }) => origin.object));
  const [first = [], ...others] = [...new Set([...routes].flatMap((route) => hostsServedBy(snapshot, route)))]
    .flatMap((host) => tablesFor(snapshot, host).map((table) => ({ host, table })))
    .flatMap(({ host, table }) => (table.entry.internal ? [] : table.rows.map((row) => ({ host, table, row }))))
    .filter(({ row: { rule } }) =>
      rule.backendRefs.some(
        ({ target }) => serviceBehind(target)?.name === name && serviceBehind(target)?.namespace === namespace,
      ),
    )
    .map(({ host, table, row }): GuardType[] => [
      ...(row.interceptors ?? []).flatMap(({ guard }) => guard ?? []),
      ...(isRowGuarded(snapshot, host, table, row) ? (['AUTHORIZATION'] as const) : []),
    ])
    .filter((guards) => !guards.includes('HTTPS_REDIRECT'));
  return [...new Set(first)].filter((guard) => others.every((guards) => guards.includes(guard)));
});

/** Whether Istio's policies at the gateway hold up the plainest request that the row takes. */
function isRowGuarded(snapshot: Snapshot, host: string, table: HostTable, row: Row): boolean {
  const space = guardsAtGateway(snapshot, table) ? new TableSpace(snapshot, host, table) : undefined;
  const search = space?.rows.includes(row) ? space.wonBy(row) : undefined;
  const trace = space && search?.state === 'found' ? tryTrace(snapshot, space.aim(search.request)) : undefined;
  return trace !== undefined && isStoppedAtGateway(snapshot, trace);
}

function isStoppedAtGateway(snapshot: Snapshot, trace: Trace): boolean {
  return judgedWays(snapshot, trace).some(({ checks }) =>
    checks.some(({ leg, verdict }) => leg.type === 'gateway' && (verdict.asked || verdict.refusals.length > 0)),
  );
}

function guardsOn({ endings }: Trace): GuardType[] {
  return endings.flatMap(({ interceptors }) => interceptors.flatMap(({ guard }) => guard ?? []));
}

function isPublic({ steps: [first] }: Trace): boolean {
  return first?.table.entry.internal === false;
}

function isForwarded(ending: Ending): boolean {
  return expectedOutcome(ending) === 'FORWARD';
}

export function redirectsToHttps({ request, endings }: Trace): boolean {
  const hostOf = (url: string): string | undefined => /^\w+:\/\/([^:/]*)/.exec(url)?.[1];
  return (
    request.url.startsWith('http:') &&
    endings.every(({ location }) => location?.startsWith('https:') && hostOf(location) === hostOf(request.url))
  );
}
