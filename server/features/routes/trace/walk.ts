import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import type { Proviso } from '../proviso.ts';
import { type HttpRequest, hostIn } from '../request.ts';
import type { Interceptor } from '../table/interceptors/interceptor.ts';
import type { Destination, FinalAction, HostTable, RouteApi, Row, ServiceName } from '../table/types.ts';
import { type Arrival, type Resolution, resolveBackend } from './backends.ts';
import { applyEdits, locationOf } from './edits.ts';
import { tableAfterHop } from './entry.ts';
import { provisoFor, withProvisos } from './provisos.ts';
import type { Ending, TraceStep } from './types.ts';
import { decide } from './winner.ts';

export const MAX_HOPS = 8;
export const MAX_STEPS = 200;

export interface Walk {
  readonly steps: TraceStep[];
  readonly endings: Ending[];
  readonly assumptions: string[];
}

/** A share of the requests on its way. */
interface Share {
  readonly request: HttpRequest;
  readonly percent: number;
  readonly traits: readonly string[];
  readonly interceptors: readonly Interceptor[];
  readonly unless: readonly Proviso[];
  /** The passes that it has made. */
  readonly trail: readonly TraceStep[];
}

/** Follows a request from one table to all of its ends. */
export function walk(snapshot: Snapshot, table: HostTable, request: HttpRequest): Walk {
  const result: Walk = { steps: [], endings: [], assumptions: [] };

  function end({ percent, traits, interceptors, unless }: Share, ending: Omit<Ending, keyof Share>): void {
    result.endings.push(withProvisos({ ...ending, percent, traits, interceptors, unless: [] }, unless));
  }

  function enter(table: HostTable, arriving: Share, through?: ServiceName): void {
    const { request, percent, trail } = arriving;
    const { winner, unless, assumptions } = decide(table, request);
    const step = { table, request, percent, through, winner };
    result.steps.push(step);
    result.assumptions.push(...assumptions);
    const met = winner?.interceptors ?? [];
    const share = {
      ...arriving,
      interceptors: [...arriving.interceptors, ...met],
      unless: [...arriving.unless, ...met.filter(({ opaque }) => opaque).map(provisoFor), ...unless],
      traits: [...arriving.traits, ...(winner?.rule.traits ?? [])],
      trail: [...trail, step],
    };
    if (!winner) end(share, { outcome: 'NO_ROUTE', reason: noRuleFits(table, request) });
    else if (trail.some((earlier) => isRepeatedBy(earlier, step))) {
      const reason = `The request comes back to the same rule at ${table.entry.label}, and goes round until a proxy gives up.`;
      end(share, { outcome: 'UNKNOWN', reason, loops: true });
    } else if (winner.rule.action.type === 'forward') split(table, winner, winner.rule.action.destinations, share);
    else answer(table, winner, winner.rule.action, share);
  }

  function answer(table: HostTable, { match }: Row, action: FinalAction, share: Share): void {
    if (action.type === 'unknown') end(share, { outcome: 'UNKNOWN', reason: action.reason });
    else if (action.type === 'respond')
      end(share, { outcome: 'RESPOND', status: action.status, reason: action.reason });
    else {
      const { request } = share;
      if (request.search) result.assumptions.push('A redirect keeps the query.');
      const listenerPort = table.servicePorts.includes(request.port) ? request.port : (table.port ?? request.port);
      const location = locationOf(request, action.redirect, match, listenerPort);
      end(share, { outcome: 'REDIRECT', status: action.redirect.status, location });
    }
  }

  function split(table: HostTable, row: Row, destinations: readonly Destination[], whole: Share): void {
    const total = destinations.reduce((sum, { weight }) => sum + weight, 0);
    if (total === 0) fail(row.rule.api, whole, 'The rule has no backend with any weight.');
    for (const destination of destinations.filter(({ weight }) => weight > 0)) {
      const percent = (whole.percent * destination.weight) / total;
      const share = { ...whole, percent, traits: [...whole.traits, ...destination.traits] };
      if (destination.instead) answer(table, row, destination.instead, share);
      else {
        const resolution = resolveBackend(snapshot, row.rule.api, destination, arrivalAt(table, whole.request.port));
        deliver(row.rule.api, resolution, {
          ...share,
          request: applyEdits(whole.request, destination.edits, row.match),
        });
      }
    }
  }

  function deliver(api: RouteApi, resolution: Resolution, share: Share): void {
    if (resolution.state === 'unusable') fail(api, share, resolution.reason);
    else if (resolution.state === 'unknown') end(share, { outcome: 'UNKNOWN', reason: resolution.reason });
    else if (resolution.state === 'hop') hop(resolution, share);
    else {
      const { backend, assumption, traits: backendTraits } = resolution;
      const { authority: host, path, headers } = share.request;
      if (assumption) result.assumptions.push(assumption);
      end(share, {
        outcome: 'FORWARD',
        backend,
        backendTraits,
        forwarded: { host, path, headers: Object.fromEntries(headers) },
      });
    }
  }

  function hop({ hop, through }: Extract<Resolution, { state: 'hop' }>, share: Share): void {
    const host = hostIn(share.request.authority);
    const next = tableAfterHop(snapshot, hop, host);
    if (share.trail.length > MAX_HOPS || result.steps.length >= MAX_STEPS) {
      const reason = `The request is still being passed between gateways after ${share.trail.length} hops.`;
      end(share, { outcome: 'UNKNOWN', reason, loops: share.trail.length > MAX_HOPS });
    } else if (next) {
      enter(next, { ...share, request: { ...share.request, scheme: next.scheme, port: next.port ?? 80 } }, through);
    } else {
      const gateway = hop.type === 'knative' ? "Knative's local gateway" : `Istio Gateway ${hop.gateway}`;
      const reason = `Service ${through.namespace}/${through.name} leads back to ${gateway}, which has no route for the host ${host}.`;
      end(share, { outcome: 'NO_ROUTE', reason });
    }
  }

  function fail(api: RouteApi, share: Share, reason: string): void {
    if (api === 'INGRESS' || api === 'KNATIVE')
      result.assumptions.push('The controller answers 503 for an unusable backend.');
    end(share, { outcome: 'RESPOND', status: api === 'GATEWAY_API' ? 500 : 503, reason });
  }

  enter(table, { request, percent: 100, traits: [], interceptors: [], unless: [], trail: [] });
  return result;
}

export function arrivalAt(table: HostTable, requestPort: number): Arrival {
  return { port: table.port ?? requestPort, inMesh: table.entry.type === 'MESH' };
}

function noRuleFits({ rows, entry, virtualHost }: HostTable, { authority }: HttpRequest): string {
  if (rows.length === 0) return `No route serves ${hostIn(authority)} at ${entry.label}.`;
  return `No rule for ${virtualHost === '*' ? 'any host' : virtualHost} at ${entry.label} fits the request.`;
}

function isRepeatedBy(earlier: TraceStep, step: TraceStep): boolean {
  const textOf = ({ request }: TraceStep): string =>
    JSON.stringify([request.authority, request.path, [...request.headers]]);
  return earlier.table === step.table && earlier.winner === step.winner && textOf(earlier) === textOf(step);
}
