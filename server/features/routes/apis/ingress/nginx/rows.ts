// One server's rows: a row for each step of each location, after what the server does to all requests.
import { Field, type Origin } from '../../../../../../common/field.ts';
import { describeObject } from '../../../../../../common/object.ts';
import { pathCondition, pathTestOf } from '../../../table/conditions.ts';
import { type Interceptor, OPAQUE } from '../../../table/interceptor.ts';
import type { Action, Condition, Influence, Row } from '../../../table/types.ts';
import { absolute, answersAt, redirect, redirectStatusOf } from './answers.ts';
import { denialOf, hostDenialOf } from './denials.ts';
import { forwardingAt } from './forwarding.ts';
import { type ClientCertificate, clientCertificateOf } from './guards.ts';
import { CATCH_ALL } from './ingresses.ts';
import { type Candidate, candidatesOf, rankOf } from './matching.ts';
import { type Location, regexAskedBy, type Server } from './servers.ts';
import type { Setting } from './settings.ts';
import type { Site, Step } from './steps.ts';
import { ofSetting, unknownsAt, unknownsOnServer } from './unknowns.ts';

const HEALTH_PATH = '/healthz';
const NO_BACKEND: Action = {
  type: 'respond',
  status: 404,
  isNoRoute: true,
  reason: 'The request ends at the host’s root, which has no backend.',
};

export function rowsOf(site: Site): Row[] {
  const { snapshot, controller, server, scheme } = site;
  const clientCertificate = clientCertificateOf(snapshot, server);
  const refusal = refusalOfAll(site, clientCertificate);
  const guards = clientCertificate && scheme === 'https' ? [clientCertificate.guard] : [];
  const unknowns = unknownsOnServer(site);
  const candidates = candidatesOf(server, controller.settings);

  const ofLocations = candidates.flatMap((candidate, index) => {
    const { location, conditions } = candidate;
    const repeats = server.repeats.filter(({ winner }) => winner === location.claim);
    const own = [location, ...repeats.map(({ claim }) => ({ ...location, claim }))].flatMap((it) => {
      const isLast = index === candidates.length - 1 && repeats.length === 0;
      const steps = refusal ? [refusal] : stepsAt(site, it, isLast && unknowns.length === 0);
      return steps.flatMap((step) => rowAt(site, it, conditions, step));
    });
    return refusal ? own : [...own, ...slashRedirect(site, candidate)];
  });
  const rows = refusal ? ofLocations : [...appRoot(server), ...withHealthCheck(site, ofLocations)];
  const influences = guards.map(({ origin }) => ({
    origin,
    reason: `${describeObject(origin.object)} asks for a client certificate on the whole host.`,
  }));
  return rows.map((row) => withMore(row, [...guards, ...unknowns], influences));
}

/** The one row of the server that `from-to-www-redirect` adds. */
export function wwwRow({ controller, server, scheme }: Site, { field }: Setting): Row {
  const url = `${scheme}://${server.host}:${scheme === 'http' ? 80 : 443}{uriLessSlash}`;
  return rowOf(
    field,
    [],
    { name: 'www redirect', action: redirect(redirectStatusOf(controller.settings), url) },
    false,
  );
}

export function regexInfluence({ regexBy }: Server): Influence[] {
  if (!regexBy) return [];
  const { object, path } = regexBy.field;
  const reason = `The ${`${path.at(-1)}`.split('/')[1]} of ${describeObject(object)} makes every path of the host a case-insensitive regex with no end.`;
  return [{ origin: regexBy.field, reason }];
}

export function withMore(row: Row, interceptors: readonly Interceptor[], influences: readonly Influence[]): Row {
  return {
    ...row,
    interceptors: [...(row.interceptors ?? []), ...interceptors],
    influences: [...(row.influences ?? []), ...influences],
  };
}

/** `mayFallThrough` says that a 404 needs no row, since nothing below could take the request. */
function stepsAt(site: Site, location: Location, mayFallThrough: boolean): Step[] {
  const unknowns = unknownsAt(site, location.claim);
  const steps = [...answersAt(site, location), ...forwardingAt(site, location)];
  const last = steps.findIndex(({ when }) => !when);
  const rest: Step[] = mayFallThrough && unknowns.length === 0 ? [] : [{ action: NO_BACKEND }];
  return (last < 0 ? [...steps, ...rest] : steps.slice(0, last + 1)).map((step) => ({
    ...step,
    interceptors: [...(step.interceptors ?? []), ...unknowns],
  }));
}

