import { groupBy, perObject, uniqueBy } from '../../../../common/collections.ts';
import { endpointOf } from '../../../../common/endpoint.ts';
import { sameJson } from '../../../../common/json.ts';
import { describeObject, type KubeObject, kindIdOf, refOf } from '../../../../common/object.ts';
import { counted, listed, sortedUnique } from '../../../../common/text.ts';
import type { Gap } from '../../../model/gap.ts';
import { breadth, covers, hostOfService, isWildcard } from '../../../model/kube/hosts.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { couldBecome, hasPlaceholder } from '../../../model/kube/placeholders.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { finished, sharedWork, type Work } from '../../../model/work.ts';
import { inClusterDomain } from '../../dns/cluster-domain.ts';
import { boundGateways, MESH } from '../apis/istio/names.ts';
import { type Impact, impactOf } from '../lookup/impact.ts';
import { hostsNamedBy } from '../lookup/route-objects.ts';
import { allHosts, withoutShortNames } from '../lookup/served-hosts.ts';
import { tablesFor } from '../lookup/tables.ts';
import { describeRequest, hostIn, parseRequest, type Scheme } from '../request.ts';
import type { EntryPoint } from '../table/types.ts';
import { isServing } from '../trace/entry.ts';
import { whyRoutesMayBeMissing } from '../trace/unserved.ts';
import { type Address, addressesOf, directAddressesOf, type Sides } from './addresses.ts';
import { type Comparison, comparingAt } from './classes.ts';
import { withRedirectFollowed } from './dead-redirects.ts';
import { MOVE_KINDS, type MovedClass } from './difference.ts';
import { hostsRejudged, hostsUnderMeshSettings } from './direct-calls.ts';
import { acrossEntryPoints, newWayIn } from './entry-points.ts';

export interface Move extends MovedClass {
  /** The host or wildcard. */
  readonly host: string;
  /** `shop.example.com/search with x-beta: 1: search-00001 → search-00002`. */
  readonly summary: string;
  /** Every entry point and port at which the same requests move in the same way. */
  readonly where: readonly string[];
  /** The same as data. */
  readonly places: readonly Place[];
}

interface Place {
  readonly entry: EntryPoint;
  readonly scheme: Scheme;
  readonly port: number;
}

/** With no moves and nothing undecided, no request that the tables hold moves. */
export interface MovedRequests {
  /** Those that stop being served first. */
  readonly moves: readonly Move[];
  readonly undecided: readonly Gap[];
}

interface Found {
  readonly address: Address;
  readonly move: MovedClass;
}

const MAX_MOVES = 1_000;

const comparisons = perObject((before: Snapshot) =>
  perObject((after: Snapshot) => sharedWork(() => compare([before, after]))),
);

/** One confirmed example for each class of request that ends differently. */
export function movedRequests(before: Snapshot, after: Snapshot): MovedRequests {
  return finished(findingMovedRequests(before, after));
}

/** `movedRequests`, in small units. */
export function findingMovedRequests(before: Snapshot, after: Snapshot): Work<MovedRequests> {
  return comparisons(before)(after)();
}

