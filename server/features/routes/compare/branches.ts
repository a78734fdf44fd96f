import { lazy } from '../../../../common/collections.ts';
import type { Budget } from '../../../model/budget.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { hostIn } from '../request.ts';
import { type Place, type RequestSet, RequestSpace } from '../request-space/request-space.ts';
import { indexOf } from '../request-space/set-index.ts';
import { describeCondition, holdsFor, isTrivial, unknownCondition } from '../table/conditions.ts';
import { areUnranked } from '../table/ranking.ts';
import { ordinaryRows } from '../table/rows.ts';
import { signatureOf } from '../table/signature.ts';
import { describeEdit } from '../table/traits.ts';
import type { Condition, Destination, HostTable, RequestEdit, Row } from '../table/types.ts';
import { resolveBackend } from '../trace/backends.ts';
import { guardsAtBackend, guardsAtGateway } from '../trace/checkpoints.ts';
import { blockingCauses, obstaclesAtProxy } from '../trace/delivery.ts';
import { tableAfterHop } from '../trace/entry.ts';
import { destinationsInForce } from '../trace/fallback.ts';
import { lastHopsOf } from '../trace/last-hop.ts';
import { networkReasonsBetween } from '../trace/network-reasons.ts';
import { arrivalAt, MAX_HOPS } from '../trace/walk.ts';

/** Of a list of sets, the first that a request is in; past its end, none. */
export interface Choice {
  readonly among: readonly RequestSet[];
  readonly index: number;
}

/** The requests that take one way through a table, and through every table that it hops to. */
export interface Branch {
  readonly choices: readonly Choice[];
  readonly rows: readonly Row[];
  /** Two branches with the same effect treat any request that is in both alike. */
  readonly effect: string;
  /** The same for Istio's policies on the way. Empty where there are none. */
  readonly guards?: string | undefined;
}

/** A request as it reaches a table, in terms of the one that was sent. */
interface Arriving {
  readonly host: string;
  readonly port: number;
  readonly edits: readonly RequestEdit[];
  readonly trail: readonly HostTable[];
}

const COST_OF_BRANCH = 20;

/** One row of a table or, after them all, the lack of one. */
export interface Way {
  readonly set: RequestSet;
  readonly row: Row | undefined;
  /** Whether any of its requests go on to another table. */
  readonly hops: () => boolean;
  /** Its branches, if no other row were to contest its requests. */
  readonly uncontested: () => readonly Branch[];
  readonly branches: () => readonly Branch[];
}

const EVERY_REQUEST: RequestSet = { conditions: [] };

/** In order. Their branches are worked out when asked for, and are cut short if the budget runs out. */
export function waysOf(snapshot: Snapshot, table: HostTable | undefined, place: Place, budget: Budget): Way[] {
  const space = new RequestSpace(place, budget);

  function through(table: HostTable | undefined, arriving: Arriving): Way[] {
    if (!table) return [lastWay([], 'no route')];
    if (arriving.trail.length > MAX_HOPS) return [lastWay([], 'loop')];
    const reachable = ordinaryRows(table).flatMap((row) => {
      const set = arriving.trail.length === 0 ? row.match : asSent(row.match, arriving, table);
      return set ? [{ row, set }] : [];
    });
    const among = reachable.map(({ set }) => set);
    const doubt = table.unknown ? ` in doubt: ${table.unknown}` : '';
    const guards = guardsAtGateway(snapshot, table);
    const ways = reachable.map(({ row, set }, index): Way => {
      const after = (contest: readonly Branch[][]): Branch[] => {
        const open = row.match.conditions.filter(({ part }) => part === 'unknown').map(({ name }) => name);
        const effect = `${signatureOf(row)}${open}${doubt}${blockingCauses(obstaclesAtProxy(snapshot, table, row))}`;
        const own: Branch = { choices: [{ among, index }], rows: [row], guards, effect };
        const onward = destinationsInForce(snapshot, row.rule.action)
          .filter((it) => it.weight > 0 && !it.instead)
          .map((it) => beyond(table, row, it, arriving));
        return [...contest, ...guardCases(row, arriving), ...onward].reduce(
          (all, next) => combine(all, next, budget),
          [own],
        );
      };
      const uncontested = lazy(() => after([]));
      const contested = (): Branch[] => {
        const rivals = indexOf(among)
          .near([set])
          .flatMap((at) => (at > index && reachable[at]) || [])
          .filter((it) => areUnranked(row, it.row) && space.mayOverlap(set, it.set));
        return rivals.length > 0 ? after([contests(rivals)]) : uncontested();
      };
      const hops = (): boolean =>
        destinationsInForce(snapshot, row.rule.action).some(
          (it) => resolveBackend(snapshot, it, arrivalAt(table, arriving.port, row)).state === 'hop',
        );
      return { set, row, hops, uncontested, branches: row.unranked ? lazy(contested) : uncontested };
    });
    return [...ways, lastWay([{ among, index: among.length }], `no route${doubt}`)];
  }

  function beyond(table: HostTable, row: Row, destination: Destination, arriving: Arriving): Branch[] {
    const resolution = resolveBackend(snapshot, destination, arrivalAt(table, arriving.port, row));
    if (budget.exhausted) return [];
    if (resolution.state !== 'hop') {
      const effect =
        resolution.state === 'backend'
          ? [
              resolution.backend,
              resolution.traits,
              blockingCauses(lastHopsOf(snapshot, table, destination, resolution.backend).flat()),
            ]
          : [resolution.state, (table.unusableBackend ?? { status: 503 }).status];
      const guards =
        resolution.state === 'backend' ? guardsAtBackend(snapshot, table, destination, resolution.backend) : '';
      return [{ choices: [], rows: [], effect: JSON.stringify(effect), guards }];
    }
    const edits = [...arriving.edits, ...destination.edits];
    const host = hostIn(edits.findLast((edit) => edit.type === 'host')?.value ?? arriving.host);
    const next = tableAfterHop(snapshot, resolution.hop, host);
    const blocked = next ? blockingCauses(networkReasonsBetween(snapshot, table, next)) : [];
    const onward = through(next, { host, port: next?.port ?? 80, edits, trail: [...arriving.trail, table] });
    return onward
      .flatMap(({ branches }) => branches())
      .map((branch) => ({ ...branch, effect: `${blocked}${branch.effect}` }));
  }

  return through(table, { host: place.host, port: place.port, edits: [], trail: [] });
}

