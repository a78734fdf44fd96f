// The Ingress under a check, and the requests that show a fault in it.
import { sameJson } from '../../../../../common/json.ts';
import { Budget } from '../../../../model/budget.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { certificateFor } from '../../apis/ingress/nginx/certificates.ts';
import type { NginxController } from '../../apis/ingress/nginx/controllers.ts';
import { hostsOf, type NginxIngress, type NginxPath } from '../../apis/ingress/nginx/ingresses.ts';
import { locationConditions } from '../../apis/ingress/nginx/pcre.ts';
import { claimsOf, regexAskedBy, type Server, serverOf } from '../../apis/ingress/nginx/servers.ts';
import { tablesAt } from '../../apis/ingress/nginx/tables.ts';
import { USUAL_PORT } from '../../request.ts';
import { type Place, type RequestSet, RequestSpace } from '../../request-space/request-space.ts';
import { exampleHost } from '../../request-space/table-space.ts';
import { pathCondition, segmentsCondition } from '../../table/conditions.ts';
import { type Trace, tryTrace } from '../../trace/trace.ts';
import { describeFate } from '../../trace/words.ts';
import { quoteRequest } from '../../wording.ts';

export interface Subject {
  readonly snapshot: Snapshot;
  readonly controller: NginxController;
  readonly ingress: NginxIngress;
}

/** What makes an example show the fault. It is given up where no request has it. */
interface Wish {
  readonly within?: readonly RequestSet[];
  readonly outside?: readonly RequestSet[];
  readonly scheme?: 'http' | 'https';
}

/** A path with something below the part that the rule spells out. */
export const DEEPER: Wish = { within: [{ conditions: [pathCondition({ type: 'regex', value: '(/[^/]+)*/page' })] }] };

const STEPS_PER_EXAMPLE = 300_000;

export function serversOf({ snapshot, controller, ingress }: Subject): Server[] {
  return hostsOf(ingress).flatMap((host) => serverOf(snapshot, controller.id, host) ?? []);
}

export function isOwn({ ingress }: Subject, other: NginxIngress | undefined): boolean {
  return other?.object === ingress.object;
}

/** Those of its paths that the server has. */
export function ownPathsAt(subject: Subject, server: Server): NginxPath[] {
  return claimsOf(server).flatMap(({ path }) => (path && isOwn(subject, path.ingress) ? path : []));
}

/** What a path takes by the Ingress specification. */
export function asSpecified({ text, isExact }: NginxPath): RequestSet {
  return { conditions: [isExact ? pathCondition({ type: 'exact', value: text }) : segmentsCondition(text)] };
}

/** The trace of a request that a path wins or, where it wins none, that it was written for. */
export function exampleFor(subject: Subject, path: NginxPath | undefined, wish: Wish = {}): Trace | undefined {
  if (!path) return undefined;
  const { within = [], outside = [] } = wish;
  const place = placeOf(subject, path.host, wish.scheme);
  const tables = tablesAt(subject.snapshot, subject.controller.id, place.host);
  const rows = tables.find(({ scheme }) => scheme === place.scheme)?.rows ?? [];
  const index = rows.findLastIndex(
    ({ match: { origin }, rule }) =>
      origin.object === path.field.object && sameJson(origin.path, path.field.path) && !rule.implicit,
  );
  const isRegex = regexAskedBy(path.ingress.inForce, path.text);
  const own = rows[index]?.match ?? (isRegex ? { conditions: locationConditions(path.text) } : asSpecified(path));
  const others = [...rows.slice(0, Math.max(index, 0)).map(({ match }) => match), ...outside];
  return (
    traceOne(subject, place, [own, ...within], others) ??
    traceOne(subject, place, [own], others) ??
    traceOne(subject, place, [own], [])
  );
}

/** The same for requests that no path stands for. */
export function exampleAt(
  subject: Subject,
  host: string,
  requests: RequestSet,
  outside: readonly RequestSet[] = [],
): Trace | undefined {
  return traceOne(subject, placeOf(subject, host), [requests], outside);
}

/** With its leading space, or nothing. */
export function forExample(trace: Trace | undefined, lead = 'For example'): string {
  if (!trace) return '';
  const sent = trace.request.url.replace(/^\w+:\/\/[^/]*/, '');
  const rewritten = trace.forwarded && trace.forwarded.path !== sent ? ` as \`${trace.forwarded.path}\`` : '';
  const fate = describeFate({ ...trace, unless: [] });
  return ` ${lead}, ${quoteRequest(trace.request)} ${fate}${rewritten}.`;
}

/** For a fault of the whole Ingress. */
export function anyExample(subject: Subject, lead?: string): string {
  return forExample(exampleFor(subject, subject.ingress.paths[0]), lead);
}

/** Where plain HTTP would only be redirected, HTTPS shows more. */
function placeOf({ snapshot, controller }: Subject, pattern: string, wanted?: Wish['scheme']): Place {
  const host = exampleHost([snapshot], pattern);
  const scheme = wanted ?? (certificateFor(snapshot, controller.id, host) ? 'https' : 'http');
  return { scheme, host, port: USUAL_PORT[scheme] };
}

function traceOne(
  { snapshot, controller }: Subject,
  place: Place,
  within: readonly RequestSet[],
  outside: readonly RequestSet[],
): Trace | undefined {
  const search = new RequestSpace(place, new Budget(STEPS_PER_EXAMPLE)).find(within, outside);
  return search.state === 'found'
    ? tryTrace(snapshot, { ...search.request, gateway: controller.entry.gateway })
    : undefined;
}