function* compare(sides: Sides<Snapshot>): Work<MovedRequests> {
  const impact = impactOf(...sides);
  const moves: Move[] = [];
  const ofWildcards = new Set<string>();
  const undecided: Gap[] = [];
  const rejudged = hostsRejudged(sides, impact.changed);
  const routed = new Set([...hostsToCompare(sides, impact), ...rejudged]);
  const direct = new Set([...hostsUnderMeshSettings(sides, impact.changed), ...rejudged]);
  const hosts = [...new Set([...routed, ...direct])];
  for (const [index, host] of hosts.entries()) {
    yield;
    if (moves.length >= MAX_MOVES) {
      undecided.push({
        cause: 'NOT_FINISHED',
        reason: `The comparison stopped at ${counted(moves.length, 'class', 'classes')} of request, with ${counted(hosts.length - index, 'host')} to go.`,
      });
      break;
    }
    if (direct.has(host)) {
      const calls = yield* directCalls(sides, host);
      moves.push(...calls.moves);
      undecided.push(...calls.undecided);
    }
    if (!routed.has(host)) continue;
    const results = yield* comparingEach(sides, addressesOf(sides, host));
    const found = results.flatMap(({ address, moved, rejudged }) =>
      [...moved.map((move) => reconsidered(sides, hosts, move)), ...rejudged].map((move) => ({ address, move })),
    );
    const own = found.filter((it) => !repeatsWildcard(host, it, ofWildcards));
    // A condition on the host may lead from both examples of a wildcard to the same request.
    moves.push(...uniqueBy(fold(host, own), ({ summary, where }) => `${summary} ${where}`));
    if (isWildcard(host)) for (const it of found) ofWildcards.add(keyAt(host, it));
    const gaps = [
      ...results.flatMap((result) => [...result.undecided, ...result.unjudged, ...newWayIn(result.address)]),
      ...own.flatMap(({ move }) => move.doubts),
    ];
    undecided.push(...gapsAt(host, gaps));
  }
  const bearsOnRoutes =
    moves.length > 0 || impact.changed.some((it) => kindIdOf(it) === Kind.Service && isLostOrRewired(sides, it));
  const unread = bearsOnRoutes ? whyRoutesMayBeMissing(sides[1]) : undefined;
  if (unread)
    undecided.push({ cause: 'NOT_READ', reason: `Routes that we cannot see may be affected too: ${unread}.` });
  const gravity = ({ kind }: Move): number => MOVE_KINDS.indexOf(kind);
  const isInternal = ({ before, after }: Move): number =>
    Number((after.steps[0] ?? before.steps[0])?.table.entry.internal);
  return { moves: moves.sort((a, b) => gravity(a) - gravity(b) || isInternal(a) - isInternal(b)), undecided };
}

function* comparingEach(
  sides: Sides<Snapshot>,
  addresses: readonly Address[],
): Work<(Comparison & { address: Address })[]> {
  const results = [];
  for (const address of addresses) results.push({ address, ...(yield* comparingAt(sides, address)) });
  return results;
}

function* directCalls(sides: Sides<Snapshot>, host: string): Work<MovedRequests> {
  const results = yield* comparingEach(sides, directAddressesOf(sides, host));
  const found = results.flatMap(({ address, moved, rejudged }) =>
    [...moved.filter(({ kind }) => kind === 'STOPS' || kind === 'STARTS'), ...rejudged].map((move) => ({
      address,
      move,
    })),
  );
  const gaps = results.flatMap(({ rejudged, unjudged }) => [...unjudged, ...rejudged.flatMap(({ doubts }) => doubts)]);
  return {
    moves: fold(host, found),
    undecided: gapsAt(host, gaps),
  };
}

/** Those that differ only in the caller of their example are said once. */
function gapsAt(host: string, gaps: readonly Gap[]): Gap[] {
  const distinct = uniqueBy(gaps, ({ reason }) => reason);
  return [...groupBy(distinct, ({ reason }) => reason.replace(/( like (?:[A-Z]+ )?\S+) from \S+/, '$1')).values()].map(
    (alike) => {
      const first = alike[0] as Gap;
      return {
        ...first,
        host,
        reason: `${first.reason}${alike.length > 1 ? ' The same holds for other callers.' : ''}`,
      };
    },
  );
}

/** A route that is not in view may send to it. */
function isLostOrRewired(sides: Sides<Snapshot>, service: KubeObject): boolean {
  const [before, after] = sides.map((side) => side.find(refOf(service)));
  return before !== undefined && !sameJson(before.spec ?? null, after?.spec ?? null);
}

function reconsidered(sides: Sides<Snapshot>, hosts: readonly string[], found: MovedClass): MovedClass {
  const move = withRedirectFollowed(sides[1], acrossEntryPoints(sides, found));
  const host = hostIn(parseRequest(move.request).authority);
  if (move.kind !== 'STOPS' || !hasPlaceholder(host)) return move;
  const isNew = (other: string): boolean =>
    tablesFor(sides[1], other).some(isServing) && !allHosts(sides[0]).includes(other);
  const heir = hosts.find((other) => couldBecome(host, other) && isNew(other));
  if (!heir) return move;
  const gap: Gap = {
    cause: 'NOT_RENDERED',
    reason: `It gives way to ${heir}, which may be the same host.`,
    remedy: 'Fill the variable in.',
  };
  return { ...move, kind: 'UNKNOWN', doubts: [gap] };
}