function lastWay(choices: readonly Choice[], effect: string): Way {
  const branches = (): Branch[] => [{ choices, rows: [], effect }];
  return { set: EVERY_REQUEST, row: undefined, hops: () => false, uncontested: branches, branches };
}

/** A regex path decides a request only if no other rule fits it too. */
function contests(rivals: readonly { readonly row: Row; readonly set: RequestSet }[]): Branch[] {
  const among = rivals.map(({ set }) => set);
  return [
    ...rivals.map(({ row }, index) => ({ choices: [{ among, index }], rows: [], effect: `or ${signatureOf(row)}` })),
    { choices: [{ among, index: among.length }], rows: [], effect: '' },
  ];
}

/** A guard with rules for some paths, methods or headers gets an example of each, as it may guard those alone. */
function guardCases({ interceptors = [] }: Row, { trail }: Arriving): Branch[][] {
  const among = interceptors.flatMap(({ byAddress = [] }) =>
    byAddress.flatMap(({ when }) => (when?.length ? { conditions: when } : [])),
  );
  if (among.length === 0 || trail.length > 0) return [];
  return [[...among, undefined].map((_, index) => ({ choices: [{ among, index }], rows: [], effect: '' }))];
}

function combine(firsts: readonly Branch[], seconds: readonly Branch[], budget: Budget): Branch[] {
  if (!budget.spend(COST_OF_BRANCH * firsts.length * seconds.length)) return [];
  return firsts.flatMap((first) =>
    seconds.map((second) => ({
      choices: [...first.choices, ...second.choices],
      rows: [...first.rows, ...second.rows],
      effect: second.effect ? `${first.effect} (${second.effect})` : first.effect,
      guards: `${first.guards ?? ''}${second.guards ?? ''}`,
    })),
  );
}

/** The requests, as first sent, that meet a match after the edits on the way; undefined if none can. */
function asSent({ conditions }: RequestSet, { edits }: Arriving, { scheme }: HostTable): RequestSet | undefined {
  const pulled = conditions.map((it) => (it.part === 'scheme' ? holdsFor(it, scheme) : beforeEdits(it, edits)));
  return pulled.includes(false) ? undefined : { conditions: pulled.filter((it) => typeof it !== 'boolean') };
}

function beforeEdits(condition: Condition, edits: readonly RequestEdit[]): Condition | boolean {
  const { part, name } = condition;
  if (isTrivial(condition)) return true;
  const touching = edits.filter((edit) =>
    'name' in edit ? part === 'header' && edit.name === name : part === (edit.type === 'path' ? 'path' : 'authority'),
  );
  const last = touching.at(-1);
  if (!last) return condition;
  if (last.type === 'remove') return holdsFor(condition, undefined);
  if (last.type === 'set' || last.type === 'host') return holdsFor(condition, last.value);
  if (last.type === 'path' && last.rewrite.type === 'full') return holdsFor(condition, last.rewrite.value);
  return unknownCondition(`whether ${describeCondition(condition)}, with ${touching.map(describeEdit).join(' and ')}`);
}
