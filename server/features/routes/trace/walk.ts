import type { ServiceName } from '../../../model/kube/hosts.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { CLOSED } from '../apis/istio/connections.ts';
import type { Proviso } from '../proviso.ts';
import { type HttpRequest, hostIn, isConnection } from '../request.ts';
import type { Interceptor } from '../table/interceptor.ts';
import type { Destination, FinalAction, HostTable, Row } from '../table/types.ts';
import { type Arrival, type Resolution, resolveBackend } from './backends.ts';
import { answeredEarly, statusFor } from './early-answers.ts';
import { applyEdits, filledLocation, locationOf, rewritePath } from './edits.ts';
import { tableAfterHop } from './entry.ts';
import { destinationsInForce } from './fallback.ts';
import { intakeAt } from './intake.ts';
import { provisoFor, withProvisos } from './provisos.ts';
import { asMetFrom, forwardedAuthorityAt, sourceAddressAt } from './source-address.ts';
import type { Ending, TraceBranch, TraceStep } from './types.ts';
import { decide } from './winner.ts';

export const MAX_HOPS = 8;
export const MAX_STEPS = 200;

const EMPTY_PATH = { outcome: 'RESPOND', status: 500, reason: 'The rewrite leaves an empty path.' } as const;

export interface Walk {
  readonly root: TraceStep;
  readonly assumptions: readonly string[];
}

/** A step whose branches are not yet known. */
type Pass = Omit<TraceStep, 'branches'>;

/** A share of the requests on its way. */
interface Share {
  readonly request: HttpRequest;
  readonly percent: number;
  readonly traits: readonly string[];
  readonly interceptors: readonly Interceptor[];
  readonly unless: readonly Proviso[];
  /** The passes that it has made. */
  readonly trail: readonly Pass[];
}