function rowAt({ controller, server }: Site, { claim }: Location, conditions: readonly Condition[], step: Step): Row[] {
  const { path, sendsAs, inForce, text } = claim;
  const field = claim.field ?? (controller.evidence && Field.of(controller.evidence));
  if (!field) return [];
  const root = sendsAs || step.action.type === 'forward' ? 'default backend' : 'implicit root';
  const named = { ...step, name: step.name ?? (path ? undefined : root) };
  const row = rowOf(field, [...conditions, ...(step.when ?? [])], named, !path || !!step.when);
  const isMadeRegex = text !== '/' || claim.isExact ? !regexAskedBy(inForce, text) : false;
  const inherited = !path && !claim.isBare && step.action.type !== 'forward' && step.action !== NO_BACKEND;
  const reason = `${describeObject(field.object)} is the oldest on the host, so its annotations hold for every path that no rule takes.`;
  const influences = [
    ...(isMadeRegex ? regexInfluence(server) : []),
    ...(inherited ? [{ origin: field, reason }] : []),
  ];
  return [withMore({ ...row, rank: rankOf(server, claim) }, [], influences)];
}

function rowOf(origin: Origin, conditions: readonly Condition[], step: Step, implicit: boolean): Row {
  const { name, action, traits = [], interceptors, influences } = step;
  const backendRefs = action.type === 'forward' ? action.destinations : [];
  return {
    rule: { api: 'INGRESS', origin: step.origin ?? origin, name, action, backendRefs, traits, implicit },
    match: { origin, conditions },
    owner: origin.object,
    rank: [],
    interceptors,
    influences,
  };
}

function refusalOfAll(
  { snapshot, server, scheme }: Site,
  certificate: ClientCertificate | undefined,
): Step | undefined {
  const [denial] = server.members.flatMap((it) => hostDenialOf(snapshot, it) ?? []);
  const isRefused = certificate?.refusesPlainHttp && scheme === 'http';
  const origin = denial?.field ?? (isRefused ? certificate.guard.origin : undefined);
  if (!origin) return undefined;
  const why = denial?.reason ?? 'Its auth-tls-match-cn asks for a certificate, which plain HTTP cannot have.';
  const reason = `${describeObject(origin.object)} makes nginx refuse the whole host. ${why}`;
  return { action: { type: 'respond', status: 403, reason }, influences: [{ origin, reason }] };
}

function appRoot({ locations }: Server): Row[] {
  const claim = locations.find((it) => it.claim.inForce.has('app-root'))?.claim;
  const setting = claim?.ingress?.annotations.get('app-root');
  if (!setting) return [];
  const step = {
    name: 'app root',
    action: redirect(302, `{scheme}://{authority}${setting.value}`),
    interceptors: setting.isOpen ? [ofSetting(setting, OPAQUE)] : [],
  };
  return [rowOf(setting.field, [pathCondition({ type: 'exact', value: '/' })], step, false)];
}

/** nginx itself sends `/a` to a location `/a/`, even where `/` would match. */
function slashRedirect({ snapshot, server }: Site, { location: { text, claim } }: Candidate): Row[] {
  const short = text.slice(0, -1);
  if (server.regexBy || !claim.path || !text.endsWith('/') || short === '') return [];
  const isTaken =
    server.locations.some((it) => it.text === short) || (server.host === CATCH_ALL && short === HEALTH_PATH);
  if (isTaken || denialOf(snapshot, claim.path.ingress)) return [];
  const step = { name: 'adds the slash', action: redirect(301, `${absolute(text, claim.inForce)}{query}`) };
  const row = rowOf(claim.path.field, [pathCondition({ type: 'exact', value: short })], step, true);
  return [{ ...row, rank: rankOf(server, claim) }];
}

/** It is a prefix like any other, so it loses to longer ones, and to all regexes. */
function withHealthCheck({ controller: { evidence }, server }: Site, rows: readonly Row[]): readonly Row[] {
  if (server.host !== CATCH_ALL || server.regexBy || !evidence) return rows;
  const action = { type: 'respond', status: 200, reason: 'It is the controller’s own health check.' } as const;
  const conditions = [pathCondition({ type: 'prefix', value: HEALTH_PATH })];
  const row = rowOf(Field.of(evidence), conditions, { name: 'health check', action }, true);
  const isLonger = ({ match }: Row): boolean => {
    const test = pathTestOf(match);
    return !!test && 'value' in test && test.value.startsWith(HEALTH_PATH);
  };
  return rows.toSpliced(rows.findLastIndex(isLonger) + 1, 0, { ...row, rule: { ...row.rule, probe: true } });
}