/** Broader names first, so that a wildcard's moves are known before those of the hosts under it. */
function hostsToCompare(sides: Sides<Snapshot>, { changed, reach }: Impact): string[] {
  const hosts = reach?.hosts ?? [
    ...sides.flatMap((side) => allHosts(side)),
    ...changed.flatMap((it) => unnamedHosts(sides[1], it)),
  ];
  return withoutShortNames(sides[1], sortedUnique([...hosts].map((it) => inClusterDomain(sides[1], it)))).sort(
    (a, b) => breadth(b) - breadth(a),
  );
}

/** Hosts that no route names, yet that this object routes: by an HTTPS redirect, or by a wildcard in the mesh. */
function unnamedHosts(snapshot: Snapshot, object: KubeObject): readonly string[] {
  if (kindIdOf(object) === Kind.IstioGateway) return hostsNamedBy(object);
  const inMesh = kindIdOf(object) === Kind.VirtualService && boundGateways(object).includes(MESH);
  const wildcards = inMesh ? hostsNamedBy(object).filter(isWildcard) : [];
  return (wildcards.length > 0 ? snapshot.list(Kind.Service) : [])
    .map(hostOfService)
    .filter((host) => wildcards.some((pattern) => covers(pattern, host)));
}

/** Equal for the same move at any host. */
function movementOf({ request, kind, from, to, details, callers }: MovedClass): string {
  const { url, method, headers, jwt } = request;
  const caller = callers ? kind : request.from;
  const [, host = '', target] = /^\w+:\/\/([^:/]*)(?::\d+)?(.*)/.exec(url) ?? [];
  return JSON.stringify([target, method, headers, caller, jwt, from, to, details]).replaceAll(host, '');
}

/** Whether it is only a wildcard's move again, seen at a host that has no rules of its own there. */
function repeatsWildcard(host: string, found: Found, ofWildcards: ReadonlySet<string>): boolean {
  const patterns = found.address.tables.flatMap((table) => table?.virtualHost ?? []);
  return !patterns.includes(host) && patterns.some((pattern) => ofWildcards.has(keyAt(pattern, found)));
}

function keyAt(host: string, found: Found): string {
  return `${host} ${entryOf(found)?.id} ${found.address.place.port} ${movementOf(found.move)}`;
}

/** The same move on several ports, or inside the cluster as well, or of several callers, is said once. Two public gateways stay apart. */
export function fold(host: string, found: readonly Found[]): Move[] {
  const alike = groupBy(found, ({ address, move }) => `${address.place.host} ${movementOf(move)}`);
  return [...alike.values()].flatMap((group) => {
    const firstPublic = group.map(entryOf).find((entry) => !entry?.internal);
    const byEntry = groupBy(group, (it) => (entryOf(it)?.internal ? firstPublic?.id : entryOf(it)?.id));
    return [...byEntry.values()].flatMap((same) => {
      const [first] = same.toSorted((a, b) => Number(entryOf(a)?.internal) - Number(entryOf(b)?.internal));
      const all = same.flatMap((it): Place[] => {
        const [entry, { scheme, port }] = [entryOf(it), it.address.place];
        return entry ? [{ entry, scheme, port }] : [];
      });
      const places = uniqueBy(all, describePlace);
      if (!first) return [];
      const move = withCallers(first.move, [...new Set(same.flatMap((it) => it.move.callers ?? []))]);
      return [{ ...move, host, summary: describeMove(move), where: places.map(describePlace), places }];
    });
  });
}

function withCallers(move: MovedClass, callers: readonly KubeObject[]): MovedClass {
  if (!move.callers) return move;
  const others = callers.filter((it) => !sameJson(endpointOf(it), move.request.from)).map(describeObject);
  return {
    ...move,
    callers,
    details: [...move.details, ...(others.length > 0 ? [`likewise from ${listed(others, 'and', 3)}`] : [])],
    matching: `requests of ${listed(callers.map(describeObject))} that the policies judge like this one`,
  };
}

function describePlace({ entry, scheme, port }: Place): string {
  return `${entry.label}, ${scheme.toUpperCase()} ${port}`;
}

function entryOf({ address: { tables } }: Found): EntryPoint | undefined {
  return (tables[1] ?? tables[0])?.entry;
}

function describeMove({ request, from, to, caveat, details }: MovedClass): string {
  const { gateway } = request;
  const through = gateway && (gateway === 'mesh' ? ' in the mesh' : ` through ${gateway}`);
  return `${describeRequest(request)}${through ?? ''}: ${[...(from === to ? [] : [`${from} → ${to}${caveat}`]), ...details].join('; ')}`;
}