/** Follows a request from one table to all of its ends. `provisosOn` adds what lies outside the tables to each. */
export function walk(
  snapshot: Snapshot,
  table: HostTable,
  request: HttpRequest,
  provisosOn: (ending: Ending) => readonly Proviso[],
  sourceAddress?: string,
): Walk {
  const assumed: string[] = [];
  let stepCount = 0;

  function end({ percent, traits, interceptors, unless }: Share, known: Omit<Ending, keyof Share>): TraceBranch {
    const ending = { ...known, percent, traits, interceptors, unless: [] };
    const isError = known.outcome === 'NO_ROUTE' || (known.status ?? 0) >= 400;
    const onErrors = interceptors.filter(({ opaqueOnErrors }) => opaqueOnErrors && isError).map(provisoFor);
    return { ending: withProvisos(ending, [...unless, ...onErrors, ...provisosOn(ending)]) };
  }

  function enter(table: HostTable, arriving: Share, through?: ServiceName): TraceStep {
    const { percent, trail } = arriving;
    const sent = arriving.request;
    const intake = intakeAt(table, sent);
    if ('answer' in intake)
      return { table, request: sent, percent, through, winner: undefined, branches: [end(arriving, intake.answer)] };
    const { request } = intake;
    const { winner, unless, assumptions } = decide(table, request);
    const pass = { table, request, percent, through, winner };
    stepCount += 1;
    assumed.push(...assumptions);
    const address = trail.length === 0 ? sourceAddressAt(table, sent, sourceAddress) : undefined;
    const early = winner && answeredEarly(winner, request);
    const met = (winner?.interceptors ?? [])
      .filter(
        ({ setting, guard }) =>
          !early?.unmet.includes(setting) && !(early?.skipsGuards && guard && guard !== 'CLIENT_CERTIFICATE'),
      )
      .map((it) => asMetFrom(address, it, request));
    const share = {
      ...arriving,
      request: table.matchesDecodedPath ? sent : request,
      interceptors: [...arriving.interceptors, ...met],
      unless: [...arriving.unless, ...intake.unless, ...met.filter(({ opaque }) => opaque).map(provisoFor), ...unless],
      traits: [...arriving.traits, ...(winner?.rule.traits ?? [])],
      trail: [...trail, pass],
    };
    if (early) return { ...pass, branches: [end(share, early.ending)] };
    return {
      ...pass,
      branches: branchesFrom(
        pass,
        share,
        trail.some((earlier) => isRepeatedBy(earlier, pass)),
      ),
    };
  }

  function branchesFrom({ table, request, winner }: Pass, share: Share, isRepeat: boolean): TraceBranch[] {
    if (!winner) return [end(share, { outcome: 'NO_ROUTE', reason: noRuleFits(table, request) })];
    if (isRepeat) {
      const reason = `The request comes back to the same rule at ${table.entry.label}, and goes round until a proxy gives up.`;
      return [end(share, { outcome: 'UNKNOWN', reason, loops: true })];
    }
    const { action } = winner.rule;
    return action.type === 'forward'
      ? split(table, winner, destinationsInForce(snapshot, action), share)
      : [answer(table, winner, action, share)];
  }

  function answer(table: HostTable, { match }: Row, action: FinalAction, share: Share): TraceBranch {
    if (action.type === 'unknown') return end(share, { outcome: 'UNKNOWN', reason: action.reason });
    if (action.type === 'respond' && action.isNoRoute)
      return end(share, { outcome: 'NO_ROUTE', reason: action.reason });
    if (action.type === 'respond')
      return end(share, { outcome: 'RESPOND', status: action.status, reason: action.reason });
    const { request } = share;
    const { url, path: rewrite } = action.redirect;
    const status = statusFor(action.redirect, request);
    if (url) {
      const path = rewrite ? rewritePath(request.path, rewrite, match) : request.path;
      const location = filledLocation(url, request, path, forwardedAuthorityAt(table, request));
      return end(share, path === '' ? EMPTY_PATH : { outcome: 'REDIRECT', status, location });
    }
    if (request.search) assumed.push('A redirect keeps the query.');
    const listenerPort = table.servicePorts.includes(request.port) ? request.port : (table.port ?? request.port);
    const location = locationOf(request, action.redirect, match, listenerPort);
    return end(share, { outcome: 'REDIRECT', status, location });
  }

  function split(table: HostTable, row: Row, destinations: readonly Destination[], whole: Share): TraceBranch[] {
    const total = destinations.reduce((sum, { weight }) => sum + weight, 0);
    if (total === 0)
      return [fail(table, whole, 'The rule has no backend with any weight.', table.unusableBackend?.ifNone)];
    return destinations
      .filter(({ weight }) => weight > 0)
      .map((destination) => {
        const percent = (whole.percent * destination.weight) / total;
        const share = { ...whole, percent, traits: [...whole.traits, ...destination.traits] };
        if (destination.instead) return answer(table, row, destination.instead, share);
        const resolution = resolveBackend(snapshot, destination, arrivalAt(table, whole.request.port, row));
        const authority = forwardedAuthorityAt(table, whole.request);
        const request = applyEdits({ ...whole.request, authority }, destination.edits, row.match);
        if (request.path === '' && table.matchesDecodedPath) return end(share, EMPTY_PATH);
        return { ...send(table, resolution, { ...share, request }), destination };
      });
  }

  function send(table: HostTable, resolution: Resolution, share: Share): TraceBranch {
    if (resolution.state === 'unusable') return fail(table, share, resolution.reason);
    if (resolution.state === 'unknown') return end(share, { outcome: 'UNKNOWN', reason: resolution.reason });
    if (resolution.state === 'hop') return hop(resolution, share);
    const { backend, assumption, traits: backendTraits } = resolution;
    const { authority: host, path, headers } = share.request;
    if (assumption) assumed.push(assumption);
    const forwarded = isConnection(table.scheme) ? undefined : { host, path, headers: Object.fromEntries(headers) };
    return end(share, { outcome: 'FORWARD', backend, backendTraits, forwarded });
  }

  function hop({ hop, through }: Extract<Resolution, { state: 'hop' }>, share: Share): TraceBranch {
    if (share.trail.length > MAX_HOPS || stepCount >= MAX_STEPS) {
      const reason = `The request is still being passed between gateways after ${share.trail.length} hops.`;
      return end(share, { outcome: 'UNKNOWN', reason, loops: share.trail.length > MAX_HOPS });
    }
    const host = hostIn(share.request.authority);
    const table = tableAfterHop(snapshot, hop, host);
    if (table) {
      const request = { ...share.request, scheme: table.scheme, port: table.port ?? 80 };
      return { next: enter(table, { ...share, request }, through) };
    }
    const gateway = hop.type === 'knative' ? "Knative's local gateway" : `Istio Gateway ${hop.gateway}`;
    const reason = `Service ${through.namespace}/${through.name} leads back to ${gateway}, which has no route for the host ${host}.`;
    return end(share, { outcome: 'NO_ROUTE', reason });
  }

  function fail({ unusableBackend }: HostTable, share: Share, reason: string, ownStatus?: number): TraceBranch {
    const { status, isAssumed, grpcStatus } = unusableBackend ?? { status: 503 };
    if (isAssumed) assumed.push(`The controller answers ${status} for an unusable backend.`);
    return end(share, { outcome: 'RESPOND', status: ownStatus ?? status, grpcStatus, reason });
  }

  const root = enter(table, { request, percent: 100, traits: [], interceptors: [], unless: [], trail: [] });
  return { root, assumptions: assumed };
}

export function stepsFrom(step: TraceStep): TraceStep[] {
  return [step, ...step.branches.flatMap((branch) => ('next' in branch ? stepsFrom(branch.next) : []))];
}

export function endingsFrom({ branches }: TraceStep): Ending[] {
  return branches.flatMap((branch) => ('next' in branch ? endingsFrom(branch.next) : branch.ending));
}

export function arrivalAt(table: HostTable, requestPort: number, row?: Row): Arrival {
  const inMesh = table.entry.type === 'MESH';
  const keepsPort = inMesh && table.unusableBackend !== CLOSED;
  return { port: row?.serverPort ?? table.port ?? requestPort, inMesh, keepsPort, viewpoint: table.viewpoint };
}

function noRuleFits({ rows, entry, virtualHost }: HostTable, { authority }: HttpRequest): string {
  if (rows.every(({ rule }) => rule.probe)) return `No route serves ${hostIn(authority)} at ${entry.label}.`;
  return `No rule for ${virtualHost === '*' ? 'any host' : virtualHost} at ${entry.label} fits the request.`;
}

function isRepeatedBy(earlier: Pass, step: Pass): boolean {
  const textOf = ({ request }: Pass): string => JSON.stringify([request.authority, request.path, [...request.headers]]);
  return earlier.table === step.table && earlier.winner === step.winner && textOf(earlier) === textOf(step);
}
