import { groupBy, perObject } from '../../../model/collections.ts';
import { Kind } from '../../../model/kinds.ts';
import { kindIdOf } from '../../../model/object.ts';
import type { Snapshot } from '../../../model/snapshot.ts';
import { counted, sortedUnique } from '../../../model/text.ts';
import { describeRequest } from '../request.ts';
import { type Impact, impactOf } from '../table/impact.ts';
import { hostsNamedBy } from '../table/route-objects.ts';
import { allHosts, withoutShortNames } from '../table/served-hosts.ts';
import type { EntryPoint } from '../table/types.ts';
import { whyRoutesMayBeMissing } from '../trace/unserved.ts';
import { type Address, addressesOf, type Sides } from './addresses.ts';
import { compareAt, type MovedClass } from './classes.ts';
import { MOVE_KINDS } from './difference.ts';
import { unmodelledChanges } from './unmodelled.ts';

export interface Move extends MovedClass {
  /** The host or wildcard. */
  readonly host: string;
  /** `shop.example.com/search with x-beta: 1: search-00001 → search-00002`. */
  readonly summary: string;
  /** Every entry point and port at which the same requests move in the same way. */
  readonly where: readonly string[];
}

export interface Undecided {
  readonly host?: string | undefined;
  readonly reason: string;
}

/** With no moves and nothing undecided, it is proven that no request moves. */
export interface MovedRequests {
  /** Those that stop being served first. */
  readonly moves: readonly Move[];
  readonly undecided: readonly Undecided[];
}

interface Found {
  readonly address: Address;
  readonly move: MovedClass;
}

const MAX_MOVES = 1_000;

const comparisons = perObject((before: Snapshot) => perObject((after: Snapshot) => compare([before, after])));

/** One confirmed example for each class of request that ends differently. */
export function movedRequests(before: Snapshot, after: Snapshot): MovedRequests {
  return comparisons(before)(after);
}

function compare(sides: Sides<Snapshot>): MovedRequests {
  const impact = impactOf(...sides);
  const moves: Move[] = [];
  const undecided: Undecided[] = unmodelledChanges(sides, impact.changed).map((reason) => ({ reason }));
  const hosts = hostsToCompare(sides, impact);
  for (const [index, host] of hosts.entries()) {
    if (moves.length >= MAX_MOVES) {
      undecided.push({
        reason: `The comparison stopped at ${counted(moves.length, 'class', 'classes')} of request, with ${counted(hosts.length - index, 'host')} to go.`,
      });
      break;
    }
    const results = addressesOf(sides, host).map((address) => ({ address, ...compareAt(sides, address) }));
    moves.push(
      ...fold(
        host,
        results.flatMap(({ address, moved }) => moved.map((move) => ({ address, move }))),
      ),
    );
    const reasons = results.flatMap((result) => [...result.undecided, ...newWayIn(result.address)]);
    undecided.push(...[...new Set(reasons)].map((reason) => ({ host, reason })));
  }
  const unread = hosts.length > 0 ? whyRoutesMayBeMissing(sides[1]) : undefined;
  if (unread) undecided.push({ reason: `Routes that we cannot see may be affected too: ${unread}.` });
  const gravity = ({ kind }: Move): number => MOVE_KINDS.indexOf(kind);
  const isInternal = ({ before, after }: Move): number =>
    Number((after.steps[0] ?? before.steps[0])?.table.entry.internal);
  return { moves: moves.sort((a, b) => gravity(a) - gravity(b) || isInternal(a) - isInternal(b)), undecided };
}

function hostsToCompare(sides: Sides<Snapshot>, { changed, reach }: Impact): string[] {
  if (reach) return withoutShortNames(sortedUnique(reach.hosts));
  // A server's HTTPS redirect answers for its hosts even where no route names them.
  const gateways = changed.filter((object) => kindIdOf(object) === Kind.IstioGateway);
  return withoutShortNames(
    sortedUnique([...sides.flatMap((side) => allHosts(side)), ...gateways.flatMap(hostsNamedBy)]),
  );
}

/** The same move on several ports, or inside the cluster as well, is said once. Two public gateways stay apart. */
function fold(host: string, found: readonly Found[]): Move[] {
  const alike = groupBy(found, ({ move: { request, from, to, details } }) =>
    JSON.stringify([
      request.url.replace(/^\w+:\/\/([^:/]*)(:\d+)?/, '$1'),
      request.method,
      request.headers,
      from,
      to,
      details,
    ]),
  );
  return [...alike.values()].flatMap((group) => {
    const firstPublic = group.map(entryOf).find((entry) => !entry?.internal);
    const byEntry = groupBy(group, (it) => (entryOf(it)?.internal ? firstPublic?.id : entryOf(it)?.id));
    return [...byEntry.values()].flatMap((same) => {
      const [first] = same.toSorted((a, b) => Number(entryOf(a)?.internal) - Number(entryOf(b)?.internal));
      const where = same.map(
        (it) => `${entryOf(it)?.label}, ${it.address.place.scheme.toUpperCase()} ${it.address.place.port}`,
      );
      return first ? [{ ...first.move, host, summary: describeMove(first.move), where: [...new Set(where)] }] : [];
    });
  });
}

function entryOf({ address: { tables } }: Found): EntryPoint | undefined {
  return (tables[1] ?? tables[0])?.entry;
}

function describeMove({ request, from, to, details }: MovedClass): string {
  const { gateway } = request;
  const through = gateway && (gateway === 'mesh' ? ' in the mesh' : ` through ${gateway}`);
  return `${describeRequest(request)}${through ?? ''}: ${[...(from === to ? [] : [`${from} → ${to}`]), ...details].join('; ')}`;
}

function newWayIn({ gateway, tables: [before, after] }: Address): string[] {
  if (gateway || !before || !after || before.entry.id === after.entry.id) return [];
  return [
    `Its requests must now arrive at ${after.entry.label}, not ${before.entry.label}. They were compared as if they did: check that DNS leads there.`,
  ];
}
